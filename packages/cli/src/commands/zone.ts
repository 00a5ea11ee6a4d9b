import { zoneRecords } from "@earshot/a2a-profile";
import { FETCH_TIMEOUT_OPTION, fetchLimits, httpUrl, inspectLocation, usable } from "../agents/locate.ts";
import { prune } from "../agents/prune.ts";
import { FETCH_OPTIONS, readChecks } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { type DnsZone, readZone, ZONE_OPTIONS } from "../dns-zone.ts";
import { UsageError } from "../errors.ts";
import { INTERFACE_OPTION } from "../network.ts";
import { unlessEmpty, wholeNumber } from "../values.ts";

/** RFC 2181 section 8. */
const LONGEST_TTL = 2 ** 31 - 1;
const FOR_PRINTING = ["name", "host", "address", "ttl", "card", "interface"] as const;
const FOR_FETCHING = ["timeout" as const, ...(Object.keys(FETCH_OPTIONS) as (keyof typeof FETCH_OPTIONS)[])];
const FOR_PRUNING = ["dry-run", "dns-domain", "dns-server", "dns-key"] as const;

export const zone = defineCommand({
  name: "zone",
  summary: "Print the DNS records that list an agent in a domain",
  description: [
    'Prints zone-file lines for the agent at URL. Once DOMAIN serves them, "earshot list --dns-domain DOMAIN" ' +
      "finds the agent from any network. If URL has loopback or a .local name for its host, give --host.",
    "With --prune it takes DOMAIN alone, and removes the services of any type whose owners no longer renew their leases.",
  ],
  operands: ["[URL]", "[DOMAIN]"],
  options: {
    name: { value: "NAME", help: "The instance name (default: the card's name)" },
    host: { value: "NAME", help: "The host for the SRV record (default: the URL's)" },
    address: { value: "ADDRESS", repeatable: true, help: "Also print an address record for the host" },
    ttl: { value: "SECONDS", help: "The records' time to live (default 300)" },
    card: { value: "FILE", help: "Read the card from this file, for an agent that is not running yet" },
    prune: { help: "Remove what crashed owners have left in DOMAIN" },
    "dry-run": { help: "With --prune, only say what would be removed" },
    ...ZONE_OPTIONS,
    "dns-domain": { value: "DOMAIN", help: "With --prune, the same as DOMAIN" },
    ...FETCH_OPTIONS,
    timeout: FETCH_TIMEOUT_OPTION,
    interface: INTERFACE_OPTION,
  },
  examples: [
    [
      "earshot zone https://returns.shop.example shop.example >> shop.example.zone",
      "An agent that has a host name",
    ],
    [
      "earshot zone http://192.0.2.7:8080 shop.example --host returns.shop.example",
      "One that has only an address",
    ],
    [
      "earshot zone --prune shop.example --dns-server 192.0.2.53 --dns-key agents.key",
      "Clear up after crashes",
    ],
  ],

  async run([text, domain], options, context) {
    const isGiven = (name: keyof typeof options): boolean => Boolean([options[name]].flat()[0]);
    const misplaced = (options.prune ? FOR_PRINTING : FOR_PRUNING).find(isGiven);
    if (misplaced)
      throw new UsageError(`--${misplaced} ${options.prune ? "does not go with" : "needs"} --prune.`);
    if (options.prune) {
      const domains = [text, domain, options["dns-domain"]].filter((each) => each !== undefined);
      if (domains.length !== 1) throw new UsageError("--prune takes one DOMAIN, and no URL.");
      const zone = (await readZone({ ...options, "dns-domain": domains[0] }, context)) as DnsZone;
      for (const name of FOR_FETCHING.filter(isGiven)) {
        context.terminal.warn(`--${name} has no effect with --prune, which fetches no card.`);
      }
      await prune(zone, options["dry-run"], context);
      return 0;
    }
    if (text === undefined || domain === undefined) {
      throw new UsageError(`Missing ${text === undefined ? "URL and " : ""}DOMAIN.`);
    }
    const url = httpUrl(text);
    const ttl = options.ttl === undefined ? undefined : wholeNumber("--ttl", options.ttl, 1, LONGEST_TTL);
    const checks = { ...fetchLimits(options.timeout), ...(await readChecks(options)) };
    const agent = usable(await inspectLocation(options.card ?? text, checks, options.interface, context));
    const records = zoneRecords({
      card: agent.card,
      cardUrl: (options.card === undefined && agent.cardUrl) || url,
      domain,
      name: options.name,
      host: options.host,
      addresses: unlessEmpty(options.address),
      ttl,
    });
    context.terminal.print(records.trimEnd().replaceAll("\t", " ").split("\n"));
    return 0;
  },
});
