import type { Platform } from "@earshot/mdns";
import type { Environment } from "./terminal/output.ts";
import type { Terminal } from "./terminal/terminal.ts";

/** All that a command knows of the process around it. */
export interface Context {
  readonly terminal: Terminal;
  readonly environment: Environment;
  /** Aborted by SIGINT, SIGTERM or a closed pipe. */
  readonly signal: AbortSignal;
  /** Stands in for the machine's network and clock. */
  readonly platform?: Platform | undefined;
}

export interface Option {
  readonly help: string;
  /** The placeholder for its value in the help. An option without one is a flag. */
  readonly value?: string;
  readonly repeatable?: true;
}

export type Options = Readonly<Record<string, Option>>;

export type Values<Declared extends Options> = {
  readonly [Name in keyof Declared]: Declared[Name] extends { repeatable: true }
    ? string[]
    : Declared[Name] extends { value: string }
      ? string | undefined
      : boolean;
};

/** Operands are declared as the help shows them: `NEEDED`, `[OPTIONAL]` or `[ANY_NUMBER...]`. */
export type Operands<Declared extends readonly string[]> = {
  readonly [Index in keyof Declared]: Declared[Index] extends `[${string}...]`
    ? string[]
    : Declared[Index] extends `[${string}]`
      ? string | undefined
      : string;
};

export interface Command<
  DeclaredOperands extends readonly string[] = readonly string[],
  DeclaredOptions extends Options = Options,
> {
  readonly name: string;
  /** A few words for the list of commands. */
  readonly summary: string;
  /** Paragraphs for its own help. */
  readonly description: readonly string[];
  readonly operands: DeclaredOperands;
  readonly options: DeclaredOptions;
  /** Whole command lines, each with what it does. */
  readonly examples: readonly (readonly [commandLine: string, purpose: string])[];
  /** Resolves to the exit status. Throws `UsageError` or `Failure`. */
  run(
    operands: Operands<DeclaredOperands>,
    options: Values<DeclaredOptions>,
    context: Context,
  ): Promise<number>;
}

/** Types the arguments of `run` from the declared operands and options. */
export function defineCommand<
  const DeclaredOperands extends readonly string[],
  const DeclaredOptions extends Options,
>(command: Command<DeclaredOperands, DeclaredOptions>): Command {
  return command as unknown as Command;
}
