import { type AgentCard, type InterfaceQuery, pickInterface } from "@earshot/agent-card";
import { quote } from "@earshot/async-primitives";
import type { Verdict } from "../admission/verdict.ts";
import type { AgentFacts, Endpoint } from "../agent.ts";
import { AgentError, type Hop, type Problem } from "../errors.ts";
import type { Entry } from "../list/entry.ts";
import type { Listing, Listings } from "../list/listings.ts";
import type { Settings } from "../settings.ts";

/** An admitted agent, with only the endpoints that the policy allows. */
export type Admitted = AgentFacts & { readonly card: AgentCard };

/** What calls need of the list. */
export interface Directory {
  readonly listings: Listings;
  readonly settings: Settings;
  /** Waits for the hits whose first fetch is under way. */
  settled(signal: AbortSignal | undefined): Promise<void>;
  /** A source may give a replica as it withdraws the last. Waits for such cards until `isThere`. */
  awaitReplicas(isThere: () => unknown, signal: AbortSignal | undefined): Promise<void>;
}

/** An agent as it is at the time of a call, which may be long after its snapshot was taken. */
export interface Present {
  readonly listing: Listing;
  readonly door: Entry;
  readonly agent: Admitted;
}

/** Waits for a verdict that is fresh, and rejects unless the agent, or its successor, may be called. */
export async function presentOf(
  held: Listing,
  { listings, awaitReplicas }: Directory,
  signal: AbortSignal | undefined,
): Promise<Present> {
  for (;;) {
    if (!listings.current(held)) await awaitReplicas(() => listings.current(held), signal);
    const listing = listings.current(held);
    if (!listing) throw gone(held.facts.card?.name ?? held.facts.name);
    const door = listing.leader;
    const finding = await door.present(signal);
    if (listings.current(held) === listing && listing.leader === door)
      return { listing, door, agent: admittedIn(finding) };
    // What has changed at one door has most likely changed at all.
    await Promise.all(
      [...listing.doors.keys()].map((each) => each.finding.facts.card && each.present(signal)),
    );
  }
}

export function gone(name: string): AgentError {
  return new AgentError("gone", `${quote(name)} has left the list. Find another agent.`);
}

export function admittedIn({ facts, verdict }: { facts: AgentFacts; verdict: Verdict }): Admitted {
  const { card } = facts;
  if (!card) throw unusable(facts);
  if (verdict.refusal !== null) throw notAdmitted(facts, verdict.refusal);
  return { ...facts, card, endpoint: verdict.endpoints[0] ?? null, endpoints: verdict.endpoints };
}

export function unusable({ name, problems }: Pick<AgentFacts, "name" | "problems">): AgentError {
  const { code, message, pointer, ...evidence } = problems[0] as Problem;
  const place = pointer ? `At ${quote(pointer)}: ` : "";
  // An agent with no card has the hop that failed as its first problem.
  return new AgentError(code as Hop, `${quote(name)} has no usable card. ${place}${message}`, evidence);
}

export function notAdmitted({ name }: AgentFacts, refusal: string): AgentError {
  return new AgentError("not-admitted", `${quote(name)} is not admitted. ${refusal}`);
}

/** The endpoints that the caller can speak, in the card's order. */
export function spokenEndpoints({ card, endpoints }: AgentFacts, query: InterfaceQuery): readonly Endpoint[] {
  if (!query.bindings && !query.versions) return endpoints;
  return endpoints.filter((each) => card && pickInterface({ ...card, supportedInterfaces: [each] }, query));
}

export function noSharedBinding(agent: AgentFacts, query: InterfaceQuery): AgentError {
  const offered = agent.endpoints.map((each) => quote(`${each.protocolBinding} ${each.protocolVersion}`));
  const wanted = [query.bindings?.join(" or "), query.versions?.join(" or ")]
    .filter((part) => part)
    .join(" in version ");
  const message = `${quote(agent.name)} may be called over ${offered.join(", ")}, and the caller speaks ${wanted || "nothing"}.`;
  return new AgentError("no-shared-binding", message);
}

export function endpointFor(agent: AgentFacts, query: InterfaceQuery): Endpoint {
  const [endpoint] = spokenEndpoints(agent, query);
  if (endpoint) return endpoint;
  throw noSharedBinding(agent, query);
}
