import { optionChecks } from "@earshot/async-primitives";
import { AgentError } from "./errors.ts";

/** `setTimeout` fires at once when given more. */
const LARGEST = 2 ** 31 - 1;

export function invalid(message: string, options?: ErrorOptions): AgentError {
  return new AgentError("invalid-argument", message, options);
}

export const { check, checkOptions, checkEveryOption } = optionChecks(invalid);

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
