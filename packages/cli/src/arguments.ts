import { parseArgs } from "node:util";
import { closest } from "@earshot/async-primitives";
import type { Command, Option, Options } from "./command.ts";
import { UsageError } from "./errors.ts";

type Value = string | string[] | boolean | undefined;

export interface Arguments {
  readonly operands: (string | string[] | undefined)[];
  readonly options: Record<string, Value>;
}

interface OptionToken {
  readonly rawName: string;
  readonly value?: string | undefined;
  readonly inlineValue?: boolean | undefined;
}

/** Checks the words after a command's name against what it declares. */
export function parseArguments(command: Command, words: readonly string[]): Arguments {
  const declared = Object.entries(command.options);
  // Not strict, because the messages of strict mode speak to a programmer and suggest nothing.
  const { tokens, positionals } = parseArgs({
    args: [...words],
    options: Object.fromEntries(
      declared.map(([name, { value }]) => [name, { type: value ? "string" : "boolean" }]),
    ),
    strict: false,
    tokens: true,
  });
  const given = tokens.filter((token) => token.kind === "option");
  const unknown = given.find(
    ({ name, rawName }) => !Object.hasOwn(command.options, name) || rawName !== `--${name}`,
  );
  if (unknown) throw unknownOption(words[unknown.index] ?? unknown.rawName, command.options);
  const usesOf = (name: string): OptionToken[] => given.filter((token) => token.name === name);
  return {
    options: Object.fromEntries(declared.map(([name, option]) => [name, optionValue(option, usesOf(name))])),
    operands: matchOperands(command.operands, positionals),
  };
}

function unknownOption(word: string, options: Options): UsageError {
  const typed = word.replace(/=.*/s, "");
  const name = typed.replace(/^-+/, "");
  const names = Object.keys(options);
  const meant = name.length === 1 ? names.find((each) => each.startsWith(name)) : closest(name, names);
  return new UsageError(`Unknown option ${typed}.${meant ? ` Did you mean --${meant}?` : ""}`);
}

function optionValue(option: Option, uses: readonly OptionToken[]): Value {
  if (option.value === undefined) {
    const withValue = uses.find(({ inlineValue }) => inlineValue);
    if (withValue) throw new UsageError(`${withValue.rawName} takes no value.`);
    return uses.length > 0;
  }
  const values = uses.map(({ rawName, value, inlineValue }) => {
    if (value && (inlineValue || !value.startsWith("--"))) return value;
    throw new UsageError(`${rawName} needs a value, as in ${rawName} ${option.value}.`);
  });
  if (option.repeatable) return values;
  if (uses[1]) throw new UsageError(`${uses[1].rawName} can be given only once.`);
  return values[0];
}

function matchOperands(declared: readonly string[], words: readonly string[]): Arguments["operands"] {
  const canSkipFirst = declared[0]?.startsWith("[") && declared[1]?.startsWith("[") === false;
  if (canSkipFirst && words.length < declared.length)
    return [undefined, ...matchOperands(declared.slice(1), words)];
  const missing = declared.slice(words.length).filter((operand) => !operand.startsWith("["));
  if (missing.length > 0) throw new UsageError(`Missing ${new Intl.ListFormat("en-GB").format(missing)}.`);
  const takesRest = (operand = ""): boolean => operand.endsWith("...]");
  const extra = words[declared.length];
  if (extra !== undefined && !takesRest(declared.at(-1))) {
    const advice = declared.length > 0 ? " Put quotes around a value that has spaces." : "";
    throw new UsageError(`Unexpected argument "${extra}".${advice}`);
  }
  return declared.map((operand, index) => (takesRest(operand) ? words.slice(index) : words[index]));
}
