import { CONFLICT_COUNT, CONFLICT_PAUSE, CONFLICT_WINDOW } from "../timing.ts";

/** RFC 6762 8.1: after too many conflicts every probe attempt waits, until the conflicts stop. */
export class ConflictRate {
  readonly #recent: number[] = [];
  #slowUntil = Number.NEGATIVE_INFINITY;

  note(now: number): void {
    this.#recent.push(now);
    if (this.#recent.length > CONFLICT_COUNT) this.#recent.shift();
    const isBurst =
      this.#recent.length === CONFLICT_COUNT && now - (this.#recent[0] as number) <= CONFLICT_WINDOW;
    if (isBurst || now < this.#slowUntil) this.#slowUntil = now + CONFLICT_WINDOW;
  }

  pause(now: number): number {
    return now < this.#slowUntil ? CONFLICT_PAUSE : 0;
  }
}
