import { type Clock, onAbort } from "@earshot/async-primitives";
import { isOutOfDescriptors } from "../errors.ts";
import { UNWANTED } from "../timeouts.ts";
import { Spares } from "./spares.ts";

/** Enough to keep a processor busy with agents that answer at once. */
const BRISK_FETCHES = 32;
/** A fetch that takes longer is waiting on its agent, and makes room for another. */
const BRISK_TIME = 100;
/** After this long a fetch gives way, once, to an agent that has never failed. It then waits for a full turn. */
const SLOW_TIME = 500;
/** So few sockets cannot be what has used up the process's descriptors. */
const FEWEST_FETCHES = 4;
const RECOVERY_TIME = 60_000;

/** In the order in which they are served. */
const [FRESH, INTERRUPTED, RETRY] = [0, 1, 2];

interface Job {
  readonly host: string;
  rank: number;
  pace: "brisk" | "waiting" | "slow";
  start(): void;
  interrupt(): void;
}

/** Bounds the fetches in flight, so that slow agents starve neither the others nor the application. Hosts take turns. */
export class FetchQueue {
  readonly #limit: number;
  readonly #clock: Pick<Clock, "now" | "after">;
  /** For each rank, the hosts in the order of their turns. */
  readonly #waiting = [FRESH, INTERRUPTED, RETRY].map(() => new Map<string, Set<Job>>());
  readonly #running = new Set<Job>();
  readonly #runningAt = new Map<string, number>();
  readonly #spares = new Spares();
  #brisk = 0;
  /** Set when the process runs out of file descriptors. */
  #shortage: { readonly most: number; readonly at: number } | undefined;

  constructor(limit: number, clock: Pick<Clock, "now" | "after">) {
    this.#limit = limit;
    this.#clock = clock;
  }

  /** `work` may be aborted and run again. */
  run<Value>(
    { host, isRetry, signal }: { host: string; isRetry?: boolean; signal: AbortSignal },
    work: (signal: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      let attempt: AbortController | undefined;
      let cancelTimer = (): void => {};
      const stop = (): void => {
        cancelTimer();
        this.#remove(job);
      };
      const end = (settle: () => void): void => {
        stop();
        stopListening();
        settle();
        this.#startMore();
      };
      const slowDown = (pace: Job["pace"]): void => {
        if (job.pace === "brisk") this.#brisk--;
        job.pace = pace;
        if (pace === "waiting")
          cancelTimer = this.#clock.after(SLOW_TIME - BRISK_TIME, () => slowDown("slow"));
        this.#startMore();
      };
      const job: Job = {
        host,
        rank: isRetry ? RETRY : FRESH,
        pace: "brisk",
        start: () => {
          attempt = new AbortController();
          const own = attempt.signal;
          cancelTimer = this.#clock.after(BRISK_TIME, () => slowDown("waiting"));
          work(own).then(
            (value) => own.aborted || end(() => resolve(value)),
            (error) => own.aborted || this.#madeRoom(job, error) || end(() => reject(error)),
          );
        },
        interrupt: () => {
          stop();
          attempt?.abort(UNWANTED);
          if (job.pace === "slow") job.rank = INTERRUPTED;
          this.#enqueue(job);
        },
      };
      const stopListening = onAbort(signal, () => {
        attempt?.abort(signal.reason);
        end(() => reject(signal.reason));
      });
      this.#enqueue(job);
      this.#startMore();
    });
  }

  /** The spare connections, if another fetch waits for this host. */
  sparesFor(host: string): Spares | undefined {
    return this.#waiting.some((hosts) => hosts.has(host)) ? this.#spares : undefined;
  }

  /** After a shortage it doubles each minute, back to the limit. */
  get #most(): number {
    if (!this.#shortage) return this.#limit;
    const doublings = Math.floor((this.#clock.now() - this.#shortage.at) / RECOVERY_TIME);
    return Math.min(this.#shortage.most * 2 ** doublings, this.#limit);
  }

  /** Out of descriptors, it gives half of ours back to the application, and has the job wait for another turn. */
  #madeRoom(job: Job, error: unknown): boolean {
    if (!isOutOfDescriptors(error) || this.#running.size <= FEWEST_FETCHES) return false;
    this.#shortage = { most: Math.max(this.#running.size >> 1, FEWEST_FETCHES), at: this.#clock.now() };
    job.interrupt();
    for (const newer of [...this.#running].slice(this.#most)) newer.interrupt();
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
    if (job.pace === "brisk") this.#brisk--;
    const others = (this.#runningAt.get(job.host) ?? 1) - 1;
    if (others > 0) this.#runningAt.set(job.host, others);
    else this.#runningAt.delete(job.host);
  }

  #startMore(): void {
    for (const [rank, hosts] of this.#waiting.entries()) {
      // A Map's iterator also visits what is added meanwhile, so a host that goes to the back comes round again.
      for (const [host, jobs] of hosts) {
        if (this.#brisk >= BRISK_FETCHES) return;
        const isHostFull = (this.#runningAt.get(host) ?? 0) >= this.#limit / 2;
        if (isHostFull || this.#running.size >= this.#most) {
          const slow = rank === FRESH ? this.#slowest(isHostFull ? host : undefined) : undefined;
          if (!slow && isHostFull) continue;
          if (!slow) return;
          slow.interrupt();
        }
        const [job] = jobs as Iterable<Job> as [Job];
        this.#remove(job);
        if (hosts.delete(host)) hosts.set(host, jobs);
        job.pace = "brisk";
        this.#brisk++;
        this.#running.add(job);
        this.#runningAt.set(host, (this.#runningAt.get(host) ?? 0) + 1);
        job.start();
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
