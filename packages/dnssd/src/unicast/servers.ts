import { Resolver } from "node:dns";
import { isIP, isIPv6 } from "node:net";
import { MdnsError } from "@earshot/mdns";

export interface Server {
  readonly address: string;
  readonly port: number;
}

export interface ServerOptions {
  /** Each an `address` or `address:port`. The default is the system's. */
  readonly servers?: readonly string[] | undefined;
  /** Told of failed queries, which are retried. The default is the `earshot:trouble` channel. */
  readonly onError?: ((error: MdnsError) => void) | undefined;
}

const DNS_PORT = 53;
const WITH_PORT = /^(?:\[(?<bracketed>.+)\]|(?<plain>[^:]+))(?::(?<port>\d{1,5}))?$/;

/** Gives the servers that were chosen, if any. */
export function checkServerOptions({ servers, onError }: ServerOptions): Server[] | undefined {
  if (onError !== undefined && typeof onError !== "function") {
    throw new MdnsError("invalid-argument", "`onError` must be a function.");
  }
  return servers === undefined ? undefined : parseServers(servers);
}

export function parseServers(servers: readonly string[]): Server[] {
  if (Array.isArray(servers) && servers.length > 0) return servers.map(parseServer);
  throw new MdnsError(
    "invalid-argument",
    "`servers` is empty or not a list. Leave it out to use the system's DNS servers.",
  );
}

/** Reads `192.0.2.1`, `192.0.2.1:5300`, `2001:db8::1` or `[2001:db8::1]:5300`. The port may be 0. */
export function parseEndpoint(text: string): Server | undefined {
  // An interface's name may hold what `isIP` does not allow in a zone.
  const isAddress = (address: string): boolean => isIP(address.replace(/(?<=:.*)%[^\]]+$/, "")) !== 0;
  if (typeof text !== "string") return undefined;
  if (isAddress(text)) return { address: text, port: DNS_PORT };
  const parts = WITH_PORT.exec(text)?.groups;
  const address = parts?.bracketed ?? parts?.plain ?? "";
  const port = Number(parts?.port ?? DNS_PORT);
  return isAddress(address) && port <= 0xffff ? { address, port } : undefined;
}

export function parseServer(text: string): Server {
  const server = parseEndpoint(text);
  if (server !== undefined && server.port > 0) return server;
  throw new MdnsError(
    "invalid-argument",
    `${JSON.stringify(text)} is not a DNS server. Give an IP address and optionally a port, as in 192.0.2.1, 192.0.2.1:5300 or [2001:db8::1]:5300.`,
  );
}

/** A new resolver reads the system's settings afresh; `dns.getServers()` keeps those of start-up. */
export function systemServers(): Server[] {
  return new Resolver().getServers().map(parseServer);
}

/** For when all of the system's servers have failed. Node does not always report them as they are. */
export function adviceOnSystemServers(servers: readonly Server[]): string {
  let doubt = "";
  if (servers.some(({ address }) => /^fe[89ab].:[^%]*$/i.test(address))) {
    doubt = " Node leaves out the zone of a link-local one, as in fe80::1%eth0.";
  } else if (servers.length === 1 && servers[0]?.address === "127.0.0.1") {
    doubt = " Node reports 127.0.0.1 when it cannot find the system's servers.";
  }
  return `${doubt} To ask another DNS server than the system's, name it with "servers" (--dns-server).`;
}

export function describeServer({ address, port }: Server): string {
  return isIPv6(address) ? `[${address}]:${port}` : `${address}:${port}`;
}

/** To follow the name of the server. */
export function describeFailure(error: NodeJS.ErrnoException): string {
  return error.code === undefined ? error.message : `cannot be reached (${error.code})`;
}
