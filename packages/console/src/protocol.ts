// What the server tells the page. Both ends ship together, so none of it is a public format.
import type { Agent, AgentFacts, RosterEntry, Standing } from "@earshot/a2a-profile";
import type { ChangeLines } from "./changes.ts";

export type { AgentCard, AgentSkill, Endpoint, RosterEntry } from "@earshot/a2a-profile";
export type { ChangeLines };

/**
 * `admitted` is the roster's word. `trusted` is admitted by --keys alone. `checking`: the roster has a new entry for
 * it, and its card is being fetched again.
 */
export type AgentState = "admitted" | "trusted" | "suspended" | "checking" | "unadmitted" | "unusable";

export type SignatureStatus = AgentFacts["signature"]["status"];

/** An agent that was there is not now. */
export interface Absence {
  /** How the request for its card failed. Null if it has left the list too. */
  readonly reason: string | null;
}

/** What is searched, in either list. */
export interface Row {
  readonly id: string;
  readonly name: string;
  /** Where its card came from. */
  readonly place: string;
  /** In lower case, as is `searchText`. */
  readonly tags: readonly string[];
  readonly searchText: string;
  /** Null without a card. */
  readonly signature: SignatureStatus | null;
}

export interface AgentRow extends Row {
  readonly state: AgentState | "away";
  /** A verified signature leaves some of the card out. */
  readonly partlySigned: boolean;
  readonly bound: boolean;
  /** Its tags, or why it has no card. */
  readonly summary: string;
  /** The roster entry that admits it, or that it resembles. */
  readonly entryId: string | null;
  /** That entry belongs to the agent with the highest: 2 is admitted by it, 1 answers in its place, 0 resembles it. */
  readonly claim: 0 | 1 | 2;
}

export interface EntryRow extends Row {
  /** `failing`: something answers in its place, but not with a usable card. */
  readonly presence: "present" | "suspended" | "checking" | "failing" | "away";
  readonly pin: RosterEntry["pin"]["kind"];
  readonly admittedAt: string;
}

export interface AgentDetail extends Omit<AgentFacts, "service">, Pick<Agent, "id" | "doors" | "refusal"> {
  /** Stands for all that admitting it would approve. */
  readonly revision: string;
  readonly state: AgentState;
  /** Null while the roster cannot be read. */
  readonly standing: Standing | null;
  readonly claim: AgentRow["claim"];
  /** If there is one, the rest is as the agent last answered. */
  readonly absence: Absence | null;
  readonly changes: readonly ChangeLines[];
  /** --keys admits it, with or without an entry. */
  readonly byKey: boolean;
  readonly advertisement: {
    readonly host: string;
    readonly port: number;
    readonly addresses: readonly string[];
    readonly txt: readonly string[];
  } | null;
}

/** The entry that was added or removed. */
export interface Decision extends RosterEntry {
  /** Sentences on what it has replaced, and on what else admits the agent or may. Absent if there are none. */
  readonly notes?: readonly string[];
}

export interface Notice {
  readonly severity: "error" | "warning";
  readonly title: string;
  readonly text: string;
}

export interface Status {
  /** The interfaces and other sources in use. */
  readonly sources: readonly { readonly name: string; readonly failing: boolean }[];
  /** Agents whose first card is still on its way. */
  readonly pending: number;
  readonly rosterPath: string;
  readonly rosterReadable: boolean;
  readonly notices: readonly Notice[];
}

/** One line of the stream. The first has everything; later ones leave out what is as it was. Spaces may precede it. */
export interface Update {
  /** New, or changed in any detail. */
  readonly agents: readonly AgentRow[];
  readonly gone: readonly string[];
  readonly roster?: readonly EntryRow[] | undefined;
  readonly status?: Status | undefined;
}

/** The body of every response that is not a success. */
export interface Rejection {
  readonly code: string;
  readonly message: string;
}
