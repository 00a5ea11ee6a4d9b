import { Aborter, type Clock, type Signal } from "@earshot/async-primitives";
import { isOutOfDescriptors } from "../errors.ts";
import { UNWANTED } from "../timeouts.ts";

/** Enough to keep a processor busy with agents that answer at once. */
const BRISK_FETCHES = 32;
/** Cards that are asked for together arrive together, and the application waits while they are checked. */
const STARTS_PER_TURN = 8;
/** A fetch that takes longer is waiting on its agent, and makes room for another. */
const BRISK_TIME = 100;
/** After this long a fetch gives way, once, to an agent that has never failed. It then waits for a full turn. */
const SLOW_TIME = 500;
/** So few sockets cannot be what has used up the process's descriptors. */
const FEWEST_FETCHES = 4;
const RECOVERY_TIME = 60_000;

/** In the order in which they are served. */
const [FRESH, INTERRUPTED, RETRY] = [0, 1, 2];

/** One fetch. It costs no more than this while it waits, as ten thousand may. */
interface Job<Outcome = unknown> {
  readonly host: string;
  rank: number;
  pace: "brisk" | "waiting" | "slow";
  attempt: Aborter | undefined;
  cancelTimer: (() => void) | undefined;
  work(signal: Signal): Promise<Outcome>;
  done(outcome: Outcome): void;
}

/** Bounds the fetches in flight, so that slow agents starve neither the others nor the application. Hosts take turns. */
export class FetchQueue {
  readonly #limit: number;
  readonly #clock: Pick<Clock, "now" | "after">;
  readonly #nextTurn: (callback: () => void) => void;
  /** For each rank, the hosts in the order of their turns. */
  readonly #waiting = [FRESH, INTERRUPTED, RETRY].map(() => new Map<string, Set<Job>>());
  readonly #running = new Set<Job>();
  readonly #runningAt = new Map<string, number>();
  #brisk = 0;
  #startsInThisTurn = 0;
  /** Set when the process runs out of file descriptors. */
  #shortage: { readonly most: number; readonly at: number } | undefined;

  constructor(limit: number, clock: Pick<Clock, "now" | "after">, nextTurn: (callback: () => void) => void) {
    this.#nextTurn = nextTurn;
    this.#limit = limit;
    this.#clock = clock;
  }

  /** `work` never rejects, and may be aborted and run again. Returns a function that gives the fetch up. */
  add<Outcome>({
    host,
    isRetry,
    work,
    done,
  }: Pick<Job<Outcome>, "host" | "work" | "done"> & { isRetry?: boolean }): () => void {
    const rank = isRetry ? RETRY : FRESH;
    const job: Job<Outcome> = {
      host,
      rank,
      pace: "brisk",
      attempt: undefined,
      cancelTimer: undefined,
      work,
      done,
    };
    this.#enqueue(job);
    this.#startMore();
    return () => {
      this.#abort(job);
      this.#startMore();
    };
  }

  /** Whether a fetch is waiting on this host. */
  isBehind(host: string): boolean {
    for (const job of this.#running) {
      if (job.pace === "brisk") break;
      if (job.host === host) return true;
    }
    return false;
  }

  #start(job: Job): void {
    if (this.#startsInThisTurn++ === 0) this.#nextTurn(() => this.#beginTurn());
    const attempt = new Aborter();
    job.attempt = attempt;
    job.pace = "brisk";
    this.#brisk++;
    this.#running.add(job);
    this.#runningAt.set(job.host, (this.#runningAt.get(job.host) ?? 0) + 1);
    job.cancelTimer = this.#clock.after(BRISK_TIME, () => this.#slowDown(job, "waiting"));
    void job.work(attempt).then((outcome) => {
      if (job.attempt !== attempt || this.#madeRoom(job, outcome)) return;
      this.#remove(job);
      job.done(outcome);
      this.#startMore();
    });
  }

  #beginTurn(): void {
    this.#startsInThisTurn = 0;
    this.#startMore();
  }

  #slowDown(job: Job, pace: Job["pace"]): void {
    if (job.pace === "brisk") this.#brisk--;
    job.pace = pace;
    if (pace === "waiting")
      job.cancelTimer = this.#clock.after(SLOW_TIME - BRISK_TIME, () => this.#slowDown(job, "slow"));
    this.#startMore();
  }

  #abort(job: Job): void {
    const { attempt } = job;
    this.#remove(job);
    attempt?.abort(UNWANTED);
  }

  #interrupt(job: Job): void {
    this.#abort(job);
    if (job.pace === "slow") job.rank = INTERRUPTED;
    this.#enqueue(job);
  }

  /** After a shortage it doubles each minute, back to the limit. */
  get #most(): number {
    if (!this.#shortage) return this.#limit;
    const doublings = Math.floor((this.#clock.now() - this.#shortage.at) / RECOVERY_TIME);
    return Math.min(this.#shortage.most * 2 ** doublings, this.#limit);
  }

  /** Out of descriptors, it gives half of ours back to the application, and has the job wait for another turn. */
  #madeRoom(job: Job, outcome: unknown): boolean {
    if (!isOutOfDescriptors(outcome) || this.#running.size <= FEWEST_FETCHES) return false;
    this.#shortage = { most: Math.max(this.#running.size >> 1, FEWEST_FETCHES), at: this.#clock.now() };
    this.#interrupt(job);
    for (const newer of [...this.#running].slice(this.#most)) this.#interrupt(newer);
    return true;
  }

  #enqueue(job: Job): void {
    const hosts = this.#waiting[job.rank] as Map<string, Set<Job>>;
    hosts.set(job.host, (hosts.get(job.host) ?? new Set<Job>()).add(job));
  }

  #remove(job: Job): void {
    const hosts = this.#waiting[job.rank];
    if (hosts?.get(job.host)?.delete(job) && hosts.get(job.host)?.size === 0) hosts.delete(job.host);
    if (!this.#running.delete(job)) return;
    job.attempt = undefined;
    job.cancelTimer?.();
    if (job.pace === "brisk") this.#brisk--;
    const others = (this.#runningAt.get(job.host) ?? 1) - 1;
    if (others > 0) this.#runningAt.set(job.host, others);
    else this.#runningAt.delete(job.host);
  }

  #startMore(): void {
    for (const [rank, hosts] of this.#waiting.entries()) {
      // A Map's iterator also visits what is added meanwhile, so a host that goes to the back comes round again.
      for (const [host, jobs] of hosts) {
        if (this.#brisk >= BRISK_FETCHES || this.#startsInThisTurn >= STARTS_PER_TURN) return;
        const isHostFull = (this.#runningAt.get(host) ?? 0) >= this.#limit / 2;
        if (isHostFull || this.#running.size >= this.#most) {
          const slow = rank === FRESH ? this.#slowest(isHostFull ? host : undefined) : undefined;
          if (!slow && isHostFull) continue;
          if (!slow) return;
          this.#interrupt(slow);
        }
        const [job] = jobs as Iterable<Job> as [Job];
        this.#remove(job);
        if (hosts.delete(host)) hosts.set(host, jobs);
        this.#start(job);
      }
    }
  }

  #slowest(host: string | undefined): Job | undefined {
    for (const job of this.#running) {
      if (job.pace !== "slow") break;
      if (job.rank !== INTERRUPTED && job.host === (host ?? job.host)) return job;
    }
    return undefined;
  }
}
