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

/** An agent with a card. */
interface Candidate {
  readonly listing: Listing;
  agent: Agent;
  /** That of its best endpoint, which a query may rule out. */
  trust: number;
  /** Its index in the order of preference. */
  order: number;
  /** Its skills' ids and tags, and all that they say: where to look for a query before matching in earnest. */
  names?: ReadonlySet<string> | undefined;
  words?: string | undefined;
}

type Scored = RankedSkill<Candidate>;

/** The matches of one query, in groups that share the calls: the best first, and those with TLS before those without. */
interface Pool extends Turn {
  tiers?: readonly (readonly Listing[])[];
}

/** The admitted agents in the order of preference, so that a choice need not weigh them all. */
export class Shortlist {
  /** Those that were admitted, and are refused now. No call would otherwise have the policy asked about them again. */
  readonly lapsed = new Set<Listing>();
  readonly #candidates = new Map<Listing, Candidate>();
  readonly #index = new SkillIndex<Candidate>();
  /** Apart, so that strangers cannot make a word common. */
  readonly #refused = new SkillIndex<Candidate>();
  readonly #pools = new Map<string, Pool>();
  #sorted: Candidate[] | undefined;

  set(listing: Listing, agent: Agent | undefined): void {
    const known = this.#candidates.get(listing);
    const before = known?.agent;
    if (!agent || agent.admitted) this.lapsed.delete(listing);
    else if (before?.admitted) this.lapsed.add(listing);
    if (before?.admitted || agent?.admitted) {
      this.#sorted = undefined;
      for (const pool of this.#pools.values()) pool.tiers = undefined;
    }
    const isFiled = before?.card === agent?.card && before?.admitted === agent?.admitted;
    if (known && !isFiled) (before?.admitted ? this.#index : this.#refused).delete(known);
    if (!agent?.card) return void this.#candidates.delete(listing);

    const trust = Math.max(...agent.endpoints.map((endpoint) => trustIn(agent, endpoint)));
    const candidate = Object.assign(known ?? { listing, order: 0 }, {
      agent,
      trust,
      names: undefined,
      words: undefined,
    });
    this.#candidates.set(listing, candidate);
    if (!isFiled) (agent.admitted ? this.#index : this.#refused).set(candidate, agent.card);
  }

  /** Each skill that matches: by score, then those with a bound endpoint, then by name. */
  ranked(query: AgentQuery, limit = Number.POSITIVE_INFINITY): Selection[] {
    const selections: Selection[] = [];
    this.#walk(query, ({ key: { agent }, skill, score }, endpoint) => {
      return !isKept(agent, query) || selections.push({ agent, skill, endpoint, score }) < limit;
    });
    return selections;
  }

  /** The matches that rank alike with the best, beginning with the one whose turn it is. */
  *inTurn(query: AgentQuery): Generator<Listing, void> {
    const pool = this.#poolFor(query);
    for (const tier of pool.tiers) {
      let isChosen = false;
      for (const listing of inTurn(tier, pool, ({ busy }) => busy)) {
        if (!isKept(listing.snapshot, query)) continue;
        isChosen = true;
        yield listing;
      }
      if (isChosen) return;
    }
  }

  has(query: AgentQuery): boolean {
    return this.#poolFor(query).tiers.some((tier) => tier.some(({ snapshot }) => isKept(snapshot, query)));
  }

  all(query: AgentQuery): Listing[] {
    return this.#poolFor(query).tiers.flatMap((tier) =>
      tier.filter(({ snapshot }) => isKept(snapshot, query)),
    );
  }

  fits(query: AgentQuery): Fits {
    const all =
      query.about === undefined
        ? [...this.#candidates.values()].flatMap((each) => scoresOf(each, query))
        : [this.#index, this.#refused].flatMap((index) => rankBy(index, query));
    return new Map<Agent, Fit>(all.reverse().map((fit) => [fit.key.agent, fit]));
  }

  #poolFor(query: AgentQuery): Required<Pool> {
    const key = JSON.stringify(query);
    const pool = this.#pools.get(key) ?? { next: 0 };
    if (this.#pools.size >= MOST_QUERIES && !this.#pools.has(key))
      this.#pools.delete(this.#pools.keys().next().value as string);
    this.#pools.set(key, pool);
    if (pool.tiers) return pool as Required<Pool>;
    const seen = new Set<Candidate>();
    const tiers: Listing[][] = [];
    let best = Number.POSITIVE_INFINITY;
    this.#walk(query, ({ key: candidate, score }, { tls }) => {
      if (seen.has(candidate)) return true;
      seen.add(candidate);
      if (score < best * ALIKE) {
        best = score;
        tiers.push([], []);
      }
      tiers.at(tls ? -2 : -1)?.push(candidate.listing);
      return true;
    });
    return Object.assign(pool, { tiers });
  }

