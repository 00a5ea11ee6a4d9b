// The host that a registered service points at, and its addresses.
import { isIP } from "node:net";
import { ClassCode, type Name, type ResourceRecord } from "@earshot/dns-wire";
import { invalid, LOCAL, parseName } from "../names.ts";
import { isNearOnly } from "../near-only.ts";
import { deviceOf, isGuestNetwork, type Outlook } from "../outward.ts";
import type { PublishOptions } from "../publication.ts";
import { hmac, type SharedSecret } from "./tsig.ts";

/** `shop` and `shop.local` mean `shop` in the domain. */
export function chosenHost(text: string, domain: Name): Name {
  if (isIP(text)) throw invalid('In a DNS zone "host" must be a name. Give the address in "addresses".');
  const host = parseName("host", text);
  const isBare = host.labelCount === 1 || (host.labelCount === 2 && host.endsWith(LOCAL));
  return isBare ? domain.child(host.label(0)) : host;
}

/** Shaped as on the link, but the same after a restart, and for one service alone. */
export function ownHost(machineName: string, instance: Name, domain: Name, key: SharedSecret): Name {
  // BIND refuses an address record under any name but letters, digits and inner hyphens.
  const stem = machineName
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, 48)
    .replace(/^-|-$/g, "");
  return domain.child(`${stem || "host"}-${hmac(key, `host ${instance.key}`).toString("hex", 0, 3)}`);
}

export function checkAddresses(addresses: readonly string[]): void {
  const mistake = addresses.find((address) => !isIP(address) || address.includes("%") || isNearOnly(address));
  if (mistake === undefined) return;
  throw invalid(`${JSON.stringify(mistake)} is not an IP address that other networks can reach.`);
}

export type AddressChoice = Pick<PublishOptions, "addresses" | "ownAddresses" | "interfaces" | "families">;

/** Those given or chosen, or else those of this machine that a distant client can use. */
export function addressesOf(choice: AddressChoice, { addresses: own, routed }: Outlook): readonly string[] {
  const { addresses, ownAddresses, interfaces, families } = choice;
  if (addresses !== undefined) return addresses;
  const isChosen = (link: string): boolean =>
    interfaces === undefined ||
    own.some(
      ({ name, address }) => name === link && (interfaces.includes(name) || interfaces.includes(address)),
    );
  const allowed = own.filter(({ name, address }) => {
    const family = address.includes(":") ? "IPv6" : "IPv4";
    if (isNearOnly(address) || !isChosen(name) || families?.includes(family) === false) return false;
    if (typeof ownAddresses === "function") return ownAddresses({ address, family, interface: name });
    return ownAddresses?.includes(address) ?? true;
  });
  // A client that has a bridge at the same address would dial itself.
  const preferences =
    interfaces || ownAddresses
      ? []
      : [(name: string) => routed.includes(deviceOf(name)), (name: string) => !isGuestNetwork(name)];
  const best = preferences
    .map((fits) => allowed.filter(({ name }) => fits(name)))
    .find(({ length }) => length);
  return (best ?? allowed).map(({ address }) => address);
}

export function addressRecord(name: Name, address: string, ttl: number): ResourceRecord {
  return {
    name,
    type: address.includes(":") ? "AAAA" : "A",
    class: ClassCode.IN,
    cacheFlush: false,
    ttl,
    address,
  };
}
