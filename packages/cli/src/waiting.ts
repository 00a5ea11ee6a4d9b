import { onAbort, systemClock } from "@earshot/async-primitives";
import type { Context } from "./command.ts";

type Surroundings = Pick<Context, "signal" | "platform">;

/** Calls back once, on the context's clock, and returns a function that cancels the call. */
export function after(milliseconds: number, callback: () => void, { platform }: Surroundings): () => void {
  return (platform?.clock ?? systemClock).after(milliseconds, callback);
}

/** Resolves once the signal is aborted. */
export function stopped(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => onAbort(signal, () => resolve()));
}

/**
 * Runs `work` with a signal that is aborted when the time is up or the command is interrupted.
 * Resolves to undefined if that made it fail. Without a time, only an interruption ends it.
 */
export async function within<Result>(
  milliseconds: number | undefined,
  context: Surroundings,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const end = new AbortController();
  const abort = (): void => end.abort();
  const cancel = milliseconds === undefined ? undefined : after(milliseconds, abort, context);
  const stopListening = onAbort(context.signal, abort);
  try {
    return await work(end.signal);
  } catch (error) {
    if (end.signal.aborted) return undefined;
    throw error;
  } finally {
    cancel?.();
    stopListening();
  }
}

/** Resolves when the time is up, or sooner if the command is interrupted. */
export function pause(milliseconds: number, context: Surroundings): Promise<void> {
  return within(milliseconds, context, stopped);
}
