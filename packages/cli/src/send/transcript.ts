import type { Conversation, TurnEvent } from "@earshot/a2a-profile";
import type { Terminal } from "../terminal/terminal.ts";

/** Half of a CRLF or of a surrogate pair, which would be spelled out if it were printed alone. */
const HALF = /[\r\ud800-\udbff]/;

/** Prints a reply as it comes: its text to stdout, and its task's progress to stderr. */
export class Transcript {
  readonly #terminal: Terminal;
  readonly #json: boolean;
  #state: string | null = null;
  /** How the turn would have ended here. */
  #last: string | null = null;
  #held = "";
  #isLineOpen = false;
  /** The line was ended for a note, so a line break that follows in the reply has been printed. */
  #endedEarly = false;

  constructor(terminal: Terminal, json: boolean) {
    this.#terminal = terminal;
    this.#json = json;
  }

  add({ type, taskId, contextId, state, text, result, delta, note }: TurnEvent): void {
    const terminal = this.#terminal;
    this.#last = state ?? (type === "message" ? "completed" : this.#last);
    if (this.#json) {
      terminal.printJsonLine({ type, taskId, contextId, state, text, result });
      return;
    }
    if (delta !== "") this.#write(delta);
    if (state === null || (state === this.#state && note === "")) return;
    this.#state = state;
    // On a screen the note needs a line of its own. In a pipe, a break for progress would split the reply's words.
    if (terminal.stdout.interactive || state !== "working") this.endLine();
    terminal.note(`Task ${taskId}: ${state}${note === "" ? "" : `. ${note}`}`);
  }

  /** Says how to go on, and returns the exit status. */
  finish({ taskId, contextId, agent, place }: Conversation, namesAgent: boolean): 0 | 1 {
    const flags = [taskId && `--task ${taskId}`, contextId && `--context ${contextId}`].filter(Boolean);
    if (flags.length > 0 && (namesAgent || place))
      flags.unshift(`--agent ${agent.id}${place ? `@${place}` : ""}`);
    if (flags.length > 0 && !this.#json) this.#terminal.note(`To go on, add: ${flags.join(" ")}`);
    return this.#last === "completed" || this.#last === "input-required" ? 0 : 1;
  }

  endLine(): void {
    if (!this.#isLineOpen) return;
    this.#terminal.stdout.writeText(`${this.#held}\n`);
    [this.#held, this.#isLineOpen, this.#endedEarly] = ["", false, true];
  }

  #write(delta: string): void {
    const text = this.#held + (this.#endedEarly ? delta.replace(/^\n/, "") : delta);
    this.#held = HALF.test(text.slice(-1)) ? text.slice(-1) : "";
    this.#terminal.stdout.writeText(text.slice(0, text.length - this.#held.length));
    this.#isLineOpen = text !== "" && !text.endsWith("\n");
    this.#endedEarly = false;
  }
}
