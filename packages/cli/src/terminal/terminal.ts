import { hanging } from "./layout.ts";
import { type Environment, Output, type Stream } from "./output.ts";
import { type Line, printableJson, type Span, styled, truncate, widthOf } from "./text.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MILLISECONDS = 100;
const WARNINGS_REMEMBERED = 16;

interface Overlay {
  readonly output: Output;
  readonly draw: () => readonly Line[];
  drawn: readonly Line[];
}

/** Results go to stdout and all else to stderr, above whatever is being redrawn in place. */
export class Terminal {
  readonly stdout: Output;
  readonly stderr: Output;
  #overlay: Overlay | undefined;
  #recentWarnings: readonly string[] = [];

  constructor(stdout: Stream, stderr: Stream, environment: Environment) {
    this.stdout = new Output(stdout, environment);
    this.stderr = new Output(stderr, environment);
  }

  print(lines: readonly Line[]): void {
    this.#above(() => this.stdout.write(lines));
  }

  printJson(value: unknown): void {
    this.print(printableJson(value, 2).split("\n"));
  }

  printJsonLine(value: unknown): void {
    this.print([printableJson(value)]);
  }

  note(message: string): void {
    this.#tell([], message);
  }

  /** Says nothing if it has just said the same, as it would at each retry of a failing source. */
  warn(message: string): void {
    if (this.#recentWarnings.includes(message)) return;
    this.#recentWarnings = [...this.#recentWarnings, message].slice(-WARNINGS_REMEMBERED);
    this.#tell([styled("yellow", "warning: ")], message);
  }

  error(message: string): void {
    this.#tell([styled("red", "error: ")], message);
  }

  /** Shows a spinner and `status` until `work` settles, if someone is watching. */
  progress<Result>(status: () => string, work: Promise<Result>): Promise<Result> {
    let frame = 0;
    const draw = (): Line[] => [
      [
        styled("cyan", SPINNER.charAt(frame++ % SPINNER.length)),
        " ",
        truncate(status(), this.stderr.width - 2),
      ],
    ];
    return this.#animate({ output: this.stderr, draw, drawn: [] }, work);
  }

  /** Keeps a picture on stdout up to date until `work` settles. `draw` returns the same array for no change. */
  live<Result>(draw: () => readonly Line[], work: Promise<Result>): Promise<Result> {
    return this.#animate({ output: this.stdout, draw, drawn: [] }, work);
  }

  async #animate<Result>(overlay: Overlay, work: Promise<Result>): Promise<Result> {
    if (!overlay.output.interactive) return work;
    this.#overlay = overlay;
    const drawFrame = (): void => {
      const lines = overlay.draw();
      if (lines !== overlay.drawn) replace(overlay, lines);
    };
    drawFrame();
    const timer = setInterval(drawFrame, FRAME_MILLISECONDS);
    try {
      return await work;
    } finally {
      clearInterval(timer);
      replace(overlay, []);
      this.#overlay = undefined;
    }
  }

  #tell(lead: readonly Span[], message: string): void {
    const { stderr } = this;
    this.#above(() =>
      stderr.write(stderr.interactive ? hanging(lead, message, stderr.width) : [[...lead, message]]),
    );
  }

  #above(write: () => void): void {
    const overlay = this.#overlay;
    const picture = overlay?.drawn ?? [];
    if (overlay) replace(overlay, []);
    write();
    if (overlay) replace(overlay, picture);
  }
}

function replace(overlay: Overlay, lines: readonly Line[]): void {
  const { output, drawn } = overlay;
  // A line takes several rows if the window has been made narrower since it was drawn.
  output.erase(drawn.reduce((rows, line) => rows + (Math.ceil(widthOf(line) / output.width) || 1), 0));
  output.write(lines);
  overlay.drawn = lines;
}
