// Carries out the requests of the zone's logic.
import { setMaxListeners } from "node:events";
import { type Clock, onAbort } from "@earshot/async-primitives";
import type { Primary } from "./primary.ts";
import type { Requests, Steps } from "./steps.ts";
import { REQUEST_TIMEOUT } from "./timing.ts";
import type { World } from "./world.ts";

export interface DriveOptions {
  /** Stops the steps where they are. */
  readonly signal?: AbortSignal | undefined;
  /** What breaks off an update that is under way, if that is not `signal`. */
  readonly updateSignal?: AbortSignal;
  /** For each request to a server. */
  readonly timeout?: number;
  /** For the waits. The default is the world's. */
  readonly clock?: Clock;
  /** Called whenever the steps have moved on. */
  readonly onStep?: () => void;
}

type Performers = {
  [Kind in keyof Requests]: (...details: Parameters<Requests[Kind]>) => Promise<ReturnType<Requests[Kind]>>;
};

const MOST_SIDE_BY_SIDE = 64;

/** Resolves when the time is up, or sooner if the signal aborts. */
export function pause(clock: Clock, milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    let stopListening = (): void => {};
    const end = (): void => {
      cancel();
      stopListening();
      resolve();
    };
    const cancel = clock.after(milliseconds, end);
    stopListening = onAbort(signal, end);
  });
}

export async function drive<Result>(
  steps: Steps<Result>,
  zone: { readonly primary: Primary; readonly world: World },
  options: DriveOptions,
): Promise<Result> {
  const { primary, world } = zone;
  const { signal, updateSignal = signal, timeout = REQUEST_TIMEOUT, clock = world.clock, onStep } = options;
  const performers: Performers = {
    read: (name, type) => primary.read(name, type, { signal, timeout }),
    update: (prerequisites, changes) =>
      primary.update(prerequisites, changes, { signal: updateSignal, timeout }),
    transfer: () => primary.transfer({ signal, timeout }),
    time: () => primary.time({ signal, timeout }),
    wait: async (milliseconds) => (milliseconds > 0 ? await pause(clock, milliseconds, signal) : undefined),
    hasEnded: (run, beacon) => world.hasEnded(run, beacon, signal),
    refuses: (place) => world.refuses(place, signal),
    lookUp: (host) => world.lookUp(`${host}`, signal),
    async all(each) {
      const stop = new AbortController();
      setMaxListeners(0, stop.signal);
      const stopListening = onAbort(signal, () => stop.abort(signal?.reason));
      const [waiting, results] = [each.entries(), [] as unknown[]];
      const work = async (): Promise<void> => {
        for (const [index, one] of waiting)
          results[index] = await drive(one, zone, { ...options, signal: stop.signal });
      };
      const workers = Array.from({ length: Math.min(each.length, MOST_SIDE_BY_SIDE) }, work);
      await Promise.all(workers.map((worker) => worker.catch((error) => stop.abort(error))));
      stopListening();
      stop.signal.throwIfAborted();
      return results;
    },
  };
  signal?.throwIfAborted();
  for (let next = steps.next(); ; ) {
    onStep?.();
    if (next.done) return next.value;
    const [kind, ...details] = next.value;
    const [outcome] = await Promise.allSettled([Reflect.apply(performers[kind], undefined, details)]);
    signal?.throwIfAborted();
    next = outcome.status === "fulfilled" ? steps.next(outcome.value) : steps.throw(outcome.reason);
  }
}
