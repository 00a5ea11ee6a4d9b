import { optionChecks } from "@earshot/async-primitives";
import { Name, type ResourceRecord } from "@earshot/dns-wire";
import {
  domainName,
  invalid,
  parseName,
  publishableInstanceName,
  publishableTypeName,
  subtypeName,
  typeName,
} from "./names.ts";
import { encodeTxt, type RawTxt, type TxtInput } from "./txt.ts";

/** One instance of a service, as its records describe it. */
export interface ServiceDescription {
  /** Any text of up to 63 bytes without control characters; dots need no escaping. */
  readonly name: string;
  /** Such as `_ipp._tcp`. */
  readonly type: string;
  /** Allows a type that breaks the naming rules of RFC 6335, such as `_androidtvremote2._tcp`. */
  readonly anyType?: boolean;
  readonly port: number;
  /** The SRV target. */
  readonly host: Name | string;
  /** Keys and values, or else the record's strings as bytes, which are sent unchecked. */
  readonly txt?: TxtInput | RawTxt;
  /** Narrower lists to appear in as well, such as `_color`. */
  readonly subtypes?: readonly string[];
  /** Of every record, in seconds. The default is 120 for what names a host, and 4500 for the rest. */
  readonly ttl?: number;
  /** Of the SRV record (RFC 2782). The default is 0. */
  readonly priority?: number;
  /** Of the SRV record. The default is 0. */
  readonly weight?: number;
  /** The default is `local`. */
  readonly domain?: string;
}

// RFC 6762 10
const HOST_TTL = 120;
const OTHER_TTL = 4500;

/** RFC 2181 8 */
const MOST_TTL = 2 ** 31 - 1;

export const SERVICE_OPTIONS = {
  name: "other",
  type: "other",
  anyType: "boolean",
  port: "other",
  host: "other",
  txt: "other",
  subtypes: "other",
  ttl: "other",
  priority: "other",
  weight: "other",
} as const;

export function pointer(name: Name, target: Name, ttl = OTHER_TTL): ResourceRecord {
  return { name, type: "PTR", class: 1, ttl, cacheFlush: false, target };
}

function checkWhole(what: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw invalid(`The ${what} must be a whole number from ${least} to ${most}, not ${JSON.stringify(value)}.`);
}

/**
 * The PTR, SRV and TXT records that describe one instance, and a PTR for each subtype.
 *
 * @example
 * serviceRecords({ name: "Printer", type: "_ipp._tcp", port: 631, host: "p.example.com", domain: "example.com" });
 */
export function serviceRecords(service: ServiceDescription): ResourceRecord[] {
  optionChecks(invalid).checkEveryOption("serviceRecords", service, { ...SERVICE_OPTIONS, domain: "other" });
  return recordsOf(service);
}

export function recordsOf(service: ServiceDescription): ResourceRecord[] {
  const { port, host, txt = {}, subtypes = [], ttl, priority = 0, weight = 0 } = service;
  checkWhole("port", port, 0, 0xffff);
  checkWhole("priority", priority, 0, 0xffff);
  checkWhole("weight", weight, 0, 0xffff);
  if (ttl !== undefined) checkWhole("ttl", ttl, 1, MOST_TTL);
  if (!Array.isArray(subtypes)) throw invalid('"subtypes" must be a list, such as ["_color"].');
  const type = (service.anyType ? typeName : publishableTypeName)(service.type, domainName(service.domain));
  const name = publishableInstanceName(service.name, type);
  const target = host instanceof Name ? host : parseName("host", host);
  if (target.labelCount === 0) throw invalid("The host must not be the root.");
  return [
    pointer(type, name, ttl),
    { name, type: "SRV", class: 1, ttl: ttl ?? HOST_TTL, cacheFlush: true, priority, weight, port, target },
    { name, type: "TXT", class: 1, ttl: ttl ?? OTHER_TTL, cacheFlush: true, strings: encodeTxt(txt) },
    ...subtypes.map((subtype) => pointer(subtypeName(subtype, type), name, ttl)),
  ];
}
