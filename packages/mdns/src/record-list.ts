import { LiveList } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { invalid } from "./arguments.ts";
import { type QuestionType, recordKey } from "./core/records.ts";
import type { HeardRecord, RecordEvent, RemovalReason } from "./core/watch.ts";
import type { Mdns, WatchOptions } from "./mdns.ts";

/** The present answers to one question. */
export class RecordList extends LiveList<"answer", HeardRecord, RemovalReason> {
  readonly #opened: Promise<void>;
  readonly #stop: (() => void) | undefined;

  constructor(
    mdns: Mdns,
    name: Name | string,
    type: QuestionType,
    { signal, interfaces, anyDomain }: WatchOptions,
  ) {
    super("answer", signal, invalid, mdns.clock);
    const hear = (event: RecordEvent): void => {
      const id = `${event.interface} ${recordKey(event.record)}`;
      const { type: _, ...answer } = event;
      if (event.type === "added") this.put(id, answer);
      else this.remove(id, event.reason);
    };
    try {
      this.#stop = mdns.listen(name, type, hear, { interfaces, anyDomain, onClose: () => void this.close() });
    } catch (error) {
      // Lets go of the signal.
      void this.close();
      throw error;
    }
    this.#opened = mdns.ready({ interfaces });
    this.#opened.catch((error) => this.fail(error));
  }

  protected opened(): Promise<void> {
    return this.#opened;
  }

  protected async release(): Promise<void> {
    this.#stop?.();
  }
}
