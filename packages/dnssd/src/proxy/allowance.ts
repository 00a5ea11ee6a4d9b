/** A token bucket: so many a second, of which `burst` can be saved up. */
export class Allowance {
  readonly #rate: { readonly perSecond: number; readonly burst: number };
  #left = 0;
  #countedAt = Number.NEGATIVE_INFINITY;

  constructor(rate: { readonly perSecond: number; readonly burst: number }) {
    this.#rate = rate;
  }

  take(now: number): boolean {
    const { perSecond, burst } = this.#rate;
    this.#left = Math.min(burst, this.#left + ((now - this.#countedAt) * perSecond) / 1000);
    this.#countedAt = now;
    if (this.#left < 1) return false;
    this.#left--;
    return true;
  }
}
