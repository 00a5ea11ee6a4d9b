import type { WaitOptions } from "@earshot/async-primitives";
import type { Agent } from "./agent.ts";
import { type AgentList, type DiscoverOptions, OpenAgentList } from "./list/agent-list.ts";
import { CardBudget } from "./list/card-budget.ts";
import { Entry } from "./list/entry.ts";
import { agentOf, calleeOf, dataOf } from "./list/snapshot.ts";
import { targetOf } from "./location.ts";
import { type CheckOptions, type Settings, settingsFrom } from "./settings.ts";
import type { Hit } from "./sources/hit.ts";

/**
 * Finds agents, and keeps their cards, signatures and admission up to date. It sends nothing but requests for cards.
 *
 * @example
 * const agents = discover({ sources: [wellKnown("agents.example.com")], admit: signedBy(jwks) });
 * const agent = await agents.find({ tags: ["returns"], timeout: 5000 });
 */
export function discover(options: DiscoverOptions & Required<Pick<DiscoverOptions, "sources">>): AgentList {
  return new OpenAgentList(options, {});
}

/**
 * Checks one agent, once: by its origin, its card's URL or a card file. An agent that is unusable is a result,
 * with `card` null and the cause in `problems`.
 *
 * @example
 * const { card, signature, problems } = await inspect("http://192.0.2.7:4000", { keys: jwks });
 */
export async function inspect(location: string | URL, options: CheckOptions = {}): Promise<Agent> {
  const settings = settingsFrom("inspect", options, {});
  return await inspectHit(
    { id: "inspected", direct: true, ...targetOf(location) },
    "configured",
    settings,
    options,
  );
}

export async function inspectHit(
  hit: Hit,
  strategy: string,
  settings: Settings,
  { signal }: WaitOptions,
): Promise<Agent> {
  signal?.throwIfAborted();
  const budget = new CardBudget(Number.POSITIVE_INFINITY);
  const entry = new Entry(hit, { source: { strategy }, settings, budget, changed() {} });
  try {
    await entry.probe(signal);
    await entry.until(({ isWaitingForPolicy }) => !isWaitingForPolicy, signal);
    const data = dataOf(hit.id, entry, [entry]);
    return agentOf(
      data,
      calleeOf(data, () => [entry]),
      settings,
    );
  } finally {
    entry.close();
  }
}
