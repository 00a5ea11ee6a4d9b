// The checker's rules that a host is seen to break, kept to what the packets prove.

import type { NumberedPacket } from "@earshot/capture";
import { Name } from "@earshot/dns-wire";
import type { CheckSummary } from "../check.ts";
import { entriesOf, isInstanceName } from "../names.ts";
import { faultsUnder, onceASecond, PACKET_RULES, type ServiceNames } from "../packet-rules.ts";
import { assertedIn, isSrv } from "../records.ts";

const LOCAL = Name.parse("local");
const REMEMBERED_RECORDS = 20_000;
/** A repeat within this many milliseconds may be the same frame, captured on a bridge and on its port. */
const COPY_TIME = 20;
/**
 * Far under the rule's second, because Wi-Fi holds multicast back and then bunches it. An SRV may follow
 * after 250 ms to answer a probe, which the capture may have missed.
 */
const LEAST_GAP = { PTR: 500, SRV: 125 };

export interface Breach {
  readonly rule: CheckSummary;
  readonly seen: readonly string[];
  readonly numbers: readonly number[];
}

export class Breaches {
  readonly #lastSent = new Map<string, Pick<NumberedPacket, "time" | "number">>();
  #latest = Number.NEGATIVE_INFINITY;

  /** Those that this packet shows, given the ones before it. */
  in(packet: NumberedPacket): Breach[] {
    if (!isSurelyMdns(packet)) return [];
    // Only an SRV shows that a name is unique: a TXT alone, such as `_device-info`'s, may be shared.
    const services: ServiceNames[] = assertedIn(packet)
      .filter(isSrv)
      .filter(({ name }) => isInstanceName(name))
      .map(({ name, target }) => ({ instance: name, host: target }));
    const breaches = this.#repeatsIn(packet);
    for (const rule of PACKET_RULES) {
      const seen = faultsUnder(rule, packet, services);
      if (seen.length > 0) breaches.push({ rule, seen, numbers: [packet.number] });
    }
    return breaches;
  }

  /** Only an instance's own records count, since two stacks at one address may each send any other. */
  #repeatsIn({
    message,
    multicast,
    from,
    time,
    number,
    interface: link,
    toAccessPoint,
  }: NumberedPacket): Breach[] {
    // Where time jumps back, two captures were joined.
    if (time < this.#latest - COPY_TIME || this.#lastSent.size > REMEMBERED_RECORDS) this.#lastSent.clear();
    this.#latest = time;
    const seen: string[] = [];
    const numbers = new Set<number>();
    for (const record of message.response && multicast ? message.answers : []) {
      if ((record.type !== "PTR" && record.type !== "SRV") || record.ttl === 0) continue;
      if (!isInstanceName(isSrv(record) ? record.name : record.target)) continue;
      // An access point's copy may follow the station's by a few beacons.
      const key = `${link} ${toAccessPoint} ${from.address} ${record.name.key} ${record.target.key} ${isSrv(record) && record.port}`;
      const last = this.#lastSent.get(key);
      this.#lastSent.set(key, { time, number });
      const gap = time - (last?.time ?? Number.NEGATIVE_INFINITY);
      if (last === undefined || gap <= COPY_TIME || gap >= LEAST_GAP[record.type]) continue;
      seen.push(`${record.type} again after ${Math.round(gap)} ms`);
      numbers.add(last.number);
    }
    return seen.length > 0 ? [{ rule: onceASecond, seen, numbers: [...numbers, number] }] : [];
  }
}

/** Plain DNS servers use port 5353 too, and so do the updates that a sleep proxy takes. */
function isSurelyMdns({ multicast, message }: NumberedPacket): boolean {
  if (multicast) return true;
  const isLocal = entriesOf(message).some(({ name }) => name.endsWith(LOCAL));
  return isLocal && message.opcode === 0 && !message.recursionAvailable;
}
