import type { Name } from "@earshot/dns-wire";
import type { Context } from "../context.ts";
import { Deadlines, Scheduled } from "../deadlines.ts";
import { BURST_QUESTIONS } from "../limits.ts";
import type { Family } from "../link.ts";
import type { QuestionType } from "../records.ts";
import {
  BURST_GAP,
  FOLLOW_UP_DELAY,
  GOODBYE_HOLD,
  LEAST_QUERY_GAP,
  MOST_QUERY_GAP,
  OPENING_QUERY_DELAY,
  pickFrom,
} from "../timing.ts";
import type { Watch } from "../watch.ts";
import { BOTH_FAMILIES, FAMILY_BIT } from "./cached-record.ts";

const NEVER = Number.POSITIVE_INFINITY;
const NONE: readonly never[] = [];

/** One question on one link, however many watches share it. */
export class Series extends Scheduled {
  readonly name: Name;
  readonly type: QuestionType;
  watches: readonly Watch[] = NONE;
  /** The next query of the back-off; never, while a unique answer or a denial is held. */
  backOffAt = NEVER;
  /** A query outside the back-off, to refresh or reconfirm a record. */
  extraAt = NEVER;
  /** Where that query goes, as a sum of `FAMILY_BIT`s. */
  extraOn = 0;
  lastAskedAt = Number.NEGATIVE_INFINITY;
  lastBackOffAt: number | undefined;
  /** The families on which a peer has asked this for us, as a sum of `FAMILY_BIT`s. */
  askedByPeerOn = 0;
  /** Those on which our last query was left out for that reason. */
  skippedOn = 0;
  /** A goodbye has put off the back-off's next query. */
  isHeldBack = false;
  /** Its next query must begin a packet: some devices read only the first question. */
  mustLead = false;
  /** When it last did, in this back-off. */
  ledAt = Number.NEGATIVE_INFINITY;

  constructor(name: Name, type: QuestionType) {
    super();
    this.name = name;
    this.type = type;
  }
}

export interface DueQuestion {
  readonly series: Series;
  /** A sum of `FAMILY_BIT`s. */
  readonly skipFamilies: number;
}

/** When each standing question on one link is asked (RFC 6762 5.2). */
export class Questions {
  readonly #context: Context;
  readonly #byName = new Map<string, readonly Series[]>();
  readonly #deadlines = new Deadlines<Series>();
  #openingAt = Number.NEGATIVE_INFINITY;
  #resumeAt = Number.NEGATIVE_INFINITY;

  constructor(context: Context) {
    this.#context = context;
  }

  get nextDeadline(): number {
    return Math.max(this.#deadlines.next, this.#resumeAt);
  }

  get isEmpty(): boolean {
    return this.#byName.size === 0;
  }

  about(name: Name): readonly Series[] {
    return this.#byName.get(name.key) ?? NONE;
  }

  all(): Series[] {
    return [...this.#byName.values()].flat();
  }

  find(name: Name, type: QuestionType): Series | undefined {
    return this.about(name).find((series) => series.type === type);
  }

  ensure(name: Name, type: QuestionType): Series {
    const others = this.about(name);
    let series = others.find((each) => each.type === type);
    if (series === undefined) {
      series = new Series(name, type);
      this.#byName.set(name.key, others.concat(series));
      this.#context.interest.add(name);
    }
    return series;
  }

  remove(series: Series): void {
    const rest = this.about(series.name).filter((each) => each !== series);
    if (rest.length > 0) this.#byName.set(series.name.key, rest);
    else this.#byName.delete(series.name.key);
    this.#deadlines.delete(series);
    this.#context.interest.remove(series.name);
  }

  /** When an opening query leaves. Questions that start close together share the delay, and so a packet. */
  openingTime(now: number, delay = OPENING_QUERY_DELAY): number {
    if (this.#openingAt < now + delay[0]) {
      this.#openingAt = now + pickFrom(delay, this.#context.random);
    }
    return this.#openingAt;
  }

  startBackOff(series: Series, now: number, followsUpAfter?: number): void {
    series.backOffAt =
      followsUpAfter === undefined
        ? this.openingTime(now)
        : Math.max(this.openingTime(now, FOLLOW_UP_DELAY), followsUpAfter);
    series.lastBackOffAt = undefined;
    series.askedByPeerOn = 0;
    // Answers to a PTR question never show who did not read it.
    series.mustLead = series.type === "PTR";
    series.ledAt = Number.NEGATIVE_INFINITY;
    this.#reschedule(series);
  }

  /** Ends the wait before an opening query, which is there for hosts that all start together (RFC 6762 5.2). */
  hasten(name: Name, type: QuestionType, now: number): void {
    const series = this.find(name, type);
    if (series === undefined || series.lastBackOffAt !== undefined || series.backOffAt === NEVER) return;
    series.backOffAt = now;
    this.#reschedule(series);
  }

  /** Lets a goodbye settle before a question is repeated. Once for each query, or churn could silence it. */
  holdBack(name: Name, type: QuestionType, now: number): void {
    const series = this.find(name, type);
    if (series?.lastBackOffAt === undefined || series.isHeldBack) return;
    if (series.backOffAt >= now + GOODBYE_HOLD) return;
    series.backOffAt = now + GOODBYE_HOLD;
    series.isHeldBack = true;
    this.#reschedule(series);
  }

  stopBackOff(series: Series): void {
    series.mustLead = false;
    if (series.backOffAt === NEVER) return;
    series.backOffAt = NEVER;
    this.#reschedule(series);
  }

  askOnceMore(series: Series, now: number, families = BOTH_FAMILIES): void {
    series.extraOn |= families;
    if (series.extraAt !== NEVER) return;
    series.extraAt = now;
    this.#reschedule(series);
  }

  /** RFC 6762 7.3. Only a query in the second half of our wait is near enough to stand in for ours. */
  notePeerQuery(series: Series, family: Family, now: number): void {
    const waited = now - (series.lastBackOffAt ?? Number.NEGATIVE_INFINITY);
    if (waited >= series.backOffAt - now) series.askedByPeerOn |= FAMILY_BIT[family];
  }

  takeDue(now: number): DueQuestion[] {
    const due: DueQuestion[] = [];
    while (due.length < BURST_QUESTIONS) {
      const series = this.#deadlines.takeDue(now);
      if (series === undefined) return due;
      const skipped = series.backOffAt <= now ? series.askedByPeerOn : BOTH_FAMILIES;
      due.push({ series, skipFamilies: skipped & ~series.extraOn });
      this.#noteAsked(series, now);
    }
    this.#resumeAt = now + BURST_GAP;
    return due;
  }

  #noteAsked(series: Series, now: number): void {
    series.lastAskedAt = now;
    series.extraAt = NEVER;
    series.extraOn = 0;
    if (series.backOffAt <= now) {
      // Twice the gap that really passed, so that a late timer cannot make the next one too short.
      const gap = series.lastBackOffAt === undefined ? LEAST_QUERY_GAP : 2 * (now - series.lastBackOffAt);
      series.backOffAt = now + Math.min(gap, MOST_QUERY_GAP);
      series.lastBackOffAt = now;
      series.isHeldBack = false;
      series.skippedOn = series.askedByPeerOn;
      series.askedByPeerOn = 0;
    }
    if (series.watches.length === 0) this.remove(series);
    else this.#reschedule(series);
  }

  #reschedule(series: Series): void {
    const wantedAt = Math.min(series.backOffAt, series.extraAt);
    this.#deadlines.set(series, Math.max(wantedAt, series.lastAskedAt + LEAST_QUERY_GAP));
  }
}
