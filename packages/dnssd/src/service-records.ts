import { Name, type ResourceRecord } from "@earshot/dns-wire";
import {
  domainName,
  invalid,
  parseName,
  publishableInstanceName,
  publishableTypeName,
  subtypeName,
} from "./names.ts";
import { encodeTxt, type TxtInput } from "./txt.ts";

export interface ServiceDescription {
  /** Any text of up to 63 bytes without control characters; dots need no escaping. */
  readonly name: string;
  /** Such as `_ipp._tcp`. */
  readonly type: string;
  readonly port: number;
  /** The SRV target. */
  readonly host: Name | string;
  readonly txt?: TxtInput;
  /** Narrower lists to appear in as well, such as `_color`. */
  readonly subtypes?: readonly string[];
  /** The default is `local`. */
  readonly domain?: string;
}

// RFC 6762 10
const HOST_TTL = 120;
const OTHER_TTL = 4500;

export function pointer(name: Name, target: Name): ResourceRecord {
  return { name, type: "PTR", class: 1, ttl: OTHER_TTL, cacheFlush: false, target };
}

/**
 * The PTR, SRV and TXT records that describe one instance, and a PTR for each subtype.
 *
 * @example
 * serviceRecords({ name: "Printer", type: "_ipp._tcp", port: 631, host: "p.example.com", domain: "example.com" });
 */
export function serviceRecords(service: ServiceDescription): ResourceRecord[] {
  const { port, host, txt = {}, subtypes = [] } = service;
  if (!Number.isInteger(port) || port < 0 || port > 0xffff) {
    throw invalid(`The port must be a whole number from 0 to 65535, not ${JSON.stringify(port)}.`);
  }
  if (!Array.isArray(subtypes)) throw invalid('"subtypes" must be a list, such as ["_color"].');
  const type = publishableTypeName(service.type, domainName(service.domain));
  const name = publishableInstanceName(service.name, type);
  const target = host instanceof Name ? host : parseName("host", host);
  if (target.labelCount === 0) throw invalid("The host must not be the root.");
  return [
    pointer(type, name),
    { name, type: "SRV", class: 1, ttl: HOST_TTL, cacheFlush: true, priority: 0, weight: 0, port, target },
    { name, type: "TXT", class: 1, ttl: OTHER_TTL, cacheFlush: true, strings: encodeTxt(txt) },
    ...subtypes.map((subtype) => pointer(subtypeName(subtype, type), name)),
  ];
}
