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
import type { AgentRequestInit, ConnectOptions, ExtendedCardOptions, Sdk } from "./call/options.ts";
import type { Problem } from "./errors.ts";

/** One of a card's interfaces, and where a call to it goes. */
export interface Endpoint extends Readonly<AgentInterface> {
  /** The address dialled in place of the URL's host; null when the URL is dialled as written. */
  readonly address: string | null;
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

/** Everything given must hold for one skill. */
export interface AgentQuery extends InterfaceQuery {
  readonly skillId?: string;
  readonly tags?: readonly string[];
  readonly text?: string;
  readonly inputMode?: string;
  readonly outputMode?: string;
}

/** The fields are a snapshot. The methods act on the present, so a revoked agent cannot be called. */
export interface Agent<Service = unknown> extends AgentFacts<Service> {
  /** Stays the same while the agent is listed. */
  readonly id: string;
  readonly doors: readonly Door[];
  readonly admitted: boolean;
  /** Why it is not admitted; null when it is. */
  readonly refusal: string | null;
  /** A streaming `fetch` for the origins of `endpoints`. A relative URL is taken from `endpoint`. */
  readonly fetch: typeof globalThis.fetch &
    ((input: string | URL | Request, init?: AgentRequestInit) => Promise<Response>);
  /** The official SDK's client. Pass `import * as sdk from "@a2a-js/sdk/client"`. */
  connect<Client, Config>(sdk: Sdk<Client, Config>, options?: ConnectOptions<Config>): Promise<Client>;
  /** The first endpoint that the caller can speak. Rejects with `not-admitted` or `no-shared-binding`. */
  pickEndpoint(options?: InterfaceQuery & WaitOptions): Promise<Endpoint>;
  /** Fetches and verifies the extended card. The result is the caller's alone: nothing keeps it. */
  extendedCard(options: ExtendedCardOptions): Promise<CardFacts & { readonly card: AgentCard }>;
}

/** Why a source has withdrawn a hit, where it can tell. */
export type WithdrawalReason = "goodbye" | "expired" | "replaced" | "unanswered" | "link-down";

/**
 * Why an agent has left a list. Beside its source's own reasons:
 * - `delisted`: its source no longer gives it.
 * - `unreachable`: it failed its health checks.
 * - `merged`: it turned out to be another listed agent, which now has its doors.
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
}
