// The numbers that IANA gives to classes, types and responses, and their names.
import type { Message } from "./message.ts";
import type { Question } from "./records.ts";
import { KNOWN_TYPES, typeCode } from "./types.ts";

/** `NONE` and `ANY` spell the prerequisites and removals of an update (RFC 2136 2.4, 2.5). */
export const ClassCode = { IN: 1, NONE: 254, ANY: 255 } as const;

/** Types that a record or question gives by number, as the codec leaves their data as bytes. */
export const TypeCode = {
  NS: 2,
  SOA: 6,
  NULL: 10,
  MX: 15,
  SIG: 24,
  KEY: 25,
  NAPTR: 35,
  DS: 43,
  RRSIG: 46,
  DNSKEY: 48,
  NSEC3: 50,
  SVCB: 64,
  HTTPS: 65,
  TKEY: 249,
  TSIG: 250,
  IXFR: 251,
  AXFR: 252,
  URI: 256,
} as const;

/** Those above 15 need an OPT record, or stand in a TSIG record, where 16 is `BADSIG`. */
export const ResponseCode = {
  NOERROR: 0,
  FORMERR: 1,
  SERVFAIL: 2,
  NXDOMAIN: 3,
  NOTIMP: 4,
  REFUSED: 5,
  YXDOMAIN: 6,
  YXRRSET: 7,
  NXRRSET: 8,
  NOTAUTH: 9,
  NOTZONE: 10,
  BADVERS: 16,
  BADSIG: 16,
  BADKEY: 17,
  BADTIME: 18,
} as const;

function nameIn(codes: Readonly<Record<string, number>>, code: number): string | undefined {
  for (const name in codes) if (codes[name] === code) return name;
  return undefined;
}

/**
 * A type as a zone file has it (RFC 3597 5).
 *
 * @example
 * [typeText("SRV"), typeText(6), typeText(999)]; // SRV, SOA, TYPE999
 */
export function typeText(type: Question["type"]): string {
  return typeof type === "string" ? type : (nameIn(TypeCode, type) ?? `TYPE${type}`);
}

/** Reads `srv`, `33` or `TYPE33`. Undefined for anything else. */
export function typeNamed(text: string): Question["type"] | undefined {
  const name = text.toUpperCase();
  const code = Number(/^(?:TYPE)?(\d+)$/.exec(name)?.[1] ?? TypeCode[name as keyof typeof TypeCode]);
  const known = [...KNOWN_TYPES, "ANY" as const].find((each) => each === name || typeCode(each) === code);
  return known ?? (code >= 1 && code <= 0xffff ? code : undefined);
}

/** A reply's whole code: its OPT record holds the upper bits (RFC 6891 6.1.3). */
export function responseCode({ rcode, additionals }: Pick<Message, "rcode" | "additionals">): number {
  const opt = additionals.find(({ type }) => type === "OPT");
  return (((opt?.ttl ?? 0) >>> 24) << 4) | rcode;
}

/** Such as `SERVFAIL`, or `RCODE99` for one without a name. */
export function responseCodeText(code: number): string {
  return nameIn(ResponseCode, code) ?? `RCODE${code}`;
}
