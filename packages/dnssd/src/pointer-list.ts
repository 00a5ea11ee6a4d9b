import type { Name } from "@earshot/dns-wire";
import { LiveList, type RecordEvent, type RemovalReason } from "@earshot/mdns";
import { invalid } from "./names.ts";
import type { RecordSource } from "./record-source.ts";

/** A live list that is made from the PTR records under one name. */
export abstract class PointerList<Key extends string, Item> extends LiveList<Key, Item, RemovalReason> {
  protected readonly source: RecordSource;
  #opened = Promise.resolve();
  #name: Name | undefined;
  #stop: (() => void) | undefined;

  /** The list closes `source` when it closes itself. */
  constructor(key: Key, source: RecordSource, signal: AbortSignal | undefined) {
    super(key, signal, invalid, source.clock);
    this.source = source;
  }

  /** Apart from the constructor, so that a list that is refused here is whole when it is closed. */
  start(name: Name): this {
    this.#name = name;
    const hear = (event: RecordEvent): void => {
      if (event.record.type === "PTR") this.hear(event.record.target, event);
    };
    try {
      this.#stop = this.source.listen(name, "PTR", hear, { hints: "ask", onClose: () => void this.close() });
    } catch (error) {
      void this.close();
      throw error;
    }
    this.#opened = this.source.ready();
    this.#opened.catch((error) => this.fail(error));
    return this;
  }

  askAgain(): void {
    if (this.#name !== undefined && !this.isClosed) this.source.askAgain(this.#name, "PTR");
  }

  protected abstract hear(target: Name, event: RecordEvent): void;

  protected opened(): Promise<void> {
    return this.#opened;
  }

  protected async release(): Promise<void> {
    this.#stop?.();
    await this.source.close();
  }
}

/** A list of what the PTR records name, each once however many name it. */
export abstract class TargetList<Key extends string> extends PointerList<Key, string> {
  readonly #mentions = new Map<string, number>();

  /** Undefined leaves the target out. */
  protected abstract textOf(target: Name): string | undefined;

  protected hear(target: Name, event: RecordEvent): void {
    const text = this.textOf(target);
    if (text === undefined) return;
    const id = text.toLowerCase();
    const mentions = (this.#mentions.get(id) ?? 0) + (event.type === "added" ? 1 : -1);
    if (mentions > 0) this.#mentions.set(id, mentions);
    else this.#mentions.delete(id);
    if (event.type === "added" && mentions === 1) this.put(id, text);
    if (event.type === "removed" && mentions === 0) this.remove(id, event.reason);
  }
}
