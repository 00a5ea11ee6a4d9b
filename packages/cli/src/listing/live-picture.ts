import { table } from "../terminal/layout.ts";
import type { Output } from "../terminal/output.ts";
import { count, type Line, styled, truncate } from "../terminal/text.ts";
import { type Change, type Feed, sorted, type View } from "./feed.ts";

/** The table and a status line, cut to the window, and laid out anew only when something has changed. */
export class LivePicture<Item> {
  readonly #feed: Feed<Item>;
  readonly #view: View<Item>;
  readonly #screen: Output;
  #latest = "";
  #drawn: { size: string; lines: Line[] } | undefined;

  constructor(feed: Feed<Item>, view: View<Item>, screen: Output) {
    this.#feed = feed;
    this.#view = view;
    this.#screen = screen;
  }

  note({ type, item, reason }: Change<Item>): void {
    this.#latest = ` Last ${type}: ${this.#view.nameOf(item)}${reason ? ` (${reason})` : ""}`;
    this.#drawn = undefined;
  }

  draw(): Line[] {
    const { width, height } = this.#screen;
    const size = `${width}x${height}`;
    if (this.#drawn?.size !== size) this.#drawn = { size, lines: this.#layOut(width, height) };
    return this.#drawn.lines;
  }

  #layOut(width: number, height: number): Line[] {
    const items = sorted(this.#feed.snapshot(), this.#view);
    // The header, a blank line, the status and the cursor's own row. What scrolls away cannot be redrawn.
    const shown = items.slice(0, Math.max(height - 4, 0));
    const hidden = shown.length < items.length ? `, ${shown.length} shown` : "";
    const status = `Watching ${count(items.length, this.#view.noun)}${hidden}. Ctrl-C stops.${this.#latest}`;
    const rows = shown.length > 0 ? [...table(this.#view.columns, shown, width), ""] : [];
    return [...rows, styled("dim", truncate(status, width))];
  }
}
