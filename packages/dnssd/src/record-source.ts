import type { Name, Question, ResourceRecord } from "@earshot/dns-wire";
import type { Clock, HeardRecord, Link, ListenOptions, RecalledRecord, RecordEvent } from "@earshot/mdns";

/** Where browsing gets its records: the link, or the DNS servers of a domain. */
export interface RecordSource {
  readonly clock: Clock;
  /** Those in use now, if the records come from links. */
  links?(): readonly Link[];
  ready(): Promise<void>;
  /** Never calls `listener` before it returns the way to stop. A removal carries the record that was added. */
  listen(
    name: Name,
    type: Question["type"],
    listener: (event: RecordEvent) => void,
    options?: Pick<ListenOptions, "interfaces" | "onClose" | "onReorder" | "hints">,
  ): () => void;
  /** Tells of the records of a type that pass by unasked, which only a link has. */
  overhear?(type: Question["type"], listener: (heard: HeardRecord) => void): () => void;
  reconfirm(record: ResourceRecord): void;
  askAgain(name: Name, type: Question["type"]): void;
  /** The records held for an instance or host, with when and from whom they were last heard. */
  recall(name: Name, options?: Pick<ListenOptions, "interfaces">): RecalledRecord[];
  close(): Promise<void>;
}
