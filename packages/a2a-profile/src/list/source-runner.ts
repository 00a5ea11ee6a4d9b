import type { Mdns, RemovalReason } from "@earshot/dnssd";
import type { AgentRemovalReason } from "../agent.ts";
import { AgentError, messageOf } from "../errors.ts";
import { backOff } from "../limits.ts";
import type { Hit, Source, SourceContext } from "../sources/source.ts";
import { CardBudget } from "./card-budget.ts";
import { checkedHit } from "./hits.ts";
import { type Keeper, Prospect } from "./prospect.ts";

const RUN_TIMEOUT = 30_000;
const LONGEST_RETRY_AFTER = 3_600_000;

export interface Owner extends Keeper {
  mdns(): Mdns;
  /** Whether to leave a hit out. */
  ignores(hit: Hit): boolean;
  removed(prospect: Prospect, reason: AgentRemovalReason): void;
  report(error: AgentError, source: Source): void;
}

/** Runs one source, again after a failure or when it is due, and keeps a prospect for each of its hits. */
export class SourceRunner {
  readonly source: Source;
  readonly prospects = new Map<string, Prospect>();
  /** Resolves when the first run has started well or failed, with the failure. */
  readonly started: Promise<AgentError | undefined>;
  /** Why the last run failed, or what it last reported. */
  error: AgentError | undefined;
  readonly #owner: Owner;
  readonly #budget: CardBudget;
  #markStarted: (failure?: AgentError) => void = () => {};
  #controller = new AbortController();
  #cancelTimer = () => {};
  #failures = 0;
  #closed = false;

  constructor(source: Source, owner: Owner) {
    this.source = source;
    this.#owner = owner;
    this.#budget = new CardBudget(owner.settings.limits.maxHeldBytes);
    this.started = new Promise((resolve) => {
      this.#markStarted = resolve;
    });
  }

  async run(): Promise<void> {
    if (this.#closed) return;
    const { clock } = this.#owner.settings;
    const { refresh, timeout = RUN_TIMEOUT } = this.source;
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const before = this.error;
    const cancelTimeout = clock.after(timeout, () => {
      this.#fail(new AgentError("timeout", `It gave no answer in ${timeout} ms.`));
    });
    this.#cancelTimer = cancelTimeout;
    const startedWell = (): void => {
      cancelTimeout();
      if (this.error === before) this.error = undefined;
      this.#markStarted();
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
    this.#markStarted();
    for (const prospect of this.prospects.values()) prospect.close();
  }

  #fail(cause: unknown): void {
    const { clock } = this.#owner.settings;
    this.#cancelTimer();
    this.#controller.abort(cause);
    const asked = Math.min(
      Number((cause as { retryAfter?: number } | null)?.retryAfter) || 0,
      LONGEST_RETRY_AFTER,
    );
    const wait = Math.max(backOff(++this.#failures, clock.random()), asked);
    this.#cancelTimer = clock.after(wait, () => void this.run());
    const error = this.#describe(cause);
    this.#markStarted(error);
    this.#report(error);
  }

  #describe(cause: unknown): AgentError {
    const code = cause instanceof AgentError ? cause.code : "source-failed";
    const { strategy, name = strategy } = this.source;
    return new AgentError(code, `The source ${name} failed: ${messageOf(cause)}`, { cause });
  }

  #report(error: AgentError): void {
    this.error = error;
    this.#owner.report(error, this.source);
  }

  #context(signal: AbortSignal, ready: () => void): SourceContext {
    const { clock, network } = this.#owner.settings;
    let toldOfLimit = false;
    const put = (hit: Hit): void => {
      if (this.#put(hit) || toldOfLimit) return;
      toldOfLimit = true;
      const { maxHits } = this.#owner.settings.limits;
      this.#report(
        this.#describe(new AgentError("too-large", `It has more than limits.maxHits, ${maxHits}.`)),
      );
    };
    const whileRunning =
      <Parameters extends unknown[]>(action: (...parameters: Parameters) => void) =>
      (...parameters: Parameters) => {
        if (!signal.aborted) action(...parameters);
      };
    return {
      signal,
      clock,
      interfaces: network.interfaces,
      mdns: () => {
        signal.throwIfAborted();
        return this.#owner.mdns();
      },
      put: whileRunning(put),
      remove: whileRunning((id: string, reason?: RemovalReason) => this.#remove(id, reason)),
      list: whileRunning((hits: Iterable<Hit>) => {
        const current = new Map(Array.from(hits, (hit) => [hit.id, hit]));
        for (const id of this.prospects.keys()) if (!current.has(id)) this.#remove(id);
        for (const hit of current.values()) put(hit);
      }),
      ready: whileRunning(ready),
      report: whileRunning((error: unknown) => this.#report(this.#describe(error))),
    };
  }

  /** False when there is no room. */
  #put(given: Hit): boolean {
    const hit = checkedHit(given);
    const known = this.prospects.get(hit.id);
    if (this.#owner.ignores(hit)) this.#remove(hit.id);
    else if (known) known.update(hit);
    else if (this.prospects.size >= this.#owner.settings.limits.maxHits) return false;
    else {
      const prospect = new Prospect(hit, this.source, this.#owner, this.#budget);
      this.prospects.set(hit.id, prospect);
      void prospect.probe();
    }
    return true;
  }

  #remove(id: string, reason: AgentRemovalReason = "delisted"): void {
    const prospect = this.prospects.get(id);
    if (!prospect) return;
    this.prospects.delete(id);
    prospect.close();
    this.#owner.removed(prospect, reason);
  }
}
