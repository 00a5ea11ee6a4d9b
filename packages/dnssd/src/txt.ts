import { isUtf8 } from "node:buffer";
import { invalid } from "./names.ts";

/**
 * The attributes of a service (RFC 6763 6). A key is absent, `true` as a bare flag, or has a value that may be
 * empty. Heard keys are in lower case, and heard values are text unless they are not UTF-8.
 */
export type Txt = Readonly<Record<string, string | true | Uint8Array>>;

/** As `Txt`, where a number is sent as its text and `undefined` leaves a key out. */
export type TxtInput = Readonly<Record<string, Txt[string] | number | undefined>>;

/** The strings of a TXT record as they go on the wire, for keys that break the rules. */
export type RawTxt = readonly Uint8Array[];

export function isRaw(txt: unknown): txt is RawTxt {
  return Array.isArray(txt) && txt.length > 0 && txt.every((string) => string instanceof Uint8Array);
}

const STRING_BYTES = 255;
/** RFC 6763 6.2: what fits the largest mDNS packet beside any name, so that a rename cannot fail. */
const TXT_BYTES = 8800;
/** RFC 6763 6.4: printable ASCII other than "=". */
const KEY = /^[\x20-\x3c\x3e-\x7e]+$/;

export function encodeTxt(txt: TxtInput | RawTxt): Uint8Array[] {
  const strings = isRaw(txt) ? [...txt] : encodeEntries(txt);
  const long = strings.find(({ length }) => length > STRING_BYTES);
  if (long !== undefined) {
    const [key] = Buffer.from(long).toString().split("=");
    throw invalid(
      `The TXT entry ${JSON.stringify(key)} is ${long.length} bytes with its key; the most is ${STRING_BYTES}.`,
    );
  }
  const size = strings.reduce((sum, { length }) => sum + 1 + length, 0);
  if (size > TXT_BYTES) {
    throw invalid(
      `The TXT record is ${size} bytes, and mDNS carries at most ${TXT_BYTES}. Keep it under 1300.`,
    );
  }
  // RFC 6763 6.1: a TXT record with nothing to say holds one empty string.
  return strings.length === 0 ? [new Uint8Array(0)] : strings;
}

function encodeEntries(txt: TxtInput): Uint8Array[] {
  // Text, a list or a Map would pass for other keys, or for none.
  if (typeof txt !== "object" || txt === null || Symbol.iterator in txt) {
    throw invalid('"txt" must be an object of keys and values, such as { rp: "queue" }.');
  }
  const strings = new Map<string, Uint8Array>();
  // RFC 6763 6.7
  const isVersion = (key: string): number => Number(key.toLowerCase() === "txtvers");
  for (const [key, value] of Object.entries(txt).sort(([a], [b]) => isVersion(b) - isVersion(a))) {
    if (value === undefined) continue;
    if (strings.has(key.toLowerCase()))
      throw invalid(`The TXT key "${key}" is given twice; keys ignore case.`);
    strings.set(key.toLowerCase(), encodeEntry(key, textOf<Txt[string]>(value)));
  }
  return [...strings.values()];
}

function textOf<Value>(value: Value | number): Value | string {
  return Number.isFinite(value) ? String(value) : (value as Value);
}

/** A copy that holds what listeners hear: numbers are text. */
export function copyOfTxt(txt: TxtInput | RawTxt = {}): Record<string, Txt[string] | undefined> {
  if (isRaw(txt)) return { ...decodeTxtAsSent(txt) };
  return Object.fromEntries(
    Object.entries(txt).map(([key, value]) => [key, textOf<Txt[string] | undefined>(value)]),
  );
}

function encodeEntry(key: string, value: Txt[string]): Uint8Array {
  if (!KEY.test(key))
    throw invalid(`The TXT key ${JSON.stringify(key)} must be printable ASCII without "=".`);
  if (value !== true && typeof value !== "string" && !(value instanceof Uint8Array)) {
    throw invalid(`The TXT value of "${key}" must be a string, a finite number, bytes, or true for a flag.`);
  }
  return value instanceof Uint8Array
    ? Buffer.concat([Buffer.from(`${key}=`), value])
    : Buffer.from(value === true ? key : `${key}=${value}`);
}

/** Each string is copied here to be read: asking a short array for its `buffer` moves it off the heap. */
const entry = /* @__PURE__ */ Buffer.alloc(STRING_BYTES);

export function decodeTxt(strings: readonly Uint8Array[]): Txt {
  // No prototype, so that `constructor` is absent and `__proto__` is a key like any other.
  const txt: Record<string, Txt[string]> = Object.create(null);
  for (const string of strings) {
    entry.set(string);
    const text = entry.toString("utf8", 0, string.length);
    const split = text.indexOf("=");
    const key = split < 0 ? text : text.slice(0, split);
    if (!KEY.test(key)) continue;
    // In a string the build would write this character out, and V8 then keep the whole file as UTF-16.
    const isText = !/\ufffd/.test(text) || isUtf8(string);
    // RFC 6763 6.4: of two entries with one key, the first counts.
    txt[key.toLowerCase()] ??=
      split < 0 || (isText ? text.slice(split + 1) : new Uint8Array(string.subarray(split + 1)));
  }
  return txt;
}

/** As `decodeTxt`, with each key in the case in which it was sent. */
export function decodeTxtAsSent(strings: readonly Uint8Array[]): Txt {
  const keys = strings.map((string) => Buffer.from(string).toString().split("=", 1)[0] as string);
  const spellings = new Map(keys.toReversed().map((key) => [key.toLowerCase(), key]));
  const entries = Object.entries(decodeTxt(strings)).map(([key, value]) => [spellings.get(key), value]);
  return Object.assign(Object.create(null), Object.fromEntries(entries));
}
