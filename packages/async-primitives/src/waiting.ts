import type { Clock } from "./clock.ts";
import { Aborter, onAbort, type Signal } from "./signal.ts";

/** The options of anything that waits. */
export interface WaitOptions {
  /** Ends the wait, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** A promise with the functions that settle it. */
export interface Deferred<Value> {
  readonly promise: Promise<Value>;
  resolve(value: Value): void;
  reject(error: unknown): void;
}

/** Node 20 has no `Promise.withResolvers`. */
export function deferred<Value = void>(): Deferred<Value> {
  let settle!: Omit<Deferred<Value>, "promise">;
  const promise = new Promise<Value>((resolve, reject) => {
    settle = { resolve, reject };
  });
  return { promise, ...settle };
}

/** Stops waiting for work that cannot itself be stopped. */
export function abortable<Value>(promise: Promise<Value>, signal: Signal | undefined): Promise<Value> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const stop = onAbort(signal, () => reject(signal.reason));
    promise.then(resolve, reject).finally(stop);
  });
}

interface Deadline {
  readonly signal?: Signal | undefined;
  readonly clock: Pick<Clock, "after">;
  /** In milliseconds. */
  readonly timeout: number;
  /** Makes the reason for the abort. */
  timedOut(): unknown;
}

/** Runs work under a signal that aborts with the caller's, or when the time is up. */
export async function withDeadline<Value>(
  { clock, timeout, signal, timedOut }: Deadline,
  work: (signal: Signal) => Promise<Value>,
): Promise<Value> {
  signal?.throwIfAborted();
  const deadline = new Aborter();
  const stopListening = onAbort(signal, () => deadline.abort(signal?.reason));
  const cancel = clock.after(timeout, () => deadline.abort(timedOut()));
  try {
    return await work(deadline);
  } finally {
    cancel();
    stopListening();
  }
}

/** The wait before trying again: a second, doubling up to a minute, and off by up to `spread` of that so that many do not try at once. */
export function backOff(failures: number, random: number, spread = 0.2): number {
  return Math.min(1000 * 2 ** (failures - 1), 60_000) * (1 + random * spread);
}
