import { invalid } from "./errors.ts";

/** A label's bytes, one to a character. Short strings are far cheaper to make and compare than typed arrays. */
export type Label = string;

export const MOST_LABEL_BYTES = 63;

const encoder = new TextEncoder();
// RFC 6762 16: a U+FEFF that is received is an ordinary character.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const char = String.fromCharCode;

const NOT_ASCII = /[^\0-\x7f]/;
const NOT_PLAIN = /[^ -\-/-[\]-~]/;

function labelOf(bytes: Uint8Array): Label {
  let label = "";
  for (const byte of bytes) label += char(byte);
  return label;
}

export function labelBytes(label: Label): Uint8Array {
  const bytes = new Uint8Array(label.length);
  for (let at = 0; at < label.length; at++) bytes[at] = label.charCodeAt(at);
  return bytes;
}

function utf8(text: string): Label {
  if (!NOT_ASCII.test(text)) return text;
  if (/\p{Surrogate}/u.test(text))
    throw invalid("label", "holds half a surrogate pair, which UTF-8 cannot carry");
  return labelOf(encoder.encode(text));
}

function checked(label: Label): Label {
  if (label.length > 0 && label.length <= MOST_LABEL_BYTES) return label;
  throw invalid("label", `must take 1 to ${MOST_LABEL_BYTES} bytes, not ${label.length}`);
}

export function toLabel(given: string | Uint8Array): Label {
  return checked(typeof given === "string" ? utf8(given) : labelOf(given));
}

export function labelText(label: Label): string {
  return NOT_ASCII.test(label) ? decoder.decode(labelBytes(label)) : label;
}

/** RFC 6762 16: only A to Z fold. */
export function foldCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export function foldByte(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte;
}

function decimalEscapes(bytes: Label): string {
  return Array.from(bytes, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, "0")}`).join("");
}

/** RFC 1035 5.1, leaving spaces and printable UTF-8 as they are (RFC 6763 4.3). */
export function escapeLabel(label: Label): string {
  if (!NOT_PLAIN.test(label)) return label;
  const quoted = label.replace(/[.\\]/g, "\\$&");
  const text = labelText(quoted);
  const isUtf8 = !/\ufffd/.test(text) || utf8(text) === quoted;
  if (!isUtf8) return quoted.replace(/[^ -~]+/g, decimalEscapes);
  return text.replace(/\p{Control}+/gu, (controls) => decimalEscapes(utf8(controls)));
}

function unescapeByte(_: string, escaped: string): string {
  if (/^\D$/.test(escaped)) return escaped;
  if (escaped.length === 3 && Number(escaped) <= 0xff) return char(Number(escaped));
  throw invalid(
    "name",
    "has a bad escape: write \\. for a dot, \\\\ for a backslash or \\000 to \\255 for a byte",
  );
}

export function unescapeLabel(text: string): Label {
  const bytes = utf8(text);
  return checked(bytes.includes("\\") ? bytes.replace(/\\(\d{1,3}|.?)/gs, unescapeByte) : bytes);
}

/** Where the label that begins at `start` of a name's text ends. */
export function labelEnd(text: string, start: number): number {
  const dot = text.indexOf(".", start);
  if (dot >= 0 && text[dot - 1] !== "\\") return dot;
  let end = start;
  while (end < text.length && text[end] !== ".") end += text[end] === "\\" ? 2 : 1;
  return end;
}

export function parseLabels(text: string): Label[] {
  const labels: Label[] = [];
  for (let start = 0; start < text.length && text !== "."; ) {
    const end = labelEnd(text, start);
    labels.push(unescapeLabel(text.slice(start, end)));
    start = end + 1;
  }
  return labels;
}
