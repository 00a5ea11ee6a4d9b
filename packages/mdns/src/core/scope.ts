// Where a claim is made, and which of this machine's addresses are told there.
import type { Family, Link, LinkAddress } from "./link.ts";

export interface Scope {
  /** Undefined stands for the usual links: all of them, but loopback only when there is no other. */
  readonly interfaces?: readonly string[];
  readonly family?: Family;
  /** A link none of whose addresses pass is left out. */
  readonly accepts?: (address: LinkAddress, link: Link) => boolean;
}

export function tells({ family, accepts }: Scope, address: LinkAddress, link: Link): boolean {
  return address.family === (family ?? address.family) && (accepts?.(address, link) ?? true);
}

/** Whether `link`, one of `links`, is within the scope. */
export function covers(scope: Scope, link: Link, links: readonly Link[]): boolean {
  const suits = (each: Link): boolean =>
    scope.accepts === undefined || each.addresses.some((address) => tells(scope, address, each));
  const isUsual = (): boolean => !link.loopback || !links.some((each) => !each.loopback && suits(each));
  return (scope.interfaces?.includes(link.name) ?? isUsual()) && suits(link);
}
