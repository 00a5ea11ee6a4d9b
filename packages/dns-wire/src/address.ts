import { uint8, uint16 } from "./bytes.ts";
import { codes, textOf } from "./text.ts";

const DOT = 0x2e;
const COLON = 0x3a;
const ZERO = 0x30;
const LETTER_A = 0x61;

export function formatIpv4(bytes: Uint8Array, start: number): string {
  let to = 0;
  for (let at = start; at < start + 4; at++) {
    const octet = uint8(bytes, at);
    if (octet >= 100) codes[to++] = ZERO + ((octet / 100) | 0);
    if (octet >= 10) codes[to++] = ZERO + (((octet / 10) | 0) % 10);
    codes[to++] = ZERO + (octet % 10);
    codes[to++] = DOT;
  }
  return textOf(to - 1);
}

const HEX_DIGITS = Uint8Array.from("0123456789abcdef", (digit) => digit.charCodeAt(0));

/** RFC 5952: lower case, no leading zeros, and "::" for the first longest run of two or more zero groups. */
export function formatIpv6(bytes: Uint8Array, at: number): string {
  let gapStart = -1;
  let gapLength = 1;
  for (let group = 0, run = 0; group < 8; group++) {
    run = uint16(bytes, at + 2 * group) === 0 ? run + 1 : 0;
    if (run > gapLength) {
      gapLength = run;
      gapStart = group + 1 - run;
    }
  }
  const isMapped = gapStart === 0 && gapLength === 5 && uint16(bytes, at + 10) === 0xffff;
  if (isMapped) return `::ffff:${formatIpv4(bytes, at + 12)}`;

  let to = 0;
  if (gapStart === 0) codes[to++] = COLON;
  for (let group = 0; group < 8; group++) {
    if (group === gapStart) {
      codes[to++] = COLON;
      group += gapLength - 1;
      continue;
    }
    const value = uint16(bytes, at + 2 * group);
    if (value > 0xfff) codes[to++] = HEX_DIGITS[value >> 12] as number;
    if (value > 0xff) codes[to++] = HEX_DIGITS[(value >> 8) & 0xf] as number;
    if (value > 0xf) codes[to++] = HEX_DIGITS[(value >> 4) & 0xf] as number;
    codes[to++] = HEX_DIGITS[value & 0xf] as number;
    if (group < 7) codes[to++] = COLON;
  }
  return textOf(to);
}

/** The 32 bits of the dotted address that runs from `start` to the end of `text`, or -1. */
export function parseIpv4(text: string, start = 0): number {
  let address = 0;
  let octets = 0;
  let octet = -1;
  for (let at = start; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : DOT;
    if (code === DOT && octet >= 0) {
      address = (address << 8) | octet;
      octets++;
      octet = -1;
      continue;
    }
    // A leading zero is refused: some programs would read the octet as octal.
    if (code < ZERO || code > ZERO + 9 || octet === 0) return -1;
    octet = Math.max(octet, 0) * 10 + code - ZERO;
    if (octet > 0xff) return -1;
  }
  return octets === 4 ? address >>> 0 : -1;
}

function hexDigit(code: number): number {
  if (code >= ZERO && code <= ZERO + 9) return code - ZERO;
  const letter = (code | 0x20) - LETTER_A;
  return letter >= 0 && letter < 6 ? letter + 10 : -1;
}

/** Fills the eight `groups` from any form of RFC 4291 2.2. False if `text` is not one. */
export function parseIpv6(text: string, groups: Uint16Array): boolean {
  let count = 0;
  let gap = text.startsWith("::") ? 0 : -1;
  let at = gap === 0 ? 2 : 0;
  while (at < text.length) {
    const start = at;
    let group = 0;
    for (; at < text.length; at++) {
      const digit = hexDigit(text.charCodeAt(at));
      if (digit < 0) break;
      group = (group << 4) | digit;
    }
    if (at === start || at > start + 4 || count >= 8) return false;
    groups[count++] = group;
    if (at === text.length) break;

    const separator = text.charCodeAt(at++);
    if (separator === DOT) {
      const address = parseIpv4(text, start);
      if (address < 0 || count === 8) return false;
      groups[count - 1] = address >>> 16;
      groups[count++] = address;
      break;
    }
    if (separator !== COLON || at === text.length) return false;
    if (gap < 0 && text.charCodeAt(at) === COLON) {
      gap = count;
      at++;
    }
  }
  if (gap < 0 || count === 8) return gap < 0 && count === 8;
  const zeros = 8 - count;
  for (let group = 7; group >= gap; group--) {
    groups[group] = group - zeros >= gap ? (groups[group - zeros] as number) : 0;
  }
  return true;
}
