import { type Clock, type Signal, systemClock, withDeadline } from "@earshot/async-primitives";
import { AgentError } from "./errors.ts";

/** The reason for aborting work that nobody waits for any more. A new one each time would cost a stack trace. */
export const UNWANTED = new DOMException("The result is no longer wanted.", "AbortError");

const SLICES = 8;
/** A timer that is later than this was held up by our own process. */
const STALL = 100;

/**
 * A clock for the time that others are given. It counts in slices, and leaves out one in which our own event loop
 * was blocked: their answer may have lain unread for all of it. A process that is always late still times out.
 */
export function forgivingStalls(clock: Pick<Clock, "now" | "after">): Pick<Clock, "after"> {
  return {
    after(milliseconds, callback) {
      const slice = milliseconds / SLICES;
      let [left, pardons] = [SLICES, SLICES];
      const wait = (): (() => void) => {
        const due = clock.now() + slice;
        return clock.after(slice, () => {
          if (clock.now() - due < STALL || pardons-- <= 0) left--;
          if (left > 0) cancel = wait();
          else callback();
        });
      };
      let cancel = wait();
      return () => cancel();
    },
  };
}

/** I/O takes real time, whatever the list's clock. */
const clock = forgivingStalls(systemClock);

/** Runs work under a signal that also aborts, with a `timeout` error, when the time is up. */
export function withTimeout<Value>(
  timeout: number,
  subject: string,
  signal: Signal | undefined,
  work: (signal: Signal) => Promise<Value>,
): Promise<Value> {
  const timedOut = (): AgentError => new AgentError("timeout", `${subject} did not answer in ${timeout} ms.`);
  return withDeadline({ clock, timeout, signal, timedOut }, work);
}

export function isTimeout(reason: unknown): boolean {
  return reason instanceof AgentError && reason.code === "timeout";
}
