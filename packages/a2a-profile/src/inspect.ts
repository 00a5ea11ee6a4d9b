import { type Service, sharedMdns } from "@earshot/dnssd";
import type { Agent } from "./agent.ts";
import { CardBudget } from "./list/card-budget.ts";
import { isService } from "./list/hits.ts";
import { Prospect } from "./list/prospect.ts";
import { agentOf, dataOf } from "./list/snapshot.ts";
import { targetOf } from "./location.ts";
import { type CheckOptions, settingsFrom } from "./settings.ts";
import { abortable } from "./waiting.ts";

/**
 * Checks one agent, once: by its origin, its card's URL, a card file or a resolved service. An agent that is
 * unusable is a result, with `card` null and the cause in `problems`.
 *
 * @example
 * const { card, signature, problems } = await inspect("http://192.0.2.7:4000", { keys: jwks });
 */
export async function inspect(location: string | URL | Service, options: CheckOptions = {}): Promise<Agent> {
  const settings = settingsFrom(options, () => stack?.links ?? []);
  const { mdns, interfaces, families, signal } = options;
  signal?.throwIfAborted();
  const target = isService(location) ? { service: location } : targetOf(location);
  // What was heard on a link is checked against that link.
  const heard = "service" in target && target.service.addresses.some((each) => each.interface !== null);
  const stack = heard ? (mdns ?? sharedMdns({ interfaces, families })) : undefined;

  const source = { strategy: heard ? "mdns" : "configured" };
  const keeper = { settings, healthInterval: undefined, changed(): void {} };
  const budget = new CardBudget(Number.POSITIVE_INFINITY);
  const prospect = new Prospect({ id: "inspected", direct: true, ...target }, source, keeper, budget);
  try {
    await stack?.ready({ signal });
    await abortable(prospect.probe(), signal);
    await prospect.decided(signal);
    return agentOf(dataOf("inspected", prospect, [prospect]), settings, () => [prospect]);
  } finally {
    prospect.close();
    if (stack !== mdns) await stack?.close();
  }
}
