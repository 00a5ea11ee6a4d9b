// Sees two hosts claim one name with different data (RFC 6762 8.1, 8.2, 9).
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { isInstanceName } from "../capture/names.ts";
import { familyOf, isProbe, type NumberedPacket } from "../capture/packet.ts";
import { assertedIn, isAddress } from "../check/records.ts";

/** Claims that lie further apart, in milliseconds, may be those of one device that has moved. */
const WINDOW = 10_000;
const LINK_LOCAL = /^(fe80:|169\.254\.)/;
const REMEMBERED_CLAIMS = 20_000;

export interface Conflict {
  readonly name: Name;
  /** The earlier claim's sender and packet. */
  readonly rival: string;
  readonly number: number;
}

interface Claim {
  readonly name: Name;
  readonly data: string[];
  readonly isService: boolean;
  readonly isProbe: boolean;
  readonly source: string;
  readonly time: number;
  readonly number: number;
}

export class Conflicts {
  /** The latest claim to each name and type, on each link and family. */
  readonly #claims = new Map<string, Claim>();

  /** Those that this packet shows, given the ones before it. */
  in(packet: NumberedPacket): Conflict[] {
    const probing = isProbe(packet);
    if (!probing && !packet.message.response) return [];
    const link = `${packet.interface} ${familyOf(packet.from.address)}`;
    // A host that gains a routable address starts to send from it, and to claim it in place of the link-local one.
    const keyOf = (record: ResourceRecord): string =>
      `${link} ${record.type} ${isAddress(record) && LINK_LOCAL.test(record.address)} ${record.name.key}`;
    for (const record of packet.message.answers) if (record.ttl === 0) this.#claims.delete(keyOf(record));

    const { time, number, from } = packet;
    const claims = new Map<string, Claim>();
    for (const record of probing ? packet.message.authorities : assertedIn(packet)) {
      const data = claimedBy(record, packet);
      if (data === undefined) continue;
      const [key, name, isService] = [keyOf(record), record.name, record.type === "SRV"];
      const claim = claims.get(key) ?? {
        name,
        data: [],
        isService,
        isProbe: probing,
        source: from.address,
        time,
        number,
      };
      claims.set(key, claim);
      claim.data.push(data);
    }

    const conflicts: Conflict[] = [];
    if (this.#claims.size > REMEMBERED_CLAIMS) this.#claims.clear();
    for (const [key, claim] of claims) {
      const earlier = this.#claims.get(key);
      this.#claims.set(key, claim);
      if (earlier && contradicts(claim, earlier) && !conflicts.some(({ name }) => name.equals(claim.name)))
        conflicts.push({ name: claim.name, rival: earlier.source, number: earlier.number });
    }
    return conflicts;
  }
}

function claimedBy(record: ResourceRecord, packet: NumberedPacket): string | undefined {
  if (record.type === "SRV" && isInstanceName(record.name)) return `${record.port} ${record.target.key}`;
  // A host has other addresses on each link, and "any" mixes the links.
  return isAddress(record) && packet.interface !== "any" ? record.address : undefined;
}

function contradicts(claim: Claim, earlier: Claim): boolean {
  const age = claim.time - earlier.time;
  if (age < 0 || age > WINDOW || claim.data.some((data) => earlier.data.includes(data))) return false;
  // A probe after an answer may be the same host at a new address. If it is not, the holder answers next.
  if (claim.isProbe && !earlier.isProbe) return false;
  // Two stacks on one machine: nobody answers its own probe with other data.
  if (claim.source === earlier.source) return claim.isService && earlier.isProbe && !claim.isProbe;
  return true;
}
