// One hit's life: fetch, verify, judge, and again whenever any of that may have changed. No I/O, timer or promise.
import { isDeepStrictEqual } from "node:util";
import type { CardReading } from "@earshot/agent-card";
import { backOff } from "@earshot/async-primitives";
import { refusal, type Verdict } from "../admission/verdict.ts";
import type { AgentFacts, CardFacts } from "../agent.ts";
import { factsOf, withoutCard } from "../card/facts.ts";
import type { Fetched } from "../card/fetch.ts";
import { isOutOfDescriptors, type Problem } from "../errors.ts";
import { lifeOf } from "../http/freshness.ts";
import type { Limits } from "../limits.ts";
import { addressesIn, type Hit, originOf } from "../sources/hit.ts";

/** A policy may ask a person. After this long the agent is listed as not admitted, until the answer comes. */
const POLICY_PATIENCE = 1000;
/** Failed calls prompt no more checks than one in this time. */
const CHECK_SPACING = 1000;
/** How long a fetch that has no connection yet may keep a new address waiting. */
const ADDRESS_PATIENCE = 1000;
/** The hops that say that the agent is not there, rather than that something is wrong with it. */
const SILENCE: readonly Problem["code"][] = ["name-resolution", "connection", "timeout", "http-status"];
const NEVER = Number.POSITIVE_INFINITY;

export type EntryEvent =
  | { readonly type: "hit"; readonly hit: Hit }
  | {
      readonly type:
        | "probe"
        | "call-failed"
        | "reconsider"
        | "renew"
        | "rest"
        | "timer"
        | "dialling"
        | "connected"
        | "policy-slow";
    }
  | { readonly type: "fetched"; readonly outcome: Fetched | Problem }
  | { readonly type: "verified"; readonly verified: CardFacts }
  | { readonly type: "judged"; readonly verdict: Verdict };

/** A step takes the place of any earlier one of its kind, whose result must not come back. */
export type Effect =
  | {
      readonly type: "fetch";
      readonly hit: Hit;
      readonly held: Fetched | undefined;
      readonly isRetry: boolean;
    }
  | { readonly type: "verify"; readonly reading: CardReading }
  | { readonly type: "judge"; readonly facts: AgentFacts; readonly patience: number }
  | { readonly type: "reconfirm" | "show" };

/** What an entry shows. */
export interface Finding {
  readonly hit: Hit;
  readonly fetched: Fetched | undefined;
  readonly facts: AgentFacts;
  readonly verdict: Verdict;
  /** It answered once, and now fails its health checks. */
  readonly unreachable: boolean;
}

export class EntryMachine {
  hit: Hit;
  /** Absent until the first fetch has ended. */
  finding: Finding | undefined;
  readonly #limits: Limits;
  readonly #healthInterval: number;
  /** A source of keys is a function. */
  readonly #keysChange: boolean;
  readonly #effects: Effect[] = [];
  #fetch: { hit: Hit; stage: "queued" | "dialling" | "connected"; readonly mayRepeat: boolean } | undefined;
  /** What the next fetch revalidates. */
  #held: Fetched | undefined;
  /** What the last fetch brought. `verified` is absent while that step is under way. */
  #outcome:
    | { hit: Hit; readonly fetched?: Fetched; readonly unreachable: boolean; verified?: CardFacts }
    | undefined;
  /** The last question put to the policy. It stands, answered or not, for as long as the facts do. */
  #question:
    | { readonly facts: AgentFacts; readonly isRenewal: boolean; verdict?: Verdict; impatientAt: number }
    | undefined;
  /** `renewal` asks what has been answered, only because the answer is old. `doubt` is for any other reason. */
  #verifying: "renewal" | "doubt" | undefined;
  /** The next facts go to the policy even if they are the same. */
  #isProbed = false;
  /** The card has not been fetched since it was last judged. */
  #isRejudged = false;
  /** Its list has closed, or its hit is withdrawn. It now does only what a call asks for. */
  #isResting = false;
  #failures = 0;
  #hasAnswered = false;
  #fetchAt = NEVER;
  #staleAt = 0;
  #promptedAt = Number.NEGATIVE_INFINITY;

  constructor(hit: Hit, limits: Limits, healthInterval = NEVER, keysChange = true) {
    this.#keysChange = keysChange;
    this.hit = hit;
    this.#limits = limits;
    this.#healthInterval = healthInterval;
  }

