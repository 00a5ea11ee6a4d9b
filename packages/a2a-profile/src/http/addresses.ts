import { BlockList, isIP } from "node:net";
import type { Link, ServiceAddress } from "@earshot/dnssd";

const REMEMBERED = 1024;
const LONGEST_ADDRESS = 64;

/** A connection to a wildcard address reaches this host too. */
const THIS_HOST = ranges("127.0.0.0/8", "0.0.0.0/8", "::1/128", "::/128");
const LINK_LOCAL = ranges("169.254.0.0/16", "fe80::/10");
const NOT_UNICAST = ranges("224.0.0.0/4", "255.255.255.255/32", "ff00::/8");
/** Where clouds hand out a machine's credentials. */
const METADATA = ranges(
  "169.254.169.254/32", // Most clouds,
  "64:ff9b::a9fe:a9fe/128", // and the same through NAT64.
  "169.254.170.0/24", // AWS containers.
  "fd00:ec2::/64", // AWS.
  "fd20:ce::254/128", // Google.
  "168.63.129.16/32", // Azure.
  "100.100.100.200/32", // Alibaba.
  "169.254.0.23/32", // Tencent.
  "192.0.0.192/32", // Oracle.
  "fd00:c1::a9fe:a9fe/128", // Oracle.
  "fe80::a9fe:a9fe/128", // OpenStack.
);

function ranges(...blocks: string[]): (address: string) => boolean {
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
    const answer = isIP(address) !== 0 && list.check(withoutZone(address), familyOf(address));
    if (answers.size >= REMEMBERED) answers.clear();
    if (address.length <= LONGEST_ADDRESS) answers.set(address, answer);
    return answer;
  };
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return address.includes(":") ? "ipv6" : "ipv4";
}

export function withoutZone(address: string): string {
  return address.replace(/%.*/, "");
}

/** Whether a host name or address means "whichever machine reads this". */
export function isThisHost(host: string): boolean {
  return host === "localhost" || host.endsWith(".localhost") || THIS_HOST(host);
}

export function needsZone(host: string): boolean {
  return host.includes(":") && LINK_LOCAL(host);
}

/** Why an address or host name must not be dialled; undefined when it may be. */
export function objectionTo(address: string, allowLoopback: boolean): string | undefined {
  if (METADATA(address)) return "is a cloud metadata address";
  if (NOT_UNICAST(address)) return "is not the address of one host";
  if (!allowLoopback && isThisHost(address)) return "is this host, and the agent is not known to be here";
  return undefined;
}

/** The same for an advertised address, which must also lie on the link where it was heard. */
export function objectionToAdvertised(
  { address, interface: heardOn }: ServiceAddress,
  links: readonly Link[],
  direct: boolean,
): string | undefined {
  if (heardOn === null) return objectionTo(address, direct);
  const link = links.find(({ name }) => name === heardOn);
  if (!link) return `was heard on ${heardOn}, which is down`;
  const objection = objectionTo(address, link.loopback);
  if (objection) return objection;
  // Only this host can speak on loopback, and it may name any address of its own.
  const reachable = link.loopback ? links : [link];
  if (reachable.some((candidate) => isOnLink(candidate, address))) return undefined;
  return `is not on ${heardOn}, where it was heard`;
}

const subnets = new WeakMap<Link, (address: string) => boolean>();

function isOnLink(link: Link, address: string): boolean {
  const isInSubnet =
    subnets.get(link) ?? ranges(...link.addresses.map((own) => `${own.address}/${own.prefixLength}`));
  subnets.set(link, isInSubnet);
  return isInSubnet(address) || (!link.loopback && LINK_LOCAL(address));
}

/** Loopback, routable, link-local; within each, the families in turn, so that a dead one costs one delay. */
export function inDialOrder(addresses: readonly string[]): string[] {
  if (addresses.length < 2) return [...addresses];
  const seen = new Map<string, number>();
  const ranked = [...new Set(addresses)].map((address) => {
    const scope = THIS_HOST(address) ? 0 : LINK_LOCAL(address) ? 2 : 1;
    const family = isIP(address);
    const turn = seen.get(`${scope} ${family}`) ?? 0;
    seen.set(`${scope} ${family}`, turn + 1);
    return { address, scope, turn, family };
  });
  ranked.sort((a, b) => a.scope - b.scope || a.turn - b.turn || a.family - b.family);
  return ranked.map(({ address }) => address);
}
