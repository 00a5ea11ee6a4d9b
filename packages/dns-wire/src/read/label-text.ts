import { MOST_LABEL_BYTES } from "../label.ts";
import { textOf } from "../text.ts";

const DOT = 0x2e;
const BACKSLASH = 0x5c;

/** Each byte may need a backslash before it. */
const codes: number[] = [...new Uint8Array(2 * MOST_LABEL_BYTES + 1)];

/** The least code point for a sequence of 2, 3 or 4 bytes. Below U+00A0 lie overlong forms and control characters. */
const LEAST_CODE_POINT = [0, 0, 0xa0, 0x800, 0x10000];

/**
 * The label from `start` to `end` as `escapeLabel` gives it. Undefined if it needs decimal escapes, for a control
 * character or bytes that are not UTF-8 (RFC 3629 3). A TextDecoder takes longer to call than this takes in all.
 */
export function spellLabel(
  bytes: Uint8Array,
  start: number,
  end: number,
  withDot: boolean,
): string | undefined {
  let to = 0;
  for (let at = start; at < end; at++) {
    let code = bytes[at] as number;
    if (code >= 0x20 && code < 0x7f) {
      if (code === DOT || code === BACKSLASH) codes[to++] = BACKSLASH;
    } else {
      const size = Math.clz32(~code << 24);
      if (size < 2 || size > 4 || at + size > end) return undefined;
      code &= 0x7f >> size;
      for (let left = size - 1; left > 0; left--) {
        const next = (bytes[++at] as number) ^ 0x80;
        if (next > 0x3f) return undefined;
        code = (code << 6) | next;
      }
      const isSurrogate = code >> 11 === 0x1b;
      if (code < (LEAST_CODE_POINT[size] as number) || code > 0x10ffff || isSurrogate) return undefined;
      if (code > 0xffff) {
        codes[to++] = 0xd7c0 + (code >> 10);
        code = 0xdc00 | (code & 0x3ff);
      }
    }
    codes[to++] = code;
  }
  if (withDot) codes[to++] = DOT;
  return textOf(codes.slice(0, to));
}
