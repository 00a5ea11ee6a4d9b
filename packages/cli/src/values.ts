import type { Txt } from "@earshot/dnssd";
import { UsageError } from "./errors.ts";

const DAY_SECONDS = 86_400;

/** Reads an option given in seconds. */
export function milliseconds(option: string, text: string | undefined, defaultSeconds: number): number {
  if (text === undefined) return defaultSeconds * 1000;
  const seconds = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (seconds > 0 && seconds <= DAY_SECONDS) return Math.ceil(seconds * 1000);
  throw new UsageError(
    `${option} takes seconds, above 0 and up to ${DAY_SECONDS}, such as 5 or 0.5; not "${text}".`,
  );
}

export function wholeNumber(what: string, text: string, least: number, most: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new UsageError(`${what} must be a whole number from ${least} to ${most}, not "${text}".`);
}

export function oneOf<const Choice extends string>(
  what: string,
  text: string,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each.toLowerCase() === text.toLowerCase());
  if (choice === undefined)
    throw new UsageError(`${what} must be one of ${choices.join(", ")}; not "${text}".`);
  return choice;
}

/** Splits `KEY=VALUE` at its first equals sign. Without one, there is no value. */
export function keyAndValue(text: string): [key: string, value?: string] {
  const equals = text.indexOf("=");
  return equals < 0 ? [text] : [text.slice(0, equals), text.slice(equals + 1)];
}

/** The libraries take an absent list for "no restriction", where the command line has an empty one. */
export function unlessEmpty<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Reads `KEY=VALUE` words as TXT entries. A key alone is a flag. */
export function txtOf(words: readonly string[]): Txt {
  const entries = words.map(keyAndValue);
  const repeated = entries.find(([key], index) => entries.findIndex(([other]) => other === key) < index);
  if (repeated) throw new UsageError(`The TXT key "${repeated[0]}" is given twice.`);
  return Object.fromEntries(entries.map(([key, value]) => [key, value ?? true]));
}
