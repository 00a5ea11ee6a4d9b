/** A token bucket that holds one second's worth. */
export class Budget {
  readonly #perSecond: number;
  #left: number;
  #filledAt = Number.NEGATIVE_INFINITY;

  constructor(perSecond: number) {
    this.#perSecond = perSecond;
    this.#left = perSecond;
  }

  spend(cost: number, now: number): boolean {
    this.#left = Math.min(this.#perSecond, this.#left + ((now - this.#filledAt) * this.#perSecond) / 1000);
    this.#filledAt = now;
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}
