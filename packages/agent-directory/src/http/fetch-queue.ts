import { onAbort } from "@earshot/async-primitives";

/** Enough to keep a processor busy with agents that answer at once. */
const BRISK_FETCHES = 32;
/** A fetch that takes longer is waiting on its agent, and makes room for another. */
const BRISK_TIME = 100;

interface Host {
  readonly waiting: Set<() => void>;
  running: number;
}

/** Bounds the fetches in flight without letting slow agents hold up others. Hosts take turns. */
export class FetchQueue {
  readonly #most: number;
  readonly #hosts = new Map<string, Host>();
  /** Hosts with something waiting, in the order of their turns. */
  readonly #turns = new Set<Host>();
  #running = 0;
  #brisk = 0;

  constructor(most: number) {
    this.#most = most;
  }

  async run<T>(hostKey: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const host = this.#hosts.get(hostKey) ?? { waiting: new Set(), running: 0 };
    this.#hosts.set(hostKey, host);
    try {
      await this.#turnOf(host, signal);
      return await this.#occupy(host, work);
    } finally {
      const idle = host.running === 0 && host.waiting.size === 0;
      if (idle && this.#hosts.get(hostKey) === host) this.#hosts.delete(hostKey);
    }
  }

  #turnOf(host: Host, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const start = (): void => {
        stop();
        resolve();
      };
      const stop = onAbort(signal, () => {
        host.waiting.delete(start);
        reject(signal.reason);
      });
      host.waiting.add(start);
      this.#turns.add(host);
      this.#startMore();
    });
  }

  async #occupy<T>(host: Host, work: () => Promise<T>): Promise<T> {
    let brisk = true;
    const makeRoom = (): void => {
      if (brisk) this.#brisk--;
      brisk = false;
      this.#startMore();
    };
    const timer = setTimeout(makeRoom, BRISK_TIME);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      this.#running--;
      host.running--;
      makeRoom();
    }
  }

  #startMore(): void {
    // A Set's iterator also visits what is added meanwhile, so a host that goes to the back comes round again.
    for (const host of this.#turns) {
      if (this.#brisk >= BRISK_FETCHES || this.#running >= this.#most) return;
      if (host.running >= this.#most / 2) continue;
      this.#turns.delete(host);
      const [start] = host.waiting;
      if (!start) continue;
      host.waiting.delete(start);
      if (host.waiting.size > 0) this.#turns.add(host);
      this.#brisk++;
      this.#running++;
      host.running++;
      start();
    }
  }
}
