// What an operator has to know of the roster's entries when deciding.
import type { AgentFacts, Roster, RosterEntry } from "@earshot/a2a-profile";
import { shortUrl } from "./describe.ts";

/** Where it was when it was approved. Names are no help in telling two entries apart. */
export function placeOf({ cardUrl, card }: RosterEntry): string {
  return shortUrl(cardUrl ?? card.supportedInterfaces[0]?.url ?? "");
}

export function entryText(entry: RosterEntry): string {
  return `"${entry.name}" (${entry.id}) at ${placeOf(entry)}`;
}

/** The entries that may be for the same agent as this one: by name, or by where its card or its calls are. */
export function lookalikesOf(entry: RosterEntry, entries: readonly RosterEntry[]): RosterEntry[] {
  const marksOf = ({ card, cardUrl, pin }: RosterEntry): string[] => [
    `name ${card.name}`,
    ...(cardUrl === null ? [] : [cardUrl]),
    ...card.supportedInterfaces.map(({ url, tenant }) => JSON.stringify([url, tenant, pin.addresses])),
  ];
  const marks = new Set(marksOf(entry));
  return entries.filter((other) => other.id !== entry.id && marksOf(other).some((mark) => marks.has(mark)));
}

/** Admits an agent, and tells which entries that has cost. */
export async function admitTo(
  roster: Roster,
  agent: AgentFacts,
  options: Parameters<Roster["admit"]>[1],
): Promise<{ entry: RosterEntry; replaced: RosterEntry[]; kept: RosterEntry[] }> {
  const before = await roster.entries();
  const entry = await roster.admit(agent, options);
  const after = await roster.entries();
  const ids = new Set(after.map(({ id }) => id));
  return { entry, replaced: before.filter(({ id }) => !ids.has(id)), kept: lookalikesOf(entry, after) };
}
