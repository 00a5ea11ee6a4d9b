import { type AgentCard, type InterfaceQuery, pickInterface } from "@earshot/agent-card";
import { quote } from "@earshot/async-primitives";
import type { Verdict } from "../admission/verdict.ts";
import type { AgentFacts, Endpoint } from "../agent.ts";
import { checkEveryOption } from "../arguments.ts";
import { AgentError, type Hop, type Problem } from "../errors.ts";

/** An admitted agent, with only the endpoints that the policy allows. */
export type Admitted = AgentFacts & { readonly card: AgentCard };

/**
 * Gives an agent as it is at the time of a call, which may be long after its snapshot was taken. Waits for a
 * decision that is under way, and rejects unless the agent may be called.
 */
export type Callee = (signal: AbortSignal | undefined) => Promise<Present>;

export interface Present {
  readonly agent: Admitted;
  /** The caller chose its place. */
  readonly direct: boolean;
  /** Has the agent checked again. */
  failed(): void;
  /** Calls back if the health check finds that the agent has vanished. Returns a function that stops listening. */
  onLost(end: (error: AgentError) => void): () => void;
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
export function spokenEndpoints({ card, endpoints }: AgentFacts, query: InterfaceQuery): Endpoint[] {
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

export async function pickEndpoint(
  callee: Callee,
  options: InterfaceQuery & { readonly signal?: AbortSignal },
): Promise<Endpoint> {
  checkEveryOption("pickEndpoint", options, { bindings: "strings", versions: "strings" });
  return endpointFor((await callee(options.signal)).agent, options);
}

/** What can be spoken over `fetch`. */
export const OVER_HTTP = { bindings: ["JSONRPC", "HTTP+JSON"], versions: ["1.0", "0.3"] } as const;
