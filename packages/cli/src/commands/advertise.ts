import { type Agent, type CheckOptions, inspect } from "@earshot/a2a-profile";
import type { Link } from "@earshot/mdns";
import { FETCH_TIMEOUT_OPTION, fetchLimits, httpUrl, isUsable, usable } from "../agents/locate.ts";
import { CARD_PATH, hostOf, inspectVia, ownAddresses } from "../agents/reach.ts";
import { Sidecar } from "../agents/sidecar.ts";
import { CA_OPTION, readChecks } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { Failure } from "../errors.ts";
import { INTERFACE_OPTION, withNetwork } from "../network.ts";
import { milliseconds, txtOf } from "../values.ts";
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
    host: { value: "NAME", help: "The .local host name to use; for https, one that the certificate has" },
    txt: { value: "KEY=VALUE", repeatable: true, help: "One more TXT entry; never a secret" },
    interval: { value: "SECONDS", help: `How often to check that it answers (default ${INTERVAL_SECONDS})` },
    ca: CA_OPTION,
    timeout: FETCH_TIMEOUT_OPTION,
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
  ],

  async run([text], options, context) {
    const { terminal, signal } = context;
    const url = httpUrl(text);
    const interval = milliseconds("--interval", options.interval, INTERVAL_SECONDS);
    const naming = { name: options.name, host: options.host, txt: txtOf(options.txt) };
    const given = { ...fetchLimits(options.timeout), ...(await readChecks(options)) };

    return withNetwork(options.interface, context, async ({ mdns }) => {
      const checks = { ...given, mdns, signal };
      const read = (): Promise<Agent> => readAgent(url, options.host, mdns.links, checks);
      const sidecar = new Sidecar(mdns, naming, checks, terminal);
      const nowhere = (): string =>
        `The agent does not answer at any address of ${mdns.links.map(({ name }) => name).join(", ")}.`;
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
        if (url.protocol === "https:" && options.host === undefined) {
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
    });
  },
});

/** Clients check a certificate against the advertised host, which nobody answers for until it is claimed. */
function readAgent(
  url: URL,
  host: string | undefined,
  links: readonly Link[],
  checks: CheckOptions,
): Promise<Agent> {
  if (url.protocol !== "https:" || host === undefined) return inspect(url, checks);
  const advertised = new URL(url);
  advertised.hostname = host.includes(".") ? host : `${host}.local`;
  if (advertised.pathname === "/") advertised.pathname = CARD_PATH;
  const own = ownAddresses(links);
  const named = own.filter(({ address }) => address === hostOf(url));
  return inspectVia(advertised, named.length > 0 ? named : own, checks);
}
