// How hosts and addresses are spelt, and which of them mean this machine or this link.
import { BlockList, isIP, type Socket } from "node:net";
import { networkInterfaces } from "node:os";

/** One of this machine's network interfaces. */
export interface Scope {
  readonly name: string;
  readonly loopback: boolean;
  readonly addresses: readonly { readonly address: string; readonly prefixLength: number }[];
}

const REMEMBERED = 1024;
const LONGEST_ADDRESS = 64;

/** A connection to a wildcard address reaches this host too. */
const THIS_HOST = ranges("127.0.0.0/8", "0.0.0.0/8", "::1/128", "::/128");
export const isLinkLocal: (address: string) => boolean = ranges("169.254.0.0/16", "fe80::/10");

/** A test of whether an address lies in one of these blocks. */
export function ranges(...blocks: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const block of blocks) {
    const [network = "", prefix] = block.split("/");
    list.addSubnet(network, Number(prefix), familyOf(network));
  }
  // Each check builds a native object, and the agents of one host all have the same few addresses.
  const answers = new Map<string, boolean>();
  return (address) => {
    const known = answers.get(address);
    if (known !== undefined) return known;
    // A BlockList also knows an IPv4 address in its IPv6 form, ::ffff:a.b.c.d.
    const answer = isAddress(address) && list.check(withoutZone(address), familyOf(address));
    if (answers.size >= REMEMBERED) answers.clear();
    if (address.length <= LONGEST_ADDRESS) answers.set(address, answer);
    return answer;
  };
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}

/** A zone is an interface's name, which may hold what `isIP` refuses. */
export function isAddress(text: string): boolean {
  return isIP(text.includes(":") ? withoutZone(text) : text) !== 0;
}

export function withoutZone(address: string): string {
  return address.replace(/%.*/s, "");
}

/** Whether a host name or address means "whichever machine reads this". */
export function isThisHost(host: string): boolean {
  return host === "localhost" || host.endsWith(".localhost") || THIS_HOST(host);
}

export function needsZone(host: string): boolean {
  return host.includes(":") && isLinkLocal(host);
}

/** None where the system will not list its interfaces. */
export function systemScopes(): Scope[] {
  try {
    return Object.entries(networkInterfaces()).map(([name, own = []]) => ({
      name,
      loopback: own.some(({ internal }) => internal),
      addresses: own.map(({ address, cidr }) => ({
        address,
        prefixLength: Number(cidr?.split("/")[1] ?? 32),
      })),
    }));
  } catch {
    return [];
  }
}

/** A URL's host as sockets and certificates spell it: no brackets, no final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

export function joinHostPort(host: string, port: number): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}

interface TcpHandle {
  connect6(request: unknown, address: string, port: number): number;
}

/**
 * Has `connect` dial an address whose zone may be any interface's name.
 *
 * `node:net` takes `fe80::2%br_lan` for a host name, since it allows only letters, digits and `-.:` in a zone. Its
 * lookup then drops the zone, and no option passes one. libuv accepts any name, so the zone goes to the handle.
 */
export function connectWithZone<Made extends Socket>(address: string, connect: (host: string) => Made): Made {
  if (!address.includes("%") || isIP(address)) return connect(address);
  const socket = connect(withoutZone(address));
  const handle = (socket as { _handle?: TcpHandle })._handle;
  const connect6 = handle?.connect6?.bind(handle);
  if (handle && connect6) handle.connect6 = (request, _bare, port) => connect6(request, address, port);
  return socket;
}
