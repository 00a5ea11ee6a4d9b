import type { Context } from "./command.ts";
import { COMMANDS } from "./commands/index.ts";
import { dispatch, type Outcome } from "./dispatch.ts";

/** Runs one command line, with every command loaded. Never rejects. */
export function main(words: readonly string[], context: Context): Promise<Outcome> {
  return dispatch(COMMANDS, words, context);
}
