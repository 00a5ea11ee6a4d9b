import type { Agent, Door } from "../agent.ts";
import { checkEveryOption } from "../arguments.ts";
import { type Directory, endpointFor, presentOf } from "../call/callee.ts";
import { checkSdk, connect } from "../call/connect.ts";
import { openConversation } from "../call/conversation.ts";
import { homeAt, only } from "../call/dispatch.ts";
import { extendedCard } from "../call/extended-card.ts";
import { fetchFrom } from "../call/fetch.ts";
import { type AgentRequestInit, CONNECT_KINDS, CONVERSATION_KINDS, spokenBy } from "../call/options.ts";
import { driftBetween } from "../card/changes.ts";
import { addressesIn } from "../sources/hit.ts";
import type { Entry } from "./entry.ts";
import type { Listing } from "./listings.ts";

const MOST_DOORS_SHOWN = 16;

type Methods = Pick<Agent, "fetch" | "conversation" | "connect" | "pickEndpoint" | "extendedCard">;
type AgentData = Omit<Agent, keyof Methods>;

/** An agent's fields: those of its leading door, with what the others add. */
export function dataOf({ id, leader, doors: all, places }: Listing): AgentData {
  const { facts, verdict } = leader.finding;
  const admitted = verdict.refusal === null;
  const endpoints = admitted ? verdict.endpoints : facts.endpoints;
  const shown: Entry[] = [];
  for (const door of all.keys()) if (shown.push(door) === MOST_DOORS_SHOWN) break;
  const doors = shown.map(({ context, finding: { hit, facts: own } }): Door => {
    const { strategy, name = strategy } = context.source;
    const drift = hit.indexed && facts.card ? driftBetween(hit.indexed, facts.card) : [];
    return { strategy, source: name, cardUrl: own.cardUrl, drift };
  });
  const advertised = [leader, ...shown]
    .map(({ finding }) => finding)
    .filter(({ facts }) => facts.advertisedAddresses);
  // A name that was heard at first hand has kept its case.
  const named = advertised.find(({ hit }) => addressesIn(hit)?.some(({ scope }) => scope)) ?? advertised[0];
  return {
    id,
    ...facts,
    name: named?.facts.name ?? facts.name,
    service: advertised[0]?.facts.service ?? null,
    advertisedAddresses: advertised[0]?.facts.advertisedAddresses ?? null,
    endpoint: endpoints[0] ?? null,
    endpoints,
    places:
      places.length > 0 || leader.finding.hit.draining
        ? places
        : endpoints.slice(0, 1).map(({ target }) => target),
    doors,
    admitted,
    refusal: verdict.refusal,
  };
}

/** Gives the fields their methods. */
export function agentOf(data: AgentData, held: Listing, directory: Directory): Agent {
  const methods: Methods = {
    fetch: (input: string | URL | Request, init?: AgentRequestInit) =>
      fetchFrom(held, directory, input, init),
    async conversation(options = {}) {
      checkEveryOption("conversation", options, { ...CONVERSATION_KINDS, place: "string" });
      const matches = only(held, directory, spokenBy(options), options.sharedStore);
      const { agent, listing, door } = await presentOf(held, directory, options.signal);
      const { place: key } = options;
      const place = { listing, door, endpoint: endpointFor(agent, matches.spoken), addresses: undefined };
      return await openConversation(
        matches,
        options,
        key === undefined ? undefined : homeAt({ ...place, key }),
      );
    },
    async connect(sdk, options = {}) {
      checkEveryOption("connect", options, CONNECT_KINDS);
      checkSdk(sdk);
      const matches = only(held, directory, spokenBy(options), options.sharedStore);
      return await connect(sdk, options, matches, (await presentOf(held, directory, options.signal)).agent);
    },
    async pickEndpoint(options = {}) {
      checkEveryOption("pickEndpoint", options, { bindings: "strings", versions: "strings" });
      return endpointFor((await presentOf(held, directory, options.signal)).agent, options);
    },
    extendedCard: (options) => extendedCard(held, directory, options),
  };
  // Not enumerable, so that an agent logs, clones and compares as the data that it is.
  for (const [name, value] of Object.entries(methods))
    Object.defineProperty(data, name, { value, writable: true });
  return data as Agent;
}
