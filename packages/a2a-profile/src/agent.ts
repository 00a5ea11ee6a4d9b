// The directory's types, with the advertisement added.

import type { CardSource } from "@earshot/agent-card";
import type * as directory from "@earshot/agent-directory";
import type { HitDetails } from "@earshot/agent-directory/internal";
import type { Mdns, NetworkOptions, Service } from "@earshot/dnssd";

/** What is known of an agent before admission. All of it is plain JSON, but for binary TXT values. */
export interface AgentFacts extends directory.AgentFacts {
  /** The advertisement, with its host, port, addresses and TXT. */
  readonly service: Service | null;
}

/** The fields are a snapshot. The methods act on the present, so a revoked agent cannot be called. */
export interface Agent extends directory.Agent, AgentFacts {}

/** One change to a list of agents. */
export type AgentEvent = directory.AgentEvent<Agent>;

/** An agent that matches a query, with the skill that does and the endpoint to call. */
export interface Selection extends directory.Selection<Agent> {}

/** Every agent that is found, usable or not, from the end of its first fetch. */
export interface AgentList extends directory.AgentList<Agent, AgentFacts> {}

/** Says whether an agent may be called. Only `true` admits; a policy that throws refuses. */
export interface Policy extends directory.Policy<AgentFacts> {}

/** A policy, or something that has one, as a roster does. */
export type Admission = Policy | { readonly policy: Policy };

/** What a source says of one agent: a URL, a card file, an embedded card or an `_a2a._tcp` instance. */
export type Hit = HitDetails &
  (
    | { readonly url: string }
    | { readonly file: string }
    | { readonly card: CardSource }
    | { readonly service: Service }
  );

/** What a source is given for one run. Its functions need no `this`, and do nothing once `signal` has aborted. */
export interface SourceContext extends directory.SourceContext<Hit> {
  /** The list's mDNS stack, opened on first use. The list closes it. */
  mdns(): Mdns;
  /** The interfaces to which the caller limited mDNS. */
  readonly interfaces: readonly string[] | undefined;
}

/** A door to agents. It only points: fetching, validation, verification and admission follow for every hit. */
export interface Source extends directory.Source<SourceContext> {}

/** How cards are fetched, verified and admitted. */
export interface CheckOptions extends directory.CheckOptions<AgentFacts>, NetworkOptions {}

/** Where to look for agents, and how to check them. The default source is `localLink()`. */
export interface DiscoverOptions extends directory.DiscoverOptions<AgentFacts, Source>, NetworkOptions {
  /** Also lists the agents that this process advertises. */
  readonly includeOwn?: boolean;
}
