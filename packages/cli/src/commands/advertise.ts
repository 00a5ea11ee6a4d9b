import { type Agent, inspect } from "@earshot/a2a-profile";
import { CARD_PATH } from "@earshot/agent-directory";
import { hostOf, portOf } from "@earshot/async-primitives";
import { FETCH_TIMEOUT_OPTION, fetchLimits, httpUrl, isUsable, usable } from "../agents/locate.ts";
import { inspectVia, type Links, type OwnAddress, ownAddresses } from "../agents/reach.ts";
import { Sidecar } from "../agents/sidecar.ts";
import { FETCH_OPTIONS, readChecks } from "../agents/trust.ts";
import { inZone, onLink, type Venue } from "../agents/venue.ts";
import { defineCommand } from "../command.ts";
import { readZone, ZONE_OPTIONS } from "../dns-zone.ts";
import { Failure, UsageError } from "../errors.ts";
import { hostAndPort, INTERFACE_OPTION, withNetwork } from "../network.ts";
import { milliseconds, txtOf, wholeNumber } from "../values.ts";
import { pause } from "../waiting.ts";

const INTERVAL_SECONDS = 2;
/** One slow answer is no reason to tell the whole link that the agent has gone. */
const MISSES_TO_WITHDRAW = 2;

export const advertise = defineCommand({
  name: "advertise",
  summary: "Advertise a running agent until stopped",
  description: [
    "URL is the origin of an agent on this machine, or the URL of its card. The agent can be written in any " +
      "language. It is advertised on the interfaces where it answers, withdrawn while it does not, and advertised " +
      "again when it is back. Ctrl-C withdraws it.",
  ],
  operands: ["URL"],
  options: {
    name: { value: "NAME", help: "The instance name (default: the card's name)" },
    host: {
      value: "NAME",
      help: "The host that clients send: one that the server and its certificate accept",
    },
    port: {
      value: "PORT",
      help: "The port that clients dial, for a proxy or a mapping (default: the URL's)",
    },
    txt: { value: "KEY=VALUE", repeatable: true, help: "One more TXT entry; never a secret" },
    "public-txt": { value: "KEY=VALUE", repeatable: true, help: "One that only looks like a secret" },
    interval: { value: "SECONDS", help: `How often to check that it answers (default ${INTERVAL_SECONDS})` },
    ...FETCH_OPTIONS,
    timeout: FETCH_TIMEOUT_OPTION,
    ...ZONE_OPTIONS,
    interface: INTERFACE_OPTION,
  },
  examples: [
    ["earshot advertise http://localhost:8080", "An agent with its card at the well-known path"],
    [
      "earshot advertise http://localhost:8080/a2a/card.json --interface eth0",
      "Another path, on one network only",
    ],
    [
      "earshot advertise https://localhost:8443 --host shop.local --ca ca.pem",
      "One whose certificate is for shop.local",
    ],
    [
      "earshot advertise http://192.0.2.7:4000 --dns-domain example.com --dns-server 192.0.2.53 --dns-key agents.key",
      "In a DNS zone, for every network",
    ],
  ],

  async run([text], options, context) {
    const { terminal, signal } = context;
    const url = httpUrl(text);
    const named =
      options.host === undefined ? undefined : underHost(url, options.host, options["dns-domain"]);
    const interval = milliseconds("--interval", options.interval, INTERVAL_SECONDS);
    const port = options.port === undefined ? undefined : wholeNumber("--port", options.port, 1, 0xffff);
    const naming = {
      name: options.name,
      host: options.host,
      port,
      txt: txtOf(options.txt),
      publicTxt: txtOf(options["public-txt"]),
    };
    const given = { ...fetchLimits(options.timeout), ...(await readChecks(options)) };

    const zone = await readZone(options, context);

    const advertiseAt = async (venue: Venue): Promise<0> => {
      const checks = { ...given, mdns: venue.options.mdns, signal };
      const read = async (): Promise<Agent> => {
        const asGiven = named && url.protocol === "https:" ? undefined : await inspect(url, checks);
        if (!named || asGiven?.card) return asGiven as Agent;
        return await inspectVia(named, addressesMeant(url, venue.links()), checks);
      };
      const sidecar = new Sidecar(venue, naming, checks, terminal);
      const nowhere = (): string =>
        `The agent does not answer at any address of ${
          venue
            .links()
            .map(({ name }) => name)
            .join(", ") || "this machine"
        }.`;
      const begin = async (): Promise<void> => {
        if (await sidecar.present(usable(await read()))) return;
        throw new Failure(`${nowhere()} Run this on the agent's own machine, and have it listen there.`);
      };
      let misses = 0;
      const check = async (): Promise<void> => {
        const agent = await read();
        misses = isUsable(agent) && (await sidecar.present(agent)) ? 0 : misses + 1;
        if (misses !== MISSES_TO_WITHDRAW) return;
        await sidecar.withdraw();
        const cause = agent.card === null ? agent.problems[0]?.message : nowhere();
        terminal.print([`Withdrawn until the agent answers again. ${cause}`]);
      };
      try {
        await terminal.progress(() => "Reading the card and claiming a name", begin());
        if (url.protocol === "https:" && (options.host ?? venue.scope?.host) === undefined) {
          terminal.warn(
            "Clients check the certificate against the advertised host name. Give --host with one it has.",
          );
        }
        while (!signal.aborted) {
          await pause(interval, context);
          await check().catch((error: unknown) => {
            if (!signal.aborted) throw error;
          });
        }
        return 0;
      } finally {
        await sidecar.withdraw();
      }
    };
    if (zone) return advertiseAt(inZone(zone, url, options));
    return withNetwork(options.interface, context, ({ mdns }) => advertiseAt(onLink(mdns)));
  },
});

/**
 * The card's URL under --host, for a certificate or a virtual host that has only that name. It cannot be resolved
 * before it is claimed, so the card is fetched by address.
 */
function underHost(url: URL, host: string, domain = "local"): URL | undefined {
  const name = /[.:]/.test(host) ? host : `${host}.${domain}`;
  const path = url.pathname === "/" ? CARD_PATH : url.pathname;
  const text = `${url.protocol}//${hostAndPort(name, portOf(url))}${path}${url.search}`;
  if (/^[\w.:-]+$/.test(name) && URL.canParse(text)) return new URL(text);
  if (url.protocol === "http:") return undefined;
  throw new UsageError(`No certificate can be for "${host}". Give --host a name such as shop.local.`);
}

/** The address in the URL, if it has one of this machine's. Else any of them. */
function addressesMeant(url: URL, links: Links): OwnAddress[] {
  const own = ownAddresses(links);
  const named = own.filter(({ address }) => address === hostOf(url));
  return named.length > 0 ? named : own;
}
