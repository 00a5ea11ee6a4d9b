import type { Reply as Collected, MessageContent, TurnEvent } from "@earshot/a2a-client";
import type {
  AgentCard,
  AgentInterface,
  AgentSkill,
  CardVerification,
  Dialect,
  InterfaceQuery,
  JsonObject,
  Jwk,
} from "@earshot/agent-card";
import type { WaitOptions } from "@earshot/async-primitives";
import type {
  AgentRequestInit,
  ConnectOptions,
  ConversationOptions,
  ExtendedCardOptions,
  Sdk,
  TurnOptions,
} from "./call/options.ts";
import type { Problem } from "./errors.ts";

/** One of a card's interfaces, and where a call to it goes. */
export interface Endpoint extends Readonly<AgentInterface> {
  /** The address dialled in place of the URL's host; null when the URL is dialled as written. */
  readonly address: string | null;
  /** All that its `.local` name resolved to, where that is not the name of the card's server. */
  readonly addresses?: readonly string[];
  /** The `host:port` to dial, as a gRPC client takes it. */
  readonly target: string;
  readonly tls: boolean;
  /** The signature in `agent.signature` covers it. */
  readonly signed?: boolean;
  /** The URL is signed, and nothing in an advertisement decides who answers it. */
  readonly bound: boolean;
  /** Why it is not bound; null when it is. */
  readonly reason: string | null;
}

/** A difference between what was said of an agent, by a catalog or at approval, and what it is now. */
export interface Change {
  readonly field: "name" | "version" | "skills" | "tags" | "interfaces" | "key" | "address" | "card";
  /** Said then, and no longer so. */
  readonly removed: readonly string[];
  /** So now, and not said then. For `card`, these are the names of the other members that differ. */
  readonly added: readonly string[];
}

/** One way by which an agent was found. */
export interface Door {
  readonly strategy: string;
  /** The source's name, or else its strategy. */
  readonly source: string;
  readonly cardUrl: string | null;
  /** How this door's index differs from the card. */
  readonly drift: readonly Change[];
}

/** What one source of keys made of a card. */
export interface Verification extends Readonly<CardVerification> {
  /** The public key that verified it. */
  readonly key: Jwk | null;
}

/** A card as received, read and verified. */
export interface CardFacts {
  /** In the 1.0 shape; null when none was usable, and then `problems` begins with the cause. */
  readonly card: AgentCard | null;
  readonly dialect: Dialect | null;
  /** The JSON as received. */
  readonly original: JsonObject | null;
  /** Equal for equal cards, signatures aside. */
  readonly digest: string | null;
  /** The best of `verifications`. */
  readonly signature: CardVerification;
  /** One for each source of keys: the policy's, and then the `keys` option. */
  readonly verifications?: readonly Verification[];
  /** One for each trusted key that has signed it. There are two while a key is rotated. */
  readonly signers: readonly Verification[];
  readonly problems: readonly Problem[];
}

/** What is known of an agent before admission. All of it is plain data. */
export interface AgentFacts<Service = unknown> extends CardFacts {
  /** The advertised name where there is one, else the card's. It proves nothing. */
  readonly name: string;
  /** Null for an embedded card. */
  readonly cardUrl: string | null;
  /** The address that served the card. */
  readonly address: string | null;
  /** The advertisement that led to it, if one did. */
  readonly service: Service | null;
  /** The addresses that its hit gave for it; null unless the hit is an advertisement. */
  readonly advertisedAddresses?: readonly string[] | null;
  /** The first of `endpoints`. */
  readonly endpoint: Endpoint | null;
  /** In the card's order. On an admitted agent, only those that the policy allows. */
  readonly endpoints: readonly Endpoint[];
}

/** What is given of a skill must all hold for one skill. */
export interface AgentQuery<Service = unknown> extends InterfaceQuery {
  /** What is wanted, in plain words. */
  readonly about?: string;
  readonly skillId?: string;
  readonly tags?: readonly string[];
  /** Words that must all be there. */
  readonly text?: string;
  readonly inputMode?: string;
  readonly outputMode?: string;
  /** Its card's name, in any case. One with no verified signature goes by its advertised name too. */
  readonly name?: string;
  /** Asked whenever an agent is chosen. Only `true` keeps it. */
  where?(agent: Agent<Service>): boolean;
}

