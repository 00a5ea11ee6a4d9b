// Where a sidecar advertises: on the link, or in a DNS zone.
import { isIP } from "node:net";
import { networkInterfaces } from "node:os";
import type { AdvertiseOptions, Agent } from "@earshot/a2a-profile";
import { hostOf } from "@earshot/async-primitives";
import { isNearOnly } from "@earshot/dnssd";
import type { Mdns } from "@earshot/mdns";
import type { DnsZone } from "../dns-zone.ts";
import { UsageError } from "../errors.ts";
import { unlessEmpty } from "../values.ts";
import type { Links } from "./reach.ts";

export interface Venue {
  readonly options: Pick<AdvertiseOptions, "mdns" | keyof DnsZone>;
  /** Overrules what the sidecar works out. */
  readonly scope?: Pick<AdvertiseOptions, "host" | "address" | "interfaces"> | undefined;
  /** The addresses at which the agent may be advertised, if it answers there. */
  links(agent?: Agent): Links;
}

export const onLink = (mdns: Mdns): Venue => ({ options: { mdns }, links: () => mdns.links });

/** A URL that means the same on every network is taken at its word, and may be another machine's. */
export function inZone(
  zone: DnsZone,
  url: URL,
  chosen: { host?: string | undefined; interface: readonly string[] },
): Venue {
  const host = hostOf(url);
  const isOneAddress = isIP(host) !== 0 && !isNearOnly(host);
  const isDnsName =
    chosen.host === undefined && isIP(host) === 0 && /\.(?!local(host)?\.?$)[^.]+\.?$/.test(host);
  if (!isOneAddress && !isDnsName) {
    // An agent answers on its machine's bridges too, so the zone's own default chooses unless the user has.
    const scope = { interfaces: unlessEmpty(chosen.interface) };
    return { options: zone, scope, links: () => systemLinks(chosen.interface) };
  }
  if (chosen.interface.length > 0)
    throw new UsageError(`--interface has no effect, as the URL names ${host}.`);
  return {
    options: zone,
    scope: isDnsName ? { host, address: undefined } : undefined,
    links(agent) {
      const address = isOneAddress ? host : agent?.address;
      const addresses: Links[number]["addresses"] = address
        ? [{ address, family: address.includes(":") ? "IPv6" : "IPv4" }]
        : [];
      return [{ name: host, loopback: false, addresses }];
    },
  };
}

/** Tunnels count, though they may carry no multicast. */
function systemLinks(chosen: readonly string[]): Links {
  return Object.entries(networkInterfaces()).flatMap(([name, all = []]) => {
    const isChosen =
      chosen.length === 0 || chosen.includes(name) || all.some(({ address }) => chosen.includes(address));
    const addresses = all.filter(({ address }) => !isNearOnly(address));
    return isChosen && addresses.length > 0 ? [{ name, loopback: false, addresses }] : [];
  });
}
