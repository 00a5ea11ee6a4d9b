/** Time and randomness: real ones, or those of a virtual network. */
export interface Clock {
  /** Monotonic milliseconds. */
  now(): number;
  /** Calls back once, and returns a function that cancels the call. */
  after(milliseconds: number, callback: () => void): () => void;
  /** Uniform in [0, 1). */
  random(): number;
}

/** `setTimeout` fires at once when given more. */
export const LONGEST_TIMEOUT = 2 ** 31 - 1;

function realClock(keepsAlive: boolean): Clock {
  return {
    now: () => performance.now(),
    random: () => Math.random(),
    after(milliseconds: number, callback: () => void): () => void {
      const due = performance.now() + milliseconds;
      const wait = (remaining: number): NodeJS.Timeout => {
        const timeout = setTimeout(fire, Math.min(Math.max(Math.ceil(remaining), 0), LONGEST_TIMEOUT));
        return keepsAlive ? timeout : timeout.unref();
      };
      // Timers count from the start of the event loop's turn, so they can be early by `now()`.
      const fire = (): void => {
        const remaining = due - performance.now();
        if (remaining > 0) timer = wait(remaining);
        else callback();
      };
      let timer = wait(milliseconds);
      return () => clearTimeout(timer);
    },
  };
}

/** Real time and real randomness. */
export const systemClock: Clock = realClock(true);

const backgroundClock = realClock(false);

/** The same clock, for upkeep: its timers do not keep the process alive. */
export function inBackground(clock: Clock): Clock {
  return clock === systemClock ? backgroundClock : clock;
}
