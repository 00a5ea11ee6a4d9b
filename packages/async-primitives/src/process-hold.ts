// What keeps the process alive. Sockets and timers that many handles share do not; each open handle does.
import { type Clock, LONGEST_TIMEOUT, systemClock } from "./clock.ts";

/** A handle that keeps the process alive while it is open, as a socket or a timer does. */
export interface Referenced {
  /** Undoes `unref`. */
  ref(): this;
  /** Lets the process exit while this is still open. */
  unref(): this;
}

const holds = new Set<ProcessHold>();
let keeper: NodeJS.Timeout | undefined;

/** Keeps the process alive from now until `end`, except while it is unreferenced. On virtual time it does nothing. */
export class ProcessHold implements Referenced {
  #isOver: boolean;

  constructor(clock: Pick<Clock, "after"> | undefined) {
    this.#isOver = clock !== systemClock;
    this.ref();
  }

  ref(): this {
    if (this.#isOver) return this;
    holds.add(this);
    keeper ??= setInterval(() => {}, LONGEST_TIMEOUT);
    return this;
  }

  unref(): this {
    if (holds.delete(this) && holds.size === 0) {
      clearInterval(keeper);
      keeper = undefined;
    }
    return this;
  }

  end(): void {
    this.#isOver = true;
    this.unref();
  }

  /** Ends the hold when `work` settles. */
  until<Value>(work: Promise<Value>): Promise<Value> {
    return work.finally(() => this.end());
  }
}
