import type { Agent } from "./agent.ts";
import type { Directory } from "./call/callee.ts";
import { type AgentList, type DiscoverOptions, OpenAgentList } from "./list/agent-list.ts";
import { CardBudget } from "./list/card-budget.ts";
import { Entry } from "./list/entry.ts";
import { type Listing, Listings } from "./list/listings.ts";
import { agentOf, dataOf } from "./list/snapshot.ts";
import { targetOf } from "./location.ts";
import { type CheckOptions, settingsFrom } from "./settings.ts";
import { addressesIn, checkedHit, type Hit } from "./sources/hit.ts";

/**
 * Finds agents, and keeps their cards, signatures and admission up to date. It sends nothing but requests for cards.
 *
 * @example
 * const agents = discover({ sources: [wellKnown("agents.example.com")], admit: signedBy(jwks) });
 * const agent = await agents.find({ tags: ["returns"], timeout: 5000 });
 */
export function discover<Service = unknown>(
  options: DiscoverOptions<Service> & Required<Pick<DiscoverOptions<Service>, "sources">>,
): AgentList<Service>;
export function discover(options: DiscoverOptions): AgentList {
  return new OpenAgentList(options);
}

/**
 * Checks one agent, once: by its origin, its card's URL, a card file or a hit. An agent that is unusable is a result,
 * with `card` null and the cause in `problems`.
 *
 * @example
 * const { card, signature, problems } = await inspect("http://192.0.2.7:4000", { keys: jwks });
 */
export function inspect<Service = unknown>(
  location: string | URL | Hit<Service>,
  options?: CheckOptions<Service>,
): Promise<Agent<Service>>;
export async function inspect(location: string | URL | Hit, options: CheckOptions = {}): Promise<Agent> {
  const settings = settingsFrom("inspect", options);
  const { signal } = options;
  const isHit = typeof location === "object" && !(location instanceof URL);
  const hit = isHit ? checkedHit(location) : { id: "inspected", direct: true, ...targetOf(location) };
  const strategy = addressesIn(hit)?.some(({ scope }) => scope) ? "mdns" : "configured";
  signal?.throwIfAborted();
  const budget = new CardBudget(Number.POSITIVE_INFINITY);
  const show = (listing: Listing): void => {
    listing.snapshot = agentOf(dataOf(listing), listing, directory);
  };
  const listings = new Listings({ changed: show, removed() {} });
  const directory: Directory = { listings, settings, settled: async () => {}, awaitReplicas: async () => {} };
  const entry: Entry = new Entry(hit, {
    source: { strategy },
    settings,
    budget,
    changed: () => listings.put(entry),
  });
  try {
    await entry.probe(signal);
    await entry.until(({ isWaitingForPolicy }) => !isWaitingForPolicy, signal);
    return (listings.of(entry) as Listing).snapshot;
  } finally {
    entry.close();
  }
}
