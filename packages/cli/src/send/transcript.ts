import { Failure } from "../errors.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type Content, readResult } from "./protocol.ts";

const UNDER_WAY: readonly unknown[] = ["submitted", "working"];
const FAILED: readonly unknown[] = ["failed", "rejected", "canceled"];
const WAITING: readonly unknown[] = ["input-required", "auth-required"];

/** Prints a reply as it comes: its text to stdout, and its task's progress to stderr. */
export class Transcript {
  taskId: string | null = null;
  #contextId: string | null = null;
  #state: string | null = null;
  #hasReply = false;
  readonly #terminal: Terminal;
  readonly #json: boolean;
  /** By id, since a task that is fetched repeats all that it has. */
  readonly #shown = new Map<string, string>();
  /** The id of the text whose last line has not been ended. */
  #open: string | undefined;

  constructor(terminal: Terminal, json: boolean) {
    this.#terminal = terminal;
    this.#json = json;
  }

  get isUnderWay(): boolean {
    return this.taskId !== null && UNDER_WAY.includes(this.#state);
  }

  add(result: unknown): void {
    const read = readResult(result);
    if (!read) throw new Failure("The answer is no A2A message or task. Check the URL in the agent's card.");
    const { event, contents } = read;
    const isNewState = event.state !== null && event.state !== this.#state;
    const news = contents
      .map((content) => ({ ...content, text: this.#unseen(content) }))
      .filter(({ text }) => text !== "");
    this.#hasReply = true;
    this.taskId = event.taskId ?? this.taskId;
    this.#contextId = event.contextId ?? this.#contextId;
    this.#state = event.type === "message" ? null : (event.state ?? this.#state);
    if (this.#json) {
      if (event.type !== "task" || isNewState || news.length > 0) this.#terminal.printJsonLine(event);
      return;
    }
    // What an agent says while it works, or of its failure, is no part of the reply.
    const isAside = ({ isArtifact }: Content): boolean =>
      !isArtifact && (this.isUnderWay || FAILED.includes(this.#state));
    for (const content of news) if (!isAside(content)) this.#write(content);
    const aside = news.find(isAside)?.text;
    if (!isNewState && aside === undefined) return;
    this.endLine();
    this.#terminal.note(`Task ${this.taskId}: ${this.#state}${aside === undefined ? "" : `. ${aside}`}`);
  }

  /** Says how to go on, and returns the exit status. */
  finish(): 0 | 1 {
    if (!this.#hasReply) throw new Failure("The agent ended its answer without a reply.");
    const flags = [
      WAITING.includes(this.#state) && `--task ${this.taskId}`,
      this.#contextId && `--context ${this.#contextId}`,
    ].filter(Boolean);
    const hasFailed = FAILED.includes(this.#state);
    if (flags.length > 0 && !hasFailed && !this.#json)
      this.#terminal.note(`To go on, add: ${flags.join(" ")}`);
    return hasFailed ? 1 : 0;
  }

  endLine(): void {
    if (this.#open !== undefined) this.#terminal.stdout.writeText("\n");
    this.#open = undefined;
  }

  #unseen({ id, appends, text }: Content): string {
    const before = this.#shown.get(id) ?? "";
    this.#shown.set(id, appends ? before + text : text);
    return !appends && text.startsWith(before) ? text.slice(before.length) : text;
  }

  #write({ id, text }: Content): void {
    if (this.#open !== id) this.endLine();
    this.#terminal.stdout.writeText(text);
    this.#open = text.endsWith("\n") ? undefined : id;
  }
}
