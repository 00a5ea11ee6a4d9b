import { type Agent, type RosterEntry, signedBy } from "@earshot/a2a-profile";
import { verifyCard } from "@earshot/agent-card";
import { Refusal } from "./guards.ts";
import type { Overview, Subject } from "./overview.ts";
import type { AgentDetail, Decision } from "./protocol.ts";
import { admitTo, entryText, lookalikesOf } from "./roster-entries.ts";
import { agentDetail, revisionOf } from "./views.ts";

type Fields = Readonly<Record<string, unknown>>;
type Action = (occasion: Occasion, fields: Fields) => Promise<AgentDetail | RosterEntry>;

interface Occasion extends Subject {
  readonly overview: Overview;
  /** Aborts when the page has given up. What it asked of a frozen console is then not done behind its back. */
  readonly signal: AbortSignal;
}

/** What the page can ask for. A GET has its fields in the query, a POST in its body. */
export const ACTIONS = new Map<string, Action>([
  ["GET /api/agent", showAgent],
  ["GET /api/entry", showEntry],
  ["POST /api/probe", probe],
  ["POST /api/admit", admit],
  ["POST /api/revoke", revoke],
]);

async function showAgent(occasion: Occasion, fields: Fields): Promise<AgentDetail> {
  const look = await occasion.overview.agent(text(fields, "id"));
  if (!look)
    throw new Refusal(404, "not-found", "This agent is not on the list. It is shown here if it comes back.");
  return agentDetail(look, await byKey(occasion, look.agent));
}

async function showEntry({ overview }: Occasion, fields: Fields): Promise<RosterEntry> {
  const entry = await overview.entry(text(fields, "id"));
  if (!entry) throw new Refusal(404, "not-found", "The entry is no longer on the roster.");
  return entry;
}

async function probe(occasion: Occasion, fields: Fields): Promise<AgentDetail> {
  const { id } = await occasion.agents.probe(text(fields, "id"));
  return showAgent(occasion, { id });
}

/** Fetches the card once more, because an agent can change it without telling anyone. */
async function admit({ agents, roster, signal }: Occasion, fields: Fields): Promise<Decision> {
  const revision = text(fields, "revision");
  const replaces =
    fields.replaces === undefined || fields.replaces === null ? fields.replaces : text(fields, "replaces");
  const agent = await agents.probe(text(fields, "id"));
  if (revisionOf(agent) !== revision) {
    throw new Refusal(409, "changed", "Not admitted: the agent is no longer as shown.");
  }
  const { entry, replaced, kept } = await admitTo(roster, agent, { replaces, signal });
  return decision(entry, [
    ...replaced.map((other) => `It replaces ${entryText(other)}.`),
    ...kept.map((other) => `The roster also has ${entryText(other)}.`),
  ]);
}

async function revoke(subject: Occasion, fields: Fields): Promise<Decision> {
  const { roster, signal } = subject;
  const id = text(fields, "id");
  const affected = await admittedBy(subject, id);
  signal.throwIfAborted();
  const entry = await roster.revoke(id, { signal });
  const standings = await Promise.all(affected.map((agent) => roster.standing(agent)));
  const admitting = new Set(standings.flatMap((each) => (each.status === "admitted" && each.entry) || []));
  const alike = lookalikesOf(entry, await roster.entries()).filter((other) => !admitting.has(other));
  return decision(entry, [
    ...[...admitting].map((other) => `It is still admitted by the entry ${entryText(other)}.`),
    ...((await isStillSigned(subject, entry, affected)) ? ["It is still admitted by a key in --keys."] : []),
    ...alike.map((other) => `The roster still has ${entryText(other)}, which may be the same agent.`),
  ]);
}

function decision(entry: RosterEntry, notes: readonly string[]): Decision {
  return notes.length > 0 ? { ...entry, notes } : entry;
}

/** Of an agent that is away, only the approved card is known. Pinned addresses mean that no key binds its endpoint. */
async function isStillSigned(
  subject: Subject,
  entry: RosterEntry,
  affected: readonly Agent[],
): Promise<boolean> {
  if (affected.length > 0)
    return (await Promise.all(affected.map((agent) => byKey(subject, agent)))).includes(true);
  if (!subject.keys || entry.pin.addresses.length > 0) return false;
  return (await verifyCard(entry.original ?? entry.card, subject.keys)).status === "verified";
}

async function admittedBy({ agents, roster }: Subject, id: string): Promise<Agent[]> {
  const found = [];
  for (const agent of agents.snapshot().filter(({ admitted }) => admitted)) {
    if ((await roster.standing(agent)).entry?.id === id) found.push(agent);
  }
  return found;
}

async function byKey({ keys }: Subject, agent: Agent): Promise<boolean> {
  // Called by itself, a policy speaks of the first endpoint.
  const endpoints = agent.endpoints.filter(({ bound }) => bound);
  return keys !== undefined && endpoints.length > 0 && (await signedBy(keys)({ ...agent, endpoints }));
}

function text(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value !== "string") throw new Refusal(400, "invalid-argument", `Send "${name}" as a string.`);
  return value;
}
