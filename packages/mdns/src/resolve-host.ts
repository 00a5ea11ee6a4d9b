import type { AddressRecord, Name } from "@earshot/dns-wire";
import { checkEveryOption, checkFamily, toHostName } from "./arguments.ts";
import { gather } from "./ask.ts";
import type { HeardRecord } from "./core/watch.ts";
import { MdnsError } from "./errors.ts";
import type { HostAddress, Mdns, ResolveHostOptions } from "./mdns.ts";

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