  /** When to send a `timer` event. */
  get deadline(): number {
    return Math.min(this.#fetchAt, this.#question?.impatientAt ?? NEVER);
  }

  get isFetching(): boolean {
    return this.#fetch !== undefined;
  }

  /** The finding is about to be replaced. */
  get isDeciding(): boolean {
    return this.#verifying !== undefined || (this.#question?.impatientAt ?? NEVER) < NEVER;
  }

  /** Nothing but its age speaks against the finding that is being replaced. */
  get isRenewing(): boolean {
    return this.#verifying ? this.#verifying === "renewal" : this.isDeciding && !!this.#question?.isRenewal;
  }

  /** The policy has yet to answer, however long it takes. */
  get isWaitingForPolicy(): boolean {
    return this.#question !== undefined && !this.#question.verdict;
  }

  handle(event: EntryEvent, now: number, random: () => number): Effect[] {
    if (event.type === "hit") this.#follow(event.hit, now);
    else if (event.type === "probe") this.#probe();
    else if (event.type === "call-failed") this.#checkSoon(now);
    else if (event.type === "dialling" || event.type === "connected") this.#reach(event.type);
    else if (event.type === "fetched") this.#fetched(event.outcome, now, random);
    else if (event.type === "verified") this.#verified(now, event.verified);
    else if (event.type === "judged") this.#answer(event.verdict);
    else if (event.type === "reconsider") this.#reconsider(now, "doubt");
    else if (event.type === "renew" && !this.isDeciding && !this.isWaitingForPolicy)
      this.#reconsider(now, "renewal");
    else if (event.type === "rest") this.#rest();
    if (event.type === "policy-slow" || now >= (this.#question?.impatientAt ?? NEVER))
      this.#answer(undefined);
    if (now >= this.#fetchAt && !this.#isResting) this.#startFetch(this.#held);
    return this.#effects.splice(0);
  }

  #probe(): void {
    this.#isProbed = true;
    this.#startFetch(undefined);
  }

  /** The steps that were under way have been given up. */
  #rest(): void {
    if (this.isDeciding || this.isWaitingForPolicy) this.#question = undefined;
    this.#fetch = undefined;
    this.#verifying = undefined;
    this.#isResting = true;
  }

  #startFetch(held: Fetched | undefined, mayRepeat = held !== undefined): void {
    this.#held = held;
    this.#fetchAt = NEVER;
    this.#fetch = { hit: this.hit, stage: "queued", mayRepeat };
    this.#effects.push({ type: "fetch", hit: this.hit, held, isRetry: this.#failures > 0 });
  }

  /** A fetch dials the addresses that its hit has when its turn comes. */
  #reach(stage: "dialling" | "connected"): void {
    if (!this.#fetch) return;
    if (stage === "dialling") this.#fetch.hit = this.hit;
    this.#fetch.stage = stage;
    this.#fetchAt = NEVER;
  }

  /** An agent on many links gains its addresses one by one, and a new one is no reason to fetch again. */
  #follow(hit: Hit, now: number): void {
    const before = this.hit;
    this.hit = hit;
    if (!isDeepStrictEqual(cardPlaceOf(hit), cardPlaceOf(before))) this.#startFetch(undefined);
    else if (
      !isDeepStrictEqual(
        [addressesIn(hit), originOf(hit)?.service, hit.draining],
        [addressesIn(before), originOf(before)?.service, before.draining],
      )
    ) {
      if (this.#fetch?.stage === "dialling") this.#fetchAt = Math.min(this.#fetchAt, now + ADDRESS_PATIENCE);
      if (this.#outcome?.fetched && isStillAt(hit, this.#outcome.fetched)) {
        this.#outcome.hit = hit;
        this.#ask(now);
      } else if (!this.#fetch) this.#startFetch(undefined);
    }
  }

  #checkSoon(now: number): void {
    if (this.#fetch || this.#isResting) return;
    this.#effects.push({ type: "reconfirm" });
    if (now >= this.#promptedAt) this.#promptedAt = Math.max(now, this.#promptedAt + CHECK_SPACING);
    this.#fetchAt = Math.min(this.#fetchAt, this.#promptedAt);
  }

  #fetched(outcome: Fetched | Problem, now: number, random: () => number): void {
    const hasMoved = !isDeepStrictEqual(addressesIn(this.hit), addressesIn(this.#fetch?.hit ?? this.hit));
    if (this.#held && isOutOfDescriptors(outcome)) {
      // Our own shortage says nothing about the agent, so its card stays.
      this.#fetch = undefined;
      this.#fetchAt = now + backOff(1, random());
    }
    // One lost connection is not enough to give up a card.
    else if (isSilence(outcome) && this.#fetch?.mayRepeat) this.#startFetch(this.#held, false);
    else if (hasMoved && !("reading" in outcome && isStillAt(this.hit, outcome))) this.#startFetch(undefined);
    else this.#keep(outcome, now, random);
  }

  #keep(outcome: Fetched | Problem, now: number, random: () => number): void {
    const fetched = "reading" in outcome ? outcome : undefined;
    const isSame = fetched !== undefined && this.#held !== undefined && isSameCard(this.#held, fetched);
    const isStale = !isSame || now >= this.#staleAt;
    // The same card is verified again only at the end of its life, and only if that could turn out otherwise.
    const isNews = !isSame || (isStale && (this.#keysChange || this.#question?.verdict?.failed));
    const unreachable = isSilence(outcome) && this.#hasAnswered && this.#healthInterval < NEVER;
    this.#fetch = undefined;
    this.#held = fetched;
    this.#hasAnswered ||= fetched !== undefined;
    const isWhole =
      fetched?.reading.card && [...(fetched.onLink?.values() ?? [])].every(({ length }) => length > 0);
    this.#failures = isWhole ? 0 : this.#failures + 1;
    if (isSilence(outcome) && this.#failures === 1) this.#effects.push({ type: "reconfirm" });
    if (isStale)
      this.#staleAt = now + lifeOf(fetched?.served?.headers ?? {}, this.#limits, fetched?.served?.at);
    this.#fetchAt = now + this.#pause(now, random);
    if (!isNews) return;
    this.#outcome = { hit: this.hit, fetched, unreachable };
    this.#isRejudged = false;
    this.#verifying = "reading" in outcome ? "doubt" : undefined;
    if ("reading" in outcome) this.#effects.push({ type: "verify", reading: outcome.reading });
    else this.#ask(now, withoutCard(outcome));
  }

  /** The time until the next fetch. */
  #pause(now: number, random: () => number): number {
    const isRetry = this.#failures > 0 && (!("card" in this.hit) || this.#held?.onLink !== undefined);
    const wait = isRetry ? backOff(this.#failures, random()) : this.#staleAt - now;
    return Math.max(this.#hasAnswered && "url" in this.hit ? Math.min(wait, this.#healthInterval) : wait, 1);
  }

  /** Verifies the same card again, and asks the policy even if the facts are the same. */
  #reconsider(now: number, reason: "renewal" | "doubt"): void {
    this.#question = undefined;
    if (this.#outcome?.fetched) {
      this.#outcome.verified = undefined;
      this.#isRejudged ||= this.#verifying === undefined;
      this.#verifying = reason;
      this.#effects.push({ type: "verify", reading: this.#outcome.fetched.reading });
    } else this.#ask(now);
  }

  #verified(now: number, verified: CardFacts): void {
    // A fetch that failed meanwhile has overtaken it.
    if (!this.#verifying) return;
    const isRenewal = this.#verifying === "renewal";
    this.#verifying = undefined;
    this.#ask(now, verified, isRenewal);
  }

  #ask(now: number, verified = this.#outcome?.verified, isRenewal = false): void {
    if (!this.#outcome || !verified) return;
    const facts = factsOf(this.#outcome.hit, verified, this.#outcome.fetched);
    this.#outcome.verified = verified;
    const asked = this.#question;
    const isSame = asked !== undefined && isDeepStrictEqual(facts, asked.facts);
    const isDoubted = this.#isProbed || asked?.verdict?.failed;
    this.#isProbed = false;
    if (isSame && !isDoubted) this.#show();
    else {
      // A policy that is merely slow must not unlist an agent each time that it is asked again.
      const isAgain =
        isRenewal ||
        (isSame && asked.verdict?.refusal === null) ||
        (asked?.isRenewal === true && asked.verdict?.failed === true);
      const patience = isAgain ? this.#limits.fetchTimeout : POLICY_PATIENCE;
      this.#question = { facts, isRenewal: isAgain, impatientAt: now + patience };
      this.#effects.push({ type: "judge", facts, patience });
    }
  }

  /** Without a verdict, the policy has had its time. A first answer is still awaited, and a renewal is given up. */
  #answer(given: Verdict | undefined): void {
    if (!this.#question || this.#question.verdict) return;
    const late = { ...refusal("The policy did not answer in time."), failed: true };
    const verdict = given ?? (this.#question.isRenewal ? late : undefined);
    Object.assign(this.#question, { verdict, impatientAt: NEVER });
    // What is refused may be a card that the agent has since replaced, as when a key is rotated.
    const isWanted = this.finding?.verdict.refusal === null || this.#question.isRenewal;
    if (isWanted && typeof verdict?.refusal === "string" && this.#isRejudged && !("card" in this.hit))
      this.#startFetch(undefined);
    this.#show();
  }

  #show(): void {
    if (!this.#outcome || !this.#question || this.isDeciding) return;
    const { facts, verdict = refusal("The policy has not answered yet.") } = this.#question;
    const { hit, fetched, unreachable } = this.#outcome;
    this.finding = { hit, fetched, unreachable, facts, verdict };
    this.#effects.push({ type: "show" });
  }
}

function isSilence(outcome: Fetched | Problem): boolean {
  return "code" in outcome && SILENCE.includes(outcome.code) && !isOutOfDescriptors(outcome);
}

function isStillAt(hit: Hit, { served }: Fetched): boolean {
  return addressesIn(hit)?.some(({ address }) => address === served?.address) ?? true;
}

function isSameCard(held: Fetched, fresh: Fetched): boolean {
  const [before, after] = [held.served, fresh.served];
  const samePlace = before?.address === after?.address && before?.url.href === after?.url.href;
  return samePlace && isDeepStrictEqual([held.reading, held.onLink], [fresh.reading, fresh.onLink]);
}

/** All of a hit but its addresses that decides which card it leads to, and how that is shown. */
function cardPlaceOf(hit: Hit): unknown[] {
  const target =
    "url" in hit ? [hit.url, hit.origin?.revision, hit.origin?.fault] : "file" in hit ? hit.file : hit.card;
  return [target, "url" in hit && hit.ports, hit.name, hit.direct, hit.indexed];
}
