// bonjour-service hands the options of its constructor to multicast-dns, whose socket they describe.
import { createMdns, type Mdns, MdnsError, sharedMdns } from "@earshot/mdns";
import { checkEveryOption, invalid } from "./checks.ts";
import { MDNS_PORT, privatePlatform } from "./private-platform.ts";
import { waitingPlatform } from "./waiting-platform.ts";

/** The options of multicast-dns. */
export interface SocketOptions {
  /** The address of the interface to use, or several. The default is all. */
  interface?: string | string[];
  /** The default is `udp4`. */
  type?: "udp4" | "udp6";
  /** Where packets are sent. The default is the mDNS group. */
  ip?: string;
  /** Another name for `ip`. */
  host?: string;
  /** The default is 5353. */
  port?: number;
  /** False joins no group, for an `ip` such as `127.0.0.1`. */
  multicast?: boolean;
  bind?: string;
  ttl?: 255;
  loopback?: true;
  reuseAddr?: true;
  socket?: never;
}

const GROUP = { udp4: "224.0.0.251", udp6: "ff02::fb" };
const WILDCARDS: readonly unknown[] = ["0.0.0.0", "::"];

const SOCKET_OPTIONS = {
  interface: "other",
  type: "other",
  ip: "string",
  host: "string",
  port: "other",
  multicast: "boolean",
  bind: "other",
  ttl: "other",
  loopback: "other",
  reuseAddr: "other",
  socket: "other",
} as const;

function refuseWhatCannotBeHonoured(options: SocketOptions): void {
  const { type = "udp4", port = MDNS_PORT, bind, ttl = 255, loopback = true, reuseAddr = true } = options;
  const refusals: [name: keyof SocketOptions, isRefused: boolean, reason: string][] = [
    ["type", !Object.hasOwn(GROUP, type), 'it is "udp4" or "udp6"'],
    ["port", !Number.isInteger(port) || port < 1 || port > 0xffff, "it is from 1 to 65535"],
    ["socket", options.socket !== undefined, "Earshot opens its own sockets"],
    ["bind", bind !== undefined && !WILDCARDS.includes(bind), 'choose an interface with "interface"'],
    ["ttl", ttl !== 255, "mDNS packets have a hop limit of 255"],
    ["loopback", !loopback, "other programs on this machine must hear our probes"],
    ["reuseAddr", !reuseAddr, "the port is always shared"],
  ];
  for (const [name, isRefused, reason] of refusals) {
    if (isRefused) throw invalid(`The option "${name}" cannot be honoured: ${reason}.`);
  }
}

/** One family only, as in bonjour-service: programs put `referer.address` and `addresses[0]` in URLs as they are. */
export function openStack(options: SocketOptions, warn: (warning: Error) => void): Mdns {
  checkEveryOption("Bonjour", options, SOCKET_OPTIONS);
  refuseWhatCannotBeHonoured(options);
  const { type = "udp4", port = MDNS_PORT, multicast = true } = options;
  const ip = options.ip || options.host || GROUP[type];
  const chosen = [options.interface || []].flat().filter((each) => !WILDCARDS.includes(each));
  if (multicast && port === MDNS_PORT && ip.toLowerCase() === GROUP[type]) {
    // `::%eth0` is how Node names an interface for IPv6.
    const interfaces = chosen.length > 0 ? chosen.map((each) => each.replace(/^::%/, "")) : undefined;
    const families = [type === "udp4" ? "IPv4" : "IPv6"] as const;
    try {
      return sharedMdns({ interfaces, families });
    } catch (error) {
      if (!(error instanceof MdnsError && error.code === "unknown-interface")) throw error;
      warn(new MdnsError(error.code, `${error.message} It will be used once it is up.`));
      return createMdns({ platform: waitingPlatform(interfaces ?? []), families });
    }
  }
  if (chosen.length > 1) throw invalid('The option "interface" cannot list several beside "ip" or "port".');
  return createMdns({ platform: privatePlatform({ type, ip, port, multicast, interface: chosen[0] }) });
}
