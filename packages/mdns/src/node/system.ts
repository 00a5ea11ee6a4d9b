import { isLinkLocal } from "../core/subnet.ts";
import type { Interface } from "./interfaces.ts";

/** All that the transport does differently from one operating system to another. */
export interface System {
  /**
   * A socket bound to the group gets no unicast, so it takes none from another responder.
   * Windows refuses such a bind, and macOS cannot send from it.
   */
  readonly bind: "group" | "wildcard";
  /** How an IPv6 zone names an interface. */
  readonly zones: "name" | "index";
  /** The codes with which a bind fails when another program will not share the port. */
  readonly portHeld: readonly unknown[];
  /** The families whose addresses are listed while they are still tentative, or after they proved duplicates. */
  readonly listsUnusable: readonly string[];
  readonly loopbackName: string;
  /** Whether an interface is used only when it is named. */
  isPrivate(candidate: Interface): boolean;
  /** What to tell the user when the port is held, and when the interfaces cannot be listed. */
  readonly advice: { readonly portHeld: string; readonly noListing: string };
}

const AVAHI_ADVICE = "If that is Avahi, set disallow-other-stacks=no in avahi-daemon.conf";

const LINUX: System = {
  bind: "group",
  zones: "name",
  portHeld: ["EADDRINUSE"],
  listsUnusable: ["IPv6"],
  loopbackName: "lo",
  isPrivate: () => false,
  advice: {
    portHeld: `${AVAHI_ADVICE}; "ss -ulpn" names the program.`,
    noListing: "In a sandbox or a systemd unit, allow AF_NETLINK sockets.",
  },
};

/** The link to the T2 chip is named like any Ethernet, but has this address in every Mac. */
const COPROCESSOR_MAC = "ac:de:48:00:11:22";

/** Also stands for the BSDs. */
const MACOS: System = {
  ...LINUX,
  bind: "wildcard",
  loopbackName: "lo0",
  // Apple's responder goes by flags that Node does not show. These are its tunnels and Apple's own radio links.
  isPrivate: ({ name, mac }) =>
    /^(u?tun|ipsec|ppp|gif|stf|awdl|llw|nan|p2p|anpi)\d+$/.test(name) || mac === COPROCESSOR_MAC,
  advice: {
    portHeld: `${AVAHI_ADVICE}; "sudo lsof -i UDP:5353" names the program.`,
    noListing: "In a sandbox, allow this program to use the network.",
  },
};

const WINDOWS: System = {
  bind: "wildcard",
  zones: "index",
  portHeld: ["EADDRINUSE", "EACCES"],
  listsUnusable: ["IPv4", "IPv6"],
  loopbackName: "Loopback Pseudo-Interface 1",
  // A tunnel has no MAC address, and is either one of Windows' own or alone in its subnet.
  isPrivate: ({ name, mac, addresses }) =>
    mac === "" &&
    (/^(Teredo|isatap|6to4)/i.test(name) ||
      addresses.some(({ family, prefixLength }) => family === "IPv4" && prefixLength === 32)),
  advice: {
    portHeld:
      '"netstat -abno -p udp" names the program; ' +
      '"netsh interface ipv4 show excludedportrange udp" shows if Windows has reserved the port.',
    noListing: "A sandbox or security software may be the cause.",
  },
};

export function systemOf(platform: string): System {
  if (platform === "linux" || platform === "android") return LINUX;
  return platform === "win32" ? WINDOWS : MACOS;
}

export function zoneOf({ name, index }: Interface, system: System): string {
  return system.zones === "name" ? name : String(index);
}

/** Adds the zone to an address that needs one. */
export function withZone(address: string, on: Interface, system: System): string {
  return address.includes(":") && isLinkLocal(address) ? `${address}%${zoneOf(on, system)}` : address;
}
