// Reads and writes, field by field, the data of a type that `decode` leaves as bytes.
import { joined } from "./bytes.ts";
import { invalid, WireError } from "./errors.ts";
import type { Name } from "./name.ts";
import { NameReader, skipName } from "./read/names.ts";
import { Output } from "./write/output.ts";

/** Throws `bad-rdata` where the data does not hold the field. */
export class FieldReader {
  readonly #data: Uint8Array;
  #at = 0;

  constructor(data: Uint8Array) {
    this.#data = data;
  }

  /** One that is not compressed. */
  name(): Name {
    const name = new NameReader(this.#data).read(this.#at);
    const end = skipName(this.#data, this.#at, this.#data.length);
    if (name === undefined || end !== this.#at + name.byteLength) throw malformed();
    this.#at = end;
    return name;
  }

  number(bytes: number): number {
    return this.#take(bytes).reduce((value, byte) => value * 0x100 + byte, 0);
  }

  /** Bytes that follow their count. */
  sized(): Uint8Array {
    return this.#take(this.number(2));
  }

  /** Gives back `fields` if they took all of the data. */
  whole<Fields>(fields: Fields): Fields {
    if (this.#at < this.#data.length) throw malformed();
    return fields;
  }

  #take(bytes: number): Uint8Array {
    if (this.#at + bytes > this.#data.length) throw malformed();
    this.#at += bytes;
    return this.#data.slice(this.#at - bytes, this.#at);
  }
}

const malformed = (): WireError => new WireError("bad-rdata", "The record's data does not fit its type.");

/** A name as record data holds it, uncompressed: the whole data of an NS record, for one. */
export function encodeName(name: Name): Uint8Array {
  const output = new Output(name.byteLength);
  output.name(name, false);
  return output.bytes;
}

export function encodeNumber(field: string, value: number, bytes: number): Uint8Array {
  if (!Number.isInteger(value) || value < 0 || value >= 0x100 ** bytes) {
    throw invalid(field, `must be a whole number from 0 to ${0x100 ** bytes - 1}, not ${value}`);
  }
  return Uint8Array.from({ length: bytes }, (_, index) => value / 0x100 ** (bytes - 1 - index));
}

export function encodeSized(field: string, bytes: Uint8Array): Uint8Array {
  return joined(encodeNumber(`${field}.length`, bytes.length, 2), bytes);
}
