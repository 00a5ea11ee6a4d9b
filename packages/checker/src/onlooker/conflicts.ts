// Sees two hosts claim one name with different data (RFC 6762 8.1, 8.2, 9).

import { familyOf, type NumberedPacket } from "@earshot/capture";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Family } from "@earshot/mdns";
import { isInstanceName } from "../names.ts";
import { isAddress, isProbe } from "../records.ts";

/** Claims that lie further apart, in milliseconds, may be those of one device that has moved. */
const WINDOW = 10_000;
const LINK_LOCAL = /^(fe80:|169\.254\.)/;
const REMEMBERED_NAMES = 10_000;
const CLAIMS_PER_NAME = 32;

export interface Conflict {
  readonly name: Name;
  /** The earlier claim's sender and packet. */
  readonly rival: string;
  readonly number: number;
}

/** One packet's records of one name and kind. */
interface Claim {
  readonly name: Name;
  readonly kind: string;
  readonly link: string | null;
  readonly family: Family;
  readonly data: string[];
  readonly isProbe: boolean;
  readonly source: string;
  readonly time: number;
  readonly number: number;
}

export class Conflicts {
  /** For each name, the latest claim of each kind on each link and family. */
  readonly #claims = new Map<string, Claim[]>();

  /** Those that this packet shows, given the ones before it. */
  in(packet: NumberedPacket): Conflict[] {
    const probing = isProbe(packet);
    const { response, answers, authorities, additionals } = packet.message;
    if (this.#claims.size > REMEMBERED_NAMES) this.#claims.clear();
    const contests: [Claim, earlier: Claim][] = [];
    for (const records of probing ? [authorities] : response ? [answers, additionals] : []) {
      for (const record of records) {
        const contest = this.#note(record, packet, probing);
        if (contest) contests.push(contest);
      }
    }
    const conflicts: Conflict[] = [];
    for (const [claim, earlier] of contests) {
      if (contradicts(claim, earlier) && !conflicts.some(({ name }) => name.equals(claim.name)))
        conflicts.push({ name: claim.name, rival: earlier.source, number: earlier.number });
    }
    return conflicts;
  }

  /** If the record begins a claim that takes the place of another, gives both. */
  #note(record: ResourceRecord, packet: NumberedPacket, isProbe: boolean): [Claim, Claim] | undefined {
    const data = claimedBy(record, packet);
    if (data === undefined) return undefined;
    const {
      time,
      number,
      interface: link,
      from: { address: source },
    } = packet;
    const [name, kind, family] = [record.name, kindOf(record), familyOf(source)];
    let claims = this.#claims.get(name.key);
    if (claims === undefined || claims.length > CLAIMS_PER_NAME) {
      claims = [];
      this.#claims.set(name.key, claims);
    }
    const index = claims.findIndex(
      (each) => each.kind === kind && each.link === link && each.family === family,
    );
    const earlier = index < 0 ? undefined : claims[index];
    const isGoodbye = record.ttl === 0 && !isProbe;
    if (earlier?.number === number) {
      if (!isGoodbye) earlier.data.push(data);
      return undefined;
    }
    const claim = { name, kind, link, family, data: isGoodbye ? [] : [data], isProbe, source, time, number };
    claims[index < 0 ? claims.length : index] = claim;
    return earlier && [claim, earlier];
  }
}

/** A host that gains a routable address starts to send from it, and to claim it in place of the link-local one. */
function kindOf(record: ResourceRecord): string {
  if (!isAddress(record) || !LINK_LOCAL.test(record.address)) return String(record.type);
  return record.type === "A" ? "link-local A" : "link-local AAAA";
}

function claimedBy(record: ResourceRecord, packet: NumberedPacket): string | undefined {
  if (record.type === "SRV" && isInstanceName(record.name)) return `${record.port} ${record.target.key}`;
  // A host has other addresses on each link, and "any" mixes the links.
  return isAddress(record) && packet.interface !== "any" ? record.address : undefined;
}

function contradicts(claim: Claim, earlier: Claim): boolean {
  // A goodbye claims nothing.
  if (claim.data.length === 0 || earlier.data.length === 0) return false;
  const age = claim.time - earlier.time;
  if (age < 0 || age > WINDOW || claim.data.some((data) => earlier.data.includes(data))) return false;
  // A probe after an answer may be the same host at a new address. If it is not, the holder answers next.
  if (claim.isProbe && !earlier.isProbe) return false;
  // Two stacks on one machine: nobody answers its own probe with other data.
  if (claim.source === earlier.source) return claim.kind === "SRV" && earlier.isProbe && !claim.isProbe;
  return true;
}
