import type { Family } from "@earshot/mdns";
import type { Txt } from "./txt.ts";

export interface ServiceAddress {
  /** A link-local IPv6 address carries its zone, as in `fe80::1%eth0`. */
  readonly address: string;
  readonly family: Family;
  /** Where it was heard; null when it came from unicast DNS. */
  readonly interface: string | null;
}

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
  /** The SRV target, without a final dot. */
  readonly host: string;
  readonly port: number;
  /** Never empty. */
  readonly addresses: readonly ServiceAddress[];
  readonly txt: Txt;
}
