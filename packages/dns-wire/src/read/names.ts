// The hottest loops of the codec. They index `bytes` directly and use this file's own constants where they can,
// because V8 loads an imported or exported binding again at each use.

import { finishHash, HASHED_LABELS, mixByte } from "../hash.ts";
import { foldByte } from "../label.ts";
import { MOST_NAME_BYTES, Name } from "../name.ts";
import { codes, textOf } from "../text.ts";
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

const DOT = 0x2e;

// For each offset at which a name starts: the reader that has read it, and as which of its names. All readers share
// these and none clears them, which is much cheaper than a Map each. No pointer reaches past their end.
const readers = { count: 0 };
const readerAt = new Float64Array(OFFSET_MASK + 1);
const slotAt = new Uint16Array(OFFSET_MASK + 1);

/** Reads the names of one packet, each once however often it is pointed at. */
export class NameReader {
  readonly bytes: Uint8Array;
  readonly #id = ++readers.count;
  readonly #names: Name[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Undefined if the name is broken. */
  read(start: number): Name | undefined {
    const at = findLabel(this.bytes, start);
    if (at === BROKEN) return undefined;
    return this.#recall(at) ?? this.#keep(at, this.#spell(at));
  }

  #recall(at: number): Name | undefined {
    return at <= OFFSET_MASK && readerAt[at] === this.#id ? this.#names[slotAt[at] as number] : undefined;
  }

  #keep(at: number, name: Name | undefined): Name | undefined {
    if (name === undefined || at > OFFSET_MASK) return name;
    readerAt[at] = this.#id;
    slotAt[at] = this.#names.push(name) - 1;
    return name;
  }

  #spell(first: number): Name | undefined {
    const { bytes } = this;
    let byteLength = 1;
    let labelCount = 0;
    let to = 0;
    let isSpelt = true;
    let parent: Name | undefined;
    for (let at = first; bytes[at] !== 0; labelCount++) {
      const end = at + 1 + (bytes[at] as number);
      byteLength += end - at;
      if (byteLength > MOST_NAME_BYTES) return undefined;
      to = spellLabel(bytes, at + 1, end, to);
      if (to === 0) isSpelt = false;
      codes[to++] = DOT;
      at = findLabel(bytes, end);
      if (at === BROKEN) return undefined;
      if (labelCount === 0) parent = this.#recall(at);
    }
    if (labelCount === 0) return Name.root;
    return isSpelt ? Name.trusted(textOf(to - 1), labelCount, byteLength, parent) : this.#escape(first);
  }

  /** A sound name that needs decimal escapes, which is rare. */
  #escape(at: number): Name {
    const end = at + 1 + (this.bytes[at] as number);
    return (this.read(end) as Name).child(this.bytes.subarray(at + 1, end));
  }
}
