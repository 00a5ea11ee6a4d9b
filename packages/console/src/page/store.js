/** @import { AgentRow, EntryRow, Status, Update } from "../protocol.ts" */
/** @import { Connection } from "./api.js" */

const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {(a: AgentRow | EntryRow, b: AgentRow | EntryRow) => number} */
const byName = (a, b) => collator.compare(a.name, b.name) || collator.compare(a.id, b.id);

/** The page's copy of what the server knows. */
export class Store {
  /** @type {Connection} */
  connection = "connecting";
  /** @type {Status | undefined} */
  status;
  /** @type {AgentRow[]} */
  agents = [];
  /** @type {EntryRow[]} */
  roster = [];

  get isLive() {
    return this.connection === "live";
  }

  get canEditRoster() {
    return this.isLive && this.status?.rosterReadable === true;
  }

  /** @param {string} id */
  hasEntry(id) {
    return this.roster.some((entry) => entry.id === id);
  }

  /**
   * @param {Update} update
   * @param {boolean} isFirst Of its connection, and so complete.
   */
  apply({ agents, gone, roster, status }, isFirst) {
    const outdated = new Set([...gone, ...agents.map(({ id }) => id)]);
    const kept = isFirst ? [] : this.agents.filter(({ id }) => !outdated.has(id));
    this.agents = [...kept, ...agents].sort(byName);
    this.roster = roster?.toSorted(byName) ?? this.roster;
    this.status = status ?? this.status;
    this.connection = "live";
  }
}
