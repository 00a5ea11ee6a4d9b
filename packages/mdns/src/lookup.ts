import dns, { type LookupAddress } from "node:dns";
import type { LookupFunction } from "node:net";
import type { Family } from "./core/link.ts";
import type { HostAddress } from "./mdns.ts";

type Resolve = (host: string, family: Family | undefined) => Promise<HostAddress[]>;

const FAMILIES: Readonly<Record<string, Family>> = { 4: "IPv4", 6: "IPv6", IPv4: "IPv4", IPv6: "IPv6" };

const LINK_LOCAL_NAME = /\.(local|254\.169\.in-addr\.arpa|[89ab]\.e\.f\.ip6\.arpa)\.?$/i;

/** Link-local names go to `resolve` alone (RFC 6762 22.1), and all others to the system. */
export function lookupThrough(resolve: Resolve): LookupFunction {
  return (hostname, options, callback) => {
    if (!LINK_LOCAL_NAME.test(hostname)) {
      dns.lookup(hostname, options, callback);
      return;
    }
    resolve(hostname, FAMILIES[String(options.family)]).then(
      (found) => {
        const families = new Map(found.map(({ address, family }) => [address, family === "IPv4" ? 4 : 6]));
        const all = [...families].map(([address, family]) => ({ address, family }));
        const { address, family } = all[0] as LookupAddress;
        if (options.all) callback(null, all);
        else callback(null, address, family);
      },
      (error) => callback(error, ""),
    );
  };
}
