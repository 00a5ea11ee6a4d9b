// The type bitmap of an NSEC record (RFC 4034 4.1.2). With types below 256 it is the restricted form of RFC 6762 6.1.

import { uint8 } from "./bytes.ts";
import type { RecordType } from "./records.ts";
import { recordType, typeCode } from "./types.ts";
import type { Output } from "./write/output.ts";

const MOST_WINDOW_BYTES = 32;

export function readBitmap(bytes: Uint8Array, start: number, end: number): RecordType[] | undefined {
  const types: RecordType[] = [];
  for (let at = start, previous = -1; at < end; ) {
    if (at + 2 > end) return undefined;
    const window = uint8(bytes, at++);
    const length = uint8(bytes, at++);
    if (window <= previous || length < 1 || length > MOST_WINDOW_BYTES || at + length > end) return undefined;
    previous = window;
    for (let index = 0; index < length; index++) {
      for (let bits = uint8(bytes, at++); bits !== 0; ) {
        const bit = Math.clz32(bits) - 24;
        types.push(recordType((window << 8) | (index << 3) | bit));
        bits ^= 0x80 >> bit;
      }
    }
  }
  return types;
}

function ascendingCodes(types: readonly RecordType[]): number[] {
  const codes = types.map(typeCode);
  const isAscending = codes.every((code, index) => index === 0 || (codes[index - 1] as number) <= code);
  return isAscending ? codes : codes.sort((a, b) => a - b);
}

export function writeBitmap(output: Output, types: readonly RecordType[]): void {
  if (types.length === 0) {
    // RFC 6762 6.1: there is always window 0, of at least one byte.
    output.uint16(1);
    output.uint8(0);
    return;
  }
  let window = -1;
  let start = 0;
  for (const code of ascendingCodes(types)) {
    if (code >> 8 !== window) {
      window = code >> 8;
      output.uint16(window << 8);
      start = output.length;
    }
    const at = start + ((code & 0xff) >> 3);
    while (output.length <= at) output.uint8(0);
    output.bytes[at] = uint8(output.bytes, at) | (0x80 >> (code & 7));
    output.bytes[start - 1] = output.length - start;
  }
}
