/** A token bucket: so much a second, of which `burst` can be saved up. */
export class Budget {
  readonly #perSecond: number;
  readonly #burst: number;
  #left = 0;
  #filledAt = Number.NEGATIVE_INFINITY;

  constructor(perSecond: number, burst = perSecond) {
    this.#perSecond = perSecond;
    this.#burst = burst;
  }

  spend(cost: number, now: number): boolean {
    this.#left = Math.min(this.#burst, this.#left + ((now - this.#filledAt) * this.#perSecond) / 1000);
    this.#filledAt = now;
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}
