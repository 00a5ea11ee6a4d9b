// On Node 20 each AbortSignal has hidden classes of its own, which makes it slow to use and to collect. So work that
// is done by the thousand gets an `Aborter`, and a real signal is made only for code that is not ours.

/** As much of an `AbortSignal` as the libraries use. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  throwIfAborted(): void;
  addEventListener(type: "abort", listener: () => void, options: { once: true }): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** A signal and its controller in one. */
export class Aborter implements Signal {
  aborted = false;
  reason: unknown;
  #listeners: readonly (() => void)[] = [];

  abort(reason: unknown): void {
    if (this.aborted) return;
    this.aborted = true;
    this.reason = reason;
    for (const listener of this.#listeners) if (this.#listeners.includes(listener)) listener();
    this.#listeners = [];
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  addEventListener(_: "abort", listener: () => void): void {
    this.#listeners = this.#listeners.concat(listener);
  }

  removeEventListener(_: "abort", listener: () => void): void {
    this.#listeners = this.#listeners.filter((each) => each !== listener);
  }
}

/** Calls back when the signal aborts, at once if it has. Returns a function that stops listening. */
export function onAbort(signal: Signal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  else signal?.addEventListener("abort", callback, { once: true });
  return () => signal?.removeEventListener("abort", callback);
}

/** For Node, or a caller's function. */
export function realSignal(signal: Signal | undefined): AbortSignal {
  if (signal instanceof AbortSignal) return signal;
  const controller = new AbortController();
  onAbort(signal, () => controller.abort(signal?.reason));
  return controller.signal;
}
