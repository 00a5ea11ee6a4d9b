import { isObject, type Json, type JsonObject, kindOf, quote } from "./json.ts";
import {
  DEFAULT_MAX_BYTES,
  DEFAULT_MAX_DEPTH,
  DEPTH_CEILING,
  MAX_NAME_LENGTH,
  MAX_VALUES,
} from "./limits.ts";
import { type CardError, type CardProblemCode, invalidCard } from "./problems.ts";

/** UTF-8 bytes, JSON text, or a value that is already parsed. */
export type CardSource = Uint8Array | ArrayBuffer | string | object;

interface Limits {
  maxBytes: number;
  maxDepth: number;
}

const TEXT_LIMITS: Limits = { maxBytes: DEFAULT_MAX_BYTES, maxDepth: DEFAULT_MAX_DEPTH };
/** Wide enough for whatever `readCard` let through, under any limits that its caller chose. */
const VALUE_LIMITS: Limits = { maxBytes: Number.POSITIVE_INFINITY, maxDepth: DEPTH_CEILING };

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function isSerialised(source: CardSource): source is Uint8Array | ArrayBuffer | string {
  return typeof source === "string" || source instanceof Uint8Array || source instanceof ArrayBuffer;
}

/** A private copy of the source as plain JSON. Throws `invalid-card`. */
export function parseJson(
  source: CardSource,
  { maxBytes, maxDepth }: Limits = isSerialised(source) ? TEXT_LIMITS : VALUE_LIMITS,
): Json {
  const serialised = isSerialised(source) ? source : serialise(source);
  if (Buffer.byteLength(serialised) > maxBytes) {
    throw refusal("too-large", `It is larger than the limit of ${maxBytes} bytes.`);
  }
  const value = parseText(typeof serialised === "string" ? serialised : decode(serialised));
  checkLimits(value, 1, maxDepth);
  return value;
}

export function parseCard(source: CardSource, limits?: Limits): JsonObject {
  const value = parseJson(source, limits);
  if (isObject(value)) return value;
  throw refusal("not-a-card", `An Agent Card is a JSON object, but this is ${kindOf(value)}.`);
}

function serialise(value: object): string {
  try {
    return JSON.stringify(value) ?? "";
  } catch (error) {
    if (error instanceof RangeError) throw refusal("too-deep", "It is nested too deeply.");
    throw refusal("not-json", "It cannot be written as JSON: look for a cycle or a BigInt.");
  }
}

function decode(bytes: Uint8Array | ArrayBuffer): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw refusal("not-json", "It is not UTF-8 text. Save it as UTF-8.");
  }
}

function parseText(text: string): Json {
  if (text.trim() === "") throw refusal("not-json", "It is empty, so it is not JSON.");
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw refusal("not-json", `It is not JSON: ${quote((error as SyntaxError).message, 160)}.`);
  }
}

/** Returns the number of values, this one included. */
function checkLimits(value: Json, depth: number, maxDepth: number): number {
  // 1e999 parses as Infinity and would be canonicalised as null: two cards with one signature.
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw refusal("not-json", "It holds a number too large for a 64-bit float.");
  }
  if (typeof value !== "object" || value === null) return 1;
  if (depth > maxDepth)
    throw refusal("too-deep", `It is nested deeper than the limit of ${maxDepth} levels.`);
  if (isObject(value) && Object.keys(value).some((name) => name.length > MAX_NAME_LENGTH)) {
    throw refusal("too-large", `A member's name is longer than the limit of ${MAX_NAME_LENGTH} characters.`);
  }
  let count = 1;
  for (const child of Object.values(value)) {
    count += checkLimits(child, depth + 1, maxDepth);
    if (count > MAX_VALUES)
      throw refusal("too-large", `It holds more than the limit of ${MAX_VALUES} values.`);
  }
  return count;
}

function refusal(code: CardProblemCode, message: string): CardError {
  return invalidCard([{ severity: "error", code, pointer: "", message }]);
}
