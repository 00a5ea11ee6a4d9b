import { codes } from "../text.ts";

const DOT = 0x2e;
const BACKSLASH = 0x5c;

/** 1 for each byte that stands for itself in a name's text. */
const IS_PLAIN = new Uint8Array(256)
  .fill(1, 0x20, 0x7f)
  .fill(0, DOT, DOT + 1)
  .fill(0, BACKSLASH, BACKSLASH + 1);

/** The least code point for a sequence of 2, 3 or 4 bytes. Below U+00A0 lie overlong forms and control characters. */
const LEAST_CODE_POINT = [0, 0, 0xa0, 0x800, 0x10000];

/**
 * Spells the label from `start` to `end` as `escapeLabel` would, into `codes` from `to`, and returns where it stopped.
 * That is 0 if it needs decimal escapes, for a control character or bytes that are not UTF-8 (RFC 3629 3).
 */
export function spellLabel(bytes: Uint8Array, start: number, end: number, to: number): number {
  // `| 0` spares the hottest loop of the codec its checks for overflow.
  for (let at = start; at < end; at = (at + 1) | 0) {
    let code = bytes[at] as number;
    if (IS_PLAIN[code] === 0) {
      if (code === DOT || code === BACKSLASH) codes[to++] = BACKSLASH;
      else {
        const size = Math.clz32(~code << 24);
        if (size < 2 || size > 4 || at + size > end) return 0;
        code &= 0x7f >> size;
        for (let left = size - 1; left > 0; left--) {
          const next = (bytes[++at] as number) ^ 0x80;
          if (next > 0x3f) return 0;
          code = (code << 6) | next;
        }
        const isSurrogate = code >> 11 === 0x1b;
        if (code < (LEAST_CODE_POINT[size] as number) || code > 0x10ffff || isSurrogate) return 0;
        if (code > 0xffff) {
          codes[to++] = 0xd7c0 + (code >> 10);
          code = 0xdc00 | (code & 0x3ff);
        }
      }
    }
    codes[to] = code;
    to = (to + 1) | 0;
  }
  return to;
}
