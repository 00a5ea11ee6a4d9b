import { uint16 } from "../bytes.ts";
import { WireError } from "../errors.ts";
import {
  AUTHORITATIVE,
  countOffset,
  HEADER_BYTES,
  type Header,
  OPCODE_SHIFT,
  RECURSION_AVAILABLE,
  RECURSION_DESIRED,
  RESPONSE,
  SECTIONS,
  type Section,
  type Skipped,
  TRUNCATED,
} from "../message.ts";
import type { Name } from "../name.ts";
import type { Question, ResourceRecord } from "../records.ts";
import { recordType } from "../types.ts";
import { hashName, matchesName, NameReader, skipName } from "./names.ts";
import {
  QUESTION_FIELD_BYTES,
  questionType,
  RECORD_FIELD_BYTES,
  readQuestion,
  readRecord,
} from "./record.ts";

const NOWHERE = -1;

const PROBLEMS = {
  "bad-name": "has a name that is too long or has a bad pointer",
  "bad-rdata": "has data that does not fit its type",
};

type Problem = keyof typeof PROBLEMS;

/**
 * A cursor over a packet's questions and records. It borrows the bytes, and allocates nothing for an entry
 * until `name()`, `question()` or `record()` is called.
 *
 * @example
 * const reader = new MessageReader(packet);
 * while (reader.next()) {
 *   if (reader.section === "answer" && reader.nameEquals(wanted)) console.log(reader.record());
 * }
 */
export class MessageReader implements Header {
  readonly #bytes: Uint8Array;
  readonly #flags: number;
  #names: NameReader | undefined;
  #section = 0;
  #leftInSection: number;
  #start = HEADER_BYTES;
  /** Where the entry's type starts, or NOWHERE when the cursor is on no entry. */
  #fields = NOWHERE;
  #end = HEADER_BYTES;

  /** Throws `short-header` if there are fewer than 12 bytes. */
  constructor(bytes: Uint8Array) {
    if (bytes.length < HEADER_BYTES) {
      throw new WireError(
        "short-header",
        `A DNS message has at least ${HEADER_BYTES} bytes, not ${bytes.length}`,
      );
    }
    this.#bytes = bytes;
    this.#flags = uint16(bytes, 2);
    this.#leftInSection = uint16(bytes, countOffset(0));
  }

  get id(): number {
    return uint16(this.#bytes, 0);
  }

  get response(): boolean {
    return (this.#flags & RESPONSE) !== 0;
  }

  get opcode(): number {
    return (this.#flags >> OPCODE_SHIFT) & 0xf;
  }

  get authoritative(): boolean {
    return (this.#flags & AUTHORITATIVE) !== 0;
  }

  get truncated(): boolean {
    return (this.#flags & TRUNCATED) !== 0;
  }

  get recursionDesired(): boolean {
    return (this.#flags & RECURSION_DESIRED) !== 0;
  }

  get recursionAvailable(): boolean {
    return (this.#flags & RECURSION_AVAILABLE) !== 0;
  }

  get rcode(): number {
    return this.#flags & 0xf;
  }

  /** Moves to the next entry. False after the last, and at one whose end cannot be found. */
  next(): boolean {
    const bytes = this.#bytes;
    this.#start = this.#end;
    this.#fields = NOWHERE;
    while (this.#leftInSection === 0) {
      if (this.#section === SECTIONS.length - 1) return false;
      this.#leftInSection = uint16(bytes, countOffset(++this.#section));
    }
    const fields = skipName(bytes, this.#start, bytes.length);
    const isQuestion = this.#section === 0;
    let end = fields + (isQuestion ? QUESTION_FIELD_BYTES : RECORD_FIELD_BYTES);
    if (fields < 0 || end > bytes.length) return false;
    if (!isQuestion) end += uint16(bytes, end - 2);
    if (end > bytes.length) return false;
    this.#fields = fields;
    this.#end = end;
    this.#leftInSection--;
    return true;
  }

  get section(): Section {
    return SECTIONS[this.#section] as Section;
  }

  /** Where the entry starts in the packet. */
  get offset(): number {
    this.#requireEntry();
    return this.#start;
  }

  get type(): Question["type"] {
    this.#requireEntry();
    const code = uint16(this.#bytes, this.#fields);
    return this.#section === 0 ? questionType(code) : recordType(code);
  }

  /** The same as `name().hash`, without making the name. A broken name may give -1. */
  nameHash(): number {
    this.#requireEntry();
    return hashName(this.#bytes, this.#start);
  }

  /** Compares in place, without ASCII case. A broken name equals nothing. */
  nameEquals(name: Name): boolean {
    this.#requireEntry();
    return matchesName(this.#bytes, this.#start, name);
  }

  name(): Name {
    this.#requireEntry();
    return this.#orThrow(this.#nameReader().read(this.#start) ?? "bad-name");
  }

  question(): Question {
    this.#requireEntry();
    if (this.#section !== 0) throw new WireError("out-of-order", "The reader is on a record: call record()");
    return this.#orThrow(this.tryQuestion());
  }

  /** Throws `bad-name` or `bad-rdata` for a broken record. The cursor can still move on. */
  record(): ResourceRecord {
    this.#requireEntry();
    if (this.#section === 0)
      throw new WireError("out-of-order", "The reader is on a question: call question()");
    return this.#orThrow(this.tryRecord());
  }

  // `decode` uses these, so that a packet full of broken records does not cost a stack trace for each.

  /** @internal */
  tryQuestion(): Question | Problem {
    const name = this.#nameReader().read(this.#start);
    return name === undefined ? "bad-name" : readQuestion(this.#bytes, name, this.#fields);
  }

  /** @internal */
  tryRecord(): ResourceRecord | Problem {
    const names = this.#nameReader();
    const name = names.read(this.#start);
    return name === undefined
      ? "bad-name"
      : (readRecord(names, name, this.#fields, this.#end) ?? "bad-rdata");
  }

  /** @internal */
  skipped(code: Skipped["code"]): Skipped {
    return { section: this.section, offset: this.#start, code };
  }

  /** @internal */
  get hasEntriesLeft(): boolean {
    return this.#leftInSection > 0;
  }

  #nameReader(): NameReader {
    this.#names ??= new NameReader(this.#bytes);
    return this.#names;
  }

  #requireEntry(): void {
    if (this.#fields === NOWHERE)
      throw new WireError("out-of-order", "Read an entry only after next() gave true");
  }

  #orThrow<Value extends object>(result: Value | Problem): Value {
    if (typeof result !== "string") return result;
    throw new WireError(result, `The ${this.section} at byte ${this.#start} ${PROBLEMS[result]}`);
  }
}
