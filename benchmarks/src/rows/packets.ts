import type { VirtualPacket } from "@earshot/mdns/testing";
import { atMost, type Figure, rounded } from "../figure.ts";
import { bytesOf, idleHour, thousandServices } from "../traffic.ts";

function countOf(work: string, packets: readonly VirtualPacket[]): Figure {
  const queries = packets.filter(({ message }) => !message.response).length;
  const note = `${queries} queries, ${packets.length - queries} responses, ${rounded(bytesOf(packets) / 1000)} kB`;
  return { work, unit: "packets", earshot: { name: "Earshot", value: packets.length, note }, peers: [] };
}

export async function packets(): Promise<Figure[]> {
  const { publishing, browsing, listed } = await thousandServices();
  if (listed !== 1000) throw new Error(`The browser on the virtual network listed ${listed} of 1,000`);
  return [
    countOf("Packets to probe for and announce 1,000", publishing),
    atMost(80, "packets", "Packets to resolve 1,000", browsing.length),
    atMost(110, "kB", "Bytes to resolve 1,000", bytesOf(browsing) / 1000),
    countOf("An hour with one browser and 100 services", (await idleHour()).browsing),
  ];
}
