import type { LiveList } from "@earshot/dnssd";
import type { Agent, AgentFacts, AgentQuery, AgentRemovalReason, Selection } from "./agent.ts";
import type { AgentError } from "./errors.ts";
import { OpenAgentList } from "./list/agent-list.ts";
import type { Trace } from "./list/selection.ts";
import type { CheckOptions } from "./settings.ts";
import type { Source } from "./sources/source.ts";

export interface DiscoverOptions extends CheckOptions {
  /** The default is `[localLink()]`. */
  readonly sources?: readonly Source[];
  /** Also lists the agents that this process advertises. */
  readonly includeOwn?: boolean;
  /** Milliseconds between checks that an agent still serves its card. One that does not is removed until it does. */
  readonly healthInterval?: number;
  /** Hears of each failure of a source. The source is tried again, and the others carry on. */
  readonly onError?: (error: AgentError, source: Source) => void;
}

export interface FindOptions extends AgentQuery {
  /** Milliseconds after which to reject as `select` would. The default is to go on waiting. */
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}

/**
 * Every agent that is found, usable or not, from the end of its first fetch. `ready()` resolves when one source
 * has started, and rejects if all fail.
 */
export interface AgentList extends LiveList<"agent", Agent, AgentRemovalReason> {
  /** Waits for an admitted agent that matches. */
  find(options?: FindOptions): Promise<Agent>;
  /** Chooses an agent, a skill and an endpoint now, or throws the error of the agent that came closest. */
  select(query?: AgentQuery): Selection;
  /** What `select` would choose, and why it would pass over the others. */
  trace(query?: AgentQuery): Trace;
  get(id: string): Agent | undefined;
  /** Fetches an agent's card again now, past the cache. */
  probe(id: string, options?: { readonly signal?: AbortSignal }): Promise<Agent>;
  /** The hits whose first fetch is still under way. */
  pending(): AgentFacts[];
  /** Resolves when every source has started or failed, and nothing is pending. The link may still have more to say. */
  settled(options?: { readonly signal?: AbortSignal }): Promise<void>;
}

/**
 * Finds agents, and keeps their cards, signatures and admission up to date. It sends nothing but requests for cards.
 *
 * @example
 * const agents = discover({ admit: signedBy(jwks) });
 * const agent = await agents.find({ tags: ["returns"], timeout: 5000 });
 * await agents.close();
 */
export function discover(options: DiscoverOptions = {}): AgentList {
  return new OpenAgentList(options);
}
