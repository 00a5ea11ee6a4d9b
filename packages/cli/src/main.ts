import type { Context } from "./command.ts";
import { commandsFor, dispatch, type Outcome } from "./dispatch.ts";

/** Runs one command line. Never rejects. */
export async function main(words: readonly string[], context: Context): Promise<Outcome> {
  return dispatch(await commandsFor(words[0]), words, context);
}
