import { invalid, unsigned } from "./errors.ts";
import type { RecordType } from "./records.ts";

export const ANY = 255;

/**
 * The number that stands for a type on the wire.
 *
 * @example
 * typeCode("SRV"); // 33
 */
export function typeCode(type: RecordType | "ANY"): number {
  switch (type) {
    case "PTR":
      return 12;
    case "SRV":
      return 33;
    case "TXT":
      return 16;
    case "A":
      return 1;
    case "AAAA":
      return 28;
    case "NSEC":
      return 47;
    case "OPT":
      return 41;
    case "CNAME":
      return 5;
    case "HINFO":
      return 13;
    case "ANY":
      return ANY;
    default:
      if (typeof type === "number") return unsigned("type", type, 0xffff);
      throw invalid("type", `must be a name that the codec knows or a number, not ${JSON.stringify(type)}`);
  }
}

export const KNOWN_TYPES = ["A", "AAAA", "PTR", "SRV", "TXT", "NSEC", "CNAME", "HINFO", "OPT"] as const;
const BY_CODE = Array.from(
  { length: 64 },
  (_, code) => KNOWN_TYPES.find((type) => typeCode(type) === code) ?? code,
);

export function recordType(code: number): RecordType {
  return code < BY_CODE.length ? (BY_CODE[code] as RecordType) : code;
}

/** Rdata that is some fixed bytes, some names and some more fixed bytes. */
export interface Layout {
  readonly before: number;
  readonly names: number;
  readonly after: number;
  /** RFC 3597 4: conventional resolvers expect compression only in the types of RFC 1035. */
  readonly isRfc1035: boolean;
}

/** RFC 6762 18.14: the types that stay as bytes here and whose names may be compressed. */
export const LAYOUTS: ReadonlyMap<number, Layout> = new Map([
  [2, { before: 0, names: 1, after: 0, isRfc1035: true }], // NS
  [6, { before: 0, names: 2, after: 20, isRfc1035: true }], // SOA
  [15, { before: 2, names: 1, after: 0, isRfc1035: true }], // MX
  [17, { before: 0, names: 2, after: 0, isRfc1035: false }], // RP
  [18, { before: 2, names: 1, after: 0, isRfc1035: false }], // AFSDB
  [21, { before: 2, names: 1, after: 0, isRfc1035: false }], // RT
  [26, { before: 2, names: 2, after: 0, isRfc1035: false }], // PX
  [36, { before: 2, names: 1, after: 0, isRfc1035: false }], // KX
  [39, { before: 0, names: 1, after: 0, isRfc1035: false }], // DNAME
]);
