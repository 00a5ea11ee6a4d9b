import { Deadlines, Scheduled } from "../deadlines.ts";
import { TRUNCATED_QUERIES } from "../limits.ts";
import type { Endpoint, Family } from "../link.ts";
import type { OwnedSet } from "./owned.ts";

export interface Asker extends Endpoint {
  readonly family: Family;
}

/** The sets that one host is waiting for, each with whether it would take them by unicast. */
export type Wanted = Map<OwnedSet, boolean>;

class HeldQuery extends Scheduled {
  readonly asker: Asker;
  readonly wanted: Wanted = new Map();

  constructor({ address, port, family }: Asker) {
    super();
    this.asker = { address, port, family };
  }
}

/** Queries whose known answers are still arriving (RFC 6762 7.2). Each host's list trims its own reply only. */
export class TruncatedQueries {
  readonly #held = new Map<string, HeldQuery>();
  readonly #deadlines = new Deadlines<HeldQuery>();

  get nextDeadline(): number {
    return this.#deadlines.next;
  }

  /** Holds or puts off the reply to `asker`. False when too many hosts are waiting already. */
  hold(asker: Asker, wanted: Wanted, until: number): boolean {
    let held = this.#held.get(asker.address);
    if (held === undefined) {
      if (wanted.size === 0) return true;
      if (this.#held.size >= TRUNCATED_QUERIES) return false;
      held = new HeldQuery(asker);
      this.#held.set(asker.address, held);
    }
    for (const [set, unicast] of wanted) held.wanted.set(set, unicast);
    this.#deadlines.set(held, until);
    return true;
  }

  dropKnown(asker: Asker, known: ReadonlySet<OwnedSet>): void {
    const held = this.#held.get(asker.address);
    if (held !== undefined) for (const set of known) held.wanted.delete(set);
  }

  /** RFC 6762 7.4: everyone on this family has just heard the answer. */
  suppress(set: OwnedSet, family: Family): void {
    for (const { asker, wanted } of this.#held.values()) {
      if (asker.family === family) wanted.delete(set);
    }
  }

  takeDue(now: number): { asker: Asker; wanted: Wanted } | undefined {
    const held = this.#deadlines.takeDue(now);
    if (held !== undefined) this.#held.delete(held.asker.address);
    return held;
  }
}
