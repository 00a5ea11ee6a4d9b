import type { Clock } from "@earshot/async-primitives";
import type { WithdrawalReason } from "../agent.ts";
import type { Hit } from "./hit.ts";

/**
 * A door to agents. It only points: fetching, validation, verification and admission follow for every hit.
 *
 * @example
 * const inventory: Source = {
 *   strategy: "inventory",
 *   refresh: 60_000,
 *   async run({ list }) {
 *     list((await loadUrls()).map((url) => ({ id: url, url })));
 *   },
 * };
 */
export interface Source<Context = SourceContext> {
  /** The kind of door, such as `mdns` or `catalog`. */
  readonly strategy: string;
  /** Tells it from others of its kind. It goes into traces, so it holds no credential. */
  readonly name?: string;
  /** Milliseconds from the end of a good run to the next. Without it, a good run is the last. */
  readonly refresh?: number;
  /** Milliseconds in which a run must end or call `ready`; else it is aborted as failed. Default 30,000. */
  readonly timeout?: number;
  /**
   * Hits outlive the run that gave them. A run that rejects is reported and repeated with back-off,
   * no sooner than the error's `retryAfter` (milliseconds) if it has one.
   */
  run(context: Context): void | Promise<void>;
}

/** What a source is given for one run. Its functions need no `this`, and do nothing once `signal` has aborted. */
export interface SourceContext<Given = Hit<never>> {
  /** Aborts when the list closes or the run is given up. */
  readonly signal: AbortSignal;
  readonly clock: Clock;
  /** Adds a hit, or replaces the one with its id. The card is fetched again only if the hit differs. */
  put(hit: Given): void;
  remove(id: string, reason?: WithdrawalReason): void;
  /** Puts these hits and removes all others. */
  list(hits: Iterable<Given>): void;
  /** For a run that goes on watching: says that it has started well. `settled()` also waits for `firstAnswers`. */
  ready(firstAnswers?: Promise<void>): void;
  /** Reports trouble that does not end the run. */
  report(error: unknown): void;
}
