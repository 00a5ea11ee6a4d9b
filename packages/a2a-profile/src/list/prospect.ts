import { isDeepStrictEqual } from "node:util";
import { type Admitted, admittedIn } from "../call/callee.ts";
import { type Loaded, loadCard } from "../card/load.ts";
import { AgentError, type Hop, messageOf, type Problem } from "../errors.ts";
import { lifeOf } from "../http/freshness.ts";
import { backOff } from "../limits.ts";
import type { Settings } from "../settings.ts";
import type { Hit, Source } from "../sources/source.ts";
import { abortable } from "../waiting.ts";
import { Assessor, type Finding } from "./assessor.ts";
import type { CardBudget } from "./card-budget.ts";
import { LatestTask } from "./latest-task.ts";

/** Failed calls prompt no more checks than one in this time. */
const CHECK_SPACING = 1000;
/** The hops that say that the agent is not there, rather than that something is wrong with it. */
const SILENCE: readonly string[] = [
  "name-resolution",
  "connection",
  "timeout",
  "http-status",
] satisfies Hop[];

export interface Keeper {
  readonly settings: Settings;
  readonly healthInterval: number | undefined;
  changed(prospect: Prospect): void;
}

/** One hit, kept up to date: fetched, verified and judged, and again whenever any of that may have changed. */
export class Prospect {
  readonly source: Pick<Source, "strategy" | "name">;
  hit: Hit;
  readonly #keeper: Keeper;
  readonly #budget: CardBudget;
  readonly #fetching = new LatestTask();
  readonly #assessor: Assessor;
  #held: Loaded | undefined;
  #failures = 0;
  #hasAnswered = false;
  #checkedAt = Number.NEGATIVE_INFINITY;
  #staleAt = 0;
  #cancelTimer = () => {};
  #closed = false;

  constructor(hit: Hit, source: Prospect["source"], keeper: Keeper, budget: CardBudget) {
    this.hit = hit;
    this.source = source;
    this.#keeper = keeper;
    this.#budget = budget;
    this.#assessor = new Assessor(keeper.settings, () => keeper.changed(this));
  }

  /** Absent until the first fetch has ended. */
  get finding(): Finding | undefined {
    return this.#assessor.finding;
  }

