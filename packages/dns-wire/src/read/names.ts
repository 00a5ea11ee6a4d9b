// The hottest loops of the codec. They index `bytes` directly and use this file's own constants where they can,
// because V8 loads an imported or exported binding again at each use.

import { finishHash, HASHED_LABELS, mixByte } from "../hash.ts";
import { foldByte } from "../label.ts";
import { MOST_NAME_BYTES, Name } from "../name.ts";
import { codesFor, textOf } from "../text.ts";
import { spellLabel } from "./label-text.ts";

const BROKEN = -1;
const LONGEST_LABEL = 0x3f;
const POINTER_BITS = 0xc0;
const OFFSET_MASK = 0x3fff;
const FIRST_NAME_OFFSET = 12;

/** With the limit on a name's length, this bounds the work for one name, so a packet costs linear time. */
const MOST_POINTERS_IN_A_ROW = 8;

/** Where the name at `start` stops, without following its pointer. Negative if that is not by `end`. */
export function skipName(bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end; ) {
    const length = bytes[at] as number;
    if (length === 0) return at + 1;
    if (length > LONGEST_LABEL) return length >= POINTER_BITS && at + 2 <= end ? at + 2 : BROKEN;
    at += length + 1;
  }
  return BROKEN;
}

/** Follows any pointers at `start` to the length byte of a whole label. */
function findLabel(bytes: Uint8Array, start: number): number {
  const end = bytes.length;
  for (let at = start, hops = 0; at < end; hops++) {
    const length = bytes[at] as number;
    if (length <= LONGEST_LABEL) return at + length < end ? at : BROKEN;
    if (length < POINTER_BITS || at + 1 === end || hops === MOST_POINTERS_IN_A_ROW) break;
    // RFC 1035 4.1.4: a pointer leads to a prior occurrence.
    const target = ((length << 8) | (bytes[at + 1] as number)) & OFFSET_MASK;
    if (target >= at || target < FIRST_NAME_OFFSET) break;
    at = target;
  }
  return BROKEN;
}

export function hashName(bytes: Uint8Array, start: number): number {
  let hash = 0;
  for (let index = 0, at = start; index < HASHED_LABELS; index++) {
    at = findLabel(bytes, at);
    if (at === BROKEN) return BROKEN;
    const length = bytes[at++] as number;
    if (length === 0) break;
    hash = mixByte(hash, length);
    for (const end = at + length; at < end; at++) hash = mixByte(hash, bytes[at] as number);
  }
  return finishHash(hash);
}

export function matchesName(bytes: Uint8Array, start: number, name: Name): boolean {
  let at = start;
  for (let suffix = name; ; suffix = suffix.parent()) {
    const label = suffix.first;
    at = findLabel(bytes, at);
    if (at === BROKEN || bytes[at++] !== label.length) return false;
    if (label.length === 0) return true;
    for (let index = 0; index < label.length; index++) {
      if (foldByte(bytes[at++] as number) !== foldByte(label.charCodeAt(index))) return false;
    }
  }
}

/** The bytes that a name would take without pointers. BROKEN if a pointer is bad or the name too long. */
function measureName(bytes: Uint8Array, first: number): number {
  let byteLength = 1;
  for (let at = first; at !== BROKEN && byteLength <= MOST_NAME_BYTES; ) {
    const length = bytes[at] as number;
    if (length === 0) return byteLength;
    byteLength += length + 1;
    at = findLabel(bytes, at + length + 1);
  }
  return BROKEN;
}

const DOT = 0x2e;
const BACKSLASH = 0x5c;
/** 1 for each byte that stands for itself in a name's text. */
const IS_PLAIN = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte >= 0x20 && byte < 0x7f && byte !== DOT && byte !== BACKSLASH),
);

// For each offset at which a label starts: the reader that has read it, as part of which of its names, and how far
// into that name it lies. All readers share these and none clears them, which is much cheaper than a Map each.
const readers = { count: 0 };
const readerAt = new Float64Array(OFFSET_MASK + 1);
const slotAt = new Uint32Array(OFFSET_MASK + 1);
const labelsBefore = new Uint8Array(OFFSET_MASK + 1);
const bytesBefore = new Uint8Array(OFFSET_MASK + 1);

/** Reads the names of one packet, each once however often it is pointed at. */
export class NameReader {
  readonly bytes: Uint8Array;
  readonly #id = ++readers.count;
  /** Undefined where a spelling was given up. */
  readonly #names: (Name | undefined)[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Undefined if the name is broken. */
  read(start: number): Name | undefined {
    const at = findLabel(this.bytes, start);
    if (at === BROKEN) return undefined;
    const known = readerAt[at] === this.#id ? this.#recall(at) : undefined;
    if (known !== undefined) return known;

    const byteLength = measureName(this.bytes, at);
    if (byteLength === BROKEN) return undefined;
    if (byteLength === 1) return Name.root;
    const name = this.#spell(at, byteLength);
    this.#names.push(name);
    return name ?? this.#keep(at, this.#spellByLabel(at, byteLength));
  }

  /** A name with UTF-8, a dot or a backslash. They are nearly always in its first label, and the rest is known. */
  #spellByLabel(at: number, byteLength: number): Name {
    const { bytes } = this;
    const end = at + 1 + (bytes[at] as number);
    const rest = this.read(end) as Name;
    const label = spellLabel(bytes, at + 1, end, rest.labelCount > 0);
    if (label === undefined) return rest.child(bytes.subarray(at + 1, end));
    return Name.trusted(
      rest.labelCount > 0 ? label + rest.toString() : label,
      rest.labelCount + 1,
      byteLength,
    );
  }

  /** Making a string is the dearest step of decoding, so the end of a known name takes a slice of its text. */
  #recall(at: number): Name | undefined {
    const whole = this.#names[slotAt[at] as number];
    const skipped = bytesBefore[at] as number;
    if (whole === undefined || skipped === 0) return whole;
    const labelCount = whole.labelCount - (labelsBefore[at] as number);
    return this.#keep(
      at,
      Name.trusted(whole.toString().slice(skipped), labelCount, whole.byteLength - skipped),
    );
  }

  /** The usual name, whose text is its bytes with dots between the labels. Undefined for any other. */
  #spell(first: number, byteLength: number): Name | undefined {
    const { bytes } = this;
    const codes = codesFor(byteLength - 2);
    for (let at = first, to = 0, labelCount = 0; ; at = findLabel(bytes, at)) {
      if (to === 0 || readerAt[at] !== this.#id) this.#mark(at, labelCount, to);
      labelCount++;
      for (const end = (at + 1 + (bytes[at++] as number)) | 0; at < end; at = (at + 1) | 0) {
        const byte = bytes[at] as number;
        if (IS_PLAIN[byte & 0xff] === 0) return undefined;
        codes[to] = byte;
        to = (to + 1) | 0;
      }
      if (to === codes.length) return Name.trusted(textOf(codes), labelCount, byteLength);
      codes[to++] = DOT;
    }
  }

  #keep(at: number, name: Name): Name {
    this.#mark(at, 0, 0);
    this.#names.push(name);
    return name;
  }

  /** Notes that the label at `at` belongs to the next name to be kept. No pointer reaches past the tables' end. */
  #mark(at: number, labels: number, bytes: number): void {
    readerAt[at] = this.#id;
    slotAt[at] = this.#names.length;
    labelsBefore[at] = labels;
    bytesBefore[at] = bytes;
  }
}
