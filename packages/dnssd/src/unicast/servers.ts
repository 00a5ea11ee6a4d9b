import { Resolver } from "node:dns";
import { isIP, isIPv6 } from "node:net";
import { MdnsError } from "@earshot/mdns";

export interface Server {
  readonly address: string;
  readonly port: number;
}

const DNS_PORT = 53;
const WITH_PORT = /^(?:\[(?<bracketed>.+)\]|(?<plain>[^:]+))(?::(?<port>\d{1,5}))?$/;

export function parseServers(servers: readonly string[]): Server[] {
  if (Array.isArray(servers) && servers.length > 0) return servers.map(parseServer);
  throw new MdnsError(
    "invalid-argument",
    "`servers` is empty or not a list. Leave it out to use the system's DNS servers.",
  );
}

/** Reads `192.0.2.1`, `192.0.2.1:5300`, `2001:db8::1` or `[2001:db8::1]:5300`. */
export function parseServer(text: string): Server {
  if (isIP(text)) return { address: text, port: DNS_PORT };
  const parts = WITH_PORT.exec(text)?.groups;
  const address = parts?.bracketed ?? parts?.plain ?? "";
  const port = Number(parts?.port ?? DNS_PORT);
  if (isIP(address) && port >= 1 && port <= 0xffff) return { address, port };
  throw new MdnsError(
    "invalid-argument",
    `${JSON.stringify(text)} is not a DNS server. Give an IP address and optionally a port, as in 192.0.2.1, 192.0.2.1:5300 or [2001:db8::1]:5300.`,
  );
}

/** A new resolver reads the system's settings afresh; `dns.getServers()` keeps those of start-up. */
export function systemServers(): Server[] {
  return new Resolver().getServers().map(parseServer);
}

export function describeServer({ address, port }: Server): string {
  return isIPv6(address) ? `[${address}]:${port}` : `${address}:${port}`;
}
