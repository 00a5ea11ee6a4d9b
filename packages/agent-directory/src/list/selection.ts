import { type AgentCard, type AgentInterface, type AgentSkill, matchSkills } from "@earshot/agent-card";
import { quote, redact } from "@earshot/async-primitives";
import type { Agent, AgentQuery, Change, Endpoint, Selection } from "../agent.ts";
import { checkOptions, invalid } from "../arguments.ts";
import { noSharedBinding, notAdmitted, spokenEndpoints, unusable } from "../call/callee.ts";
import { AgentError, type AgentErrorCode } from "../errors.ts";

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

const MOST_CAUSES = 3;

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

/** Null when the query asks for no skill and the card has none; undefined when none matches. */
function skillFor(card: AgentCard, query: AgentQuery): AgentSkill | null | undefined {
  const { skillId: id, tags, text, inputMode, outputMode } = query;
  const [skill] = matchSkills(card, { id, tags, text, inputMode, outputMode });
  return skill ?? (id !== undefined || tags?.length || text || inputMode || outputMode ? undefined : null);
}

/** A hit is not a selection: that takes a card, a skill on it, admission and an interface that the caller speaks. */
export function selectionOf(agent: Agent, query: AgentQuery): Selection | undefined {
  const skill = agent.card && agent.admitted ? skillFor(agent.card, query) : undefined;
  const [endpoint] = skill === undefined ? [] : spokenEndpoints(agent, query);
  return endpoint && skill !== undefined ? { agent, skill, endpoint } : undefined;
}

/** The first of those that an agent lacks. */
function objectionTo(agent: Agent, query: AgentQuery): AgentError | undefined {
  const { card, refusal } = agent;
  if (!card) return unusable(agent);
  if (skillFor(card, query) === undefined) {
    const stale = driftOf(agent).length > 0 ? " Its catalog entry differs from the card." : "";
    return new AgentError(
      "no-matching-skill",
      `No skill on the card of ${quote(agent.name)} matches.${stale}`,
    );
  }
  if (refusal !== null) return notAdmitted(agent, refusal);
  return spokenEndpoints(agent, query).length === 0 ? noSharedBinding(agent, query) : undefined;
}

/** 0 if it is not bound, 1 if it is bound to an advertised address whose certificate has yet to be seen, else 2. */
export function trustIn({ cardUrl }: Agent, { bound, address }: Endpoint): number {
  if (!bound) return 0;
  return address === null || cardUrl?.startsWith("https:") ? 2 : 1;
}

export function byName(a: Agent, b: Agent): number {
  if (a.name !== b.name) return a.name < b.name ? -1 : 1;
  return String(a.cardUrl) < String(b.cardUrl) ? -1 : Number(a.cardUrl !== b.cardUrl);
}

/** Why none is selected: the error of the agent that came closest. */
export function whyNone(agents: readonly Agent[], query: AgentQuery): AgentError {
  const sorted = agents.toSorted(byName);
  const skilled = sorted.filter(({ card }) => card && skillFor(card, query) !== undefined);
  const unread = sorted.filter(({ card }) => !card);
  const closest = skilled.find(({ admitted }) => admitted) ?? skilled[0];
  if (closest) return objectionTo(closest, query) as AgentError;
  if (unread.length === agents.length) {
    return unread[0] ? unusable(unread[0]) : new AgentError("not-found", "No agent has been found.");
  }
  const causes = unread.slice(0, MOST_CAUSES).map((agent) => unusable(agent).message);
  if (unread.length > MOST_CAUSES) causes.push(`${unread.length - MOST_CAUSES} more have none.`);
  const message = `No skill matches ${JSON.stringify(query)}. Cards read: ${agents.length - unread.length}.`;
  return new AgentError("no-matching-skill", [message, ...causes].join(" "));
}

export function trace(
  agents: readonly Agent[],
  query: AgentQuery,
  best: Selection | undefined,
  sources: Trace["sources"],
): Trace {
  const named = ({ name, cardUrl }: Agent): Pick<TraceHit, "name" | "cardUrl"> => ({
    name,
    cardUrl: cardUrl && redact(cardUrl),
  });
  const hits = agents.toSorted(byName).map((agent): TraceHit => {
    const skill = agent.card && skillFor(agent.card, query);
    const held = (skill ? [skill] : (agent.card?.skills ?? [])).flatMap(({ tags }) => tags);
    const outranked = {
      code: "outranked",
      message: `${quote(best?.agent.name ?? "")} comes first.`,
    } as const;
    const { code, message } = objectionTo(agent, query) ?? outranked;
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