/** The fields are a snapshot. The methods act on the present, so a revoked agent cannot be called. */
export interface Agent<Service = unknown> extends AgentFacts<Service> {
  /** Follows from its card's name and where it is called, so it is the same in every run. */
  readonly id: string;
  /** The first 16. */
  readonly doors: readonly Door[];
  /** The `host:port` of each replica of `endpoint` that its sources know of. */
  readonly places: readonly string[];
  readonly admitted: boolean;
  /** Why it is not admitted; null when it is. */
  readonly refusal: string | null;
  /** A streaming `fetch` for the origins of `endpoints`. A relative URL is taken from `endpoint`. */
  readonly fetch: typeof globalThis.fetch &
    ((input: string | URL | Request, init?: AgentRequestInit) => Promise<Response>);
  /** `place` is that of an earlier conversation, to go on with. */
  conversation(
    options?: ConversationOptions & { readonly place?: string | undefined },
  ): Promise<Conversation<Service>>;
  /** The official SDK's client. Pass `import * as sdk from "@a2a-js/sdk/client"`. */
  connect<Client, Config>(sdk: Sdk<Client, Config>, options?: ConnectOptions<Config>): Promise<Client>;
  /** The first endpoint that the caller can speak. Rejects with `not-admitted` or `no-shared-binding`. */
  pickEndpoint(options?: InterfaceQuery & WaitOptions): Promise<Endpoint>;
  /** Fetches and verifies the extended card. The result is the caller's alone: nothing keeps it. */
  extendedCard(options: ExtendedCardOptions): Promise<CardFacts & { readonly card: AgentCard }>;
}

/** All that an agent said in one turn. */
export interface Reply<Service = unknown> extends Collected {
  readonly agent: Agent<Service>;
}

/** A conversation as JSON. It holds no credential and none of what was said, and only `resume` need read it. */
export interface SavedConversation {
  readonly version: 1;
  readonly [member: string]: unknown;
}

/** One agent, its context and its open task. Turns are taken one after another, in the order in which they are begun. */
export interface Conversation<Service = unknown> {
  /** Until a message has been sent, another match may take its place. */
  readonly agent: Agent<Service>;
  /** Which of the agent's replicas has it, where it may have several. */
  readonly place: string | null;
  readonly contextId: string | null;
  /** The task that has not ended, if there is one. If it has asked a question, the next message answers it. */
  readonly taskId: string | null;
  /** Rejects if the task fails, is rejected or is cancelled. */
  send(content: MessageContent, options?: TurnOptions): Promise<Reply<Service>>;
  /** Sends when it is first read, and reads from the agent only as fast as it is read. */
  stream(content: MessageContent, options?: TurnOptions): AsyncGenerator<TurnEvent, void>;
  /** The rest of the open task, which has gone on by itself: after `auth-required`, or a stream that was left. */
  follow(options?: TurnOptions): AsyncGenerator<TurnEvent, void>;
  /** Cancels the open task, also during a turn, and gives its state. Null if there is none. */
  cancel(options?: WaitOptions): Promise<TurnEvent | null>;
  toJSON(): SavedConversation;
}

/** Why a source has withdrawn a hit, where it can tell. */
export type WithdrawalReason = "goodbye" | "expired" | "replaced" | "unanswered" | "link-down";

/**
 * Why an agent has left a list. Beside its source's own reasons:
 * - `delisted`: its source no longer gives it.
 * - `unreachable`: it failed its health checks.
 * - `merged`: it turned out to be another listed agent, which now has its doors.
 * - `replaced` also says that its door now leads to an agent with another id.
 */
export type AgentRemovalReason = WithdrawalReason | "delisted" | "unreachable" | "merged";

/** One change to a list of agents. */
export type AgentEvent<Service = unknown> =
  | { readonly type: "added" | "updated"; readonly agent: Agent<Service> }
  | { readonly type: "removed"; readonly agent: Agent<Service>; readonly reason: AgentRemovalReason };

/** An agent that matches a query, with the skill that does and the endpoint to call. */
export interface Selection<Service = unknown> {
  readonly agent: Agent<Service>;
  /** Null only when the query asks for no skill and the card has none. */
  readonly skill: AgentSkill | null;
  readonly endpoint: Endpoint;
  /** How well the skill fits `about` or `text`, beside the others of the same query. Without either it is 1. */
  readonly score: number;
}
