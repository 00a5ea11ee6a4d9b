// The zone as clients see it: the records about the zone itself, and the link's names under the zone's.
import {
  ClassCode,
  encodeName,
  encodeSoa,
  type Name,
  type ResourceRecord,
  TypeCode,
} from "@earshot/dns-wire";
import { LOCAL } from "../names.ts";
import type { Asked } from "../unicast/reply.ts";
import { MOST_TTL, NEGATIVE_TTL } from "./limits.ts";

const { SOA, NS, DS, RRSIG, DNSKEY, NSEC3 } = TypeCode;
/** RFC 8766 6.3. Nor is anything on the link signed. Type 0 is reserved. */
const NEVER_ON_THE_LINK: readonly unknown[] = [SOA, NS, DS, RRSIG, DNSKEY, NSEC3, "OPT", 0];
/** RFC 8766 6.4: there is no LLQ, DNS Push or DNS Update here. */
const ZONE_SERVICE = /^_dns-(llq|push|update)(-tls)?\._(tcp|udp)\.local$/;
/** RFC 6763 11: the domains to browse, and those to register in. */
const DOMAIN_LIST = /^(?:(?<browse>b|db|lb)|r|dr)\._dns-sd\._udp\.local$/;
/** RFC 1035 2.3.4. Multicast DNS allows one more. */
const MOST_NAME_BYTES = 255;

/** `name` with one ending in place of another. Undefined if that makes it too long. */
function moved(name: Name, from: Name, to: Name): Name | undefined {
  if (name.byteLength - from.byteLength + to.byteLength > MOST_NAME_BYTES) return undefined;
  let result = to;
  for (let index = name.labelCount - from.labelCount - 1; index >= 0; index--) {
    result = result.child(name.label(index));
  }
  return result;
}

export class ProxiedZone {
  readonly name: Name;
  readonly soa: ResourceRecord;
  readonly #nameServers: readonly ResourceRecord[];

  constructor(name: Name, nameServers: readonly [Name, ...Name[]]) {
    this.name = name;
    const header = { name, class: ClassCode.IN, cacheFlush: false, ttl: NEGATIVE_TTL };
    const [primary] = nameServers;
    const mailbox = primary.parent().child("hostmaster");
    // RFC 8766 6.1
    const times = { refresh: 7200, retry: 3600, expire: 86_400, minimum: NEGATIVE_TTL };
    this.soa = { ...header, type: SOA, data: encodeSoa({ primary, mailbox, serial: 0, ...times }) };
    this.#nameServers = nameServers.map((server) => ({ ...header, type: NS, data: encodeName(server) }));
  }

  /** The answer to a question about the zone itself (RFC 8766 6), or else the name to ask for on the link. */
  route({ name, type }: Asked): readonly ResourceRecord[] | Name {
    if (name.labelCount === this.name.labelCount) {
      return [this.soa, ...this.#nameServers].filter((record) => type === "ANY" || record.type === type);
    }
    const local = moved(name, this.name, LOCAL);
    if (local === undefined || NEVER_ON_THE_LINK.includes(type) || ZONE_SERVICE.test(local.key)) return [];
    const list = DOMAIN_LIST.exec(local.key);
    if (list === null) return local;
    if (list.groups?.browse === undefined || (type !== "PTR" && type !== "ANY")) return [];
    return [{ name, type: "PTR", class: ClassCode.IN, cacheFlush: false, ttl: MOST_TTL, target: this.name }];
  }

  /** RFC 8766 5.5. A record is left out if one of its names does not fit. `owner` spells the first's. */
  translate(records: readonly ResourceRecord[], owner?: Name): ResourceRecord[] {
    const inZone = (name: Name): Name | undefined =>
      name.endsWith(LOCAL) ? moved(name, LOCAL, this.name) : name;
    // RFC 2181 5.2: one TTL for a set.
    const ttl = records.reduce((lowest, record) => Math.min(lowest, record.ttl), MOST_TTL);
    return records.flatMap((record) => {
      const name = owner && records[0]?.name.equals(record.name) ? owner : inZone(record.name);
      if (name === undefined) return [];
      if (!("target" in record)) return { ...record, name, ttl, cacheFlush: false };
      const target = inZone(record.target);
      return target === undefined ? [] : { ...record, name, target, ttl, cacheFlush: false };
    });
  }
}

/** RFC 8766 5.5.3: an NSEC record about this one name, made from all that it has. */
export function typesAt(name: Name, records: readonly ResourceRecord[]): ResourceRecord[] {
  if (records.length === 0 || name.byteLength + 2 > MOST_NAME_BYTES) return [];
  const types = [...new Set(records.map(({ type }) => type)), "NSEC" as const];
  const next = name.child(Uint8Array.of(0));
  return [{ name, type: "NSEC", class: ClassCode.IN, cacheFlush: false, ttl: MOST_TTL, next, types }];
}
