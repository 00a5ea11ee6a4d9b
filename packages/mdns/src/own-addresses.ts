// This machine's addresses as callers name them: to choose an interface, or to choose what a link is told.
import { isIP, SocketAddress } from "node:net";
import { invalid } from "./arguments.ts";
import type { Family, Link } from "./core/link.ts";
import type { Scope } from "./core/scope.ts";
import { MdnsError } from "./errors.ts";
import type { Platform } from "./platform.ts";
import { guard } from "./trouble.ts";

/** Which of this machine's addresses to tell: those listed, or those that a function accepts. */
export type OwnAddresses =
  | readonly string[]
  | ((own: { readonly address: string; readonly family: Family; readonly interface: string }) => boolean);

/** Knows an address in any spelling. A zone, as in `fe80::1%eth0`, narrows it to one interface. */
function matcherOf(text: string): (address: string, link: Pick<Link, "name">) => boolean {
  const [bare = "", zone] = text.split("%");
  const wanted = isIP(bare) === 6 ? new SocketAddress({ address: bare, family: "ipv6" }).address : bare;
  // Windows numbers its zones, and the number is not the interface's name.
  return (address, { name }) => address === wanted && (!zone || zone === name || /^\d+$/.test(zone));
}

/** The names of the interfaces that are given by name or by one of their addresses. */
export function toInterfaceNames(
  given: readonly string[] | undefined,
  platform: Platform,
): string[] | undefined {
  const namesOf = (text: string): string[] => {
    // The first `isIP` of a name takes milliseconds, to compile its pattern for IPv6.
    if (!/[.:]/.test(text) || isIP(text.replace(/%.*/s, "")) === 0) return [text];
    const matches = matcherOf(text);
    const all = platform.interfaces?.() ?? [];
    const owners = all.filter((each) => each.addresses.some(({ address }) => matches(address, each)));
    if (owners.length > 0) return owners.map(({ name }) => name);
    throw new MdnsError("unknown-interface", `No interface that is up has the address ${text}.`);
  };
  return given && [...new Set(given.map(String).flatMap(namesOf))];
}

/** The filter in the core's terms. An address for which the caller's function throws is not told. */
export function toAddressFilter(own: OwnAddresses | undefined): Scope["accepts"] {
  if (own === undefined) return undefined;
  if (typeof own === "function") {
    return ({ address, family }, { name }) => {
      let isAccepted = false;
      guard(() => {
        isAccepted = own({ address, family, interface: name });
      });
      return isAccepted;
    };
  }
  const isAddress = (text: unknown): boolean =>
    typeof text === "string" && isIP(text.replace(/%.*/s, "")) !== 0;
  if (!Array.isArray(own) || own.length === 0 || !own.every(isAddress)) {
    throw invalid('"ownAddresses" must be a function, or list at least one IP address of this machine.');
  }
  const matchers = own.map(matcherOf);
  return ({ address }, link) => matchers.some((matches) => matches(address, link));
}
