import {
  Aborter,
  abortable,
  type Deferred,
  deferred,
  inBackground,
  onAbort,
  quote,
  type Signal,
  systemClock,
} from "@earshot/async-primitives";
import { judge } from "../admission/verdict.ts";
import { hasLiveReplica } from "../call/endpoint-route.ts";
import type { LinkAddresses } from "../card/endpoints.ts";
import { withoutCard } from "../card/facts.ts";
import { type Attempt, type Fetched, fetchCard, hostToAsk } from "../card/fetch.ts";
import { withLinkAddresses } from "../card/link-names.ts";
import { verify } from "../card/verify.ts";
import { AgentError, type Problem, problemOf } from "../errors.ts";
import { type Identity, identityOf } from "../identity.ts";
import type { Settings } from "../settings.ts";
import type { Hit } from "../sources/hit.ts";
import type { Source } from "../sources/source.ts";
import { UNWANTED } from "../timeouts.ts";
import type { CardBudget } from "./card-budget.ts";
import { type Effect, type EntryEvent, EntryMachine, type Finding } from "./entry-machine.ts";

/** A call uses no verdict that is older. With the second that an answer may take, that is the 5 s we promise. */
const VERDICT_LIFE = 4000;
const ANSWER_TIME = 1000;
/** From this age a call has the verdict renewed, without waiting for it. So an idle agent costs nothing. */
const RENEWAL_AGE = 3000;

type Step = "fetch" | "verify" | "judge";
type FetchEffect = Effect & { type: "fetch" };

/** What the entries of one source share. */
export interface EntryContext {
  readonly source: Pick<Source, "strategy" | "name">;
  readonly settings: Settings;
  readonly healthInterval?: number | undefined;
  readonly budget: CardBudget;
  changed(entry: Entry): void;
}

