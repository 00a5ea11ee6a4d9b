import { encodeRdata } from "@earshot/dns-wire";
import type { VirtualPacket } from "@earshot/mdns/testing";
import type { World } from "./world.ts";

const PACKET_BYTES = 1440;
/** RFC 6762 5.2, 6. A little under the second and its quarter, for rounding. */
const LEAST_GAP = 999.999;
const LEAST_DEFENCE_GAP = 249.999;
/** A defence follows its probe within the link's delay and the wait for the gap. */
const DEFENCE_TIME = 400;

/** The first sending rate that was broken, judged from the packets alone. */
export function brokenRateIn({ network, freshStarts, device, cheapDevices }: World): string | undefined {
  const sentAt = new Map<string, number>();
  const foreign = new Set([device?.host, ...cheapDevices.map(({ host }) => host)]);
  const probedAt = new Map<string, number>();
  const isTooSoon = ({ time, sender, from }: VirtualPacket, what: string, least: number): boolean => {
    const key = `${from.address} ${from.port} ${what}`;
    const before = sentAt.get(key) ?? Number.NEGATIVE_INFINITY;
    sentAt.set(key, time);
    if (time - before >= least) return false;
    return !freshStarts.some((start) => start.host === sender && start.time >= before && start.time <= time);
  };

  for (const packet of network.packets) {
    const { time, sender, to, bytes, message } = packet;
    const broken = (what: string): string => `At ${time} ms ${sender.name} ${what}.`;
    if (bytes.length > PACKET_BYTES) return broken(`sent ${bytes.length} bytes`);
    if (to !== undefined || foreign.has(sender)) continue;
    for (const { name } of message.authorities) probedAt.set(name.key, time);
    for (const { name, type } of message.questions) {
      // Other questions start and stop with the services that they are about.
      if (type === "PTR" && isTooSoon(packet, `? ${name.key}`, LEAST_GAP))
        return broken(`asked for ${name} too soon`);
    }
    for (const record of message.response ? [...message.answers, ...message.additionals] : []) {
      if (record.ttl === 0) continue;
      const isDefence = time - (probedAt.get(record.name.key) ?? Number.NEGATIVE_INFINITY) <= DEFENCE_TIME;
      const what = `${record.name.key} ${record.type} ${Buffer.from(encodeRdata(record)).toString("latin1")}`;
      if (isTooSoon(packet, what, isDefence ? LEAST_DEFENCE_GAP : LEAST_GAP)) {
        return broken(`repeated ${record.type} ${record.name} too soon`);
      }
    }
  }
  return undefined;
}
