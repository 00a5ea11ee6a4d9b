import { checkOptions } from "./arguments.ts";
import { AgentError } from "./errors.ts";

/** The reason for aborting work that nobody waits for any more. A new one each time would cost a stack trace. */
export const UNWANTED = new DOMException("The result is no longer wanted.", "AbortError");

export interface WaitOptions {
  readonly signal?: AbortSignal;
}

export function signalOf(options: WaitOptions): AbortSignal | undefined {
  checkOptions(options);
  return options.signal;
}

/** Calls back when the signal aborts, at once if it has. Returns a function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  else signal?.addEventListener("abort", callback, { once: true });
  return () => signal?.removeEventListener("abort", callback);
}

/** Stops waiting for work that cannot itself be stopped. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = onAbort(signal, () => reject(signal?.reason));
    work.then(resolve, reject).finally(stop);
  });
}

/** Runs work under a signal that also aborts, with a `timeout` error, when the time is up. */
export async function withDeadline<T>(
  milliseconds: number,
  subject: string,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const stop = onAbort(signal, () => controller.abort(signal?.reason));
  const timer = setTimeout(() => {
    controller.abort(new AgentError("timeout", `${subject} did not answer in ${milliseconds} ms.`));
  }, milliseconds);
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    stop();
  }
}

export function isTimeout(reason: unknown): boolean {
  return reason instanceof AgentError && reason.code === "timeout";
}
