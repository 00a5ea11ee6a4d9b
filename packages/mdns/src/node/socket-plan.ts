import type { Family } from "../core/link.ts";
import { addressesOf, type Interface } from "./interfaces.ts";
import { GROUP, WILDCARD } from "./sockets.ts";
import { type System, withZone, zoneOf } from "./system.ts";

/** Linux's default for `net.ipv4.igmp_max_memberships`, a limit for each socket. */
export const MEMBERSHIPS_PER_SOCKET = 20;

/** An interface as socket options name it. */
export interface Member {
  readonly name: string;
  /** One of its IPv4 addresses, or `::%zone`. */
  readonly selector: string;
}

/** One socket on port 5353. It stays open for as long as its plan stays the same. */
export interface SocketPlan {
  readonly family: Family;
  readonly address: string;
  /** What `address` lets in: the group's traffic, unicast, or both with no way to tell them apart. */
  readonly receives: "multicast" | "unicast" | "both";
  /** Whether the system hands it the traffic of its members and no other. */
  readonly exact: boolean;
  /** None for a witness. */
  readonly members: readonly Member[];
  /** The interfaces whose traffic it asks the kernel to withhold. */
  readonly shutOut: readonly Member[];
}

export interface Situation {
  readonly system: System;
  readonly interfaces: readonly Interface[];
  readonly isSelected: (candidate: Interface) => boolean;
  /** Whether the port was free, so that unicast is ours to take. */
  readonly takeUnicast: boolean;
}

/** Chooses sockets so that each datagram is read once, by a socket that can tell its link. */
export function planSockets(family: Family, situation: Situation): SocketPlan[] {
  const { system, interfaces, isSelected, takeUnicast } = situation;
  const members: Member[] = [];
  const unicast: SocketPlan[] = [];
  for (const used of interfaces.filter(isSelected)) {
    const selector = family === "IPv4" ? ipv4Selector(used, interfaces) : ipv6Selector(used, system);
    if (selector === undefined) continue;
    const member = { name: used.name, selector };
    members.push(member);
    for (const own of takeUnicast ? addressesOf(used, family) : []) {
      const address = withZone(own, used, system);
      unicast.push({ family, address, receives: "unicast", exact: true, members: [member], shutOut: [] });
    }
  }
  return members.length === 0 ? [] : [...planGroupSockets(family, members, system), ...unicast];
}

function planGroupSockets(family: Family, members: readonly Member[], system: System): SocketPlan[] {
  const shared: SocketPlan = {
    family,
    address: GROUP[family],
    receives: "multicast",
    exact: false,
    members,
    shutOut: [],
  };
  // A link has a socket to itself, since a datagram that cannot leave holds up all behind it.
  if (system.bind === "wildcard") {
    return members.map((member) => ({
      ...shared,
      address: WILDCARD[family],
      receives: "both",
      members: [member],
    }));
  }
  if (family === "IPv6") {
    return members.map((member) => ({
      ...shared,
      address: `${GROUP.IPv6}%${member.name}`,
      exact: true,
      members: [member],
    }));
  }
  // Shutting an interface out costs a membership. Past the limit, every socket would read every datagram.
  if (members.length > MEMBERSHIPS_PER_SOCKET) return [shared];
  return members.map((member) => ({
    ...shared,
    members: [member],
    shutOut: members.filter((other) => other !== member),
  }));
}

/** An address that two interfaces hold could select either, even one that the caller left out. */
function ipv4Selector(used: Interface, interfaces: readonly Interface[]): string | undefined {
  return addressesOf(used, "IPv4").find((address) =>
    interfaces.every((other) => other === used || other.addresses.every((held) => held.address !== address)),
  );
}

/** Loopback has no route for IPv6 multicast. */
function ipv6Selector(used: Interface, system: System): string | undefined {
  if (used.loopback || addressesOf(used, "IPv6").length === 0) return undefined;
  if (system.zones === "index" && used.index === undefined) return undefined;
  return `::%${zoneOf(used, system)}`;
}
