import { type AgentInterface, type AgentSkill, scoreSkills } from "@earshot/agent-card";
import { didYouMean, quote, redact } from "@earshot/async-primitives";
import type { Agent, AgentFacts, AgentQuery, Change, Endpoint, Selection } from "../agent.ts";
import { checkOptions, invalid } from "../arguments.ts";
import { noSharedBinding, notAdmitted, spokenEndpoints, unusable } from "../call/callee.ts";
import { AgentError, type AgentErrorCode } from "../errors.ts";

/** How a choice was made, in JSON fit to keep as a fixture. It holds no credential and no extended card. */
export interface Trace {
  /** Without its `where`. */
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
  /** Of that skill. Only a query with `about` or `text` has scores, and an agent that is not admitted has none. */
  readonly score?: number | null;
  readonly drift: readonly Change[];
  /** Null for the one that is selected. */
  readonly passedOver: { readonly code: AgentErrorCode | "outranked"; readonly message: string } | null;
}

const MOST_CAUSES = 3;

const QUERY_KINDS = {
  about: "string",
  name: "string",
  where: "function",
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

/** A skill that fits a query. It is null when the query asks for no skill and the card has none. */
export interface Fit {
  readonly skill: AgentSkill | null;
  readonly score: number;
}

/** The best fit of each agent that has one, admitted or not. */
export type Fits = ReadonlyMap<Agent, Fit>;

/** By all that a query says of a skill but `about`, which is weighed across cards. The best comes first. */
export function fitsOn(
  { card }: AgentFacts,
  { skillId: id, tags, text, inputMode, outputMode }: AgentQuery,
): Fit[] {
  const fits = card ? scoreSkills(card, { id, tags, text, inputMode, outputMode }) : [];
  return card && fits.length === 0 && !asksForSkill({ skillId: id, tags, text, inputMode, outputMode })
    ? [{ skill: null, score: 1 }]
    : fits;
}

export function asksForSkill({ skillId, tags, text, inputMode, outputMode }: AgentQuery): boolean {
  return Boolean(skillId !== undefined || tags?.length || text || inputMode || outputMode);
}

export function isRanked({ about, text }: AgentQuery): boolean {
  return about !== undefined || Boolean(text);
}

export const fold = (text: string): string => text.normalize("NFKC").toLowerCase().trim();

/** Anyone can advertise a copy of a signed card under any name. */
export function isNamed({ card, name: advertised, signers }: AgentFacts, { name }: AgentQuery): boolean {
  return (
    name === undefined ||
    [card?.name, signers.length === 0 && advertised].some((each) => each && fold(each) === fold(name))
  );
}

export function isKept(agent: Agent, { where }: AgentQuery): boolean {
  const answer: unknown = where ? where(agent) : true;
  if (answer instanceof Promise)
    throw invalid("where must answer at once. For what takes time, use a policy.");
  return answer === true;
}

/** A hit is not a selection: that takes a card, a skill on it, admission and an interface that the caller speaks. */
function objectionTo(agent: Agent, query: AgentQuery, fits: Fits): AgentError | undefined {
  const { card, refusal } = agent;
  if (!card) return unusable(agent);
  if (!isNamed(agent, query)) return new AgentError("not-found", `${quote(agent.name)} has another name.`);
  if (!fits.has(agent)) {
    const stale = driftOf(agent).length > 0 ? " Its catalog entry differs from the card." : "";
    return new AgentError(
      "no-matching-skill",
      `No skill on the card of ${quote(agent.name)} matches.${stale}`,
    );
  }
  if (!isKept(agent, query)) return new AgentError("not-found", `${quote(agent.name)} is left out by where.`);
  if (refusal !== null) return notAdmitted(agent, refusal);
  return spokenEndpoints(agent, query).length === 0 ? noSharedBinding(agent, query) : undefined;
}

/** 0 if it is not bound, 1 if it is bound to an advertised address whose certificate has yet to be seen, else 2. */
export function trustIn({ cardUrl, places }: Agent, { bound, address }: Endpoint): number {
  // All its replicas are shutting down.
  if (places.length === 0) return -1;
  if (!bound) return 0;
  return address === null || cardUrl?.startsWith("https:") ? 2 : 1;
}

export function byName(a: Agent, b: Agent): number {
  if (a.name !== b.name) return a.name < b.name ? -1 : 1;
  return String(a.cardUrl) < String(b.cardUrl) ? -1 : Number(a.cardUrl !== b.cardUrl);
}

/** Why none is selected: the error of the agent that came closest. */
export function whyNone(listed: readonly Agent[], query: AgentQuery, fits: Fits): AgentError {
  const agents = listed.filter(
    (agent) => isNamed(agent, query) && (agent.card ? isKept(agent, query) : true),
  );
  if (agents.length === 0 && listed.length > 0) {
    const wanted = [
      query.name !== undefined && `is named ${quote(query.name)}`,
      query.where && "is kept by where",
    ].filter(Boolean);
    const meant = didYouMean(
      query.name ?? "",
      listed.map(({ card, name }) => card?.name ?? name),
    );
    return new AgentError("not-found", `No agent ${wanted.join(" and ")}.${query.where ? "" : meant}`);
  }
  const sorted = agents.toSorted(byName);
  const skilled = sorted.filter((agent) => fits.has(agent));
  const unread = sorted.filter(({ card }) => !card);
  const closest = skilled.find(({ admitted }) => admitted) ?? skilled[0];
  const objection = closest && objectionTo(closest, query, fits);
  if (objection) return objection;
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
  fits: Fits,
  best: Selection | undefined,
  sources: Trace["sources"],
): Trace {
  const named = ({ name, cardUrl }: Agent): Pick<TraceHit, "name" | "cardUrl"> => ({
    name,
    cardUrl: cardUrl && redact(cardUrl),
  });
  const hits = agents.toSorted(byName).map((agent): TraceHit => {
    const { skill, score } = fits.get(agent) ?? {};
    const held = (skill ? [skill] : (agent.card?.skills ?? [])).flatMap(({ tags }) => tags);
    const outranked = {
      code: "outranked",
      message: `${quote(best?.agent.name ?? "")} comes first.`,
    } as const;
    const { code, message } = objectionTo(agent, query, fits) ?? outranked;
    return {
      ...named(agent),
      strategies: [...new Set(agent.doors.map(({ strategy }) => strategy))].sort(),
      matchedTags:
        query.tags?.filter((tag) => held.some((own) => own.toLowerCase() === tag.toLowerCase())) ?? [],
      skillId: skill?.id ?? null,
      ...(isRanked(query) && { score: (agent.admitted && score) || null }),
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
  const { where: _, ...plain } = query;
  return { query: plain, strategy, sources, hits, selected: selected ?? null };
}

function driftOf({ doors }: Agent): Change[] {
  return doors.flatMap(({ drift }) => drift);
}

function interfaceOf({ url, protocolBinding, protocolVersion, tenant }: Endpoint): AgentInterface {
  return { url: redact(url), protocolBinding, protocolVersion, ...(tenant && { tenant }) };
}
