import { isIP, isIPv6 } from "node:net";
import type { AgentCard } from "@earshot/agent-card";
import { cardUrlOf } from "@earshot/agent-directory";
import { hostOf, isThisHost, needsZone, portOf, quote } from "@earshot/async-primitives";
import { serviceRecords, zoneText } from "@earshot/dnssd";
import { check, checkEveryOption, invalid } from "./arguments.ts";
import { dnsName } from "./sources/dns-name.ts";
import { AGENT_TYPE, agentTxt, instanceName } from "./txt.ts";

/** The agent for which to write records, and the domain that will hold them. */
export interface ZoneOptions {
  readonly card: AgentCard;
  /** The agent's origin, or the URL of its card. */
  readonly cardUrl: string | URL;
  /** The domain that will be browsed. */
  readonly domain: string;
  /** The instance name. The default is the card's name. */
  readonly name?: string;
  /** The SRV target. The default is the URL's host, or for an address a name in `domain` made from it. */
  readonly host?: string;
  /** For A and AAAA records of `host`. The default is the URL's address, if it has one. */
  readonly addresses?: readonly string[];
  /** In seconds. Default 300. */
  readonly ttl?: number;
}

const KINDS = {
  card: "other",
  cardUrl: "other",
  domain: "other",
  name: "string",
  host: "other",
  addresses: "strings",
  ttl: "other",
} as const;

/**
 * The zone-file lines (RFC 1035 5.1) that let `dnsDomain` find an agent. Every name is absolute.
 *
 * @example
 * const lines = zoneRecords({ card, cardUrl: "https://returns.example.com", domain: "agents.example.com" });
 */
export function zoneRecords(options: ZoneOptions): string {
  checkEveryOption("zoneRecords", options, KINDS);
  const { card, ttl = 300 } = options;
  check("card.supportedInterfaces", card?.supportedInterfaces, "list");
  check("card.name", card.name, "string");
  const url = cardUrlOf(options.cardUrl);
  if (!Number.isInteger(ttl) || ttl < 0 || ttl >= 2 ** 31)
    throw invalid(`A TTL is a whole number of seconds, not ${ttl}.`);
  if (url.search || url.username || url.password) {
    throw invalid("DNS records are public and give only a path. Use a card URL with no query and no login.");
  }
  const domain = dnsName(options.domain);
  const { host, addresses } = srvTarget(url, domain, options);
  const tls = url.protocol === "https:";
  const records = serviceRecords({
    name: options.name ?? instanceName(card.name),
    type: AGENT_TYPE,
    port: portOf(url),
    txt: agentTxt({ card, cardPath: url.pathname, tls }),
    host,
    domain,
  });
  const [name] = records.flatMap((record) => (record.type === "SRV" ? [record.target] : []));
  const hostRecords = addresses.map((address) => {
    return { name, type: isIPv6(address) ? "AAAA" : "A", class: 1, ttl, cacheFlush: false, address };
  });
  return zoneText([...records, ...(hostRecords as typeof records)].map((record) => ({ ...record, ttl })));
}

function srvTarget(
  url: URL,
  domain: string,
  options: ZoneOptions,
): { host: string; addresses: readonly string[] } {
  const urlHost = hostOf(url);
  const nearOnly = isThisHost(urlHost) || needsZone(urlHost);
  const byAddress = isIP(urlHost) !== 0;
  const addresses = options.addresses ?? (byAddress && !nearOnly ? [urlHost] : []);
  for (const address of addresses) {
    if (!isIP(address) || address.includes("%"))
      throw invalid(`${quote(address)} is not an IP address that DNS can hold.`);
  }
  if (options.host !== undefined) return { host: dnsName(options.host), addresses };
  if (nearOnly) throw invalid(`Other machines cannot reach ${urlHost}. Give the host name they should use.`);
  if (!byAddress) return { host: dnsName(urlHost), addresses };
  if (url.protocol === "https:")
    throw invalid("An SRV record needs a host name. Give the one in the agent's certificate.");
  return { host: dnsName(`ip-${urlHost.replace(/:$/, ":0").replace(/[.:]/g, "-")}.${domain}`), addresses };
}