  /** Present while there is no finding yet and one is on its way. */
  get firstFetch(): Promise<void> | undefined {
    return this.finding ? undefined : (this.#fetching.running ?? this.#assessor.running);
  }

  update(hit: Hit): void {
    const same = isDeepStrictEqual({ ...hit, reconfirm: null }, { ...this.hit, reconfirm: null });
    this.hit = hit;
    if (!same) void this.probe();
  }

  /** Fetches now, past the cache. Never rejects. */
  probe(): Promise<void> {
    return this.#check(undefined);
  }

  /** Verifies and judges the card that is held. The policy is asked even if the facts are the same. */
  reconsider(): void {
    this.#assessor.reconsider();
  }

  /** Waits for a policy that takes its time. */
  decided(signal: AbortSignal | undefined): Promise<unknown> {
    return abortable(this.#assessor.answer, signal);
  }

  async admitted(signal: AbortSignal | undefined): Promise<Admitted> {
    // The caller may know better than our back-off that the agent is back.
    if (!this.finding?.facts.card && !this.#closed)
      await abortable(this.#fetching.running ?? this.probe(), signal);
    return admittedIn(await this.#assessor.present(signal));
  }

  callFailed(): void {
    if (this.#closed || this.#fetching.running) return;
    this.#reconfirm();
    this.#checkIn(this.#checkedAt + CHECK_SPACING - this.#keeper.settings.clock.now(), true);
  }

  close(): void {
    this.#closed = true;
    this.#cancelTimer();
    this.#fetching.close();
    this.#assessor.close();
    this.#budget.set(this, 0);
  }

  #checkIn(delay: number, prompted = false): void {
    // A source that is asked to reconfirm may withdraw the hit there and then.
    if (this.#closed) return;
    this.#cancelTimer();
    const check = (): void => {
      if (prompted) this.#checkedAt = this.#keeper.settings.clock.now();
      void this.#check(this.#held);
    };
    if (delay > 0) this.#cancelTimer = this.#keeper.settings.clock.after(delay, check);
    else check();
  }

  #check(held: Loaded | undefined): Promise<void> {
    this.#cancelTimer();
    this.#held = held;
    return this.#fetching.start(async (signal) => {
      const { hit } = this;
      let outcome = await this.#load(hit, held, signal);
      // One lost connection is not enough to give up a card.
      if (held && isSilence(outcome) && !signal.aborted) outcome = await this.#load(hit, held, signal);
      if (signal.aborted) return;
      outcome = this.#withinBudget(outcome);
      const { clock } = this.#keeper.settings;
      const unchanged = held && "reading" in outcome && isSame(held, outcome);
      const due = clock.now() >= this.#staleAt;
      this.#note(hit, outcome, !unchanged || due);
      // A health check alone does not verify again; the end of the card's life does, as keys come and go.
      if (unchanged && !due) return;
      const unreachable =
        this.#keeper.healthInterval !== undefined && this.#hasAnswered && isSilence(outcome);
      await this.#assessor.assess({ hit, outcome, unreachable });
    });
  }

  async #load(hit: Hit, held: Loaded | undefined, signal: AbortSignal): Promise<Loaded | Problem> {
    const { settings, healthInterval } = this.#keeper;
    const patience = held && healthInterval ? Math.max(healthInterval, 1000) : Number.POSITIVE_INFINITY;
    // Its source holds an embedded card anyway. Any other that cannot be kept is not worth reading.
    const room = "card" in hit ? Number.POSITIVE_INFINITY : this.#budget.roomFor(this);
    const limits = {
      ...settings.limits,
      fetchTimeout: Math.min(settings.limits.fetchTimeout, patience),
      maxCardBytes: Math.min(settings.limits.maxCardBytes, room),
    };
    try {
      return await loadCard(hit, { ...settings, limits }, signal, held);
    } catch (error) {
      const code = error instanceof AgentError ? (error.code as Hop) : "bad-advertisement";
      if (code === "too-large" && room < settings.limits.maxCardBytes) return this.#budget.exhausted;
      return { severity: "error", code, message: messageOf(error) };
    }
  }

  /** Other cards may have taken the room while this one was on its way. */
  #withinBudget(outcome: Loaded | Problem): Loaded | Problem {
    const bytes = "reading" in outcome ? outcome.bytes : 0;
    const fits = bytes <= this.#budget.roomFor(this);
    this.#budget.set(this, fits ? bytes : 0);
    return fits ? outcome : this.#budget.exhausted;
  }

  /** Keeps an outcome, and sets the time of the next check. */
  #note(hit: Hit, outcome: Loaded | Problem, renewed: boolean): void {
    const { settings, healthInterval = Number.POSITIVE_INFINITY } = this.#keeper;
    const { clock, limits } = settings;
    const loaded = "reading" in outcome ? outcome : undefined;
    this.#held = loaded;
    this.#hasAnswered ||= loaded !== undefined;
    this.#failures = loaded?.reading.card ? 0 : this.#failures + 1;
    if (isSilence(outcome) && this.#failures === 1) this.#reconfirm();

    if (renewed) this.#staleAt = clock.now() + lifeOf(loaded?.served?.headers ?? {}, limits);
    const wait =
      this.#failures > 0 && !("card" in hit)
        ? backOff(this.#failures, clock.random())
        : this.#staleAt - clock.now();
    const checksHealth = this.#hasAnswered && ("url" in hit || "service" in hit);
    this.#checkIn(Math.max(checksHealth ? Math.min(wait, healthInterval) : wait, 1));
  }

  #reconfirm(): void {
    try {
      this.hit.reconfirm?.();
    } catch {
      // It is a hint to the source, and our own check goes ahead without it.
    }
  }
}

/** For a prospect that is listed, and so has one. */
export function findingOf(prospect: Prospect): Finding {
  return prospect.finding as Finding;
}

function isSilence(outcome: Loaded | Problem): boolean {
  return "code" in outcome && SILENCE.includes(outcome.code);
}

function isSame(held: Loaded, fresh: Loaded): boolean {
  const [before, after] = [held.served, fresh.served];
  const samePlace = before?.address === after?.address && before?.url.href === after?.url.href;
  return samePlace && isDeepStrictEqual(held.reading, fresh.reading);
}
