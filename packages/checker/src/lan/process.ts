import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { DEFAULT_TIMEOUT, type WaitOptions } from "./until.ts";

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export type LinePattern = string | RegExp | ((line: string) => boolean);

export interface LineOptions extends WaitOptions {
  /** The default is stdout. */
  stream?: "stdout" | "stderr";
  /** How many lines to pass over. Give `lines.length` to wait for a line that is yet to come. */
  from?: number;
}

/** How long a process may take over its goodbyes before `close()` kills it. */
const GRACE = 10_000;

/** A process on a host of the test LAN, with its output kept line by line. */
export class LanProcess {
  /** What it has written to stdout so far. */
  readonly lines: string[] = [];
  /** What it has written to stderr so far. */
  readonly errorLines: string[] = [];
  /** Resolves once it has ended and all its output is read. */
  readonly exited: Promise<Exit>;
  readonly #label: string;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #events = new EventEmitter().setMaxListeners(0);
  #exit: Exit | undefined;

  constructor(label: string, child: ChildProcessWithoutNullStreams) {
    this.#label = label;
    this.#child = child;
    for (const stream of ["stdout", "stderr"] as const) {
      createInterface({ input: child[stream] }).on("line", (line) => {
        this.#linesOf(stream).push(line);
        this.#events.emit(stream, line);
      });
    }
    // Writing to a process that has ended is no fault of the LAN's; `exited` tells of the end.
    child.stdin.on("error", () => {});
    child.on("error", (error) => this.errorLines.push(error.message));
    this.exited = new Promise((resolve) => {
      child.on("close", (code, signal) => {
        this.#exit = { code, signal };
        this.#events.emit("exit");
        resolve(this.#exit);
      });
    });
  }

  get running(): boolean {
    return this.#exit === undefined;
  }

  /** Its id as this process sees it, for reading `/proc`. Missing for an instant at the start, and after the end. */
  get pid(): number | undefined {
    // Entering a PID namespace takes a fork, so the command is the child of the process we started.
    const { pid } = this.#child;
    try {
      return Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, "ascii"), 10) || undefined;
    } catch {
      return undefined;
    }
  }

  /** Calls `listener` with each later line of stdout. */
  onLine(listener: (line: string) => void): void {
    this.#events.on("stdout", listener);
  }

  /**
   * The first line, past or future, that holds a string or matches a pattern. If the process ends or
   * time runs out first, the error shows its last output.
   */
  waitForLine(pattern: LinePattern, options: LineOptions = {}): Promise<string> {
    const { stream = "stdout", from = 0, timeout = DEFAULT_TIMEOUT, signal } = options;
    return new Promise<string>((resolve, reject) => {
      signal?.throwIfAborted();
      const past = this.#linesOf(stream).find((line, index) => index >= from && matches(line, pattern));
      if (past !== undefined) return resolve(past);

      const settle = (finish: () => void): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
        this.#events.off(stream, onLine).off("exit", onExit);
        finish();
      };
      const fail = (why: string): void =>
        settle(() => reject(this.failure(`${why} without printing ${pattern}`)));
      const onLine = (line: string): void => {
        if (matches(line, pattern)) settle(() => resolve(line));
      };
      const onExit = (): void => fail(`ended (${this.#exit?.signal ?? this.#exit?.code})`);
      const onAbort = (): void => settle(() => reject(signal?.reason));
      const timer = setTimeout(() => fail(`ran ${timeout} ms`), timeout);
      signal?.addEventListener("abort", onAbort);
      this.#events.on(stream, onLine).on("exit", onExit);
      if (!this.running) onExit();
    });
  }

  /** The first line that is a JSON object or array for which `accept` is true, parsed. */
  async waitForJson<T>(accept: (value: T) => unknown = () => true, options?: LineOptions): Promise<T> {
    const isAccepted = (line: string): boolean =>
      /^(\{.*\}|\[.*\])$/s.test(line) && Boolean(accept(JSON.parse(line)));
    isAccepted.toString = () => `JSON for which ${accept}`;
    return JSON.parse(await this.waitForLine(isAccepted, options));
  }

  writeLine(line: string): void {
    this.#child.stdin.write(`${line}\n`);
  }

  endInput(text = ""): void {
    this.#child.stdin.end(text);
  }

  kill(signal: NodeJS.Signals = "SIGTERM"): void {
    if (!this.running) return;
    const { pid } = this;
    if (pid === undefined) {
      // Not forked yet, or just ended.
      setTimeout(() => this.kill(signal), 5);
      return;
    }
    try {
      process.kill(pid, signal);
      // nsenter stops itself when its child stops, and wakes only when told.
      if (signal !== "SIGSTOP") this.#child.kill("SIGCONT");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }

  /** Sends a signal and waits for the end. A process that lingers is killed. */
  async close(signal: NodeJS.Signals = "SIGTERM"): Promise<Exit> {
    this.kill(signal);
    const timer = setTimeout(() => {
      this.kill("SIGKILL");
      // A child of the process may still hold the pipes open.
      this.#child.stdout.destroy();
      this.#child.stderr.destroy();
    }, GRACE);
    return this.exited.finally(() => clearTimeout(timer));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.close();
  }

  /** An error that names this process and shows its last output. */
  failure(what: string): Error {
    const tail = [...this.lines.slice(-20), ...this.errorLines.slice(-20)].map((line) => `\n  ${line}`);
    return new Error(`${this.#label} ${what}${tail.join("")}`);
  }

  #linesOf(stream: "stdout" | "stderr"): string[] {
    return stream === "stdout" ? this.lines : this.errorLines;
  }
}

function matches(line: string, pattern: LinePattern): boolean {
  if (typeof pattern === "string") return line.includes(pattern);
  return pattern instanceof RegExp ? pattern.test(line) : pattern(line);
}
