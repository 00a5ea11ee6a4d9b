import type { Name } from "@earshot/dns-wire";
import { LiveList, type RecordEvent, type RemovalReason } from "@earshot/mdns";
import { type LookOptions, openSource } from "./open-source.ts";
import type { RecordSource } from "./record-source.ts";

/** A live list that is made from the PTR records under one name. */
export abstract class PointerList<Key extends string, Item> extends LiveList<Key, Item, RemovalReason> {
  protected readonly source: RecordSource;
  readonly #opened: Promise<void>;
  readonly #stop: (() => void) | undefined;

  constructor(key: Key, name: Name, domain: Name, options: LookOptions) {
    super(key, options.signal);
    this.source = openSource(domain, options);
    const hear = (event: RecordEvent): void => {
      if (event.record.type === "PTR") this.hear(event.record.target, event);
    };
    this.#stop = this.source.listen(name, "PTR", hear, { onClose: () => void this.close() });
    this.#opened = this.source.ready();
    this.#opened.catch((error) => this.fail(error));
  }

  protected abstract hear(target: Name, event: RecordEvent): void;

  protected opened(): Promise<void> {
    return this.#opened;
  }

  protected async release(): Promise<void> {
    // Unset when the constructor threw, and its signal has aborted since.
    if (this.#stop === undefined) return;
    this.#stop();
    await this.source.close();
  }
}
