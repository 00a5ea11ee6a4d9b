// Removes from a zone the agents whose owners crashed.
import { AGENT_TYPE, type AgentFacts, type CheckOptions, discover, type Hit } from "@earshot/a2a-profile";
import { CARD_PATH } from "@earshot/agent-directory";
import { isSilent } from "@earshot/console";
import { type RegisteredService, registeredServices } from "@earshot/dnssd";
import type { Context } from "../command.ts";
import type { DnsZone } from "../dns-zone.ts";
import { hostAndPort } from "../network.ts";
import { pause } from "../waiting.ts";

const AT_ONCE = 64;
/** In milliseconds. An agent that is restarting gets a second chance. */
const BETWEEN_TRIES = 2000;
/** Another program has the port now, or a proxy has nothing behind it. */
const ABSENCES: readonly unknown[] = [404, 410, 502, 503, 504];

export async function prune(
  zone: DnsZone,
  checks: CheckOptions,
  isDryRun: boolean,
  context: Context,
): Promise<void> {
  const { terminal, signal } = context;
  const { domain, servers, tsig } = zone;
  const reading = registeredServices(AGENT_TYPE, { domain, servers, tsig, signal });
  const services = await terminal.progress(() => `Reading ${domain}`, reading);
  const silentOf = (some: readonly RegisteredService[]): Promise<RegisteredService[]> =>
    terminal.progress(() => "Asking each agent for its card", silentAmong(some, checks, signal));
  const doubtful = await silentOf(services);
  if (doubtful.length > 0) await pause(BETWEEN_TRIES, context);
  const silent = await silentOf(doubtful);
  for (const { name, host, port, remove } of silent) {
    const agent = `"${name}" at ${hostAndPort(host, port)}`;
    if (remove === undefined)
      terminal.warn(`${agent} does not answer, but stays: its records were added by hand.`);
    else if (isDryRun) terminal.print([`Would remove ${agent}`]);
    else if (await remove()) terminal.print([`Removed ${agent}`]);
  }
  terminal.note(`Agents that answer in ${domain}: ${services.length - silent.length} of ${services.length}.`);
}

async function silentAmong(
  services: readonly RegisteredService[],
  checks: CheckOptions,
  signal: AbortSignal,
): Promise<RegisteredService[]> {
  const silent = new Set<RegisteredService>();
  const waiting = services.values();
  const work = async (): Promise<void> => {
    for (const service of waiting) {
      const agent = await agentOf(service, checks, signal);
      if (agent && (isSilent(agent) || isAbsent(agent))) silent.add(service);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return services.filter((service) => silent.has(service));
}

function isAbsent({ card, problems }: AgentFacts): boolean {
  return !card && ABSENCES.includes(problems[0]?.status);
}

/** Not by `inspect`, which would let a zone point at loopback. */
async function agentOf(
  service: RegisteredService,
  checks: CheckOptions,
  signal: AbortSignal,
): Promise<AgentFacts | undefined> {
  const source = { strategy: "dns", run: ({ put }: { put(hit: Hit): void }) => put(hitOf(service)) };
  const agents = discover({ ...checks, sources: [source], includeOwn: true, signal });
  try {
    await agents.settled({ signal });
    return agents.snapshot()[0] ?? agents.pending()[0];
  } finally {
    await agents.close();
  }
}

/** A host that is only pointed at is left to the system's resolver. */
function hitOf({ remove: _, ...service }: RegisteredService): Hit {
  const { id, host, port, txt, addresses } = service;
  if (addresses.length > 0) return { id, service };
  const path = typeof txt.card === "string" && txt.card.startsWith("/") ? txt.card : CARD_PATH;
  return { id, url: `${txt.tls === "1" ? "https" : "http"}://${hostAndPort(host, port)}${path}` };
}
