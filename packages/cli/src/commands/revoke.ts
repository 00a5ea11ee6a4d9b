import type { RosterEntry } from "@earshot/a2a-profile";
import { didYouMean } from "@earshot/async-primitives";
import { entryText, lookalikesOf, placeOf } from "@earshot/console";
import { ROSTER_OPTION, rosterAt } from "../agents/trust.ts";
import { defineCommand } from "../command.ts";
import { Failure } from "../errors.ts";

const STILL_SIGNED = "Its card is signed: a program that trusts the key, as with --keys, may still admit it.";

/** An origin stands for every card under it. */
function isAt({ cardUrl }: RosterEntry, url: string): boolean {
  if (cardUrl === null || !URL.canParse(url) || !URL.canParse(cardUrl)) return false;
  const { href } = new URL(url);
  return href === new URL(cardUrl).href || href === new URL("/", cardUrl).href;
}

function entriesMeant(entries: readonly RosterEntry[], target: string): RosterEntry[] {
  const byId = entries.filter(({ id }) => id === target);
  if (byId.length > 0) return byId;
  return entries.filter((entry) => entry.name.toLowerCase() === target.toLowerCase() || isAt(entry, target));
}

export const revoke = defineCommand({
  name: "revoke",
  summary: "Take an agent off the roster",
  description: [
    '"earshot roster" shows the ids and names. Running programs that use the roster stop calling the agent.',
  ],
  operands: ["ID|NAME|URL"],
  options: { roster: ROSTER_OPTION, json: { help: "Print the removed entry as JSON" } },
  examples: [['earshot revoke "Returns v1.2"', "By name, if only one entry has it"]],

  async run([target], options, context) {
    const { terminal } = context;
    const roster = await rosterAt(options.roster, context);
    const entries = await roster.entries();
    const meant = entriesMeant(entries, target);
    if (meant[0] === undefined) {
      const known = entries.flatMap(({ id, name }) => [id, name]);
      throw new Failure(`"${target}" is not on the roster ${roster.path}.${didYouMean(target, known)}`);
    }
    if (meant.length > 1) {
      const choices = meant.map((entry) => `${entry.id} (${placeOf(entry)})`);
      throw new Failure(`Several entries match "${target}". Give an id: ${choices.join(" or ")}`);
    }
    const entry = await roster.revoke(meant[0].id);
    const remains = lookalikesOf(entry, await roster.entries()).map(
      (other) => `Still on the roster, and may admit the same agent: ${entryText(other)}`,
    );
    if (entry.card.signatures?.length) remains.push(STILL_SIGNED);
    if (options.json) {
      terminal.printJson(entry);
      for (const text of remains) terminal.note(text);
    } else terminal.print([`Revoked "${entry.name}" (${entry.id})`, ...remains]);
    return 0;
  },
});
