import type { HostAddress, RecalledRecord } from "@earshot/mdns";
import type { Txt } from "./txt.ts";

/** One address of a service's host, ready to dial. */
export type ServiceAddress = HostAddress;

/** A resolved service instance. Every field is the advertiser's own claim. */
export interface Service {
  /** Tells this entry from others in its list, and stays the same while it is listed. */
  readonly id: string;
  /** The instance name as people read it, with no escaping: `Printer v1.2`. */
  readonly name: string;
  /** Such as `_ipp._tcp`. */
  readonly type: string;
  /** Such as `local`. */
  readonly domain: string;
  /** The SRV target, without a final dot. A few devices put an IP address here. */
  readonly host: string;
  readonly port: number;
  /** Frozen, and never empty. IPv4 comes first, and link-local IPv6 last. */
  readonly addresses: readonly ServiceAddress[];
  /** The first of `txtRecords`, or empty. */
  readonly txt: Txt;
  /**
   * Every TXT record, in an order that depends only on their bytes. Printers may have several (RFC 6763 6.8).
   * Optional only so that a service of your own making can leave it out.
   */
  readonly txtRecords?: readonly Txt[];
}

/** An instance that was heard of and cannot be listed, with as much as is known of it. */
export interface UnresolvedService {
  readonly name: string;
  readonly type: string;
  /** The first record that is missing. A TXT record is waited for only a second. */
  readonly lacks: "SRV" | "address" | "TXT";
  /** Null without an SRV record, as is `port`. */
  readonly host: string | null;
  readonly port: number | null;
  readonly txt: Txt;
}

/** How a listed service was last heard. These facts change without an event. */
export interface ServiceDetails {
  /** Where its SRV record last came from; null in a unicast DNS domain. */
  readonly sender: RecalledRecord["sender"];
  /** Those heard so far, such as `_color`. DNS-SD has no way to ask for all of them. */
  readonly subtypes: readonly string[];
  /** Of its SRV record, in seconds. */
  readonly ttl: number;
  /** Milliseconds since any of its own records was last heard. */
  readonly age: number;
  /** The strings behind `txt` as they were sent, with their order, repeats and case. */
  readonly rawTxt: readonly Uint8Array[];
}
