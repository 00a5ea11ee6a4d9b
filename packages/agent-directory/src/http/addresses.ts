import { isIP } from "node:net";
import {
  isAddress,
  isLinkLocal,
  isThisHost,
  ranges,
  type Scope,
  systemScopes,
  withoutZone,
} from "@earshot/async-primitives";
import { AgentError } from "../errors.ts";

/** An address that somebody gives for a host. */
export interface ScopedAddress {
  readonly address: string;
  /** The network interface on which it was learnt. It is dialled only if it lies on that network. */
  readonly scope?: string | null;
}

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
  return isInSubnet(address) || (!scope.loopback && isLinkLocal(address));
}

type Scopes = (() => readonly Scope[]) | undefined;

function objectionsTo(
  candidates: readonly ScopedAddress[],
  scopes: Scopes,
  allowLoopback: boolean,
): (string | undefined)[] {
  const known = candidates.some(({ scope }) => scope) ? (scopes?.() ?? []) : [];
  return candidates.map(({ address, scope }) => {
    if (!isAddress(address)) return "is not an IP address";
    return scope ? objectionInScope(address, scope, known) : objectionTo(address, allowLoopback);
  });
}

/** The addresses to which nothing is objected, in the order in which to dial them. */
export function dialableAmong(
  candidates: readonly ScopedAddress[],
  scopes: Scopes,
  allowLoopback: boolean,
): string[] {
  const objections = objectionsTo(candidates, scopes, allowLoopback);
  return inDialOrder(candidates.filter((_, index) => !objections[index]).map(({ address }) => address));
}

/** The same, but throws when none is left. */
export function dialable(
  candidates: readonly ScopedAddress[],
  scopes: Scopes,
  allowLoopback: boolean,
): string[] {
  const fit = dialableAmong(candidates, scopes, allowLoopback);
  if (fit.length > 0) return fit;
  const objections = objectionsTo(candidates.slice(0, 4), scopes, allowLoopback);
  const reasons = objections.map((objection, index) => `${candidates[index]?.address} ${objection}`);
  throw new AgentError("forbidden-address", `No address may be dialled: ${reasons.join("; ")}.`);
}

/** Loopback, routable, link-local; within each, the families in turn, so that a dead one costs one delay. */
function inDialOrder(addresses: readonly string[]): string[] {
  if (addresses.length < 2) return [...addresses];
  const seen = new Map<string, number>();
  const ranked = [...new Set(addresses)].map((address) => {
    const scope = isThisHost(address) ? 0 : isLinkLocal(address) ? 2 : 1;
    const family = isIP(withoutZone(address));
    const turn = seen.get(`${scope} ${family}`) ?? 0;
    seen.set(`${scope} ${family}`, turn + 1);
    return { address, scope, turn, family };
  });
  ranked.sort((a, b) => a.scope - b.scope || a.turn - b.turn || a.family - b.family);
  return ranked.map(({ address }) => address);
}

/** The system is slow to list its interfaces, and a thousand agents may arrive in a second. */
const OWN_ADDRESSES_LIFE = 1000;
let own = { addresses: new Set<string>(), at: Number.NEGATIVE_INFINITY };

export function isOwnAddress(address: string): boolean {
  if (performance.now() - own.at > OWN_ADDRESSES_LIFE) {
    const all = systemScopes().flatMap(({ addresses }) => addresses.map((each) => each.address));
    own = { addresses: new Set(all), at: performance.now() };
  }
  return own.addresses.has(withoutZone(address));
}
