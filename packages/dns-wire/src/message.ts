import type { Question, ResourceRecord } from "./records.ts";

/** The id and flags of a message (RFC 1035 4.1.1). */
export interface Header {
  readonly id: number;
  readonly response: boolean;
  readonly opcode: number;
  readonly authoritative: boolean;
  readonly truncated: boolean;
  readonly recursionDesired: boolean;
  readonly recursionAvailable: boolean;
  readonly rcode: number;
}

/** One of the four parts of a message. */
export type Section = "question" | "answer" | "authority" | "additional";

/** An entry that could not be read. */
export interface Skipped {
  readonly section: Section;
  /** Where the entry starts in the packet. */
  readonly offset: number;
  /** After `cut-short` nothing more was read: the entry's end could not be found. */
  readonly code: "bad-name" | "bad-rdata" | "cut-short";
}

/** A decoded DNS message. */
export interface Message extends Header {
  readonly questions: readonly Question[];
  readonly answers: readonly ResourceRecord[];
  readonly authorities: readonly ResourceRecord[];
  readonly additionals: readonly ResourceRecord[];
  readonly skipped: readonly Skipped[];
}

/** A message to encode. What is left out is zero, false or empty. */
export type MessageInit = Partial<Omit<Message, "skipped">>;

export const SECTIONS = ["question", "answer", "authority", "additional"] as const;

export const HEADER_BYTES = 12;
export const MOST_MESSAGE_BYTES = 0xffff;

/** Where the header holds a section's count. */
export function countOffset(section: number): number {
  return 4 + 2 * section;
}

// RFC 1035 4.1.1
export const RESPONSE = 0x8000;
export const OPCODE_SHIFT = 11;
export const AUTHORITATIVE = 0x0400;
export const TRUNCATED = 0x0200;
export const RECURSION_DESIRED = 0x0100;
export const RECURSION_AVAILABLE = 0x0080;

/** RFC 6762 18.12, 18.13: unicast-response in a question, cache-flush in a record. */
export const TOP_CLASS_BIT = 0x8000;
export const CLASS_MASK = 0x7fff;
