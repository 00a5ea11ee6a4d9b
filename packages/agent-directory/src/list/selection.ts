import { type AgentInterface, type AgentSkill, matchSkills } from "@earshot/agent-card";
import type { Agent, AgentQuery, Change, Endpoint, Selection } from "../agent.ts";
import { checkOptions, invalid } from "../arguments.ts";
import { notAdmitted, sharedEndpoint, unusable } from "../call/callee.ts";
import { AgentError, type AgentErrorCode, quote } from "../errors.ts";
import { redact } from "../location.ts";

/** How a choice was made, in JSON fit to keep as a fixture. It holds no credential and no extended card. */
export interface Trace {
  readonly query: AgentQuery;
  /** The strategies of the sources, joined by `+`. */
  readonly strategy: string;
  readonly sources: readonly {
    readonly strategy: string;
    readonly name: string;
    readonly error: string | null;
  }[];
  /** In the order of their names. */
  readonly hits: readonly TraceHit[];
  readonly selected: {
    readonly name: string;
    readonly cardUrl: string | null;
    readonly skillId: string | null;
    readonly preferredInterface: AgentInterface;
  } | null;
}

/** One agent in a trace, and why it was passed over. */
export interface TraceHit {
  readonly name: string;
  readonly cardUrl: string | null;
  readonly strategies: readonly string[];
  /** Those of the query's tags that the skill has, or else that the card has anywhere. */
  readonly matchedTags: readonly string[];
  readonly skillId: string | null;
  readonly drift: readonly Change[];
  /** Null for the one that is selected. */
  readonly passedOver: { readonly code: AgentErrorCode | "outranked"; readonly message: string } | null;
}

interface Weighed {
  readonly agent: Agent;
  readonly skill: AgentSkill | null;
  /** Where to call it, or why not to. */
  readonly outcome: Endpoint | AgentError;
}

const QUERY_KINDS = {
  skillId: "string",
  tags: "strings",
  text: "string",
  inputMode: "string",
  outputMode: "string",
  bindings: "strings",
  versions: "strings",
} as const satisfies Record<keyof AgentQuery, string>;

/** The query alone, without the `timeout` and `signal` of a wait. A misspelt key would match every agent. */
export function queryOf(options: AgentQuery): AgentQuery {
  checkOptions<AgentQuery & { timeout?: number }>(options, { ...QUERY_KINDS, timeout: "timeout" });
  const keys = Object.keys(QUERY_KINDS) as (keyof AgentQuery)[];
  const unknown = Object.keys(options).find((key) => ![...keys, "timeout", "signal"].includes(key));
  if (unknown !== undefined) throw invalid(`A query has no ${quote(unknown)}. Use: ${keys.join(", ")}.`);
  return Object.fromEntries(keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])));
}

/** A hit is not a selection: first the card, then a skill on it, then admission, then an interface. */
function weigh(agent: Agent, query: AgentQuery): Weighed {
  const { card, refusal } = agent;
  if (!card) return { agent, skill: null, outcome: unusable(agent) };
  const { skillId: id, tags, text, inputMode, outputMode } = query;
  const [skill = null] = matchSkills(card, { id, tags, text, inputMode, outputMode });
  if (!skill && (id !== undefined || tags?.length || text || inputMode || outputMode)) {
    const stale = driftOf(agent).length > 0 ? " Its catalog entry differs from the card." : "";
    const message = `No skill on the card of ${quote(agent.name)} matches.${stale}`;
    return { agent, skill, outcome: new AgentError("no-matching-skill", message) };
  }
  return {
    agent,
    skill,
    outcome: refusal === null ? sharedEndpoint({ ...agent, card }, query) : notAdmitted(agent, refusal),
  };
}

export function isSelectable(agent: Agent, query: AgentQuery): boolean {
  return !(weigh(agent, query).outcome instanceof AgentError);
}

function weighAll(
  agents: readonly Agent[],
  query: AgentQuery,
): { all: Weighed[]; best: Selection | undefined } {
  const order = ({ name, cardUrl }: Agent): string => `${name}\0${cardUrl}`;
  const all = agents.toSorted((a, b) => (order(a) < order(b) ? -1 : 1)).map((agent) => weigh(agent, query));
  const fit = all.flatMap(({ outcome, ...rest }) =>
    outcome instanceof AgentError ? [] : { ...rest, endpoint: outcome },
  );
  return { all, best: fit.find(isProven) ?? fit.find(({ endpoint }) => endpoint.bound) ?? fit[0] };
}

/** Bound, and not to an advertised address whose certificate has yet to be seen. */
function isProven({ agent, endpoint }: Selection): boolean {
  if (!endpoint.bound || endpoint.address === null) return endpoint.bound;
  return agent.cardUrl?.startsWith("https:") === true;
}

/** Prefers a bound endpoint, then the first by name. Throws the error of the agent that came closest. */
export function select(agents: readonly Agent[], query: AgentQuery): Selection {
  const { all, best } = weighAll(agents, query);
  if (best) return best;
  const errors = all.map(({ outcome }) => outcome as AgentError);
  const withCode = (wanted: AgentErrorCode): AgentError | undefined =>
    errors.find(({ code }) => code === wanted);
  const closest = withCode("no-shared-binding") ?? withCode("not-admitted");
  if (closest) throw closest;
  const usable = agents.filter(({ card }) => card).length;
  if (usable === 0) throw errors[0] ?? new AgentError("not-found", "No agent has been found.");
  const unread = agents.length > usable ? ` Agents without a usable card: ${agents.length - usable}.` : "";
  const message = `No skill matches ${JSON.stringify(query)}. Cards read: ${usable}.${unread}`;
  throw new AgentError("no-matching-skill", message);
}

export function trace(agents: readonly Agent[], query: AgentQuery, sources: Trace["sources"]): Trace {
  const { all, best } = weighAll(agents, query);
  const named = ({ name, cardUrl }: Agent): Pick<TraceHit, "name" | "cardUrl"> => ({
    name,
    cardUrl: cardUrl && redact(cardUrl),
  });
  const hits = all.map(({ agent, skill, outcome }): TraceHit => {
    const held = (skill ? [skill] : (agent.card?.skills ?? [])).flatMap(({ tags }) => tags);
    const outranked = {
      code: "outranked",
      message: `${quote(best?.agent.name ?? "")} comes first.`,
    } as const;
    const { code, message } = outcome instanceof AgentError ? outcome : outranked;
    return {
      ...named(agent),
      strategies: [...new Set(agent.doors.map(({ strategy }) => strategy))].sort(),
      matchedTags:
        query.tags?.filter((tag) => held.some((own) => own.toLowerCase() === tag.toLowerCase())) ?? [],
      skillId: skill?.id ?? null,
      drift: driftOf(agent),
      passedOver: agent === best?.agent ? null : { code, message },
    };
  });
  const selected = best && {
    ...named(best.agent),
    skillId: best.skill?.id ?? null,
    preferredInterface: interfaceOf(best.endpoint),
  };
  const strategy = [...new Set(sources.map((source) => source.strategy))].join("+");
  return { query, strategy, sources, hits, selected: selected ?? null };
}

function driftOf({ doors }: Agent): Change[] {
  return doors.flatMap(({ drift }) => drift);
}

function interfaceOf({ url, protocolBinding, protocolVersion, tenant }: Endpoint): AgentInterface {
  return { url: redact(url), protocolBinding, protocolVersion, ...(tenant && { tenant }) };
}
