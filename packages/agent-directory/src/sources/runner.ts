import { backOff, deferred } from "@earshot/async-primitives";
import type { AgentRemovalReason } from "../agent.ts";
import { checkOptions, invalid, positive } from "../arguments.ts";
import { AgentError, evidenceIn, messageOf } from "../errors.ts";
import { CardBudget } from "../list/card-budget.ts";
import { Entry, type EntryContext } from "../list/entry.ts";
import { forgivingStalls } from "../timeouts.ts";
import { checkedHit, type Hit } from "./hit.ts";
import type { Source, SourceContext } from "./source.ts";

const RUN_TIMEOUT = 30_000;
const LONGEST_RETRY_AFTER = 3_600_000;

interface ListContext extends Omit<EntryContext, "source" | "budget"> {
  removed(entry: Entry, reason: AgentRemovalReason): void;
  report(error: AgentError, source: Source): void;
}

/** Returns the source, or throws if it is none. */
export function checkSource<Context>(source: Source<Context>): Source<Context> {
  if (typeof source?.run !== "function" || typeof source.strategy !== "string") {
    throw invalid("A source needs `strategy` and `run`. Call a factory, as in wellKnown(domain).");
  }
  if (source.refresh !== undefined) positive("A source's refresh", source.refresh);
  checkOptions({ timeout: source.timeout }, { timeout: "timeout" });
  return source;
}

/** Runs one source, again after a failure or when it is due, and keeps an entry for each of its hits. */
export class SourceRunner {
  readonly source: Source;
  readonly entries = new Map<string, Entry>();
  /** Why the last run failed, or what it last reported. */
  error: AgentError | undefined;
  readonly #list: ListContext & EntryContext;
  readonly #start = deferred<AgentError | undefined>();
  /** Resolves when the first run has started well or failed, with the failure. */
  readonly started = this.#start.promise;
  /** Resolves when a source that has started has had its first answers. */
  firstAnswers: Promise<void> | undefined;
  #controller = new AbortController();
  #cancelTimer = () => {};
  #failures = 0;
  #closed = false;

  constructor(source: Source, list: ListContext) {
    this.source = source;
    // A call may still be finishing through an entry whose hit is withdrawn.
    const changed = (entry: Entry): void =>
      void (this.entries.get(entry.machine.hit.id) === entry && list.changed(entry));
    this.#list = { ...list, source, changed, budget: new CardBudget(list.settings.limits.maxHeldBytes) };
  }

  async run(): Promise<void> {
    if (this.#closed) return;
    const { clock } = this.#list.settings;
    const { refresh, timeout = RUN_TIMEOUT } = this.source;
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const before = this.error;
    const cancelTimeout = forgivingStalls(clock).after(timeout, () => {
      this.#fail(new AgentError("timeout", `It gave no answer in ${timeout} ms.`));
    });
    this.#cancelTimer = cancelTimeout;
    const startedWell = (): void => {
      cancelTimeout();
      if (this.error === before) this.error = undefined;
      this.#start.resolve(undefined);
    };
    try {
      await this.source.run(this.#context(signal, startedWell));
      if (signal.aborted) return;
      startedWell();
      this.#failures = 0;
      if (refresh !== undefined) this.#cancelTimer = clock.after(refresh, () => void this.run());
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  close(): void {
    this.#cancelTimer();
    this.#controller.abort();
    this.#closed = true;
    this.#start.resolve(undefined);
    for (const entry of this.entries.values()) entry.close();
  }

  #fail(cause: unknown): void {
    const { clock } = this.#list.settings;
    this.#cancelTimer();
    this.#controller.abort(cause);
    const asked = Number((cause as { retryAfter?: number } | null)?.retryAfter) || 0;
    const wait = Math.max(backOff(++this.#failures, clock.random()), Math.min(asked, LONGEST_RETRY_AFTER));
    this.#cancelTimer = clock.after(wait, () => void this.run());
    this.#report(cause);
    this.#start.resolve(this.error);
  }

  #report(cause: unknown): void {
    const { strategy, name = strategy } = this.source;
    const message = `The source ${name} failed: ${messageOf(cause)}`;
    this.error =
      cause instanceof AgentError
        ? new AgentError(cause.code, message, { cause, ...evidenceIn(cause) })
        : new AgentError("source-failed", message, { cause });
    this.#list.report(this.error, this.source);
  }

  #context(signal: AbortSignal, ready: () => void): SourceContext {
    const { settings } = this.#list;
    let toldOfLimit = false;
    const put = (hit: Hit): void => {
      if (this.#put(hit) || toldOfLimit) return;
      toldOfLimit = true;
      this.#report(
        new AgentError("too-large", `It has more than limits.maxHits, ${settings.limits.maxHits}.`),
      );
    };
    const whileRunning =
      <Parameters extends unknown[]>(action: (...parameters: Parameters) => void) =>
      (...parameters: Parameters) => {
        if (!signal.aborted) action(...parameters);
      };
    return {
      signal,
      clock: settings.clock,
      put: whileRunning(put),
      remove: whileRunning((id: string, reason?: AgentRemovalReason) => this.#remove(id, reason)),
      list: whileRunning((hits: Iterable<Hit>) => {
        const current = new Map(Array.from(hits, (hit) => [hit.id, hit]));
        for (const id of this.entries.keys()) if (!current.has(id)) this.#remove(id);
        for (const hit of current.values()) put(hit);
      }),
      ready: whileRunning((firstAnswers?: Promise<void>) => {
        this.firstAnswers ??= firstAnswers;
        ready();
      }),
      report: whileRunning((error: unknown) => this.#report(error)),
    };
  }

  /** False when there is no room. */
  #put(given: Hit): boolean {
    const { settings } = this.#list;
    const hit = checkedHit(given);
    const known = this.entries.get(given.id);
    if (known) known.send({ type: "hit", hit });
    else if (this.entries.size >= settings.limits.maxHits) return false;
    else {
      const entry = new Entry(hit, this.#list);
      this.entries.set(hit.id, entry);
      entry.send({ type: "probe" });
    }
    return true;
  }

  #remove(id: string, reason: AgentRemovalReason = "delisted"): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    entry.close();
    this.#list.removed(entry, reason);
  }
}
