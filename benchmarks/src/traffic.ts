// Packets and bytes, counted on the virtual network, where a seed makes them exact.
import { browse, publish } from "@earshot/dnssd";
import { VirtualNetwork, type VirtualPacket } from "@earshot/mdns/testing";
import { firstNumbers, SERVICE_TYPE, serviceNumber, TXT } from "./workload.ts";

const HOUR = 3_600_000;
/** Time enough for announcing or resolving, and less than the second that a browser waits before asking again. */
const BROWSING_TIME = 900;
const ANNOUNCING_TIME = 5000;

/** What both hosts sent on IPv4. The same goes out on IPv6. */
export interface Traffic {
  readonly publishing: readonly VirtualPacket[];
  readonly browsing: readonly VirtualPacket[];
  /** Those of `browsing` that are not the one-shot query and its reply. */
  readonly multicast: readonly VirtualPacket[];
  /** How many services the browser listed at the end. */
  readonly listed: number;
}

async function publishAndBrowse(services: number, browsingTime: number, seed: number): Promise<Traffic> {
  const network = new VirtualNetwork({ seed });
  const { mdns } = network.addHost();
  const publications = firstNumbers(services).map((index) =>
    publish({ ...serviceNumber(index), txt: TXT, mdns }),
  );
  await network.run(Promise.all(publications));
  await network.advance(ANNOUNCING_TIME);
  const browsedAt = network.now;
  const list = browse(SERVICE_TYPE, { mdns: network.addHost().mdns });
  await network.advance(browsingTime);
  const packets = network.packets.filter(({ family }) => family === "IPv4");
  const browsing = packets.filter(({ time }) => time >= browsedAt);
  return {
    publishing: packets.filter(({ time }) => time < browsedAt),
    browsing,
    multicast: browsing.filter(({ from, to }) => from.port === 5353 && to === undefined),
    listed: list.snapshot().length,
  };
}

export const thousandServices = (seed = 1): Promise<Traffic> => publishAndBrowse(1000, BROWSING_TIME, seed);

export const idleHour = (seed = 1): Promise<Traffic> => publishAndBrowse(100, HOUR, seed);

/** All that is sent, on both families, when a browser starts on a link with 100 hosts of one service each. */
export async function hundredResponders(oneShot: boolean): Promise<readonly VirtualPacket[]> {
  const network = new VirtualNetwork();
  const publications = firstNumbers(100).map((index) =>
    publish({ ...serviceNumber(index), txt: TXT, mdns: network.addHost().mdns }),
  );
  await network.run(Promise.all(publications));
  await network.advance(ANNOUNCING_TIME);
  network.packets.length = 0;
  browse(SERVICE_TYPE, { mdns: network.addHost().mdns, oneShot });
  await network.advance(BROWSING_TIME);
  return network.packets;
}

export function bytesOf(packets: readonly VirtualPacket[]): number {
  return packets.reduce((total, { bytes }) => total + bytes.length, 0);
}
