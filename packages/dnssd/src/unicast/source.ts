import { inBackground, type Signal } from "@earshot/async-primitives";
import { encodeRdata, type Name, type ResourceRecord } from "@earshot/dns-wire";
import { type Clock, guard, MdnsError, type RecalledRecord, systemClock, tellTrouble } from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";
import { type Exchange, exchangeOverSockets } from "./exchange.ts";
import { type Asked, questionKey, type RecordSet } from "./reply.ts";
import { Resolver } from "./resolver.ts";
import {
  adviceOnSystemServers,
  checkServerOptions,
  type Server,
  type ServerOptions,
  systemServers,
} from "./servers.ts";
import {
  type HeardSet,
  type Listener,
  lifetime,
  type QuestionContext,
  StandingQuestion,
} from "./standing-question.ts";

export interface UnicastOptions extends ServerOptions {
  readonly clock?: Clock | undefined;
  /** Stands in for the sockets. */
  readonly exchange?: Exchange;
}

/** For the answers to all questions. Records lead to further questions, so this bounds those too. */
const MOST_HELD_BYTES = 32 * 2 ** 20;
/** More than the additional section of one message can hold. */
const MOST_RELATED_BYTES = 4 * 2 ** 20;
/** What a record costs beside its data: its names, its objects and its listeners. */
const RECORD_OVERHEAD = 512;
/** An outage fails every question in the same way, and one report says it all. */
const REPEAT_REPORT_AFTER = 30_000;

/** Records from ordinary DNS servers, kept up to date by their TTLs. */
export function createUnicastSource(options: UnicastOptions = {}): RecordSource {
  return new UnicastSource(options);
}

class UnicastSource implements RecordSource {
  readonly clock: Clock;
  readonly #resolver: Resolver;
  readonly #onError: (error: MdnsError) => void;
  readonly #questions = new Map<string, StandingQuestion>();
  /** Additional records. They may start a question, but never overrule its answer (RFC 2181 5.4.1). */
  readonly #related = new Map<string, HeardSet>();
  #relatedBytes = 0;
  /** What the answer to each question takes of `#heldBytes`. */
  readonly #shares = new Map<string, number>();
  #heldBytes = 0;
  readonly #firstAnswers = new Set<Promise<void>>();
  readonly #reportedAt = new Map<string, number>();
  readonly #context: QuestionContext;
  /** For the reports of failures; empty when the servers were chosen. */
  #advice = "";
  #closed = false;

  constructor({ servers, onError, clock = systemClock, exchange = exchangeOverSockets }: UnicastOptions) {
    const chosen = checkServerOptions({ servers, onError });
    this.clock = clock;
    this.#resolver = new Resolver(() => chosen ?? this.#systemServers(), exchange, clock);
    this.#onError = onError ?? tellTrouble;
    this.#context = {
      clock: inBackground(clock),
      resolve: (asked, signal) => this.#resolve(asked, signal),
      failed: (asked, cause) => this.#report(asked, cause),
    };
  }

  /** Waits for a first answer or failure on every question, those that the answers lead to included. */
  async ready(): Promise<void> {
    while (this.#firstAnswers.size > 0) await Promise.all(this.#firstAnswers);
  }

  listen(name: Name, type: Asked["type"], listener: Listener): () => void {
    if (this.#closed) throw new MdnsError("closed", "This browse is closed. Start a new one.");
    const key = questionKey({ name, type });
    const question = this.#questions.get(key) ?? this.#open({ name, type }, key);
    const guarded: Listener = (event) => guard(() => listener(event));
    const firstAnswer: Promise<void> = question
      .add(guarded)
      .then(() => void this.#firstAnswers.delete(firstAnswer));
    this.#firstAnswers.add(firstAnswer);
    return () => {
      if (!question.remove(guarded)) return;
      question.stop();
      this.#questions.delete(key);
      this.#release(key);
    };
  }

  reconfirm(record: ResourceRecord): void {
    this.askAgain(record.name, record.type);
  }

  askAgain(name: Name, type: Asked["type"]): void {
    this.#questions.get(questionKey({ name, type }))?.reconfirm();
  }

  recall(name: Name): RecalledRecord[] {
    return this.#questions.get(questionKey({ name, type: "SRV" }))?.recall() ?? [];
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const question of this.#questions.values()) question.stop();
    this.#questions.clear();
    this.#related.clear();
  }

  #systemServers(): Server[] {
    const servers = systemServers();
    this.#advice = adviceOnSystemServers(servers);
    return servers;
  }

  #open(asked: Asked, key: string): StandingQuestion {
    const known = this.#related.get(key);
    const fresh = known !== undefined && this.clock.now() < known.heardAt + lifetime(known.set);
    const usable = fresh && this.#hold(key, known.set);
    const question = new StandingQuestion(asked, this.#context, usable ? known : undefined);
    this.#related.delete(key);
    this.#questions.set(key, question);
    return question;
  }

  async #resolve(asked: Asked, signal: Signal): Promise<RecordSet> {
    const answer = await this.#resolver.resolve(asked, signal);
    signal.throwIfAborted();
    if (!this.#hold(questionKey(asked), answer)) {
      throw new Error(`the domain has more records than the limit of ${MOST_HELD_BYTES / 2 ** 20} MiB`);
    }
    this.#keepRelated(answer.related);
    return answer;
  }

  /** Counts a set in place of the question's last one. False when there is no room. */
  #hold(key: string, set: RecordSet): boolean {
    const bytes = bytesOf(set);
    const total = this.#heldBytes - (this.#shares.get(key) ?? 0) + bytes;
    if (total > MOST_HELD_BYTES) return false;
    this.#heldBytes = total;
    this.#shares.set(key, bytes);
    return true;
  }

  #release(key: string): void {
    this.#heldBytes -= this.#shares.get(key) ?? 0;
    this.#shares.delete(key);
  }

  #keepRelated(sets: readonly RecordSet[]): void {
    const bytes = sets.reduce((sum, set) => sum + bytesOf(set), 0);
    this.#relatedBytes += bytes;
    if (this.#relatedBytes > MOST_RELATED_BYTES) {
      this.#related.clear();
      this.#relatedBytes = bytes;
    }
    for (const set of sets) {
      const key = questionKey(set);
      if (!this.#questions.has(key)) this.#related.set(key, { set, heardAt: this.clock.now() });
    }
  }

  #report({ name, type }: Asked, cause: Error): void {
    const now = this.clock.now();
    for (const [reason, time] of this.#reportedAt) {
      if (now >= time + REPEAT_REPORT_AFTER) this.#reportedAt.delete(reason);
    }
    if (this.#closed || this.#reportedAt.has(cause.message)) return;
    this.#reportedAt.set(cause.message, now);
    const message = `Could not look up ${type} ${name}: ${cause.message}. Check the domain and its DNS servers; the query will be retried.${this.#advice}`;
    guard(() => this.#onError(new MdnsError("dns-failed", message, { cause })));
  }
}

function bytesOf({ records }: RecordSet): number {
  return records.reduce((sum, record) => sum + RECORD_OVERHEAD + encodeRdata(record).length, 0);
}
