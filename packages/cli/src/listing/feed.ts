import type { Column } from "../terminal/layout.ts";

export interface Change<Item> {
  readonly type: "added" | "updated" | "removed";
  readonly item: Item;
  readonly reason?: string | undefined;
}

/** A live list from the libraries, whatever it lists. */
export interface Feed<Item> {
  snapshot(): Item[];
  changes(signal: AbortSignal): AsyncIterable<Change<Item>>;
}

/** How one kind of item is shown. */
export interface View<Item> {
  /** For messages: "agent". */
  readonly noun: string;
  /** The field of a JSON event that holds the item. */
  readonly key: string;
  readonly columns: readonly Column<Item>[];
  nameOf(item: Item): string;
  toJson(item: Item): unknown;
}

interface Event {
  readonly type: Change<unknown>["type"];
  readonly reason?: string;
}

interface LiveList<Item, ListEvent> {
  snapshot(): Item[];
  events(options: { signal: AbortSignal }): AsyncIterable<ListEvent>;
}

export function feedOf<Item, ListEvent extends Event>(
  list: LiveList<Item, ListEvent>,
  itemOf: (event: ListEvent) => Item,
): Feed<Item> {
  return {
    snapshot: () => list.snapshot(),
    async *changes(signal) {
      for await (const event of list.events({ signal })) {
        yield { type: event.type, item: itemOf(event), reason: event.reason };
      }
    },
  };
}

export function sorted<Item>(items: readonly Item[], view: View<Item>): Item[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return items.toSorted((a, b) => compare(view.nameOf(a), view.nameOf(b)));
}

/** The part of a feed that `keep` accepts. An item that stops matching is removed, as `filtered`. */
export function filtered<Item extends { readonly id: string }>(
  feed: Feed<Item>,
  keep: (item: Item) => boolean,
): Feed<Item> {
  return {
    snapshot: () => feed.snapshot().filter(keep),
    async *changes(signal) {
      const shown = new Set<string>();
      for await (const { type, item, reason } of feed.changes(signal)) {
        const wasShown = shown.delete(item.id);
        if (type !== "removed" && keep(item)) {
          shown.add(item.id);
          yield { type: wasShown ? "updated" : "added", item };
        } else if (wasShown) yield { type: "removed", item, reason: reason ?? "filtered" };
      }
    },
  };
}
