import { Deadlines, Scheduled } from "../deadlines.ts";
import { TRUNCATED_QUERIES } from "../limits.ts";
import type { Endpoint, Family } from "../link.ts";
import type { OwnedSet, Tally } from "./owned.ts";

export interface Asker extends Endpoint {
  readonly family: Family;
}

/** The sets that one host is waiting for, each with whether it would take them by unicast. */
export type Wanted = Map<OwnedSet, boolean>;

/** A set that is asked for in both ways goes by multicast. */
export function want(wanted: Wanted, set: OwnedSet, unicast: boolean): void {
  wanted.set(set, unicast && (wanted.get(set) ?? true));
}

class HeldQuery extends Scheduled {
  readonly asker: Asker;
  readonly wanted: Wanted = new Map();
  readonly tally: Tally;

  constructor({ address, port, family }: Asker, tally: Tally) {
    super();
    this.tally = tally;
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

  /** What `asker` has listed in its earlier packets. */
  tallyOf(asker: Asker): Tally {
    return this.#held.get(asker.address)?.tally ?? new Map();
  }

  /** Holds or puts off the reply to `asker`. False when too many hosts are waiting already. */
  hold(asker: Asker, wanted: Wanted, tally: Tally, until: number): boolean {
    let held = this.#held.get(asker.address);
    if (held === undefined) {
      if (wanted.size === 0) return true;
      if (this.#held.size >= TRUNCATED_QUERIES) return false;
      held = new HeldQuery(asker, tally);
      this.#held.set(asker.address, held);
    }
    for (const [set, unicast] of wanted) want(held.wanted, set, unicast);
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