  /** Visits the matches in their order, for as long as `visit` returns true. */
  #walk(query: AgentQuery, visit: (match: Scored, endpoint: Endpoint) => boolean): void {
    for (const alike of this.#byScore(query)) {
      // The query may rule out an agent's best endpoint. From there on the order has to be worked out.
      const rest: { match: Scored; endpoint: Endpoint; trust: number }[] = [];
      for (const match of alike) {
        const { agent } = match.key;
        const endpoint = isNamed(agent, query) ? spokenEndpoints(agent, query)[0] : undefined;
        if (!endpoint) continue;
        const trust = trustIn(agent, endpoint);
        if (rest.length > 0 || trust < match.key.trust) rest.push({ match, endpoint, trust });
        else if (!visit(match, endpoint)) return;
      }
      rest.sort((a, b) => b.trust - a.trust || byName(a.match.key.agent, b.match.key.agent));
      if (!rest.every(({ match, endpoint }) => visit(match, endpoint))) return;
    }
  }

  /** The skills with equal scores, the best first and each lot in the order of preference. Lazily, for `select`. */
  *#byScore(query: AgentQuery): Generator<Iterable<Scored>, void> {
    this.#sorted ??= [...this.#candidates.values()]
      .filter(({ agent }) => agent.admitted)
      .sort((a, b) => b.trust - a.trust || byName(a.agent, b.agent))
      .map((each, order) => Object.assign(each, { order }));
    const unranked = likelyAmong(this.#sorted, query);
    if (!isRanked(query)) return yield unranked;
    const all =
      query.about === undefined
        ? [...unranked].sort((a, b) => b.score - a.score)
        : rankBy(this.#index, query);
    for (let start = 0, end = 0; start < all.length; start = end) {
      while (all[end]?.score === all[start]?.score) end++;
      yield inOrder(all.slice(start, end));
    }
  }
}

/** The first costs no sorting, and is often all that is wanted. */
function* inOrder(alike: Scored[]): Generator<Scored, void> {
  yield alike.reduce((first, each) => (each.key.order < first.key.order ? each : first));
  yield* alike.sort((a, b) => a.key.order - b.key.order).slice(1);
}

/** Whether one agent would be among a query's matches, which takes no look at the others. */
export function isMatch(agent: Agent, query: AgentQuery): boolean {
  if (!agent.admitted || !isNamed(agent, query) || spokenEndpoints(agent, query).length === 0) return false;
  return hasSkill(agent, query) && isKept(agent, query);
}

export function hasSkill(agent: AgentFacts, query: AgentQuery): boolean {
  if (query.about === undefined || !agent.card) return fitsOn(agent, query).length > 0;
  return rankBy(new SkillIndex<{ agent: AgentFacts }>().set({ agent }, agent.card), query).length > 0;
}

function rankBy<Key extends { readonly agent: AgentFacts }>(
  index: SkillIndex<Key>,
  query: AgentQuery,
): RankedSkill<Key>[] {
  const fits = ({ agent }: Key, skill: AgentSkill | null): boolean =>
    fitsOn(agent, query).some((fit) => fit.skill === skill);
  return index.rank(query.about ?? "", { where: asksForSkill(query) ? fits : undefined });
}

function scoresOf(key: Candidate, query: AgentQuery): Scored[] {
  return fitsOn(key.agent, query).map(({ skill, score }) => ({ key, skill, score }));
}

function* likelyAmong(candidates: readonly Candidate[], query: AgentQuery): Generator<Scored, void> {
  const { skillId, tags = [], text = "" } = query;
  const names = (skillId === undefined ? tags : [skillId, ...tags]).map(fold);
  const words = fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  for (const each of candidates) {
    const isLikely =
      names.every((name) => namesOf(each).has(name)) && words.every((word) => wordsOf(each).includes(word));
    if (isLikely) yield* scoresOf(each, query);
  }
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
