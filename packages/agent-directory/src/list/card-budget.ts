import type { Problem } from "../errors.ts";

/** Cards up to this size are bounded by `maxHits` alone, so that a few large ones cannot keep them out. */
const SMALL_CARD = 8 * 1024;

/** The bytes that the cards of one source may take together. Those that are held stay, and newcomers wait. */
export class CardBudget {
  readonly #most: number;
  readonly #shares = new Map<object, number>();
  #used = 0;

  constructor(most: number) {
    this.#most = most;
  }

  /** The largest card that `holder` could have now, in place of its present one. */
  roomFor(holder: object): number {
    return Math.max(this.#most - this.#used + (this.#shares.get(holder) ?? 0), SMALL_CARD);
  }

  /** Notes the size of the card that `holder` now has: 0 for none. */
  set(holder: object, bytes: number): void {
    this.#used -= this.#shares.get(holder) ?? 0;
    this.#shares.delete(holder);
    if (bytes <= SMALL_CARD) return;
    this.#used += bytes;
    this.#shares.set(holder, bytes);
  }

  get exhausted(): Problem {
    const message = `There is no room for its card: those of its source fill limits.maxHeldBytes, ${this.#most}.`;
    return { severity: "error", code: "too-large", message };
  }
}
