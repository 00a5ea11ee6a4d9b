import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Sender } from "./link.ts";
import type { QuestionType } from "./records.ts";

/**
 * Why a record or a service went.
 *
 * - `goodbye`: its owner withdrew it.
 * - `expired`: its TTL ran out.
 * - `replaced`: its owner sent other data for the name and type.
 * - `unanswered`: it was asked for, by us or by others, and nobody spoke for it.
 * - `link-down`: the interface on which it was heard is gone.
 */
export type RemovalReason = "goodbye" | "expired" | "replaced" | "unanswered" | "link-down";

/** An answer, and the link that it came on. */
export interface HeardRecord {
  /** As first heard. A removal carries the same object as the addition. */
  readonly record: ResourceRecord;
  /** Where it was heard; null for a record from unicast DNS. */
  readonly interface: string | null;
  /** The `zone` of that link, if it has one. */
  readonly zone?: string;
}

/** A cached record, with the facts of its latest hearing. */
export interface RecalledRecord extends HeardRecord {
  /** Null for a record from unicast DNS. */
  readonly sender: Sender | null;
  /** In seconds, as last sent. */
  readonly ttl: number;
  /** By the stack's `clock`. */
  readonly heardAt: number;
}

/** An answer came or went. */
export type RecordEvent =
  | (HeardRecord & { readonly type: "added" })
  | (HeardRecord & { readonly type: "removed"; readonly reason: RemovalReason });

/** One client's wish to be told of every record of a type, whatever its name. It asks nothing. */
export interface Overhearer {
  readonly type: QuestionType;
  /** Absent for every link. */
  readonly interfaces: readonly string[] | undefined;
}

/** One client's standing question. */
export interface Watch {
  readonly name: Name;
  readonly type: QuestionType;
  /** Absent for every link. */
  readonly interfaces: readonly string[] | undefined;
  /** See `ListenOptions`. */
  readonly hints?: "ask" | "accept" | undefined;
  readonly onReorder?: (() => void) | undefined;
}
