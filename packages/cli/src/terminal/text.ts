export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Style is kept apart from text, so that no string has to be trusted with an escape sequence. */
export type Span = string | { readonly text: string; readonly style: Style };
export type Line = Span | readonly Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });
export const textOf = (span: Span): string => (typeof span === "string" ? span : span.text);
export const spansOf = (line: Line): readonly Span[] =>
  typeof line === "string" || "text" in line ? [line] : line;

/** The same style on other text. */
export function withText(span: Span, text: string): Span {
  return typeof span === "string" ? text : { text, style: span.style };
}

/** What a terminal would obey, or what would reorder or break the line around it. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

const ASCII = /^[ -~]*$/;

const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out every unsafe character, as in `\u001b`. */
export function printable(text: string): string {
  // Most text is ASCII, and this test takes a fraction of the time that the search does.
  return ASCII.test(text) ? text : text.replace(UNSAFE, unicodeEscape);
}

/** Printable and without style, each ended by a newline. One search for all, since a capture gives millions. */
export function printableLines(lines: readonly Line[]): string {
  let text = "";
  for (const line of lines) {
    for (const span of spansOf(line)) text += textOf(span);
    text += "\n";
  }
  let newlines = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) newlines++;
  if (newlines > lines.length)
    return lines.map((line) => `${printable(spansOf(line).map(textOf).join(""))}\n`).join("");
  return text.replace(/[^\n -~]+/g, printable);
}

/** JSON that reads back as `value`. `JSON.stringify` alone lets DEL, C1 and bidi controls through. */
export function printableJson(value: unknown, indent = 0): string {
  const json = JSON.stringify(value, null, indent);
  return indent === 0 ? printable(json) : json.split("\n").map(printable).join("\n");
}

const INVISIBLE = /^[\p{Mn}\p{Me}\p{Cf}]+$/u;
const EMOJI = /\p{Emoji_Presentation}|\u{fe0f}/u;
const EAST_ASIAN_WIDE =
  /^[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
/** Slow to make, and most commands never need it. */
let segmenter: Intl.Segmenter | undefined;

function* graphemes(text: string): Iterable<[grapheme: string, width: number]> {
  segmenter ??= new Intl.Segmenter();
  for (const { segment } of segmenter.segment(text)) {
    if (INVISIBLE.test(segment)) yield [segment, 0];
    else yield [segment, EMOJI.test(segment) || EAST_ASIAN_WIDE.test(segment) ? 2 : 1];
  }
}

/** The columns that a line takes once it is printable. */
export function widthOf(line: Line): number {
  const text = printable(spansOf(line).map(textOf).join(""));
  if (ASCII.test(text)) return text.length;
  return [...graphemes(text)].reduce((sum, [, width]) => sum + width, 0);
}

/** Shortens text to `columns`, between characters as people see them, and marks the cut. */
export function truncate(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  let kept = "";
  let room = columns - 1;
  for (const [grapheme, width] of graphemes(printable(text))) {
    if (width > room) break;
    kept += grapheme;
    room -= width;
  }
  return `${kept}…`;
}

/** Breaks prose between words. A word that is too long, such as a URL, stays whole so that it can be copied. */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  let room = -1;
  for (const word of text.trim().split(/[ \t\r\n]+/)) {
    const width = widthOf(word);
    if (width < room) {
      lines[lines.length - 1] += ` ${word}`;
      room -= width + 1;
    } else {
      lines.push(word);
      room = columns - width;
    }
  }
  return lines;
}

/** A count with its noun: `1 agent`, `3 agents`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Rising numbers, with runs joined: `3,7-9`. */
export function ranges(numbers: readonly number[]): string {
  const starts = numbers.filter((number, index) => numbers[index - 1] !== number - 1);
  const ends = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return starts.map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`)).join(",");
}
