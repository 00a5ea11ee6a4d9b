import type { AddressRecord, Name } from "@earshot/dns-wire";
import { checkEveryOption, checkFamily, toHostName } from "./arguments.ts";
import { type AskOptions, gather } from "./ask.ts";
import type { Family } from "./core/link.ts";
import type { HeardRecord } from "./core/watch.ts";
import { MdnsError } from "./errors.ts";
import type { Mdns } from "./mdns.ts";

/** An address that is ready to dial. */
export interface HostAddress {
  /** A link-local IPv6 address carries its zone, as in `fe80::1%eth0`, or `fe80::1%12` on Windows. */
  readonly address: string;
  readonly family: Family;
  /** Where it was heard; null when it came from unicast DNS. */
  readonly interface: string | null;
}

/** The options of `resolveHost`. */
export interface ResolveHostOptions extends Omit<AskOptions, "anyDomain"> {
  /** The default is both. */
  readonly family?: Family;
  /** False leaves out the one-shot query (RFC 6762 5.1) that speeds up the answer. */
  readonly oneShot?: boolean;
}

const IPV6_LINK_LOCAL = /^fe[89ab][0-9a-f]:/;

/** The addresses among heard records, ready to dial: IPv4 first, then IPv6, with link-local IPv6 last. */
export function addressesIn(heard: Iterable<HeardRecord>): HostAddress[] {
  const ranks: [HostAddress[], HostAddress[], HostAddress[]] = [[], [], []];
  for (const { record, interface: link, zone } of heard) {
    const { type, address } = record as AddressRecord;
    if (type === "A") ranks[0].push({ address, family: "IPv4", interface: link });
    if (type !== "AAAA") continue;
    if (!IPV6_LINK_LOCAL.test(address)) ranks[1].push({ address, family: "IPv6", interface: link });
    else if (link !== null)
      ranks[2].push({ address: `${address}%${zone ?? link}`, family: "IPv6", interface: link });
  }
  return ranks.flat();
}

export async function resolveHost(
  mdns: Mdns,
  host: Name | string,
  options: ResolveHostOptions,
): Promise<HostAddress[]> {
  checkEveryOption("resolveHost", options, {
    interfaces: "other",
    family: "other",
    timeout: "timeout",
    oneShot: "boolean",
  });
  const { family, oneShot = true } = options;
  checkFamily(family);
  const name = toHostName(host);
  const types =
    family === undefined ? (["A", "AAAA"] as const) : ([family === "IPv4" ? "A" : "AAAA"] as const);
  const addresses = addressesIn(await gather(mdns, name, types, options, oneShot ? "ask" : undefined));
  if (addresses.length > 0) return addresses;
  throw new MdnsError(
    "not-found",
    `No host answered for "${name}". Check that it is on and on the same link.`,
  );
}
