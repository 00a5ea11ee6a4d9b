import type { NetworkInterfaceInfo } from "node:os";
import type { Family, LinkAddress } from "../core/link.ts";
import { isLinkLocal } from "../core/subnet.ts";
import { MdnsError } from "../errors.ts";

/** A network interface that is up and has an address, whether or not it is in use. */
export interface Interface {
  readonly name: string;
  readonly loopback: boolean;
  readonly addresses: readonly LinkAddress[];
  readonly mac: string;
  /** The system shows it only beside a link-local IPv6 address. */
  readonly index: number | undefined;
}

/** Reshapes the result of `os.networkInterfaces()`, which on Unix lists an alias such as `eth0:1` apart from `eth0`. */
export function interfacesOf(listing: NodeJS.Dict<NetworkInterfaceInfo[]>, hasAliases = true): Interface[] {
  const byName = new Map<string, NetworkInterfaceInfo[]>();
  for (const [label, entries = []] of Object.entries(listing)) {
    const name = hasAliases ? label.replace(/:.*/s, "") : label;
    byName.set(name, [...(byName.get(name) ?? []), ...entries]);
  }
  return [...byName].map(([name, entries]) => ({
    name,
    // Deno calls fe80::1 internal on whichever interface it is.
    loopback: entries.some(({ internal, address }) => internal && !isLinkLocal(address)),
    addresses: entries.map(addressOf),
    mac: entries.find((entry) => /[^0:]/.test(entry.mac))?.mac ?? "",
    index: entries.find((entry) => entry.scopeid)?.scopeid,
  }));
}

function addressOf({ address, family, cidr }: NetworkInterfaceInfo): LinkAddress {
  const wholeAddress = family === "IPv4" ? 32 : 128;
  return { address, family, prefixLength: Number(cidr?.split("/")[1] ?? wholeAddress) };
}

export function addressesOf({ addresses }: Interface, family: Family): string[] {
  return addresses.filter((entry) => entry.family === family).map((entry) => entry.address);
}

/** Whether an interface was deleted and made again under its old name. */
export function isReplacement(before: Interface, now: Interface): boolean {
  if (before.name !== now.name) return false;
  const indexed = before.index !== undefined && now.index !== undefined;
  return before.mac !== now.mac || (indexed && before.index !== now.index);
}

export function checkNames(names: readonly string[], interfaces: readonly Interface[]): void {
  const known = interfaces.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new MdnsError(
    "unknown-interface",
    `No interface named ${JSON.stringify(unknown)} is up and has an address. ` +
      (known.length > 0 ? `Choose from: ${known.join(", ")}.` : "Nor is any other."),
  );
}
