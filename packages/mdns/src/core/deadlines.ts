/** Something with a place in at most one `Deadlines`. */
export class Scheduled {
  dueAt = Number.POSITIVE_INFINITY;
  /** The rest belongs to the heap. */
  slot = -1;
  turn = 0;
}

function precedes(a: Scheduled, b: Scheduled): boolean {
  return a.dueAt < b.dueAt || (a.dueAt === b.dueAt && a.turn < b.turn);
}

/** A binary heap of items by deadline. Equal deadlines come out in the order they were set. */
export class Deadlines<Item extends Scheduled> {
  readonly #heap: Item[] = [];
  #turns = 0;

  get size(): number {
    return this.#heap.length;
  }

  get next(): number {
    return this.#heap[0]?.dueAt ?? Number.POSITIVE_INFINITY;
  }

  set(item: Item, dueAt: number): void {
    if (dueAt === Number.POSITIVE_INFINITY) {
      this.delete(item);
      return;
    }
    item.dueAt = dueAt;
    item.turn = this.#turns++;
    this.#settle(item, item.slot < 0 ? this.#heap.length : item.slot);
  }

  delete(item: Item): void {
    if (item.slot < 0) return;
    const last = this.#heap.pop() as Item;
    if (last !== item) this.#settle(last, item.slot);
    item.slot = -1;
    item.dueAt = Number.POSITIVE_INFINITY;
  }

  takeDue(now: number): Item | undefined {
    const first = this.#heap[0];
    if (first === undefined || first.dueAt > now) return undefined;
    this.delete(first);
    return first;
  }

  /** Moves `item` up or down from `slot` to where it belongs. */
  #settle(item: Item, slot: number): void {
    const heap = this.#heap;
    while (slot > 0) {
      const parent = heap[(slot - 1) >> 1] as Item;
      if (!precedes(item, parent)) break;
      slot = this.#move(parent, slot);
    }
    for (let left = 2 * slot + 1; left < heap.length; left = 2 * slot + 1) {
      const right = heap[left + 1];
      const child = right !== undefined && precedes(right, heap[left] as Item) ? right : (heap[left] as Item);
      if (!precedes(child, item)) break;
      slot = this.#move(child, slot);
    }
    this.#move(item, slot);
  }

  /** Returns the slot that the item left. */
  #move(item: Item, slot: number): number {
    const vacated = item.slot;
    this.#heap[slot] = item;
    item.slot = slot;
    return vacated;
  }
}
