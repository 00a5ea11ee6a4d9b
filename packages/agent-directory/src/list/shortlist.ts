import { type AgentSkill, type RankedSkill, SkillIndex } from "@earshot/agent-card";
import type { Agent, AgentFacts, AgentQuery, Endpoint, Selection } from "../agent.ts";
import { spokenEndpoints } from "../call/callee.ts";
import { inTurn, type Turn } from "../call/router.ts";
import type { Listing } from "./listings.ts";
import {
  asksForSkill,
  byName,
  type Fit,
  type Fits,
  fitsOn,
  fold,
  isKept,
  isNamed,
  isRanked,
  trustIn,
} from "./selection.ts";

/** Scores within this share of the best rank alike. */
const ALIKE = 0.99;
const MOST_QUERIES = 256;

interface Candidate {
  readonly listing: Listing;
  readonly agent: Agent;
  /** That of its best endpoint, which a query may rule out. */
  readonly trust: number;
  /** Its index in the order of preference. */
  order: number;
  /** Its skills' ids and tags, and all that they say: where to look for a query before matching in earnest. */
  names?: ReadonlySet<string>;
  words?: string;
}

interface Row extends Fit {
  readonly candidate: Candidate;
  readonly endpoint: Endpoint;
  readonly trust: number;
}

/** The matches of one query, in groups that share the calls: the best first, and those with TLS before those without. */
interface Pool extends Turn {
  tiers?: readonly (readonly Candidate[])[];
}

/** The admitted agents in the order of preference, so that a choice need not weigh them all. */
export class Shortlist {
  readonly #candidates = new Map<string, Candidate>();
  readonly #index = new SkillIndex<string>();
  /** Apart, so that strangers cannot make a word common. */
  readonly #refused = new SkillIndex<string>();
  readonly #pools = new Map<string, Pool>();
  #sorted: Candidate[] | undefined;

