import { UNWANTED } from "../waiting.ts";

/** Work of which only the latest run counts. Starting it again aborts the run before, even one that has ended. */
export class LatestTask {
  /** Resolves when no run is under way. */
  running: Promise<void> | undefined;
  #controller: AbortController | undefined;
  #finish = () => {};
  #closed = false;

  /** `work` must not reject. */
  start(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.#closed) return Promise.resolve();
    this.#controller?.abort(UNWANTED);
    const controller = new AbortController();
    this.#controller = controller;
    this.running ??= new Promise((resolve) => {
      this.#finish = resolve;
    });
    const { running } = this;
    void work(controller.signal).finally(() => {
      if (this.#controller === controller) this.#end();
    });
    return running;
  }

  close(): void {
    this.#closed = true;
    this.#controller?.abort(UNWANTED);
    this.#end();
  }

  #end(): void {
    this.running = undefined;
    this.#finish();
  }
}
