import { uint8, uint16 } from "../bytes.ts";
import { HASH_MASK, mixByte, WEIGHT } from "../hash.ts";
import { foldByte, MOST_LABEL_BYTES, readLabel } from "../label.ts";
import { HEADER_BYTES } from "../message.ts";
import { MOST_NAME_BYTES, Name } from "../name.ts";

export const POINTER = 0xc000;
export const MOST_POINTER_OFFSET = 0x3fff;
export const BROKEN = -1;

/** With the limit on a name's length, this bounds the work for one name, so a packet costs linear time. */
const MOST_POINTERS_IN_A_ROW = 8;

function isPointer(byte: number): boolean {
  return byte >= POINTER >> 8;
}

/** Where the name at `start` stops, without following its pointer. BROKEN if that is not by `end`. */
export function skipName(bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end; ) {
    const length = uint8(bytes, at);
    if (length === 0) return at + 1;
    if (length > MOST_LABEL_BYTES) return isPointer(length) && at + 2 <= end ? at + 2 : BROKEN;
    at += length + 1;
  }
  return BROKEN;
}

/** Follows any pointers at `start` to the length byte of a whole label, or gives BROKEN. */
function findLabel(bytes: Uint8Array, start: number): number {
  let at = start;
  for (let hops = 0; hops <= MOST_POINTERS_IN_A_ROW && at < bytes.length; hops++) {
    const length = uint8(bytes, at);
    if (length <= MOST_LABEL_BYTES) return at + length < bytes.length ? at : BROKEN;
    if (!isPointer(length) || at + 1 === bytes.length) break;
    // RFC 1035 4.1.4: a pointer leads to a prior occurrence.
    const target = uint16(bytes, at) & MOST_POINTER_OFFSET;
    if (target >= at || target < HEADER_BYTES) break;
    at = target;
  }
  return BROKEN;
}

export function hashName(bytes: Uint8Array, start: number): number {
  let sum = 0;
  let weight = 1;
  for (let at = findLabel(bytes, start), room = MOST_NAME_BYTES; at !== BROKEN; at = findLabel(bytes, at)) {
    const length = uint8(bytes, at++);
    if (length === 0) return sum & HASH_MASK;
    room -= length + 1;
    if (room < 1) break;
    let hash = length;
    for (const end = at + length; at < end; at++) hash = mixByte(hash, uint8(bytes, at));
    sum = (sum + Math.imul(hash, weight)) | 0;
    weight = Math.imul(weight, WEIGHT);
  }
  return BROKEN;
}

export function matchesName(bytes: Uint8Array, start: number, name: Name): boolean {
  let at = start;
  for (let suffix: Name | undefined = name; suffix !== undefined; suffix = suffix.rest) {
    const label = suffix.first;
    at = findLabel(bytes, at);
    if (at === BROKEN || uint8(bytes, at++) !== label.length) return false;
    for (let index = 0; index < label.length; index++) {
      if (foldByte(uint8(bytes, at++)) !== foldByte(label.charCodeAt(index))) return false;
    }
  }
  return true;
}

// For each offset, where some NameReader keeps the name that starts there. A reader checks the slot against its own
// list, so the table is shared by all and never cleared, which is much cheaper than a Map for each packet.
const slots = new Uint16Array(MOST_POINTER_OFFSET + 1);

/** Reads the names of one packet, each suffix once. */
export class NameReader {
  readonly bytes: Uint8Array;
  readonly #offsets: number[] = [];
  readonly #names: Name[] = [];

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Undefined if the name is broken or takes more than `room` bytes. */
  read(start: number, room = MOST_NAME_BYTES): Name | undefined {
    const bytes = this.bytes;
    const at = findLabel(bytes, start);
    if (at === BROKEN || room < 1) return undefined;
    const length = uint8(bytes, at);
    if (length === 0) return Name.root;

    const slot = slots[at & MOST_POINTER_OFFSET] as number;
    if (slot < this.#offsets.length && this.#offsets[slot] === at) {
      const known = this.#names[slot] as Name;
      return known.byteLength <= room ? known : undefined;
    }
    const end = at + 1 + length;
    const name = this.read(end, room - 1 - length)?.prepend(readLabel(bytes, at + 1, end));
    if (name !== undefined && at <= MOST_POINTER_OFFSET) {
      slots[at] = this.#offsets.length;
      this.#offsets.push(at);
      this.#names.push(name);
    }
    return name;
  }
}
