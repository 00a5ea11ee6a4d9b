import type { Agent, RosterEntry } from "@earshot/a2a-profile";
import { Refusal } from "./guards.ts";
import type { Subject } from "./overview.ts";
import type { AgentDetail } from "./protocol.ts";
import { agentDetail, revisionOf } from "./views.ts";

type Fields = Readonly<Record<string, unknown>>;
type Action = (subject: Subject, fields: Fields) => Promise<AgentDetail | RosterEntry>;

/** What the page can ask for. A GET has its fields in the query, a POST in its body. */
export const ACTIONS = new Map<string, Action>([
  ["GET /api/agent", showAgent],
  ["GET /api/entry", showEntry],
  ["POST /api/probe", probe],
  ["POST /api/admit", admit],
  ["POST /api/revoke", ({ roster }, fields) => roster.revoke(text(fields, "id"))],
]);

async function showAgent(subject: Subject, fields: Fields): Promise<AgentDetail> {
  const agent = subject.agents.get(text(fields, "id"));
  if (!agent) throw new Refusal(404, "not-found", "The agent has left the list.");
  return describe(subject, agent);
}

async function showEntry({ roster }: Subject, fields: Fields): Promise<RosterEntry> {
  const id = text(fields, "id");
  const entry = (await roster.entries()).find((each) => each.id === id);
  if (!entry) throw new Refusal(404, "not-found", "The entry is no longer on the roster.");
  return entry;
}

async function probe(subject: Subject, fields: Fields): Promise<AgentDetail> {
  return describe(subject, await subject.agents.probe(text(fields, "id")));
}

/** Fetches the card once more, because an agent can change it without telling anyone. */
async function admit({ agents, roster }: Subject, fields: Fields): Promise<RosterEntry> {
  const revision = text(fields, "revision");
  const agent = await agents.probe(text(fields, "id"));
  if (revisionOf(agent) !== revision) {
    throw new Refusal(409, "changed", "Not admitted: the agent is no longer as shown.");
  }
  return roster.admit(agent);
}

async function describe({ roster }: Subject, agent: Agent): Promise<AgentDetail> {
  return agentDetail(agent, await roster.standing(agent).catch(() => null));
}

function text(fields: Fields, name: string): string {
  const value = fields[name];
  if (typeof value !== "string") throw new Refusal(400, "invalid-argument", `Send "${name}" as a string.`);
  return value;
}
