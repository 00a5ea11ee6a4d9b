import type { Agent, AgentList, KeySource, Roster, RosterEntry } from "@earshot/a2a-profile";
import { Presence } from "./presence.ts";
import type { AgentRow, EntryRow, Status } from "./protocol.ts";
import { type Health, statusOf } from "./status.ts";
import { agentRow, entryRow, standingOf } from "./views.ts";

/** What a console looks at. */
export interface Subject {
  readonly agents: AgentList;
  readonly roster: Roster;
  /** They admit agents whatever the roster says. */
  readonly keys: KeySource | undefined;
  readonly health: Health;
}

export interface Picture {
  /** A row is the same object for as long as its agent and the roster are unchanged. */
  readonly agents: ReadonlyMap<string, AgentRow>;
  readonly roster: readonly EntryRow[];
  readonly status: Status;
}

const NO_ENTRIES: readonly RosterEntry[] = [];

/** Takes pictures of the agents and the roster, and works out again only what has changed. */
export class Overview {
  readonly #subject: Subject;
  readonly #presence: Presence;
  #entries = NO_ENTRIES;
  #rows = new Map<Agent, AgentRow>();
  #entryRows: readonly EntryRow[] = [];
  #taking: Promise<Picture> | undefined;

  constructor(subject: Subject) {
    this.#subject = subject;
    this.#presence = new Presence(subject.agents);
  }

  /** Pages that ask at the same time share one picture. */
  picture(): Promise<Picture> {
    this.#taking ??= this.#take().finally(() => {
      this.#taking = undefined;
    });
    return this.#taking;
  }

  async #take(): Promise<Picture> {
    const { agents, roster, health } = this.#subject;
    let error: string | null = null;
    const entries = await roster.entries().catch((cause: Error) => {
      error = cause.message;
      return NO_ENTRIES;
    });
    const sameRoster = entries === this.#entries;
    const rows = new Map<Agent, AgentRow>();
    for (const agent of agents.snapshot()) {
      const known = sameRoster ? this.#rows.get(agent) : undefined;
      rows.set(agent, known ?? agentRow(agent, await standingOf(roster, agent).catch(() => null)));
    }
    const sameAgents = rows.size === this.#rows.size && [...rows.keys()].every((key) => this.#rows.has(key));
    if (!sameRoster || !sameAgents) {
      const matched = [...rows.values()].filter(({ entryId }) => entryId !== null);
      const matchesOf = ({ id }: RosterEntry): AgentRow[] => matched.filter(({ entryId }) => entryId === id);
      this.#entryRows = entries.map((entry) => entryRow(entry, matchesOf(entry)));
    }
    this.#entries = entries;
    this.#rows = rows;
    this.#presence.check(rows, performance.now());
    return {
      agents: new Map(Array.from(rows.values(), (row) => [row.id, row])),
      roster: this.#entryRows,
      status: statusOf(agents, health, { path: roster.path, error }),
    };
  }
}
