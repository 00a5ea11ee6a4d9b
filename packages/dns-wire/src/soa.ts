import { joined } from "./bytes.ts";
import { TypeCode } from "./codes.ts";
import { encodeName, encodeNumber, FieldReader } from "./fields.ts";
import type { Name } from "./name.ts";
import type { ResourceRecord } from "./records.ts";

/** The data of an SOA record (RFC 1035 3.3.13). Times are in seconds. */
export interface Soa {
  readonly primary: Name;
  readonly mailbox: Name;
  readonly serial: number;
  readonly refresh: number;
  readonly retry: number;
  readonly expire: number;
  /** How long a denial may be cached (RFC 2308 4). */
  readonly minimum: number;
}

const NUMBERS = ["serial", "refresh", "retry", "expire", "minimum"] as const;

/** Undefined for a record of another type. */
export function readSoa(record: ResourceRecord): Soa | undefined {
  if (record.type !== TypeCode.SOA) return undefined;
  const data = new FieldReader(record.data);
  return data.whole({
    primary: data.name(),
    mailbox: data.name(),
    serial: data.number(4),
    refresh: data.number(4),
    retry: data.number(4),
    expire: data.number(4),
    minimum: data.number(4),
  });
}

/** The `data` of an SOA record. */
export function encodeSoa(soa: Soa): Uint8Array {
  const numbers = NUMBERS.map((field) => encodeNumber(field, soa[field], 4));
  return joined(encodeName(soa.primary), encodeName(soa.mailbox), ...numbers);
}
