// Where a request goes, by the ids of its conversation. It reads no payload, and has no I/O, timer or promise.

/** Past this many, the id that has been idle the longest is forgotten, and its owner is looked for again. */
const MOST_IDS = 200_000;
/** An id that so many have claimed is refused anyway. */
const MOST_CLAIMS = 16;
/** How many of the next in turn are compared for the least busy. */
const WINDOW = 8;

/** The ids that a request, a task, a message or an event carries. */
export interface Ids {
  readonly taskId?: string | null | undefined;
  readonly contextId?: string | null | undefined;
}

export type Routing<Home> =
  | { readonly type: "home"; readonly home: Home }
  /** It carries no id, or none whose owner is known. */
  | { readonly type: "unknown" }
  | { readonly type: "ambiguous"; readonly homes: readonly Home[] };

interface Claim<Home> {
  readonly home: Home;
  /** Of a task, where it is known. */
  readonly contextId: Ids["contextId"];
}

/** Agents choose ids, and two may choose the same. So an id gives its user a claim, and never takes another's. */
export class Router<Home> {
  readonly #isSame: (a: Home, b: Home) => boolean;
  /** The longest idle first. */
  readonly #claims = new Map<string, readonly Claim<Home>[]>();

  constructor(isSame: (a: Home, b: Home) => boolean) {
    this.#isSame = isSame;
  }

  route({ taskId, contextId }: Ids): Routing<Home> {
    const inContext = (contextId && this.#claims.get(`context ${contextId}`)) || [];
    const ofTask = ((taskId && this.#claims.get(`task ${taskId}`)) || []).filter(
      (claim) => !contextId || (claim.contextId ?? contextId) === contextId,
    );
    const homes = (ofTask.length > 0 ? ofTask : inContext).map(({ home }) => home);
    const [home] = homes;
    if (!home) return { type: "unknown" };
    if (homes.every((each) => this.#isSame(each, home))) return { type: "home", home };
    // Of those that have the context, only one may have the task.
    return taskId && ofTask.length === 0 ? { type: "unknown" } : { type: "ambiguous", homes };
  }

  /** Notes that a home has used these ids, or has been sent them. */
  learn({ taskId, contextId }: Ids, home: Home): void {
    if (taskId) this.#claim(`task ${taskId}`, { home, contextId });
    if (contextId) this.#claim(`context ${contextId}`, { home, contextId });
  }

  #claim(id: string, { home, contextId }: Claim<Home>): void {
    const before = this.#claims.get(id) ?? [];
    const own = before.find((each) => this.#isSame(each.home, home));
    const others = before.filter((each) => each !== own).slice(0, MOST_CLAIMS);
    this.#claims.delete(id);
    this.#claims.set(id, [{ home, contextId: contextId ?? own?.contextId }, ...others]);
    if (this.#claims.size > MOST_IDS) this.#claims.delete(this.#claims.keys().next().value as string);
  }
}

/** Whose turn it is. All who choose among the same items share one. */
export interface Turn {
  next: number;
}

/** Gives each item once: the least busy of the next few in turn. The first costs the same however many there are. */
export function* inTurn<Item>(
  items: readonly Item[],
  turn: Turn,
  busy: (item: Item) => number = () => 0,
): Generator<Item, void> {
  const given = new Set<number>();
  while (given.size < items.length) {
    let best: number | undefined;
    for (let step = 0, seen = 0; step < items.length && seen < WINDOW; step++) {
      const index = (turn.next + step) % items.length;
      if (given.has(index)) continue;
      seen++;
      if (best === undefined || busy(items[index] as Item) < busy(items[best] as Item)) best = index;
    }
    given.add(best as number);
    turn.next = (best as number) + 1;
    yield items[best as number] as Item;
  }
}
