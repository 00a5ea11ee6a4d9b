// Checks on what plain JavaScript may pass. No message repeats a value, which might be a credential.
import { AgentError } from "./errors.ts";

const isString = (value: unknown): boolean => typeof value === "string";
const isLocation = (value: unknown): boolean => isString(value) || value instanceof URL;
const isObject = (value: unknown): boolean => typeof value === "object" && !!value && !Array.isArray(value);

function isListOf(fits: (item: unknown) => boolean): (value: unknown) => boolean {
  return (value) => Array.isArray(value) && value.every(fits);
}

const KINDS = {
  string: ["a string", isString],
  strings: ["a list of strings", isListOf(isString)],
  location: ["a string or a URL", isLocation],
  locations: ["a list of strings or URLs", isListOf(isLocation)],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  function: ["a function", (value) => typeof value === "function"],
  object: ["an object", isObject],
  list: ["a list", Array.isArray],
  signal: [
    "an AbortSignal",
    (value) => !value || typeof (value as AbortSignal).throwIfAborted === "function",
  ],
} satisfies Record<string, [description: string, fits: (value: unknown) => boolean]>;

type Kind = keyof typeof KINDS;

/** `setTimeout` fires at once when given more. */
const LARGEST = 2 ** 31 - 1;

export function invalid(message: string, options?: ErrorOptions): AgentError {
  return new AgentError("invalid-argument", message, options);
}

export function check(name: string, value: unknown, kind: Kind): void {
  const [description, fits] = KINDS[kind];
  if (!fits(value)) throw invalid(`${name} must be ${description}.`);
}

/** Each of the options named may be left out. `signal` need not be named. */
export function checkOptions<Options extends object>(
  options: Options,
  kinds: Partial<Record<keyof Options, Kind>> = {},
): void {
  check("The options", options, "object");
  for (const [name, kind] of Object.entries({ signal: "signal", ...kinds })) {
    const value = options[name as keyof Options];
    if (value !== undefined) check(name, value, kind as Kind);
  }
}

export function positive(name: string, value: number, largest = LARGEST): number {
  if (typeof value === "number" && value >= 1 && value <= largest) return value;
  throw invalid(`${name} must be a number from 1 to ${largest}, not ${String(value)}.`);
}

/** The error of `Headers` itself would repeat the value. */
export function headersFrom(given: RequestInit["headers"]): Headers {
  try {
    return new Headers(given);
  } catch {
    throw invalid("A header's name or value cannot be sent. Look for a line break, or text outside Latin-1.");
  }
}
