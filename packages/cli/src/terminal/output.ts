import { once } from "node:events";
import { Writable } from "node:stream";
import { type Line, printable, printableLines, type Style, spansOf, textOf } from "./text.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What is used of `process.stdout` and `process.stderr`. */
export interface Stream {
  readonly isTTY?: boolean;
  readonly columns?: number;
  readonly rows?: number;
  write(text: string): unknown;
}

const SGR: Record<Style, number> = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

/** One stream and what it can show. All text is made printable on its way out. */
export class Output {
  /** Whether a person is watching, on a screen whose cursor can move. */
  readonly interactive: boolean;
  readonly #stream: Stream;
  readonly #colour: boolean;

  constructor(stream: Stream, environment: Environment) {
    this.#stream = stream;
    this.interactive = stream.isTTY === true && environment.TERM !== "dumb";
    this.#colour = this.interactive && !environment.NO_COLOR;
  }

  /** A pipe has no edge, so nothing is cut or wrapped there. A terminal of unknown size reports 0. */
  get width(): number {
    return this.#stream.isTTY ? this.#stream.columns || 80 : Number.POSITIVE_INFINITY;
  }

  get height(): number {
    return this.#stream.rows || 24;
  }

  write(lines: readonly Line[]): void {
    if (lines.length === 0) return;
    this.#stream.write(
      this.#colour ? lines.map((line) => `${coloured(line)}\n`).join("") : printableLines(lines),
    );
  }

  /** Waits for a slow reader, for whom the stream would otherwise keep all that is written. */
  async drained(signal: AbortSignal): Promise<void> {
    const stream = this.#stream;
    if (stream instanceof Writable && stream.writableNeedDrain) await once(stream, "drain", { signal });
  }

  /** Text in pieces, whose line ends and tabs are kept. */
  writeText(text: string): void {
    this.#stream.write(text.replace(/\r\n/g, "\n").replace(/[^\n\t]+/g, printable));
  }

  /** Takes back the last `rows` rows. */
  erase(rows: number): void {
    if (rows > 0) this.#stream.write(`\r\x1b[${rows}A\x1b[J`);
  }
}

function coloured(line: Line): string {
  const pieces = spansOf(line).map((span) => {
    const text = printable(textOf(span));
    return typeof span === "string" ? text : `\x1b[${SGR[span.style]}m${text}\x1b[0m`;
  });
  return pieces.join("");
}
