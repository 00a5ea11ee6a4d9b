import { mayHaveBecome, type RosterEntry } from "@earshot/a2a-profile";
import { lookalikesOf } from "./roster-entries.ts";

const MOST_FORMER = 256;

/** Which approvals are new, and which entry has taken the place of one that has gone. */
export class EntryHistory {
  #present = new Map<string, RosterEntry>();
  readonly #former = new Map<string, { readonly entry: RosterEntry; heirId?: string | undefined }>();

  /** Returns the entries that were approved since the last call. */
  note(entries: readonly RosterEntry[]): RosterEntry[] {
    const before = this.#present;
    this.#present = new Map(entries.map((entry) => [entry.id, entry]));
    const added = entries.filter(({ id, admittedAt }) => before.get(id)?.admittedAt !== admittedAt);
    for (const { id } of added) this.#former.delete(id);
    for (const [id, entry] of before) if (!this.#present.has(id)) this.#former.set(id, { entry });
    for (const id of [...this.#former.keys()].slice(0, -MOST_FORMER)) this.#former.delete(id);
    for (const [id, former] of this.#former) {
      // One of another name, or a namesake elsewhere, is the same agent only if that edit also removed this entry.
      const inItsPlace = added.find(
        (entry) => (before.has(id) || entry.name === former.entry.name) && mayHaveBecome(former.entry, entry),
      );
      former.heirId ??= (
        inItsPlace ?? (before.has(id) ? lookalikesOf(former.entry, added)[0] : undefined)
      )?.id;
    }
    return added;
  }

  follow(id: string): RosterEntry | undefined {
    const heirId = this.#former.get(id)?.heirId;
    return heirId === undefined ? this.#present.get(id) : this.follow(heirId);
  }
}
