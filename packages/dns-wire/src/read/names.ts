// The hottest loops of the codec. They index `bytes` directly and use this file's own constants where they can,
// because V8 loads an imported or exported binding again at each use.

import { finishHash, HASHED_LABELS, mixByte } from "../hash.ts";
import { foldByte, labelText } from "../label.ts";
import { MOST_NAME_BYTES, Name } from "../name.ts";
import { spelledBytes, spelling } from "../text.ts";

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
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const TILDE = 0x7e;
const NEEDS_DECIMAL_ESCAPE = /[\p{Control}\ufffd]/u;
const spelled = spelling;

/** Spells out the text in one pass. The rare name with a control character or bad UTF-8 is built label by label. */
function readName(bytes: Uint8Array, start: number): Name | undefined {
  let labelCount = 0;
  let byteLength = 1;
  let to = 0;
  let isPrintableAscii = true;
  for (let at = start; ; labelCount++) {
    const length = bytes[at++] as number;
    if (length === 0) break;
    byteLength += length + 1;
    if (byteLength > MOST_NAME_BYTES) return undefined;
    for (const end = at + length; at < end; at++) {
      const byte = bytes[at] as number;
      if (byte === DOT || byte === BACKSLASH) spelled[to++] = BACKSLASH;
      else if (byte < SPACE || byte > TILDE) isPrintableAscii = false;
      spelled[to++] = byte;
    }
    spelled[to++] = DOT;
    at = findLabel(bytes, at);
    if (at === BROKEN) return undefined;
  }
  if (labelCount === 0) return Name.root;
  const text = isPrintableAscii ? spelledBytes(to - 1) : labelText(spelledBytes(to - 1));
  if (isPrintableAscii || !NEEDS_DECIMAL_ESCAPE.test(text)) return Name.trusted(text, labelCount, byteLength);
  return readByLabel(bytes, start);
}

function readByLabel(bytes: Uint8Array, start: number): Name {
  const end = start + 1 + (bytes[start] as number);
  if (end === start + 1) return Name.root;
  return readByLabel(bytes, findLabel(bytes, end)).child(bytes.subarray(start + 1, end));
}

// For each offset, where some NameReader keeps the name that starts there. A reader checks the slot against its own
// list, so the table is shared by all and never cleared, which is much cheaper than a Map for each packet.
const slots = new Uint16Array(OFFSET_MASK + 1);

/** Reads the names of one packet, each once however often it is pointed at. */
export class NameReader {
  readonly bytes: Uint8Array;
  readonly #offsets: number[] = [];
  readonly #names: Name[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Undefined if the name is broken. */
  read(start: number): Name | undefined {
    const at = findLabel(this.bytes, start);
    if (at === BROKEN) return undefined;
    const slot = slots[at & OFFSET_MASK] as number;
    if (slot < this.#offsets.length && this.#offsets[slot] === at) return this.#names[slot];

    const name = readName(this.bytes, at);
    if (name !== undefined && at <= OFFSET_MASK) {
      slots[at] = this.#offsets.length;
      this.#offsets.push(at);
      this.#names.push(name);
    }
    return name;
  }
}
