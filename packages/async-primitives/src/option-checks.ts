// Checks on what plain JavaScript may pass. No message repeats a value, which might be a credential.
import { didYouMean } from "./suggest.ts";

type Fits = (value: unknown) => boolean;

const isString: Fits = (value) => typeof value === "string";
const isLocation: Fits = (value) => isString(value) || value instanceof URL;
const isListOf =
  (fits: Fits): Fits =>
  (value) =>
    Array.isArray(value) && value.every(fits);

const KINDS = {
  string: ["a string", isString],
  strings: ["a list of strings", isListOf(isString)],
  location: ["a string or a URL", isLocation],
  locations: ["a list of strings or URLs", isListOf(isLocation)],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  function: ["a function", (value) => typeof value === "function"],
  callback: ["a function", (value) => !value || typeof value === "function"],
  object: ["an object", (value) => typeof value === "object" && !!value && !Array.isArray(value)],
  list: ["a list", Array.isArray],
  /** 0 takes what is known now, and `Infinity` waits for ever. */
  timeout: ["0 or more milliseconds", (value) => typeof value === "number" && value >= 0],
  signal: ["an AbortSignal", (value) => !value || !!(value as AbortSignal).throwIfAborted],
  /** Known, and checked where it is used. */
  other: ["", () => true],
} satisfies Record<string, [description: string, fits: Fits]>;

type Kind = keyof typeof KINDS;

/** The kind of every option of a call. `signal` need not be named. */
export type OptionKinds<Options> = Readonly<Record<Exclude<keyof Options, "signal">, Kind>>;

/** Checks that throw one package's own error. An option that is undefined counts as left out. */
export interface OptionChecks {
  check(name: string, value: unknown, kind: Kind): void;
  /** Checks the options named, and says nothing of the rest. */
  checkOptions<Options extends object>(options: Options, kinds?: Partial<OptionKinds<Options>>): void;
  /** Also warns, once in a process, of each option that `call` does not have, or refuses it. */
  checkEveryOption<Options extends object>(
    call: string,
    options: Options,
    kinds: OptionKinds<Options>,
    whenUnknown?: (name: string) => "warn" | "refuse",
  ): void;
}

const warned = new Set<string>();

/** Tells of an option that has no effect, once in a process. */
export function warnOfOption(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  process.emitWarning(message, { type: "EarshotWarning", code: "EARSHOT_IGNORED_OPTION" });
}

/**
 * The checks of a package whose error for a bad argument is made by `invalid`. `synonyms` gives its own name for
 * options that other libraries spell too differently to be guessed.
 */
export function optionChecks(
  invalid: (message: string) => Error,
  synonyms: Readonly<Record<string, string>> = {},
): OptionChecks {
  const checks: OptionChecks = {
    check(name, value, kind) {
      if (!KINDS[kind][1](value)) throw invalid(`${name} must be ${KINDS[kind][0]}.`);
    },
    checkOptions(options, kinds = {}) {
      checks.check("The options", options, "object");
      // No pairs, copies or lists of keys: a browser passes here twice for each service.
      const given = options as Record<string, unknown>;
      if (given.signal !== undefined) checks.check('"signal"', given.signal, "signal");
      for (const name in kinds) {
        if (!Object.hasOwn(kinds, name)) continue;
        const kind = (kinds as Record<string, Kind>)[name] as Kind;
        if (kind !== "other" && given[name] !== undefined) checks.check(`"${name}"`, given[name], kind);
      }
    },
    checkEveryOption(call, options, kinds, whenUnknown) {
      checks.checkOptions(options, kinds);
      for (const name in options) {
        if (Object.hasOwn(kinds, name) || name === "signal" || !Object.hasOwn(options, name)) continue;
        if (options[name as keyof typeof options] === undefined) continue;
        const spelling = Object.hasOwn(synonyms, name) ? (synonyms[name] as string) : name;
        const meant = didYouMean(spelling, [...Object.keys(kinds), "signal"]);
        const message = `${call}() has no option ${JSON.stringify(name)}`;
        if (whenUnknown?.(name) === "refuse") throw invalid(`${message}.${meant}`);
        warnOfOption(`${message}, and ignores it.${meant}`);
      }
    },
  };
  return checks;
}
