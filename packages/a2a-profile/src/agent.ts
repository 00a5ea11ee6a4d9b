import type {
  AgentCard,
  AgentInterface,
  AgentSkill,
  CardVerification,
  Dialect,
  InterfaceQuery,
  JsonObject,
} from "@earshot/agent-card";
import type { RemovalReason, Service } from "@earshot/dnssd";
import type { ConnectOptions, Sdk } from "./call/connect.ts";
import type { Problem } from "./errors.ts";

/** One of a card's interfaces, and where a call to it goes. */
export interface Endpoint extends Readonly<AgentInterface> {
  /** The address dialled in place of the URL's host; null when the URL is dialled as written. */
  readonly address: string | null;
  /** The `host:port` to dial, as a gRPC client takes it. */
  readonly target: string;
  readonly tls: boolean;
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

/** A card as received, read and verified. */
export interface CardFacts {
  /** In the 1.0 shape; null when none was usable, and then `problems` begins with the cause. */
  readonly card: AgentCard | null;
  readonly dialect: Dialect | null;
  /** The JSON as received. */
  readonly original: JsonObject | null;
  /** Equal for equal cards, signatures aside. */
  readonly digest: string | null;
  readonly signature: CardVerification;
  readonly problems: readonly Problem[];
}

/** What is known of an agent before admission. All of it is plain JSON, but for binary TXT values. */
export interface AgentFacts extends CardFacts {
  /** The instance name where there is one, else the card's. It proves nothing. */
  readonly name: string;
  /** Null for an embedded card. */
  readonly cardUrl: string | null;
  /** The address that served the card. */
  readonly address: string | null;
  /** The advertisement, with its host, port, addresses and TXT. */
  readonly service: Service | null;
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

export interface ExtendedCardOptions {
  /** The caller's credentials, such as `{ authorization: "Bearer …" }`. */
  readonly headers: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

/** The fields are a snapshot. The methods act on the present, so a revoked agent cannot be called. */
export interface Agent extends AgentFacts {
  /** Stays the same while the agent is listed. */
  readonly id: string;
  readonly doors: readonly Door[];
  readonly admitted: boolean;
  /** Why it is not admitted; null when it is. */
  readonly refusal: string | null;
  /** A streaming `fetch` for the origins of `endpoints`. A relative URL is taken from `endpoint`. */
  readonly fetch: typeof globalThis.fetch;
  /** The official SDK's client. Pass `import * as sdk from "@a2a-js/sdk/client"`. */
  connect<Client, Config>(sdk: Sdk<Client, Config>, options?: ConnectOptions<Config>): Promise<Client>;
  /** The first endpoint that the caller can speak. Rejects with `not-admitted` or `no-shared-binding`. */
  pickEndpoint(options?: InterfaceQuery & { readonly signal?: AbortSignal }): Promise<Endpoint>;
  /** Fetches and verifies the extended card. The result is the caller's alone: nothing keeps it. */
  extendedCard(options: ExtendedCardOptions): Promise<CardFacts & { readonly card: AgentCard }>;
}

/**
 * Beside the reasons of mDNS:
 * - `delisted`: its source no longer gives it.
 * - `unreachable`: it failed its health checks.
 * - `merged`: it turned out to be another listed agent, which now has its doors.
 */
export type AgentRemovalReason = RemovalReason | "delisted" | "unreachable" | "merged";

export type AgentEvent =
  | { readonly type: "added" | "updated"; readonly agent: Agent }
  | { readonly type: "removed"; readonly agent: Agent; readonly reason: AgentRemovalReason };

export interface Selection {
  readonly agent: Agent;
  /** Null only when the query asks for no skill and the card has none. */
  readonly skill: AgentSkill | null;
  readonly endpoint: Endpoint;
}
