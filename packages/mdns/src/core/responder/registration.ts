import type { ResourceRecord } from "@earshot/dns-wire";
import type { Claim } from "../claims.ts";
import { Scheduled } from "../deadlines.ts";
import type { OwnedName, OwnedRecords, OwnedSet } from "./owned.ts";

export interface Change {
  /** Sets that are new to this registration, or whose records differ. */
  readonly fresh: readonly OwnedSet[];
  /** Records that caches must be told to drop. */
  readonly goodbyes: readonly ResourceRecord[];
  /** Everything we no longer stand for. */
  readonly retired: readonly ResourceRecord[];
}

/** One claim on one link: the sets it holds there, and how far probing has come. */
export class Registration extends Scheduled {
  readonly claim: Claim;
  readonly #owned: OwnedRecords;
  sets: readonly OwnedSet[] = [];
  /** The names it holds alone. */
  names: readonly OwnedName[] = [];
  /** Whether its records may be sent: false until probing has succeeded. */
  isActive = false;
  probesSent = 0;

  constructor(claim: Claim, owned: OwnedRecords) {
    super();
    this.claim = claim;
    this.#owned = owned;
  }

  setActive(active: boolean): void {
    if (active === this.isActive) return;
    this.isActive = active;
    for (const set of this.sets) {
      set.activeHolders += active ? 1 : -1;
      set.wasActive ||= active;
    }
  }

  /** Makes `records`, which has no duplicates, all that this registration holds. */
  hold(records: readonly ResourceRecord[], now: number): Change {
    const wasActive = this.isActive;
    const retired = this.names.flatMap((node) => node.lastDenial);
    const goodbyes: ResourceRecord[] = [];
    const fresh: OwnedSet[] = [];
    this.setActive(false);

    const wanted = new Map<OwnedSet, ResourceRecord[]>();
    for (const record of records) {
      const set = this.#owned.setFor(record);
      wanted.set(set, [...(wanted.get(set) ?? []), record]);
    }
    const before = new Set(this.sets);
    for (const [set, members] of wanted) {
      const isHeld = before.delete(set);
      if (isHeld && isUnchanged(set, members)) continue;
      // RFC 6762 8.4: the cache-flush bit replaces a unique set, so it needs no goodbye.
      if (isHeld) retired.push(...set.records);
      else set.holders++;
      set.records = members;
      fresh.push(set);
    }
    for (const set of before) {
      if (--set.holders > 0) continue;
      this.#owned.remove(set, now);
      retired.push(...set.records);
      if (set.wasActive) goodbyes.push(...set.records);
    }

    for (const node of this.names) node.owner = undefined;
    this.sets = [...wanted.keys()];
    this.names = [...new Set(this.sets.filter((set) => set.unique).map((set) => set.node))];
    for (const node of this.names) {
      node.owner = this;
      // A denial that is waiting to be sent must list the types as they are now.
      if (node.lastDenial.length > 0) node.denial();
    }
    this.setActive(wasActive);
    return { fresh, goodbyes, retired };
  }
}

function isUnchanged(set: OwnedSet, members: readonly ResourceRecord[]): boolean {
  return (
    members.length === set.records.length &&
    members.every((record) => record.ttl === set.ttl && set.includes(record))
  );
}
