import { lookup } from "node:dns/promises";
import type { Socket } from "node:net";
import type { SecureContext } from "node:tls";
import {
  abortable,
  isAddress,
  isThisHost,
  quote,
  realSignal,
  type Scope,
  type Signal,
} from "@earshot/async-primitives";
import { AgentError, messageOf } from "../errors.ts";
import { isTimeout } from "../timeouts.ts";
import { dialable, type ScopedAddress } from "./addresses.ts";

/** Finds a host's addresses. Undefined leaves the name to others; an empty list says that nobody answers for it. */
export type Resolver = (
  host: string,
  options: { readonly signal: AbortSignal },
) => Promise<readonly ScopedAddress[] | undefined>;

/** Opens a connection in place of `node:net` and `node:tls`, and calls back once it is ready. */
export type Connector = (to: { host: string; port: number; tls: boolean }, ready: () => void) => Socket;

interface Transport {
  readonly secureContext: SecureContext | undefined;
  readonly connect?: Connector | undefined;
}

/** How the host of a URL is reached. */
export interface Route extends Transport {
  /** The addresses to try, best first, each of them already checked. */
  addresses(host: string, signal: Signal): Promise<readonly string[]>;
  /** Dialled in place of the URL's. */
  readonly port?: number | undefined;
  /** The name that the certificate must hold, when it is not the URL's host. */
  readonly certificateName?: string | undefined;
  /** The name is itself only a hint, so a certificate for the address that is dialled does as well. */
  readonly acceptsAddress?: boolean;
}

export interface Network extends Transport {
  readonly resolvers?: readonly Resolver[];
  scopes?(): readonly Scope[];
}

/** To addresses that have been checked. */
export function routeVia({ secureContext, connect }: Transport, addresses: readonly string[]): Route {
  return { secureContext, connect, addresses: async () => addresses };
}

/**
 * Resolves the host and checks what it resolved to, so that no name can lead where an address could not.
 * `fallback` is the address for a name for which nobody answers.
 */
export function routeByName(network: Network, allowLoopback: boolean, fallback?: string): Route {
  return {
    secureContext: network.secureContext,
    connect: network.connect,
    async addresses(host, signal) {
      const found = isAddress(host)
        ? [{ address: host }]
        : await resolveName(host, network, fallback, signal);
      return dialable(found, network.scopes, allowLoopback);
    },
  };
}

async function resolveName(
  host: string,
  { resolvers = [] }: Network,
  fallback: string | undefined,
  signal: Signal,
): Promise<readonly ScopedAddress[]> {
  if (isThisHost(host)) return [{ address: "127.0.0.1" }, { address: "::1" }];
  try {
    for (const resolver of resolvers) {
      const found = await abortable(Promise.resolve(resolver(host, { signal: realSignal(signal) })), signal);
      if (found?.length) return found;
      if (found && fallback) return [{ address: fallback }];
    }
    return await abortable(lookup(host, { all: true }), signal);
  } catch (cause) {
    if (signal.aborted && !isTimeout(signal.reason)) throw signal.reason;
    if (fallback) return [{ address: fallback }];
    throw new AgentError("name-resolution", `${quote(host)} did not resolve: ${messageOf(cause)}`, { cause });
  }
}
