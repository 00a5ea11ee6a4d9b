import { once } from "node:events";
import { isIP, type Server } from "node:net";
import { Server as TlsServer } from "node:tls";
import {
  abortable,
  isAddress,
  isThisHost,
  quote,
  realSignal,
  systemClock,
  systemScopes,
  withDeadline,
  withoutZone,
} from "@earshot/async-primitives";
import type { NetworkOptions, PublishOptions } from "@earshot/dnssd";
import { invalid } from "../arguments.ts";

/** `listen` looks a host name up before it binds, so a server may be a moment from listening. */
const LISTEN_PATIENCE = 2000;

export interface Listener {
  readonly port: number;
  readonly address: string | undefined;
  readonly tls: boolean;
}

const notListening = (): Error => invalid("The server is not listening on a TCP port. Call listen() first.");

export async function listenerOf(server: Server, signal: AbortSignal | undefined): Promise<Listener> {
  if (typeof server?.address !== "function") {
    throw invalid("server must be a Node server, such as the one that app.listen() returns.");
  }
  if (!server.listening) {
    const deadline = { clock: systemClock, timeout: LISTEN_PATIENCE, signal, timedOut: notListening };
    await withDeadline(deadline, (signal) =>
      abortable(once(server, "listening", { signal: realSignal(signal) }), signal),
    );
  }
  const bound = server.address();
  if (bound === null || typeof bound === "string") throw notListening();
  return { port: bound.port, address: bound.address, tls: server instanceof TlsServer };
}

type Scope = Pick<PublishOptions, "interfaces" | "families" | "addresses" | "ownAddresses">;

/** Advertises a server only where it can be reached, and only at the addresses on which it listens. */
export async function scopeOf(
  listening: string | undefined,
  options: NetworkOptions & Pick<PublishOptions, "host" | "domain" | "tsig">,
): Promise<Scope> {
  const { host = "", domain = "local", tsig, mdns, interfaces, families, signal } = options;
  if (listening === undefined || listening === "::") return { interfaces, families };
  if (!isAddress(listening)) throw invalid(`address must be an IP address, not ${quote(listening)}.`);
  const unreachable = (why: string): Error => invalid(`The server listens on ${listening}, ${why}.`);

  const address = withoutZone(listening).replace(/^::ffff:(?=.*\.)/i, "");
  const family = isIP(address) === 4 ? "IPv4" : "IPv6";
  if (families && !families.includes(family)) throw unreachable(`and families leaves out ${family}`);
  if (address === "0.0.0.0") return { interfaces, families: ["IPv4"] };

  const isPointedAt = isOutside(host, "local") && isOutside(host, domain);
  if (tsig !== undefined) {
    // A zone can hold any address, such as that of a container's mapping.
    const isOwn = systemScopes().some(({ addresses }) => addresses.some((own) => own.address === address));
    if (isOwn) return { interfaces, families, ownAddresses: [address] };
    return { addresses: isPointedAt ? undefined : [address] };
  }

  // Windows numbers its zones, and the number is not the interface's name.
  const zone = /%(?!\d+$)(.+)/s.exec(listening)?.[1];
  await mdns?.ready({ signal });
  const holds = (own: { address: string }): boolean =>
    isThisHost(address) ? isThisHost(own.address) : own.address === address;
  const owners = (mdns?.links ?? systemScopes())
    .map(({ name, addresses }) => ({ name: name.replace(/:\w+$/, ""), addresses })) // An alias, such as eth0:1.
    .filter(({ name, addresses }) => name === (zone ?? name) && addresses.some(holds));
  if (owners.length === 0) throw unreachable("which no interface in use has");
  const isChosen = ({ name, addresses }: (typeof owners)[number]): boolean =>
    interfaces?.some((each) => each === name || addresses.some((own) => own.address === each)) ?? true;
  const chosen = owners.filter(isChosen).map(({ name }) => name);
  if (chosen.length === 0) throw unreachable(`so it cannot be reached on ${interfaces?.join(", ")}`);
  const addresses = isPointedAt ? undefined : [address];
  // Loopback carries multicast over IPv4 alone, whichever addresses are advertised on it.
  return { interfaces: chosen, families: isThisHost(address) ? undefined : families, addresses };
}

/** Such a host is only pointed at, and others answer for its addresses. */
function isOutside(host: string, domain: string): boolean {
  const bare = (name: string): string => `${name}`.toLowerCase().replace(/\.$/, "");
  return bare(host).includes(".") && !`.${bare(host)}`.endsWith(`.${bare(domain)}`);
}