/** One hit, kept up to date. It does the I/O that its machine asks for, and owns the timer. */
export class Entry {
  readonly context: EntryContext;
  readonly machine: EntryMachine;
  /** How to end each call that is under way. */
  readonly calls = new Set<(error: AgentError) => void>();
  readonly #steps: Record<Step, Aborter | undefined> = {
    fetch: undefined,
    verify: undefined,
    judge: undefined,
  };
  #timer: { readonly at: number; cancel(): void } | undefined;
  #progress: Deferred<void> | undefined;
  #onLink: LinkAddresses | undefined;
  #identified: { readonly facts: object; readonly identity: Identity } | undefined;
  #verifiedAt = 0;
  #judgedAt = Number.NEGATIVE_INFINITY;
  /** When its server last gave its card, in the settings' `elapsed` time, and when on a new connection. */
  #servedAt = Number.NEGATIVE_INFINITY;
  seenAt = Number.NEGATIVE_INFINITY;
  /** It keeps nothing up to date any more, but still does what a call needs. */
  isClosed = false;

  constructor(hit: Hit, context: EntryContext) {
    this.context = context;
    const { limits, keys } = context.settings;
    this.machine = new EntryMachine(
      hit,
      limits,
      context.healthInterval,
      keys.some((each) => typeof each === "function"),
    );
  }

  /** For an entry that is listed, and so has one. */
  get finding(): Finding {
    return this.machine.finding as Finding;
  }

  /** Of the agent that it leads to now. */
  get identity(): Identity {
    const { facts, hit } = this.finding;
    const { strategy, name } = this.context.source;
    if (this.#identified?.facts !== facts)
      this.#identified = { facts, identity: identityOf(facts, hit, `${strategy} ${name} ${hit.id}`) };
    return this.#identified.identity;
  }

  send(event: EntryEvent): void {
    const { clock } = this.context.settings;
    const effects = this.machine.handle(event, clock.now(), () => clock.random());
    const at = this.isClosed ? Number.POSITIVE_INFINITY : this.machine.deadline;
    if (at !== this.#timer?.at || event.type === "timer") {
      this.#timer?.cancel();
      const wake = (): void => this.send({ type: "timer" });
      this.#timer = Number.isFinite(at) ? { at, cancel: clock.after(at - clock.now(), wake) } : undefined;
    }
    // A source that is asked to reconfirm may withdraw the hit there and then.
    const { isClosed } = this;
    for (const effect of effects) if (this.isClosed === isClosed) this.#perform(effect);
    this.#progress?.resolve();
    this.#progress = undefined;
  }

  /** Resolves when the machine is as wanted, or the entry closes. */
  async until(isDone: (machine: EntryMachine) => boolean, signal?: Signal): Promise<void> {
    const { isClosed } = this;
    while (this.isClosed === isClosed && !isDone(this.machine)) {
      this.#progress ??= deferred();
      await abortable(this.#progress.promise, signal);
    }
  }

  /** Resolves when it has a finding, or never will. */
  firstFinding(signal: Signal | undefined): Promise<void> {
    return this.until(({ finding }) => finding !== undefined || this.isClosed, signal);
  }

  /** Fetches now, past the cache, and resolves with the finding in place. */
  probe(signal?: Signal): Promise<void> {
    this.send({ type: "probe" });
    return this.until(isAtRest, signal);
  }

  /** The finding for a call: with a fresh verdict, and after any change that is under way. */
  async present(signal: Signal | undefined): Promise<Finding> {
    signal?.throwIfAborted();
    const { machine, isClosed } = this;
    const { elapsed, policy } = this.context.settings;
    // The caller may know better than our back-off that the agent is back.
    if (!this.finding.facts.card)
      await (machine.isFetching ? this.until(isAtRest, signal) : this.probe(signal));
    if (machine.isDeciding && !machine.isRenewing) await this.until(hasDecided, signal);
    // Once the list has closed, nothing else would notice a revocation at once.
    const age = isClosed && policy.watch ? VERDICT_LIFE : elapsed() - this.#judgedAt;
    if (age >= RENEWAL_AGE && this.finding.facts.card) this.send({ type: "renew" });
    if (age >= VERDICT_LIFE) await this.until(hasDecided, signal);
    if (this.finding.verdict.refusal !== null) await this.until(isAtRest, signal);
    // Closing gives up whatever was being waited for.
    return this.isClosed === isClosed ? this.finding : await this.present(signal);
  }

  close(): void {
    if (this.isClosed) return;
    if (this.machine.isDeciding || this.machine.isWaitingForPolicy) this.#judgedAt = Number.NEGATIVE_INFINITY;
    this.isClosed = true;
    for (const step of Object.values(this.#steps)) step?.abort(UNWANTED);
    this.send({ type: "rest" });
    this.context.budget.set(this, 0);
  }

  #perform(effect: Effect): void {
    const { settings } = this.context;
    if (effect.type === "show") this.#show();
    else if (effect.type === "reconfirm") this.#reconfirm();
    else if (effect.type === "fetch")
      this.#run("fetch", (signal) =>
        this.#fetchInTurn(effect, signal).then((found) => this.#fetched(found, effect, signal)),
      );
    else if (effect.type === "verify") {
      // The question that is out was about the card as it was verified before.
      if (!this.machine.isWaitingForPolicy) this.#steps.judge?.abort(UNWANTED);
      this.#verifiedAt = settings.elapsed();
      this.#run("verify", async (signal) => {
        const failed = (error: unknown) => withoutCard(problemOf(error, "invalid-card"));
        return { type: "verified", verified: await verify(effect.reading, settings, signal).catch(failed) };
      });
    } else if (effect.type === "judge") this.#run("judge", (signal) => this.#askPolicy(effect, signal));
  }

  #show(): void {
    this.context.changed(this);
    const { unreachable, facts } = this.finding;
    const { errno, status } = facts.problems[0] ?? {};
    // A host that refuses or answers is there, and may be finishing its calls before it stops.
    if (!unreachable || errno === "ECONNREFUSED" || status !== undefined) return;
    const message = `${quote(facts.name)} failed its health check in the middle of a call. The call may have been carried out.`;
    for (const end of this.calls) end(new AgentError("gone", message));
  }

  /** A card that lists replicas outlives the one that served it, for as long as any card may be kept. */
  async #isStillServed({ code, status = 500 }: Problem, signal: Signal): Promise<boolean> {
    const { settings } = this.context;
    const { finding } = this.machine;
    const isDown = ["connection", "timeout", "http-status"].includes(code) && status >= 500;
    if (!finding || !isDown || settings.elapsed() - this.#servedAt > settings.limits.maxCardLife)
      return false;
    const admitted = { ...finding.facts, endpoints: finding.verdict.endpoints };
    return await hasLiveReplica(admitted, finding.hit.direct === true, settings, signal);
  }

  #run(kind: Step, work: (signal: Signal) => Promise<EntryEvent>): void {
    this.#steps[kind]?.abort(UNWANTED);
    const step = new Aborter();
    this.#steps[kind] = step;
    void work(step).then((event) => {
      if (step.aborted) return;
      this.#steps[kind] = undefined;
      this.send(event);
    });
  }

  /** Never resolves once the signal has aborted. */
  #fetchInTurn({ held, isRetry }: FetchEffect, signal: Signal): Promise<Fetched | Problem> {
    const { settings } = this.context;
    const { queue, spares } = settings;
    const host = hostToAsk(this.machine.hit, settings);
    if (host === undefined) return this.#fetch({ held, signal, spares: undefined });
    // A spare connection will do for a first card, or to hear that one is unchanged. But a host that keeps another
    // fetch waiting may be doing so until the spare closes.
    const maySpare = (): boolean => (held !== undefined || !this.machine.finding) && !queue.isBehind(host);
    const work = (turn: Signal): Promise<Fetched | Problem> =>
      this.#fetch({ held, signal: turn, spares: maySpare() ? spares : undefined });
    return new Promise((done) => onAbort(signal, queue.add({ host, isRetry, work, done })));
  }

  async #fetch({
    held,
    signal,
    spares,
  }: Pick<Attempt, "held" | "signal" | "spares">): Promise<Fetched | Problem> {
    const { settings, healthInterval, budget } = this.context;
    this.send({ type: "dialling" });
    const { hit, finding } = this.machine;
    const patience = held && healthInterval ? Math.max(healthInterval, 1000) : Number.POSITIVE_INFINITY;
    // Its source holds an embedded card anyway. Any other that cannot be kept is not worth reading.
    const room = "card" in hit ? Number.POSITIVE_INFINITY : budget.roomFor(this);
    const limits = {
      ...settings.limits,
      fetchTimeout: Math.min(settings.limits.fetchTimeout, patience),
      maxCardBytes: Math.min(settings.limits.maxCardBytes, room),
    };
    const outcome = await fetchCard(
      hit,
      { ...settings, limits },
      {
        signal,
        held,
        spares,
        wasVerified: Boolean(finding?.facts.signers.length),
        onConnect: () => void (signal.aborted || this.send({ type: "connected" })),
      },
    );
    const wasCut = "code" in outcome && outcome.code === "too-large" && room < settings.limits.maxCardBytes;
    return wasCut ? budget.exhausted : outcome;
  }

  /** The rest of a fetch, for which it needs no place in the queue. */
  async #fetched(found: Fetched | Problem, { hit, held }: FetchEffect, signal: Signal): Promise<EntryEvent> {
    const { settings, budget } = this.context;
    let outcome = found;
    if ("reading" in outcome) {
      this.#servedAt = settings.elapsed();
      if (!outcome.served?.isSpare) this.seenAt = this.#servedAt;
      outcome = await withLinkAddresses(outcome, hit, this.#onLink, settings, signal);
      this.#onLink = outcome.onLink;
    } else if (held && (await this.#isStillServed(outcome, signal)))
      return { type: "fetched", outcome: held };
    // Other cards may have taken the room while this one was on its way.
    const bytes = "reading" in outcome ? outcome.bytes : 0;
    const fits = bytes <= budget.roomFor(this);
    if (!signal.aborted && !this.isClosed) budget.set(this, fits ? bytes : 0);
    return { type: "fetched", outcome: fits ? outcome : budget.exhausted };
  }

  async #askPolicy({ facts, patience }: Effect & { type: "judge" }, signal: Signal): Promise<EntryEvent> {
    const { clock, elapsed, policy, keys, specificationOnly, limits } = this.context.settings;
    const verifiedAt = this.#verifiedAt;
    // A closed entry has no timer, and a virtual clock stands still while its user awaits real I/O.
    const giveUp = (): void => void (signal.aborted || this.send({ type: "policy-slow" }));
    const timer =
      clock === inBackground(systemClock) && !this.isClosed ? undefined : setTimeout(giveUp, patience);
    const stopListening = timer && onAbort(signal, () => clearTimeout(timer));
    const askedAt = elapsed();
    const verdict = await judge(facts, policy, { signal, rules: { keys, specificationOnly, limits } });
    clearTimeout(timer);
    stopListening?.();
    // It is as old as the verification that it rests on. A slow policy's own time counts only in part.
    if (!signal.aborted) this.#judgedAt = verifiedAt + Math.max(elapsed() - askedAt - ANSWER_TIME, 0);
    return { type: "judged", verdict };
  }

  #reconfirm(): void {
    try {
      this.machine.hit.reconfirm?.();
    } catch {
      // It is a hint to the source, and our own check goes ahead without it.
    }
  }
}

const isAtRest = ({ isFetching, isDeciding }: EntryMachine): boolean => !isFetching && !isDeciding;
const hasDecided = ({ isDeciding }: EntryMachine): boolean => !isDeciding;
