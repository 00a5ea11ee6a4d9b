import { setTimeout as sleep } from "node:timers/promises";

export interface WaitOptions {
  /** Milliseconds before the wait fails. The default is 30,000. */
  timeout?: number;
  signal?: AbortSignal;
}

export const DEFAULT_TIMEOUT = 30_000;
const POLL_INTERVAL = 25;

/**
 * Polls until `look` gives something truthy, and returns that.
 *
 * @example
 * await until("both services", () => found.size === 2);
 */
export async function until<T>(
  what: string,
  look: () => T | Promise<T>,
  { timeout = DEFAULT_TIMEOUT, signal }: WaitOptions = {},
): Promise<NonNullable<T>> {
  const deadline = performance.now() + timeout;
  for (;;) {
    const seen = await look();
    if (seen) return seen;
    if (performance.now() > deadline) throw new Error(`Waited ${timeout} ms for ${what}`);
    await sleep(POLL_INTERVAL, undefined, { signal });
  }
}
