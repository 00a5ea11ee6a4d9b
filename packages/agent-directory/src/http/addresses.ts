import { BlockList, isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { AgentError } from "../errors.ts";

/** An address that somebody gives for a host. */
export interface ScopedAddress {
  readonly address: string;
  /** The network interface on which it was learnt. It is dialled only if it lies on that network. */
  readonly scope?: string | null;
}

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
  return host.includes(":") && LINK_LOCAL(host);
}

/** Why an address or host name must not be dialled; undefined when it may be. */
export function objectionTo(address: string, allowLoopback: boolean): string | undefined {
  if (METADATA(address)) return "is a cloud metadata address";
  if (NOT_UNICAST(address)) return "is not the address of one host";
  if (!allowLoopback && isThisHost(address)) return "is this host, and the agent is not known to be here";
  return undefined;
}

/** The same for an address that was learnt on a link, where it must also lie. */
function objectionInScope(address: string, name: string, scopes: readonly Scope[]): string | undefined {
  const scope = scopes.find((each) => each.name === name);
  if (!scope) return `was heard on ${name}, which is down`;
  // Only this host can speak on loopback, and it may name any address of its own.
  const isInside = (scope.loopback ? scopes : [scope]).some((each) => liesIn(each, address));
  return (
    objectionTo(address, scope.loopback) ?? (isInside ? undefined : `is not on ${name}, where it was heard`)
  );
}

const subnets = new WeakMap<Scope, (address: string) => boolean>();

function liesIn(scope: Scope, address: string): boolean {
  const isInSubnet =
    subnets.get(scope) ?? ranges(...scope.addresses.map((own) => `${own.address}/${own.prefixLength}`));
  subnets.set(scope, isInSubnet);
  return isInSubnet(address) || (!scope.loopback && LINK_LOCAL(address));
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

/** The addresses to which nothing is objected, in the order in which to dial them. Throws when none is left. */
export function dialable(
  candidates: readonly ScopedAddress[],
  scopes: (() => readonly Scope[]) | undefined,
  allowLoopback: boolean,
): string[] {
  const known = candidates.some(({ scope }) => scope) ? (scopes?.() ?? []) : [];
  const objection = ({ address, scope }: ScopedAddress): string | undefined => {
    if (!isAddress(address)) return "is not an IP address";
    return scope ? objectionInScope(address, scope, known) : objectionTo(address, allowLoopback);
  };
  const fit = candidates.filter((candidate) => objection(candidate) === undefined);
  if (fit.length > 0) return inDialOrder(fit.map(({ address }) => address));
  const reasons = candidates.slice(0, 4).map((candidate) => `${candidate.address} ${objection(candidate)}`);
  throw new AgentError("forbidden-address", `No address may be dialled: ${reasons.join("; ")}.`);
}

/** Loopback, routable, link-local; within each, the families in turn, so that a dead one costs one delay. */
function inDialOrder(addresses: readonly string[]): string[] {
  if (addresses.length < 2) return [...addresses];
  const seen = new Map<string, number>();
  const ranked = [...new Set(addresses)].map((address) => {
    const scope = THIS_HOST(address) ? 0 : LINK_LOCAL(address) ? 2 : 1;
    const family = isIP(withoutZone(address));
    const turn = seen.get(`${scope} ${family}`) ?? 0;
    seen.set(`${scope} ${family}`, turn + 1);
    return { address, scope, turn, family };
  });
  ranked.sort((a, b) => a.scope - b.scope || a.turn - b.turn || a.family - b.family);
  return ranked.map(({ address }) => address);
}
