import type { Name } from "../name.ts";
import { Suffixes } from "./suffixes.ts";

const POINTER = 0xc000;
const MOST_POINTER_OFFSET = 0x3fff;

/** A reused buffer. Writes past its end are dropped but counted, so one check of `length` covers a whole record. */
export class Output {
  readonly bytes: Uint8Array;
  length = 0;
  readonly #suffixes = new Suffixes();

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
  }

  uint8(value: number): void {
    this.bytes[this.length++] = value;
  }

  uint16(value: number): void {
    this.setUint16(this.length, value);
    this.length += 2;
  }

  uint32(value: number): void {
    this.uint16(value >>> 16);
    this.uint16(value & 0xffff);
  }

  setUint16(at: number, value: number): void {
    this.bytes[at] = value >> 8;
    this.bytes[at + 1] = value;
  }

  append(data: Uint8Array): void {
    if (this.length + data.length <= this.bytes.length) this.bytes.set(data, this.length);
    this.length += data.length;
  }

  /** A name that is not compressed is not pointed at either. */
  name(name: Name, compress: boolean): void {
    const { bytes } = this;
    for (let suffix = name; suffix.labelCount > 0; suffix = suffix.parent()) {
      let at = this.length;
      if (compress) {
        const earlier = this.#suffixes.find(suffix);
        if (earlier !== undefined) {
          this.uint16(POINTER | earlier);
          return;
        }
        if (at <= MOST_POINTER_OFFSET) this.#suffixes.add(suffix, at);
      }
      const label = suffix.first;
      bytes[at++] = label.length;
      for (let index = 0; index < label.length; index++) bytes[at++] = label.charCodeAt(index);
      this.length = at;
    }
    this.uint8(0);
  }

  cutTo(length: number): void {
    this.length = length;
    this.#suffixes.forgetFrom(length);
  }

  copy(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }
}
