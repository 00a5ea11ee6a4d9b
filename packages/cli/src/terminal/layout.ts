import { type Line, type Span, styled, textOf, truncate, widthOf, withText, wrap } from "./text.ts";

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => Span;
}

const GAP = 2;
const NARROWEST_COLUMN = 8;
const NARROWEST_PROSE = 24;
/** A cell's text comes from the network, and one long cell would pad every row of a piped table. */
const WIDEST_COLUMN = 256;

/** A table no wider than `width`. The widest columns are cut first; then the last ones are left out. */
export function table<Row>(columns: readonly Column<Row>[], rows: readonly Row[], width: number): Line[] {
  const header = columns.map(({ title }) => styled("bold", title));
  const cells = [header, ...rows.map((row) => columns.map(({ cell }) => cell(row)))];
  const wanted = columns.map((_, index) =>
    cells.reduce((widest, row) => Math.max(widest, widthOf(row[index] ?? "")), 0),
  );
  const widths = fit(wanted, width);
  return cells.map((row) => alignRow(row, widths));
}

function fit(wanted: readonly number[], width: number): number[] {
  for (let limit = WIDEST_COLUMN; limit >= NARROWEST_COLUMN; limit--) {
    // The first column names the row, and people type that name into the next command.
    const widths = wanted.map((each, index) =>
      Math.min(each, index === 0 ? 2 * limit : limit, WIDEST_COLUMN),
    );
    if (widths.reduce((sum, each) => sum + each + GAP, -GAP) <= width) return widths;
  }
  return wanted.length > 1 ? fit(wanted.slice(0, -1), width) : [width];
}

function alignRow(row: readonly Span[], widths: readonly number[]): Span[] {
  const last = row.slice(0, widths.length).findLastIndex((cell) => textOf(cell) !== "");
  return row.slice(0, last + 1).flatMap((cell, index) => {
    const width = widths[index] ?? 0;
    const text = truncate(textOf(cell), width);
    return [withText(cell, text), index === last ? "" : " ".repeat(width - widthOf(text) + GAP)];
  });
}

/** Prose that follows `lead` on the first line, and lines up under itself on the next ones. */
export function hanging(lead: readonly Span[], prose: Span, width: number): Line[] {
  const indent = widthOf(lead);
  return wrap(textOf(prose), Math.max(width - indent, NARROWEST_PROSE)).map((text, index) => [
    ...(index === 0 ? lead : [" ".repeat(indent)]),
    withText(prose, text),
  ]);
}

export type Definition = readonly [term: Span, ...paragraphs: Span[]];

/** Terms in a column, each with its paragraphs beside it. A term without any is left out. */
export function definitions(entries: readonly Definition[], width: number, indent = 0): Line[] {
  const shown = entries.filter((entry) => entry.length > 1);
  const termWidth = shown.reduce((widest, [term]) => Math.max(widest, widthOf(term)), 0) + GAP;
  return shown.flatMap(([term, ...paragraphs]) =>
    paragraphs.flatMap((paragraph, index) => {
      const lead = index === 0 ? term : "";
      return hanging([" ".repeat(indent), lead, " ".repeat(termWidth - widthOf(lead))], paragraph, width);
    }),
  );
}
