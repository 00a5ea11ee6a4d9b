// What the server tells the page. Both ends ship together, so none of it is a public format.
import type { Agent, AgentFacts, RosterEntry, Standing } from "@earshot/a2a-profile";

export type { AgentCard, AgentSkill, Change, Endpoint, RosterEntry } from "@earshot/a2a-profile";

/** `admitted` is the roster's word. `trusted` is admitted by --keys alone. */
export type AgentState = "admitted" | "trusted" | "suspended" | "unadmitted" | "unusable";

/** Enough of an agent to list it and search for it. */
export interface AgentRow {
  readonly id: string;
  readonly name: string;
  readonly state: AgentState;
  readonly signature: AgentFacts["signature"]["status"];
  /** A verified signature leaves some of the card out. */
  readonly partlySigned: boolean;
  readonly bound: boolean;
  /** Where its card came from. */
  readonly place: string;
  /** Its tags, or why it has no card. */
  readonly summary: string;
  /** In lower case. */
  readonly searchText: string;
  /** The roster entry that admits it, or that it resembles. */
  readonly entryId: string | null;
}

export interface EntryRow {
  readonly id: string;
  readonly name: string;
  readonly presence: "present" | "suspended" | "away";
  readonly pin: RosterEntry["pin"]["kind"];
  readonly admittedAt: string;
  readonly searchText: string;
}

export interface AgentDetail extends Omit<AgentFacts, "service">, Pick<Agent, "id" | "doors" | "refusal"> {
  /** Stands for all that admitting it would approve. */
  readonly revision: string;
  readonly state: AgentState;
  /** Null while the roster cannot be read. */
  readonly standing: Standing | null;
  readonly advertisement: {
    readonly host: string;
    readonly port: number;
    readonly addresses: readonly string[];
    readonly txt: readonly string[];
  } | null;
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

/** One line of the stream. The first has everything; later ones leave out what is as it was. */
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
