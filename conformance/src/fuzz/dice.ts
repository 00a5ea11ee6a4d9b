import { VirtualNetwork } from "@earshot/mdns/testing";

/** Seeded choices. */
export class Dice {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = new VirtualNetwork({ seed }).clock.random;
  }

  below(limit: number): number {
    return Math.floor(this.#random() * limit);
  }

  oneIn(odds: number): boolean {
    return this.below(odds) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  bytes(most: number): Uint8Array {
    const bytes = Buffer.allocUnsafe(this.below(most + 1));
    for (let index = 0; index < bytes.length; index++) bytes[index] = this.below(256);
    return bytes;
  }
}
