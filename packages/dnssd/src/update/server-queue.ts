import { type Clock, deferred, onAbort, realSignal, withDeadline } from "@earshot/async-primitives";

export interface Patience {
  readonly signal: AbortSignal | undefined;
  /** Counted from the request's turn. */
  readonly timeout: number;
}

/** A process that registers thousands of services must not take all of a server's connections. */
const MOST_CONNECTIONS = 16;

/** A process's requests to one server. They wait for each other, but never for a server that has gone silent. */
export class ServerQueue {
  /** When the server last gave its verdict on an update. */
  updatedAt = Number.NEGATIVE_INFINITY;
  readonly #clock: Clock;
  readonly #waiting = new Set<ReturnType<typeof deferred<void>>>();
  #connections = 0;
  #replies = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  async inTurn<Reply>(
    { signal, timeout }: Patience,
    exchange: (signal: AbortSignal) => Promise<Reply>,
  ): Promise<Reply> {
    if (this.#connections < MOST_CONNECTIONS) this.#connections++;
    else await this.#turn(signal);
    const repliesBefore = this.#replies;
    const timedOut = (): Error => {
      const silence = new Error("did not answer over TCP");
      if (this.#replies === repliesBefore) {
        for (const turn of this.#waiting) turn.reject(silence);
        this.#waiting.clear();
      }
      return silence;
    };
    try {
      const reply = await withDeadline({ clock: this.#clock, timeout, signal, timedOut }, (own) =>
        exchange(realSignal(own)),
      );
      this.#replies++;
      return reply;
    } finally {
      const [next] = this.#waiting;
      if (next === undefined) this.#connections--;
      else if (this.#waiting.delete(next)) next.resolve();
    }
  }

  #turn(signal: AbortSignal | undefined): Promise<void> {
    const turn = deferred();
    this.#waiting.add(turn);
    return turn.promise.finally(
      onAbort(signal, () => this.#waiting.delete(turn) && turn.reject(signal?.reason)),
    );
  }
}
