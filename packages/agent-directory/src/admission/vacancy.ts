// Whether an entry's own agent has left, so that another may have its place.
import type { AgentFacts } from "../agent.ts";
import { inspect } from "../discover.ts";
import { hasLeft } from "../errors.ts";
import { isElsewhere, sharesHome, sharesMachine } from "./home.ts";
import { coveredEndpoints, keysIn, type RosterEntry } from "./pin.ts";

const PATIENCE = 3000;

/** What answers now wherever an entry's agent may be. Nothing at all means that there was nowhere to look. */
export type Survey = (entry: RosterEntry) => Promise<readonly AgentFacts[]>;

/** By default only the newcomer's own machine is asked: an agent that is down elsewhere may be its replica. */
export async function isVacated(
  entry: RosterEntry,
  newcomer: AgentFacts,
  survey: Survey = () => lookAtOldPlace(entry, newcomer),
): Promise<boolean> {
  const holds = (seen: AgentFacts): boolean => {
    if (coveredEndpoints(entry, seen).length > 0) return true;
    if (!sharesHome(entry, seen)) return false;
    // One that is frozen, or answers with an error or with a change that is not the newcomer's, is still there.
    if (seen.problems[0]?.code === "timeout") return true;
    return seen.card ? seen.card.name === entry.card.name && seen.digest !== newcomer.digest : !hasLeft(seen);
  };
  const all = await survey(entry);
  return all.length > 0 && !all.some(holds);
}

/** Whether an entry for the newcomer's own place still admits an agent that has moved, or a replica. */
export async function hasAnotherHolder(
  entry: RosterEntry,
  newcomer: AgentFacts,
  survey: Survey | undefined,
): Promise<boolean> {
  const all = (await survey?.(entry)) ?? [];
  return all.some((seen) => isElsewhere(newcomer, seen) && coveredEndpoints(entry, seen).length > 0);
}

async function lookAtOldPlace(entry: RosterEntry, newcomer: AgentFacts): Promise<AgentFacts[]> {
  const { address } = newcomer;
  if (sharesHome(entry, newcomer)) return [newcomer];
  if (!entry.cardUrl || !address || !sharesMachine(entry, newcomer)) return [];
  const hit = { id: entry.id, url: entry.cardUrl, addresses: [{ address }], direct: true };
  const keys = { keys: keysIn(entry.pin).map(({ key }) => key) };
  return [await inspect(hit, { keys, limits: { fetchTimeout: PATIENCE } })];
}
