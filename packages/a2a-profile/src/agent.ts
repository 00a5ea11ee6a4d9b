// The directory's types, for agents that are advertised as DNS-SD services.
import type * as directory from "@earshot/agent-directory";
import type { Mdns, NetworkOptions, Service } from "@earshot/dnssd";

/** What is known of an agent before admission. All of it is plain JSON, but for binary TXT values. */
export type AgentFacts = directory.AgentFacts<Service>;
/** The fields are a snapshot. The methods act on the present, so a revoked agent cannot be called. */
export type Agent = directory.Agent<Service>;
/** One change to a list of agents. */
export type AgentEvent = directory.AgentEvent<Service>;
/** An agent that matches a query, with the skill that does and the endpoint to call. */
export type Selection = directory.Selection<Service>;
/** Every agent that is found, usable or not, from the end of its first fetch. */
export type AgentList = directory.AgentList<Service>;
/** What is wanted of an agent. What is given of a skill must all hold for one skill. */
export type AgentQuery = directory.AgentQuery<Service>;
/** A query, and how long to wait for a match. */
export type FindOptions = directory.FindOptions<Service>;
/** One agent, its context and its open task. */
export type Conversation = directory.Conversation<Service>;
/** All that an agent said in one turn. */
export type Reply = directory.Reply<Service>;
/** Says whether an agent may be called. Only `true` admits; a policy that throws refuses. */
export type Policy = directory.Policy<Service>;
/** A policy, or something that has one, as a roster does. */
export type Admission = directory.Admission<Service>;

/** What a source says of one agent: a URL, a card file, an embedded card or an `_a2a._tcp` instance. */
export type Hit = directory.Hit<Service> | (directory.HitDetails & { readonly service: Service });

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
export type CheckOptions = Omit<directory.CheckOptions<Service>, "platform"> & NetworkOptions;

/** Where to look for agents, and how to check them. The default source is `localLink()`. */
export interface DiscoverOptions
  extends Omit<directory.DiscoverOptions<Service, Source>, "platform">,
    NetworkOptions {
  /** Also lists the agents that this process advertises. */
  readonly includeOwn?: boolean;
}
