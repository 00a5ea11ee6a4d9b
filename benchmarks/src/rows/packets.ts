import type { VirtualPacket } from "@earshot/mdns/testing";
import { atMost, type Figure, type Reading, rounded } from "../figure.ts";
import { bytesOf, hundredResponders, idleHour, thousandServices } from "../traffic.ts";

function countOf(packets: readonly VirtualPacket[], name = "Earshot"): Reading {
  const queries = packets.filter(({ message }) => !message.response).length;
  const note = `${queries} queries, ${packets.length - queries} responses, ${rounded(bytesOf(packets) / 1000)} kB`;
  return { name, value: packets.length, note };
}

export async function packets(): Promise<Figure[]> {
  const { publishing, multicast, listed } = await thousandServices();
  if (listed !== 1000) throw new Error(`The browser on the virtual network listed ${listed} of 1,000`);
  return [
    {
      work: "Packets to probe for and announce 1,000",
      unit: "packets",
      earshot: countOf(publishing),
      peers: [],
    },
    atMost(85, "packets", "Packets to resolve 1,000, apart from the one-shot pair", multicast.length),
    atMost(
      113,
      "kB",
      "Bytes to resolve 1,000, apart from the one-shot pair",
      Math.round(bytesOf(multicast) / 1000),
    ),
    {
      work: "Packets to browse 100 responders, on both families",
      unit: "packets",
      earshot: countOf(await hundredResponders(true)),
      peers: [countOf(await hundredResponders(false), "with `oneShot: false`")],
    },
    atMost(254, "packets", "An hour with one browser and 100 services", countOf((await idleHour()).browsing)),
  ];
}
