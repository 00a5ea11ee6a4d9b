import { Aborter, backOff, type Signal } from "@earshot/async-primitives";
import type { ResourceRecord } from "@earshot/dns-wire";
import type { Clock, RecalledRecord, RemovalReason } from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";
import { type Asked, dataKey, type RecordSet } from "./reply.ts";

export type Listener = Parameters<RecordSource["listen"]>[2];

export interface HeardSet {
  readonly set: RecordSet;
  readonly heardAt: number;
}

export interface QuestionContext {
  readonly clock: Clock;
  resolve(asked: Asked, signal: Signal): Promise<RecordSet>;
  failed(asked: Asked, cause: Error): void;
}

/** A TTL of zero must not become a busy loop. */
const SHORTEST_LIFE = 5_000;
const LONGEST_LIFE = 3_600_000;
/** Zones often deny a name for hours, which is too long to wait for a first instance. */
const LONGEST_ABSENCE = 300_000;
const UNSTATED_TTL = 30;
/** RFC 8767 5: how long past their TTL records are kept while no server answers. */
const LONGEST_STALE = 86_400_000;
const STOPPED = /* @__PURE__ */ new Error("nobody listens any more");

/** Milliseconds until a set is asked for again. */
export function lifetime({ records, ttl = UNSTATED_TTL }: RecordSet): number {
  return Math.min(Math.max(ttl * 1000, SHORTEST_LIFE), records.length > 0 ? LONGEST_LIFE : LONGEST_ABSENCE);
}

/** One name and type, asked again whenever its answer runs out, for as long as anyone listens. */
export class StandingQuestion {
  readonly #asked: Asked;
  readonly #context: QuestionContext;
  /** Each listener, with the records it has been told of. */
  readonly #listeners = new Map<Listener, readonly ResourceRecord[]>();
  readonly #firstOutcome: Promise<void>;
  /** A record that is heard again stays the same object. */
  #records: readonly ResourceRecord[] = [];
  #ttl = 0;
  #answeredAt = Number.NEGATIVE_INFINITY;
  #expiresAt = Number.POSITIVE_INFINITY;
  #failures = 0;
  /** The query that is under way. */
  #asking: Aborter | undefined;
  #cancelTimer: (() => void) | undefined;

  /** Starts from `known`, a set that came with another answer, if there is one. */
  constructor(asked: Asked, context: QuestionContext, known?: HeardSet) {
    this.#asked = asked;
    this.#context = context;
    if (known !== undefined) this.#accept(known);
    this.#firstOutcome = known === undefined ? this.#ask() : Promise.resolve();
  }

  /** Resolves once the listener has heard the first answer, or the first query has failed. */
  async add(listener: Listener): Promise<void> {
    this.#listeners.set(listener, []);
    await this.#firstOutcome;
    this.#tell(listener, "goodbye");
  }

  /** Returns whether that was the last listener. */
  remove(listener: Listener): boolean {
    return this.#listeners.delete(listener) && this.#listeners.size === 0;
  }

  /** Asks ahead of the TTL, but no more often than the shortest TTL would. */
  reconfirm(): void {
    if (this.#asking === undefined && this.#failures === 0) this.#askAt(this.#answeredAt + SHORTEST_LIFE);
  }

  recall(): RecalledRecord[] {
    return this.#records.map((record) => {
      return { record, interface: null, sender: null, ttl: this.#ttl, heardAt: this.#answeredAt };
    });
  }

  stop(): void {
    this.#listeners.clear();
    this.#cancelTimer?.();
    this.#asking?.abort(STOPPED);
  }

  #askAt(time: number): void {
    const { clock } = this.#context;
    this.#cancelTimer?.();
    this.#cancelTimer = clock.after(Math.max(time - clock.now(), 0), () => void this.#ask());
  }

  async #ask(): Promise<void> {
    const asking = new Aborter();
    this.#asking = asking;
    const result = await this.#context.resolve(this.#asked, asking).catch((error: Error) => error);
    if (asking.aborted) return;
    this.#asking = undefined;
    if (result instanceof Error) {
      this.#backOff(result);
      return;
    }
    this.#accept({ set: result, heardAt: this.#context.clock.now() });
    // Pointers are independent of each other; any other set is one fact.
    this.#tellAll(result.records.length > 0 && result.type !== "PTR" ? "replaced" : "goodbye");
  }

  #accept({ set, heardAt }: HeardSet): void {
    const held = new Map(this.#records.map((record) => [dataKey(record), record]));
    const fresh = new Map(set.records.map((record) => [dataKey(record), record]));
    this.#records = [...fresh].map(([key, record]) => held.get(key) ?? record);
    this.#ttl = set.ttl ?? 0;
    this.#failures = 0;
    this.#answeredAt = heardAt;
    this.#expiresAt = heardAt + lifetime(set);
    this.#askAt(this.#expiresAt);
  }

  #backOff(cause: Error): void {
    const { clock } = this.#context;
    this.#askAt(clock.now() + backOff(++this.#failures, clock.random(), -0.25));
    if (clock.now() >= this.#expiresAt + LONGEST_STALE) {
      this.#records = [];
      this.#tellAll("expired");
    }
    this.#context.failed(this.#asked, cause);
  }

  #tellAll(reason: RemovalReason): void {
    for (const listener of [...this.#listeners.keys()]) this.#tell(listener, reason);
  }

  /** Additions come first, so that a service whose records change is never without them. */
  #tell(listener: Listener, reason: RemovalReason): void {
    const told = this.#listeners.get(listener);
    if (told === undefined) return;
    const records = this.#records;
    this.#listeners.set(listener, records);
    for (const record of without(records, told)) {
      if (this.#listeners.has(listener)) listener({ type: "added", record, interface: null });
    }
    for (const record of without(told, records)) {
      if (this.#listeners.has(listener)) listener({ type: "removed", record, interface: null, reason });
    }
  }
}

function without(
  records: readonly ResourceRecord[],
  others: readonly ResourceRecord[],
): readonly ResourceRecord[] {
  if (records.length === 0 || others.length === 0) return records;
  const excluded = new Set(others);
  return records.filter((record) => !excluded.has(record));
}
