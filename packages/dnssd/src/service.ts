import type { HostAddress } from "@earshot/mdns";
import type { Txt } from "./txt.ts";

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
  /** The SRV target, without a final dot. */
  readonly host: string;
  readonly port: number;
  /** Frozen, and never empty. IPv4 comes first, and link-local IPv6 last. */
  readonly addresses: readonly ServiceAddress[];
  readonly txt: Txt;
}
