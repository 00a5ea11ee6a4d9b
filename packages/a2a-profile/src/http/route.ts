import { X509Certificate } from "node:crypto";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { createSecureContext, type SecureContext } from "node:tls";
import { MdnsError, type NetworkOptions, sharedMdns } from "@earshot/dnssd";
import { invalid } from "../arguments.ts";
import { AgentError, messageOf, quote } from "../errors.ts";
import { abortable, isTimeout } from "../waiting.ts";
import { inDialOrder, isThisHost, objectionTo, objectionToAdvertised } from "./addresses.ts";

/** Certificates in PEM. As in `node:tls`, they replace the system's. */
export type Ca = string | Uint8Array | readonly (string | Uint8Array)[];

/** How the host of a URL is reached. */
export interface Route {
  /** The addresses to try, best first, each of them already checked. */
  addresses(host: string, signal: AbortSignal): Promise<readonly string[]>;
  readonly authorities: SecureContext | undefined;
  /** The name that the certificate must hold, when it is not the URL's host. */
  readonly certificateName?: string | undefined;
}

export interface Network extends Omit<NetworkOptions, "signal"> {
  readonly authorities: SecureContext | undefined;
}

/** A neighbour that is going to answer for its name does so well within this. */
const MDNS_PATIENCE = 1500;

export function authoritiesFrom(ca: Ca | undefined): SecureContext | undefined {
  if (ca === undefined) return undefined;
  try {
    const certificates = [ca].flat().map((pem) => Buffer.from(pem));
    // createSecureContext passes over what it cannot read, and would then trust nothing.
    for (const pem of certificates) new X509Certificate(pem.toString());
    return createSecureContext({ ca: certificates });
  } catch (cause) {
    throw invalid("ca must hold certificates in PEM, not a file's name.", {
      cause,
    });
  }
}

/**
 * Resolves the host and checks what it resolved to, so that no name can lead where an address could not.
 * `fallback` is the address for a .local name for which nobody on the link answers.
 */
export function routeByName(network: Network, allowLoopback: boolean, fallback?: string): Route {
  return {
    authorities: network.authorities,
    async addresses(host, signal) {
      const found = isIP(host) ? [host] : await resolveName(host, network, fallback, signal);
      return allowed(
        found,
        (address) => address,
        (address) => objectionTo(address, allowLoopback),
      );
    },
  };
}

/** The candidates to which nothing is objected, in the order in which to dial them. Throws when none is left. */
export function allowed<T>(
  candidates: readonly T[],
  addressOf: (candidate: T) => string,
  object: (candidate: T) => string | undefined,
): string[] {
  const fit = candidates.filter((candidate) => object(candidate) === undefined);
  if (fit.length > 0) return inDialOrder(fit.map(addressOf));
  const reasons = candidates.slice(0, 4).map((candidate) => `${addressOf(candidate)} ${object(candidate)}`);
  throw new AgentError("forbidden-address", `No address may be dialled: ${reasons.join("; ")}.`);
}

async function resolveName(
  host: string,
  network: Network,
  fallback: string | undefined,
  signal: AbortSignal,
): Promise<string[]> {
  if (isThisHost(host)) return ["127.0.0.1", "::1"];
  try {
    // Longer names under .local, such as a cluster's, belong to ordinary DNS.
    const onLink = /^[^.]+\.local$/.test(host) ? await askLink(host, network, signal) : undefined;
    if (onLink?.length) return onLink;
    if (onLink && fallback) return [fallback];
    return (await abortable(lookup(host, { all: true }), signal)).map(({ address }) => address);
  } catch (cause) {
    if (signal.aborted && !isTimeout(signal.reason)) throw signal.reason;
    if (cause instanceof AgentError && cause.code === "forbidden-address") throw cause;
    throw new AgentError("name-resolution", `${quote(host)} did not resolve: ${messageOf(cause)}`, { cause });
  }
}

/** Empty when nobody answers. */
async function askLink(host: string, network: Network, signal: AbortSignal): Promise<string[]> {
  const { interfaces, families } = network;
  const mdns = network.mdns ?? sharedMdns({ interfaces, families });
  try {
    const found = await mdns.resolveHost(host, { timeout: MDNS_PATIENCE, interfaces, signal });
    // An mDNS answer is an advertisement like any other.
    const object = (heard: (typeof found)[number]) => objectionToAdvertised(heard, mdns.links, false);
    return allowed(found, ({ address }) => address, object);
  } catch (error) {
    if (error instanceof MdnsError) return [];
    throw error;
  } finally {
    if (!network.mdns) await mdns.close();
  }
}
