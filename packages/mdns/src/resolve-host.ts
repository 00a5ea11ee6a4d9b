import type { AddressRecord, Name } from "@earshot/dns-wire";
import { checkEveryOption, checkFamily, toHostName } from "./arguments.ts";
import { gather } from "./ask.ts";
import type { Link } from "./core/link.ts";
import { isInAny } from "./core/subnet.ts";
import type { HeardRecord, RecalledRecord } from "./core/watch.ts";
import { MdnsError } from "./errors.ts";
import type { HostAddress, Mdns, ResolveHostOptions } from "./mdns.ts";

const IPV6_LINK_LOCAL = /^fe[89ab][0-9a-f]:/;

/** IPv4, then IPv6, then link-local IPv6. */
function rankOf({ family, address }: HostAddress): number {
  return family === "IPv4" ? 0 : address.includes("%") ? 2 : 1;
}

/**
 * The addresses among heard records, ready to dial: IPv4 first, then IPv6, with link-local IPv6 last. Within those,
 * what is in a subnet of its link, one of `links`, comes first and 169.254/16 last. Others keep their order.
 */
export function addressesIn(heard: Iterable<HeardRecord>, links: readonly Link[] = []): HostAddress[] {
  const addresses: HostAddress[] = [];
  for (const { record, interface: link, zone } of heard) {
    const { type, address } = record as AddressRecord;
    if (type === "A") addresses.push({ address, family: "IPv4", interface: link });
    if (type !== "AAAA") continue;
    if (!IPV6_LINK_LOCAL.test(address)) addresses.push({ address, family: "IPv6", interface: link });
    else if (link !== null)
      addresses.push({ address: `${address}%${zone ?? link}`, family: "IPv6", interface: link });
  }
  const distanceOf = ({ address, interface: link }: HostAddress): number => {
    if (address.includes("%")) return 0;
    const subnets = links.find(({ name }) => name === link)?.addresses ?? [];
    return (isInAny(subnets, address) ? 0 : 2) + Number(address.startsWith("169.254."));
  };
  return addresses.sort((a, b) => rankOf(a) - rankOf(b) || distanceOf(a) - distanceOf(b));
}

/**
 * Puts first what was heard last, by `recalled`. A device that never sets cache-flush has no other way to replace a
 * record. Those that do set it keep their order: their owner stands by all of them.
 */
export function latestFirst(
  heard: Iterable<HeardRecord>,
  recalled: readonly RecalledRecord[],
): HeardRecord[] {
  const times = new Map(recalled.map(({ record, heardAt }) => [record, heardAt]));
  const timeOf = ({ record }: HeardRecord): number =>
    record.cacheFlush ? Number.MAX_VALUE : (times.get(record) ?? 0);
  return [...heard].sort((a, b) => timeOf(b) - timeOf(a));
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
  const heard = await gather(mdns, name, types, options, {
    hints: oneShot ? "ask" : undefined,
    forHost: true,
  });
  const addresses = addressesIn(latestFirst(heard, mdns.recall(heard[0]?.record.name ?? name)), mdns.links);
  if (addresses.length > 0) return addresses;
  throw new MdnsError(
    "not-found",
    `No host answered for "${name}". Check that it is on and on the same link.`,
  );
}