  set(listing: Listing, agent: Agent | undefined): void {
    const { id } = listing;
    const before = this.#candidates.get(id)?.agent;
    if (agent?.card && !agent.admitted) this.#refused.set(id, agent.card);
    else this.#refused.delete(id);
    if (!before && !agent?.admitted) return;
    this.#sorted = undefined;
    for (const pool of this.#pools.values()) pool.tiers = undefined;
    if (!agent?.admitted || !agent.card) {
      this.#candidates.delete(id);
      this.#index.delete(id);
      return;
    }
    if (agent.card !== before?.card) this.#index.set(id, agent.card);
    const trust = Math.max(...agent.endpoints.map((endpoint) => trustIn(agent, endpoint)));
    this.#candidates.set(id, { listing, agent, trust, order: 0 });
  }

  /** Each skill that matches: by score, then those with a bound endpoint, then by name. */
  *ranked(query: AgentQuery): Generator<Selection, void> {
    for (const { candidate, skill, endpoint, score } of this.#rows(query)) {
      if (isKept(candidate.agent, query)) yield { agent: candidate.agent, skill, endpoint, score };
    }
  }

  /** The matches that rank alike with the best, beginning with the one whose turn it is. */
  *inTurn(query: AgentQuery): Generator<Listing, void> {
    const pool = this.#poolFor(query);
    for (const tier of pool.tiers) {
      let isChosen = false;
      for (const { listing, agent } of inTurn(tier, pool, ({ listing }) => listing.busy)) {
        if (!isKept(agent, query)) continue;
        isChosen = true;
        yield listing;
      }
      if (isChosen) return;
    }
  }

  has(query: AgentQuery): boolean {
    return this.#poolFor(query).tiers.some((tier) => tier.some(({ agent }) => isKept(agent, query)));
  }

  all(query: AgentQuery): Listing[] {
    return this.#poolFor(query)
      .tiers.flat()
      .flatMap(({ listing, agent }) => (isKept(agent, query) ? listing : []));
  }

  fits(agents: readonly Agent[], query: AgentQuery): Fits {
    const fits = new Map<Agent, Fit>();
    const byId = new Map(agents.map((agent) => [agent.id, agent]));
    const all =
      query.about === undefined
        ? agents.flatMap((agent) => fitsOn(agent, query).map((fit) => ({ ...fit, key: agent.id })))
        : [this.#index, this.#refused].flatMap((index) => rankBy(index, query, (id) => byId.get(id)));
    for (const { key, skill, score } of all.toReversed()) fits.set(byId.get(key) as Agent, { skill, score });
    return fits;
  }

  #poolFor(query: AgentQuery): Required<Pool> {
    const key = JSON.stringify(query);
    const pool = this.#pools.get(key) ?? { next: 0 };
    if (this.#pools.size >= MOST_QUERIES && !this.#pools.has(key))
      this.#pools.delete(this.#pools.keys().next().value as string);
    this.#pools.set(key, pool);
    if (pool.tiers) return pool as Required<Pool>;
    const seen = new Set<Candidate>();
    const tiers: Candidate[][] = [];
    let best = Number.POSITIVE_INFINITY;
    for (const { candidate, score, endpoint } of this.#rows(query)) {
      if (seen.has(candidate)) continue;
      seen.add(candidate);
      if (score < best * ALIKE) {
        best = score;
        tiers.push([], []);
      }
      tiers.at(endpoint.tls ? -2 : -1)?.push(candidate);
    }
    return Object.assign(pool, { tiers });
  }

  /** Lazily where it can, as `select` wants only the first. */
  *#rows(query: AgentQuery): Generator<Row, void> {
    this.#sorted ??= [...this.#candidates.values()]
      .sort((a, b) => b.trust - a.trust || byName(a.agent, b.agent))
      .map((each, order) => Object.assign(each, { order }));
    const rowOf = (candidate: Candidate, { skill, score }: Fit): Row[] => {
      const [endpoint] = isNamed(candidate.agent, query) ? spokenEndpoints(candidate.agent, query) : [];
      return endpoint
        ? [{ candidate, skill, score, endpoint, trust: trustIn(candidate.agent, endpoint) }]
        : [];
    };
    const rows: Row[] = [];
    if (query.about !== undefined) {
      for (const fit of rankBy(this.#index, query, (id) => this.#candidates.get(id)?.agent))
        rows.push(...rowOf(this.#candidates.get(fit.key) as Candidate, fit));
    } else {
      const isLikely = likelihoodFor(query);
      for (const candidate of this.#sorted) {
        const own = isLikely(candidate)
          ? fitsOn(candidate.agent, query).flatMap((fit) => rowOf(candidate, fit))
          : [];
        if (!isRanked(query) && rows.length === 0 && own[0]?.trust === candidate.trust) yield* own;
        else rows.push(...own);
      }
    }
    const byOrder = ({ candidate: a }: Row, { candidate: b }: Row): number =>
      a.trust === b.trust ? a.order - b.order : byName(a.agent, b.agent);
    yield* rows.sort((a, b) => b.score - a.score || b.trust - a.trust || byOrder(a, b));
  }
}

/** Whether one agent would be among a query's matches, which takes no look at the others. */
export function isMatch(agent: Agent, query: AgentQuery): boolean {
  if (!agent.admitted || !agent.card || !isNamed(agent, query) || spokenEndpoints(agent, query).length === 0)
    return false;
  return hasSkill(agent, query) && isKept(agent, query);
}

export function hasSkill(agent: AgentFacts, query: AgentQuery): boolean {
  if (query.about === undefined || !agent.card) return fitsOn(agent, query).length > 0;
  return rankBy(new SkillIndex<string>().set("", agent.card), query, () => agent).length > 0;
}

function rankBy(
  index: SkillIndex<string>,
  query: AgentQuery,
  agentOf: (id: string) => AgentFacts | undefined,
): RankedSkill<string>[] {
  const fits = (id: string, skill: AgentSkill | null): boolean => {
    const agent = agentOf(id);
    return (
      agent !== undefined &&
      (!asksForSkill(query) || fitsOn(agent, query).some((fit) => fit.skill?.id === skill?.id))
    );
  };
  return index.rank(query.about ?? "", { where: fits });
}

function likelihoodFor({ skillId, tags = [], text = "" }: AgentQuery): (candidate: Candidate) => boolean {
  const names = (skillId === undefined ? tags : [skillId, ...tags]).map(fold);
  const words = fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return (each) =>
    names.every((name) => namesOf(each).has(name)) && words.every((word) => wordsOf(each).includes(word));
}

function namesOf(candidate: Candidate): ReadonlySet<string> {
  candidate.names ??= new Set(
    candidate.agent.card?.skills.flatMap(({ id, tags }) => [id, ...tags]).map(fold),
  );
  return candidate.names;
}

function wordsOf(candidate: Candidate): string {
  const textOf = ({ id, name, tags, description, examples = [] }: AgentSkill): string =>
    [id, name, description, ...tags, ...examples].join(" ");
  candidate.words ??= fold(candidate.agent.card?.skills.map(textOf).join(" ") ?? "");
  return candidate.words;
}
