import { didYouMean } from "@earshot/async-primitives";
import { parseArguments } from "./arguments.ts";
import type { Command, Context } from "./command.ts";
import { loadCommands } from "./commands/index.ts";
import { codeOf, Failure, messageOf, UsageError } from "./errors.ts";
import { type CommandTable, commandHelp, generalHelp, usageOf } from "./help.ts";
import { VERSION } from "./version.ts";

/** An exit status, or "interrupted" when the signal stopped a command short of its result. */
export type Outcome = number | "interrupted";

/** Codes by which the libraries refuse a value that came straight from the command line. */
const MISUSE_CODES: readonly unknown[] = ["invalid-argument", "unknown-interface"];

/** Words that people bring from other tools. */
const SYNONYMS = new Map([
  ["ls", "list"],
  ["find", "list"],
  ["discover", "list"],
  ["scan", "list"],
  ["register", "publish"],
  ["announce", "advertise"],
  ["verify", "inspect"],
  ["validate", "inspect"],
  ["approve", "admit"],
  ["lookup", "resolve"],
]);

const VERSION_WORDS = ["--version", "-V", "-v", "version"];
const isHelp = (word: string): boolean => word === "--help" || word === "-h";

/** No more commands than a line that begins with `word` needs. */
export async function commandsFor(word = "help"): Promise<CommandTable> {
  return VERSION_WORDS.includes(word) ? {} : await loadCommands(word);
}

/** Runs one command line. Never rejects. */
export async function dispatch(
  table: CommandTable,
  words: readonly string[],
  context: Context,
): Promise<Outcome> {
  const { terminal, signal } = context;
  const [first = "help", ...rest] = words;
  let command: Command | undefined;
  try {
    if (VERSION_WORDS.includes(first)) {
      terminal.print([VERSION]);
      return 0;
    }
    if (first === "help" || isHelp(first)) {
      const topic = rest.find((word) => !isHelp(word) && word !== "help");
      const { width } = terminal.stdout;
      terminal.print(topic ? commandHelp(commandNamed(topic, table), width) : generalHelp(table, width));
      return 0;
    }
    command = commandNamed(first, table);
    if (rest.slice(0, rest.includes("--") ? rest.indexOf("--") : undefined).some(isHelp)) {
      terminal.print(commandHelp(command, terminal.stdout.width));
      return 0;
    }
    const { operands, options } = parseArguments(command, rest);
    // parseArguments has given both the shape that this command declared.
    return await command.run(operands as never, options as never, context);
  } catch (error) {
    return signal.aborted ? "interrupted" : report(error, command, context);
  }
}

function commandNamed(name: string, table: CommandTable): Command {
  const commands = Object.values(table).flat();
  const command = commands.find((candidate) => candidate.name === name);
  if (command) return command;
  if (name.startsWith("-")) throw new UsageError(`Name a command first; ${name} goes after it.`);
  const names = commands.map((candidate) => candidate.name);
  throw new UsageError(
    `Unknown command "${name}".${didYouMean(SYNONYMS.get(name) ?? name, [...names, "help"])}`,
  );
}

/** Tells the user what went wrong, and returns the exit status. Only a bug of ours gets a stack trace. */
function report(error: unknown, command: Command | undefined, { terminal }: Context): 1 | 2 {
  terminal.error(messageOf(error));
  if (error instanceof UsageError || MISUSE_CODES.includes(codeOf(error))) {
    if (command) terminal.note(`Usage: ${usageOf(command)}`);
    terminal.note(
      command ? `See "earshot ${command.name} --help".` : 'See "earshot --help" for the commands.',
    );
    return 2;
  }
  if (error instanceof Error && !(error instanceof Failure) && codeOf(error) === undefined) {
    terminal.note("This is a bug in Earshot. Please report it with the lines below.");
    terminal.stderr.write(error.stack?.split("\n") ?? []);
  }
  return 1;
}
