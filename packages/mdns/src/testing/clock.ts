import type { Clock } from "@earshot/async-primitives";
import { Deadlines, Scheduled } from "../core/deadlines.ts";

class Timer extends Scheduled {
  readonly callback: () => void;

  constructor(callback: () => void) {
    super();
    this.callback = callback;
  }
}

/** Time that moves only when it is told to, and randomness that follows from a seed. */
export class VirtualClock implements Clock {
  readonly #timers = new Deadlines<Timer>();
  #now = 0;
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  get pendingTimers(): number {
    return this.#timers.size;
  }

  get nextDeadline(): number {
    return this.#timers.next;
  }

  now = (): number => this.#now;

  after = (milliseconds: number, callback: () => void): (() => void) => {
    const timer = new Timer(callback);
    this.#timers.set(timer, this.#now + Math.max(milliseconds, 0));
    return () => this.#timers.delete(timer);
  };

  /** SplitMix32 */
  random = (): number => {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };

  /** Fires the next timer that is due by `limit`. With none, moves to `limit` and returns false. */
  step(limit: number): boolean {
    this.#now = Math.max(this.#now, Math.min(this.#timers.next, limit));
    const timer = this.#timers.takeDue(this.#now);
    timer?.callback();
    return timer !== undefined;
  }
}
