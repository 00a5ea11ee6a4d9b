import { uint16 } from "../bytes.ts";
import { invalid, unsigned, WireError, within } from "../errors.ts";
import {
  AUTHORITATIVE,
  countOffset,
  HEADER_BYTES,
  type Header,
  MOST_MESSAGE_BYTES,
  OPCODE_SHIFT,
  RECURSION_AVAILABLE,
  RECURSION_DESIRED,
  RESPONSE,
  SECTIONS,
  TRUNCATED,
} from "../message.ts";
import type { Question, ResourceRecord } from "../records.ts";
import { Output } from "./output.ts";
import { type Compression, writeQuestion, writeRecord } from "./record.ts";

/** The size limit and compression of the message that a writer begins. */
export interface BeginOptions {
  /** The most bytes that the message may take. The default is the writer's capacity. */
  readonly limit?: number;
  /** False for a conventional resolver: names in SRV, NSEC and other types after RFC 1035 are written in full. */
  readonly compressSrvTargets?: boolean;
}

/** A point in the message being written, for `rollBack`. */
export interface Mark {
  readonly length: number;
  /** @internal */
  readonly message: number;
  /** @internal */
  readonly section: number;
  /** @internal */
  readonly count: number;
}

const FIELDS = ["questions", "answers", "authorities", "additionals"];

function checkedSize(field: string, size: number, most: number): number {
  if (Number.isInteger(size) && size >= HEADER_BYTES && size <= most) return size;
  throw invalid(field, `must be a whole number from ${HEADER_BYTES} to ${most}, not ${size}`);
}

function flagsOf(header: Partial<Header>): number {
  return (
    (header.response ? RESPONSE : 0) |
    (unsigned("opcode", header.opcode ?? 0, 0xf) << OPCODE_SHIFT) |
    (header.authoritative ? AUTHORITATIVE : 0) |
    (header.truncated ? TRUNCATED : 0) |
    (header.recursionDesired ? RECURSION_DESIRED : 0) |
    (header.recursionAvailable ? RECURSION_AVAILABLE : 0) |
    unsigned("rcode", header.rcode ?? 0, 0xf)
  );
}

/**
 * Writes one message after another into the same buffer, compressing names. Sections are written in order. An entry
 * that would pass the limit gives false, and an invalid one throws; either way nothing of it is written.
 *
 * @example
 * const writer = new MessageWriter();
 * writer.begin({ response: true }, { limit: 1452 });
 * const leftOver = records.filter((record) => !writer.answer(record));
 * send(writer.finish());
 */
export class MessageWriter {
  readonly #output: Output;
  #limit = 0;
  #compression: Compression = "multicast";
  #message = 0;
  #section = 0;

  /** `capacity` is the size of the buffer in bytes, 65,535 unless given. */
  constructor({ capacity = MOST_MESSAGE_BYTES }: { readonly capacity?: number } = {}) {
    this.#output = new Output(checkedSize("capacity", capacity, MOST_MESSAGE_BYTES));
    this.begin({});
  }

  /** The bytes written so far, with the header. */
  get length(): number {
    return this.#output.length;
  }

  /** Drops what was written and starts a message. */
  begin(header: Partial<Header>, options?: BeginOptions): void {
    const output = this.#output;
    const id = unsigned("id", header.id ?? 0, 0xffff);
    const flags = flagsOf(header);
    this.#limit = checkedSize("limit", options?.limit ?? output.bytes.length, output.bytes.length);
    this.#compression = options?.compressSrvTargets === false ? "conventional" : "multicast";
    this.#message++;
    this.#section = 0;
    output.cutTo(0);
    output.uint16(id);
    output.uint16(flags);
    output.uint32(0);
    output.uint32(0);
  }

  question(question: Question): boolean {
    return this.#add(0, question);
  }

  answer(record: ResourceRecord): boolean {
    return this.#add(1, record);
  }

  authority(record: ResourceRecord): boolean {
    return this.#add(2, record);
  }

  additional(record: ResourceRecord): boolean {
    return this.#add(3, record);
  }

  mark(): Mark {
    const section = this.#section;
    return { length: this.length, message: this.#message, section, count: this.#count(section) };
  }

  /** Undoes all that was written since `mark`. Marks made since then must not be used again. */
  rollBack(mark: Mark): void {
    const { length, message, section, count } = mark;
    if (message !== this.#message || length > this.length) {
      throw new WireError(
        "out-of-order",
        "The mark is from an earlier message or a part that was rolled back",
      );
    }
    this.#output.cutTo(length);
    while (this.#section > section) this.#output.setUint16(countOffset(this.#section--), 0);
    this.#output.setUint16(countOffset(section), count);
  }

  /** A copy of the message so far. `truncated` overrides the header's bit in the copy. */
  finish(options?: { readonly truncated?: boolean }): Uint8Array {
    const bytes = this.#output.copy();
    if (options?.truncated !== undefined) {
      const flags = uint16(bytes, 2);
      bytes[2] = (options.truncated ? flags | TRUNCATED : flags & ~TRUNCATED) >> 8;
    }
    return bytes;
  }

  #count(section: number): number {
    return uint16(this.#output.bytes, countOffset(section));
  }

  #add(section: number, entry: Question | ResourceRecord): boolean {
    if (section < this.#section) {
      throw new WireError(
        "out-of-order",
        `Write each ${SECTIONS[section]} before any ${SECTIONS[this.#section]}`,
      );
    }
    const output = this.#output;
    const start = output.length;
    try {
      if (section === 0) writeQuestion(output, entry as Question);
      else writeRecord(output, entry as ResourceRecord, this.#compression);
    } catch (error) {
      output.cutTo(start);
      throw within(`${FIELDS[section]}[${this.#count(section)}]`, error);
    }
    if (output.length > this.#limit) {
      output.cutTo(start);
      return false;
    }
    this.#section = section;
    output.setUint16(countOffset(section), this.#count(section) + 1);
    return true;
  }
}
