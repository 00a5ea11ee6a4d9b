import type { Clock } from "./clock.ts";
import { type OptionChecks, optionChecks } from "./option-checks.ts";
import { ProcessHold, type Referenced } from "./process-hold.ts";
import { abortable, type Deferred, deferred, type WaitOptions } from "./waiting.ts";

/** One change to a live list, with the item under `Key`. */
export type ListEvent<Key extends string, Item, Reason> = Readonly<Record<Key, Item>> &
  ({ readonly type: "added" | "updated" } | { readonly type: "removed"; readonly reason: Reason });

interface Change<Item, Reason> {
  readonly type: "added" | "updated" | "removed";
  readonly item: Item;
  readonly reason?: Reason;
}

const invalidArgument = (message: string): Error =>
  Object.assign(new TypeError(message), { code: "invalid-argument" });

/** What one reader has yet to see: at most one change for each entry, however slow it is. */
class Backlog<Item, Reason> {
  readonly changes = new Map<string, Change<Item, Reason>>();
  arrival: Deferred<void> | undefined;

  add(id: string, change: Change<Item, Reason>): void {
    const unseen = this.changes.get(id)?.type;
    if (unseen === "added" && change.type === "removed") this.changes.delete(id);
    else if (unseen === undefined || change.type === "removed") this.changes.set(id, change);
    else this.changes.set(id, { type: unseen === "added" ? "added" : "updated", item: change.item });
    this.arrival?.resolve();
    this.arrival = undefined;
  }
}

/**
 * A list that follows the network. Read the present with `snapshot()`, or iterate for changes: each loop begins
 * with an `added` for everything listed.
 *
 * @example
 * for await (const { type, service } of browse("_ipp._tcp")) console.log(type, service.name);
 */
export abstract class LiveList<Key extends string, Item, Reason>
  implements AsyncIterable<ListEvent<Key, Item, Reason>>, AsyncDisposable, Referenced
{
  readonly #key: Key;
  readonly #signal: AbortSignal | undefined;
  readonly #checks: OptionChecks;
  readonly #hold: ProcessHold;
  readonly #items = new Map<string, Item>();
  readonly #backlogs = new Set<Backlog<Item, Reason>>();
  readonly #abort = (): void => this.fail(this.#signal?.reason);
  #failure: { readonly error: unknown } | undefined;
  #closing: Promise<void> | undefined;

  /**
   * `key` is the member under which events carry their item. An abort of `signal` fails the list.
   * `invalid` makes the error for a bad argument. Given the system's `clock`, the open list keeps the process alive.
   */
  constructor(
    key: Key,
    signal?: AbortSignal,
    invalid: (message: string) => Error = invalidArgument,
    clock?: Clock,
  ) {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", this.#abort);
    this.#key = key;
    this.#signal = signal;
    this.#checks = optionChecks(invalid);
    this.#hold = new ProcessHold(clock);
  }

  /** What is listed now, oldest first. A closed list keeps its last state. */
  snapshot(): Item[] {
    return [...this.#items.values()];
  }

  /** Resolves once the list is listening, and rejects if it cannot. */
  async ready(options: WaitOptions = {}): Promise<void> {
    this.#checks.checkEveryOption("ready", options, {});
    await abortable(this.opened(), options.signal);
  }

  /** The changes, until the list closes. Leaving this loop leaves the list open. */
  async *events(options: WaitOptions = {}): AsyncGenerator<ListEvent<Key, Item, Reason>, void> {
    this.#checks.checkEveryOption("events", options, {});
    const { signal } = options;
    const backlog = new Backlog<Item, Reason>();
    for (const [id, item] of this.#items) backlog.add(id, { type: "added", item });
    this.#backlogs.add(backlog);
    this.opened().catch((error) => this.fail(error));
    try {
      while (!this.isClosed) {
        for (const [id, { type, item, reason }] of backlog.changes) {
          signal?.throwIfAborted();
          backlog.changes.delete(id);
          const event: Record<string, unknown> = type === "removed" ? { type, reason } : { type };
          event[this.#key] = item;
          yield event as ListEvent<Key, Item, Reason>;
          if (this.isClosed) break;
        }
        backlog.arrival = deferred();
        if (!this.isClosed) await abortable(backlog.arrival.promise, signal);
        backlog.arrival = undefined;
      }
      if (this.#failure !== undefined) throw this.#failure.error;
    } finally {
      this.#backlogs.delete(backlog);
    }
  }

  /** As `events()`, but leaving the loop closes the list. */
  [Symbol.asyncIterator](): AsyncIterator<ListEvent<Key, Item, Reason>, void> {
    const events = this.events();
    // Not a generator, whose `return` would wait behind a pending `next`: on a quiet network, for ever.
    return {
      next: () => events.next().finally(() => this.#closing),
      return: () => this.close().then(() => events.return()),
    };
  }

  /** Undoes `unref`. */
  ref(): this {
    this.#hold.ref();
    return this;
  }

  /** Lets the process exit while the list is open. */
  unref(): this {
    this.#hold.unref();
    return this;
  }

  close(): Promise<void> {
    if (this.#closing === undefined) {
      // Set first, so that the list counts as closed while it is released.
      const released = deferred();
      this.#closing = released.promise;
      this.#signal?.removeEventListener("abort", this.#abort);
      for (const { arrival } of this.#backlogs) arrival?.resolve();
      this.#hold.until(this.release()).then(released.resolve, released.reject);
    }
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected abstract opened(): Promise<void>;

  protected abstract release(): Promise<void>;

  protected get isClosed(): boolean {
    return this.#closing !== undefined;
  }

  protected put(id: string, item: Item): void {
    if (this.isClosed) return;
    const type = this.#items.has(id) ? "updated" : "added";
    this.#items.set(id, item);
    for (const backlog of this.#backlogs) backlog.add(id, { type, item });
  }

  protected remove(id: string, reason: Reason): void {
    const item = this.#items.get(id);
    if (this.isClosed || item === undefined) return;
    this.#items.delete(id);
    for (const backlog of this.#backlogs) backlog.add(id, { type: "removed", item, reason });
  }

  /** Closes the list, and makes its readers throw `error`. */
  protected fail(error: unknown): void {
    if (this.isClosed) return;
    this.#failure = { error };
    void this.close();
  }
}
