import { systemClock, withDeadline } from "@earshot/async-primitives";
import { AgentError } from "./errors.ts";

/** The reason for aborting work that nobody waits for any more. A new one each time would cost a stack trace. */
export const UNWANTED = new DOMException("The result is no longer wanted.", "AbortError");

/** Runs work under a signal that also aborts, with a `timeout` error, when the time is up. I/O takes real time. */
export function withTimeout<Value>(
  timeout: number,
  subject: string,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const timedOut = (): AgentError => new AgentError("timeout", `${subject} did not answer in ${timeout} ms.`);
  return withDeadline({ clock: systemClock, timeout, signal, timedOut }, work);
}

export function isTimeout(reason: unknown): boolean {
  return reason instanceof AgentError && reason.code === "timeout";
}
