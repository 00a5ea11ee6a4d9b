import {
  type Agent,
  hasLeft,
  type Roster,
  type RosterEntry,
  type Standing,
  sharesHome,
} from "@earshot/a2a-profile";
import type { Doubt } from "./presence.ts";
import type { Absence } from "./protocol.ts";
import type { Sighting } from "./sightings.ts";

/** What the console makes of one agent at one moment. Its row and its view are both drawn from this. */
export interface Look {
  readonly agent: Agent;
  /** One that was found by its URL keeps its card's name while it has no card. */
  readonly name: string;
  /** Null while the roster cannot be read. */
  readonly standing: Standing | null;
  readonly absence: Absence | null;
  readonly doubt: Doubt | undefined;
}

export async function lookAt(roster: Roster, sighting: Sighting, doubt?: Doubt): Promise<Look> {
  const { latest: agent, answering, usable } = sighting;
  const standing = await standingOf(roster, sighting).catch(() => null);
  const name = agent.card || agent.service ? agent.name : ((usable ?? standing?.entry)?.name ?? agent.name);
  // One that has never answered is not away: it was advertised or given wrongly.
  const isAway = doubt === "overdue" || (hasLeft(agent) && Boolean(answering ?? standing?.entry));
  const reason = (!agent.card && agent.problems[0]?.message) || "Its server has stopped answering.";
  return { agent, name, standing, absence: isAway ? { reason } : null, doubt };
}

/** The roster compares cards. An agent without one has the entry that admits its last, or the one for its place. */
async function standingOf(roster: Roster, { latest: agent, usable }: Sighting): Promise<Standing> {
  const standing = await roster.standing(agent);
  if (agent.card) return standing;
  const last = usable && (await roster.standing(usable));
  // A stranger may have taken the port.
  const mayBeIts = (each: RosterEntry): boolean =>
    sharesHome(each, agent) && (!agent.service || agent.name.startsWith(each.name));
  const entry = last?.status === "admitted" ? last.entry : (await roster.entries()).find(mayBeIts);
  return { ...standing, entry: entry ?? null };
}
