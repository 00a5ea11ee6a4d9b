import {
  type AgentList,
  type KeySource,
  type Roster,
  type RosterEntry,
  sharesHome,
} from "@earshot/a2a-profile";
import { EntryHistory } from "./entry-history.ts";
import { type Look, lookAt } from "./look.ts";
import { Presence } from "./presence.ts";
import type { AgentRow, EntryRow, Status } from "./protocol.ts";
import { Sightings } from "./sightings.ts";
import { type Health, statusOf } from "./status.ts";
import { agentRow, entryRow } from "./views.ts";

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
  readonly #sightings: Sightings;
  readonly #history = new EntryHistory();
  #entries = NO_ENTRIES;
  #listed = new Map<string, { readonly look: Look; readonly row: AgentRow }>();
  #entryRows: readonly EntryRow[] = [];
  #taking: Promise<Picture> | undefined;

  constructor(subject: Subject) {
    this.#subject = subject;
    this.#presence = new Presence(subject.agents, performance.now());
    this.#sightings = new Sightings(subject.agents);
  }

  /** Pages that ask at the same time share one picture. */
  picture(): Promise<Picture> {
    this.#taking ??= this.#take().finally(() => {
      this.#taking = undefined;
    });
    return this.#taking;
  }

  /** The agent that an id means now. One that is absent is as it last answered, under the roster of this moment. */
  async agent(id: string): Promise<Look | undefined> {
    await this.#catchUp();
    const agent = this.#sightings.follow(id);
    if (!agent) return undefined;
    const listed = this.#listed.get(agent.id)?.look;
    if (listed && !listed.absence) return listed;
    const sighting = this.#sightings.of(agent);
    const last = await lookAt(this.#subject.roster, { ...sighting, latest: sighting.answering ?? agent });
    const isListed = this.#subject.agents.get(agent.id) !== undefined;
    return { ...last, absence: isListed ? (listed?.absence ?? null) : { reason: null } };
  }

  /** The entry with this id, or the one that has taken its place. */
  async entry(id: string): Promise<RosterEntry | undefined> {
    await this.#catchUp();
    // It throws if the file cannot be read, and the history then has the entries from before.
    await this.#subject.roster.entries();
    return this.#history.follow(id);
  }

  /** A picture that is under way may be from before the caller's own edit. */
  async #catchUp(): Promise<void> {
    await this.#taking;
    await this.picture();
  }

  async #take(): Promise<Picture> {
    const { agents, roster, health } = this.#subject;
    let error: string | null = null;
    const entries = await roster.entries().catch((cause: Error) => {
      error = cause.message;
      return NO_ENTRIES;
    });
    const sameRoster = entries === this.#entries;
    const approved = sameRoster || error !== null ? [] : this.#history.note(entries);
    const [snapshot, before, now] = [agents.snapshot(), this.#listed, performance.now()];
    const doubts = this.#presence.doubts(snapshot, now);
    const listed: typeof before = new Map();
    let isSame = sameRoster && snapshot.length === before.size;
    for (const agent of snapshot) {
      const known = before.get(agent.id);
      const doubt = doubts.get(agent);
      if (sameRoster && known?.look.agent === agent && known.look.doubt === doubt) {
        listed.set(agent.id, known);
        continue;
      }
      isSame = false;
      let look = await lookAt(roster, this.#sightings.of(agent), doubt);
      if (mayLagBehind(look, approved)) {
        this.#presence.check(agent.id, now);
        look = { ...look, doubt: "checking" };
      }
      listed.set(agent.id, { look, row: agentRow(look) });
    }
    const rows = new Map(Array.from(listed.values(), ({ look, row }) => [look.agent, row]));
    if (!isSame) {
      const matched = [...rows.values()].filter(({ entryId }) => entryId !== null);
      const matchesOf = ({ id }: RosterEntry): AgentRow[] => matched.filter(({ entryId }) => entryId === id);
      this.#entryRows = entries.map((entry) => entryRow(entry, matchesOf(entry)));
    }
    this.#entries = entries;
    this.#listed = listed;
    this.#presence.watch(rows, now);
    return {
      agents: new Map(Array.from(rows.values(), (row) => [row.id, row])),
      roster: this.#entryRows,
      status: statusOf(agents, health, { path: roster.path, error }),
    };
  }
}

/** Whether one of these entries may have been made from a newer card than the list has of an agent. */
function mayLagBehind({ agent, standing }: Look, approved: readonly RosterEntry[]): boolean {
  if (standing?.status === "admitted" && standing.changes.length === 0) return false;
  return approved.some((entry) => entry.id === standing?.entry?.id || sharesHome(entry, agent));
}
