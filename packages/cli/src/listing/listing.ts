import type { Context } from "../command.ts";
import { table } from "../terminal/layout.ts";
import { type Line, styled } from "../terminal/text.ts";
import { milliseconds } from "../values.ts";
import { within } from "../waiting.ts";
import { type Change, type Feed, sorted, type View } from "./feed.ts";
import { LivePicture } from "./live-picture.ts";

export const DEFAULT_SECONDS = 3;

export const LISTING_OPTIONS = {
  watch: { help: "Keep going, and show each change" },
  json: { help: "Print JSON; with --watch, one event a line" },
  timeout: {
    value: "SECONDS",
    help: `How long to listen (default ${DEFAULT_SECONDS}; with --watch, for ever)`,
  },
} as const;

export interface ListingOptions {
  readonly watch: boolean;
  readonly json: boolean;
  readonly timeout: string | undefined;
}

const EVENT_STYLES = { added: "green", updated: "yellow", removed: "red" } as const;

/** How long a listing runs; undefined until it is interrupted. */
export function listingTime({ watch, timeout }: ListingOptions): number | undefined {
  return watch && timeout === undefined ? undefined : milliseconds("--timeout", timeout, DEFAULT_SECONDS);
}

/** Passes on each change for a time. Rejects if the list fails. */
function follow<Item>(
  feed: Feed<Item>,
  time: number | undefined,
  context: Context,
  onChange: (change: Change<Item>) => void,
): Promise<void> {
  return within(time, context, async (signal) => {
    for await (const change of feed.changes(signal)) onChange(change);
  });
}

/** Listens for a time, and resolves to what is listed then. */
export async function gather<Item>(
  feed: Feed<Item>,
  view: View<Item>,
  time: number | undefined,
  context: Context,
): Promise<Item[]> {
  const status = (): string => `Looking for ${view.noun}s: ${feed.snapshot().length} so far`;
  await context.terminal.progress(
    status,
    follow(feed, time, context, () => {}),
  );
  context.signal.throwIfAborted();
  return sorted(feed.snapshot(), view);
}

export function printList<Item>(
  items: readonly Item[],
  view: View<Item>,
  json: boolean,
  { terminal }: Context,
): void {
  if (json) terminal.printJson(items.map((item) => view.toJson(item)));
  else if (items.length > 0) terminal.print(table(view.columns, items, terminal.stdout.width));
}

/** Shows changes as they come: as a live table on a screen, else as one line each. */
export async function watch<Item>(
  feed: Feed<Item>,
  view: View<Item>,
  options: ListingOptions,
  context: Context,
): Promise<void> {
  const { terminal } = context;
  const time = listingTime(options);
  if (options.json) {
    return follow(feed, time, context, ({ type, item, reason }) =>
      terminal.printJsonLine({ type, [view.key]: view.toJson(item), reason }),
    );
  }
  if (!terminal.stdout.interactive) {
    return follow(feed, time, context, (change) => terminal.print([changeLine(change, view)]));
  }
  const picture = new LivePicture(feed, view, terminal.stdout);
  await terminal.live(
    () => picture.draw(),
    follow(feed, time, context, (change) => picture.note(change)),
  );
  printList(sorted(feed.snapshot(), view), view, false, context);
}

function changeLine<Item>({ type, item, reason }: Change<Item>, view: View<Item>): Line {
  const cells = reason ? [view.nameOf(item), `(${reason})`] : view.columns.map(({ cell }) => cell(item));
  return [styled(EVENT_STYLES[type], type.padEnd(7)), ...cells.flatMap((cell) => (cell ? ["  ", cell] : []))];
}
