import type { AgentInterface } from "@earshot/agent-card";
import { hostOf, isThisHost, joinHostPort, needsZone, portOf, withoutUser } from "@earshot/async-primitives";
import type { Endpoint } from "../agent.ts";

/** Who served a card. */
export interface Server {
  /** The host of the card's URL, and its other names. One that ends in a dot stands for all that begin with it. */
  readonly names: readonly string[];
  readonly address: string;
  readonly url: URL;
  /** The caller's own source gives this address for those names, and perhaps the ports that are open there. */
  readonly vouched: { readonly ports: readonly number[] | undefined } | undefined;
}

/** The addresses of the .local names in a card that are not its server's. */
export type LinkAddresses = ReadonlyMap<string, readonly string[]>;

/** Works out where a call to an interface goes, and whether anything but its signed URL decides that. */
export function endpointOf(
  offered: AgentInterface,
  server: Server | undefined,
  signed: boolean,
  onLink?: LinkAddresses,
): Endpoint {
  const url = asHttpUrl(offered.url);
  const reason = "Its URL has no host.";
  if (!url)
    return { ...offered, address: null, target: offered.url, tls: false, signed, bound: false, reason };
  const host = hostOf(url);
  const tls = url.protocol === "https:";
  const addresses = tls ? undefined : onLink?.get(host);
  const port = server && vouchedPort(offered, url, server);
  const address =
    server && port ? server.address : ((server && standIn(host, server)) ?? addresses?.[0] ?? null);
  const asWritten = address === null && isLoopbackAddress(host);
  const doubt = asWritten ? null : whyAnyoneCanAnswer(offered.url);
  const target = joinHostPort(address ?? host, port ?? portOf(url));
  const unbound = signed ? doubt : "No verified signature covers its URL.";
  return {
    ...offered,
    address,
    ...(addresses && { addresses }),
    target,
    tls,
    signed,
    bound: !unbound,
    reason: unbound,
  };
}

/** The port at which a server that is vouched for answers for a URL; undefined if it does not. */
function vouchedPort(
  offered: AgentInterface,
  url: URL,
  { names, vouched, url: cardUrl }: Server,
): number | undefined {
  const host = hostOf(url);
  const isNamed = names.some((name) => (name.endsWith(".") ? host.startsWith(name) : host === name));
  if (!vouched || !isNamed || isThisHost(host)) return undefined;
  if (vouched.ports?.includes(portOf(url)) ?? true) return portOf(url);
  // A Kubernetes Service has a port of its own, which leads to the one that served the card.
  return url.protocol === cardUrl.protocol && offered.protocolBinding !== "GRPC"
    ? portOf(cardUrl)
    : undefined;
}

/** An interface of an old card whose URL is a path, taken from where the card was. */
export function relativeEndpoint(
  offered: AgentInterface,
  { base, address }: { base: URL; address: string },
  signed: boolean,
): Endpoint | undefined {
  const url = URL.parse(offered.url, withoutUser(base));
  if (url?.origin !== base.origin || offered.protocolBinding === "GRPC") return undefined;
  const place = { address, target: joinHostPort(address, portOf(url)), tls: url.protocol === "https:" };
  const reason = "Its URL is relative, and so leads to whoever serves the card.";
  return { ...offered, url: url.href, ...place, signed, bound: false, reason };
}

/** Reads the URL of any binding, such as gRPC's bare `host:port`, by the rules for http hosts. */
export function asHttpUrl(text: string): URL | undefined {
  const [, scheme = "", rest] = /^(?:([a-z][a-z\d+.-]*):\/\/+)?(.*)$/is.exec(text) ?? [];
  const url = `${/^(https|wss|grpcs)$/i.test(scheme) ? "https" : "http"}://${rest}`;
  return URL.parse(url) ?? undefined;
}

/** Why whoever serves a copy of the card could take the calls to this URL; null when nobody could. */
export function whyAnyoneCanAnswer(text: string): string | null {
  const url = asHttpUrl(text);
  const host = url ? hostOf(url) : "";
  if (isThisHost(host)) return `Its URL says ${host}, which is whoever serves the card.`;
  if (url?.protocol === "https:") return null;
  if (isLinkName(host)) return "Anyone on the link can answer for a .local name without TLS.";
  return needsZone(host) ? "Its link-local address is on whichever link the card came from." : null;
}

/** A cluster's names end in .local too, but only its own DNS answers for them. */
export function isLinkName(host: string): boolean {
  return host.endsWith(".local") && !host.includes(".svc.");
}

/** The .local name in a cleartext URL, for which anyone on the link can answer. */
export function openLinkNameIn(text: string): string | undefined {
  const url = asHttpUrl(text);
  return url?.protocol === "http:" && isLinkName(hostOf(url)) ? hostOf(url) : undefined;
}

/** Nobody has answered for its cleartext .local name yet. */
export function isUnresolved({ url, address }: Endpoint): boolean {
  return address === null && openLinkNameIn(url) !== undefined;
}

function isLoopbackAddress(host: string): boolean {
  return /^(127(\.\d+){3}|::1)$/.test(host);
}

/** The address to dial for a host that only makes sense where the card was written. */
function standIn(host: string, server: Server): string | null {
  if (isThisHost(host)) {
    // On this host, a loopback address means just what it says.
    return isThisHost(server.address) && isLoopbackAddress(host) ? null : server.address;
  }
  if (needsZone(host)) {
    const zone = /%.*/.exec(server.address)?.[0];
    return zone ? host + zone : server.address;
  }
  return isLinkName(host) && server.names.includes(host) ? server.address : null;
}
