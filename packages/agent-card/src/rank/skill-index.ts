// BM25F over skills. A field's length is held against a fixed usual length, not the average of the cards, so that a
// term's weight in a skill is worked out once and kept in a few bits.
import type { AgentCard, AgentSkill } from "../card.ts";
import { CardError, check, checkEveryOption } from "../problems.ts";
import { soughtIn, termsOf, wordsIn } from "./terms.ts";

/** A skill that fits a sentence. */
export interface RankedSkill<Key> {
  readonly key: Key;
  /** Null for a card that lists no skills, and fits by its name or description. */
  readonly skill: AgentSkill | null;
  /** Above 0. It can be compared only with the others of the same call. */
  readonly score: number;
}

/** Which of the ranked skills to give. */
export interface RankOptions<Key> {
  /** The most results to give. */
  readonly limit?: number | undefined;
  /** Asked of the best first, until there are enough. It changes no score, and must not change the index. */
  readonly where?: ((key: Key, skill: AgentSkill | null) => boolean) | undefined;
}

/** A card has a run of slots: one for its name and description, then one for each skill. */
interface Filed<Key> {
  readonly key: Key;
  readonly skills: readonly AgentSkill[];
  first: number;
}

type Field = readonly [texts: readonly string[], kind: (typeof FIELDS)[keyof typeof FIELDS]];

/** What one use of a word weighs, and the number of words past which a field's words weigh less. */
const FIELDS = {
  title: { weight: 3, usualLength: 5, keepsFiller: true },
  tags: { weight: 2.5, usualLength: 6, keepsFiller: true },
  prose: { weight: 1, usualLength: 20, keepsFiller: false },
  examples: { weight: 0.7, usualLength: 30, keepsFiller: false },
};
/** BM25's k1 and b. */
const [SATURATION, LENGTH_EFFECT] = [1.2, 0.3];
/** The card's own words count this much, for a skill that lacks them. */
const CARD_SHARE = 0.6;
/** Terms that differ only in their last letters count this much. That stands in for a stemmer in other languages. */
const KIN_SHARE = 0.5;
const KIN_PREFIX = 5;
/** Of a field or a sentence. No card can make the index, or a query, slow with a page of text. */
const MOST_CHARACTERS = 4096;

/** A posting is `slot * LEVELS + weight`, a small integer. */
const LEVELS = 64;
/** A result is sorted as one number: its score, then its slot. */
const [SLOTS, SCORES] = [2 ** 24, 2 ** 28];

/**
 * Ranks the skills of many cards by a sentence. Rare words count more than common ones, and ids, names and tags more
 * than prose. A card is not read until the next `rank`, and must not be changed while it is in the index.
 *
 * @example
 * const index = new SkillIndex<string>().set("desk", card);
 * const [best] = index.rank("who classifies returns?", { limit: 1 });
 */
export class SkillIndex<Key> {
  readonly #waiting = new Map<Key, AgentCard>();
  readonly #filed = new Map<Key, Filed<Key>>();
  /** In the order of their slots. */
  readonly #postings = new Map<string, number[]>();
  /** The longer terms, by their first letters. */
  readonly #families = new Map<string, string[]>();
  /** By slot. Undefined where a card was deleted. */
  #owners: (Filed<Key> | undefined)[] = [];
  #vacant = 0;

  /** Replaces any card that has this key. */
  set(key: Key, card: AgentCard): this {
    check("The skills of a card", card?.skills, "list");
    this.delete(key);
    this.#waiting.set(key, card);
    return this;
  }

  delete(key: Key): boolean {
    const filed = this.#filed.get(key);
    if (!filed) return this.#waiting.delete(key);
    this.#filed.delete(key);
    this.#owners.fill(undefined, filed.first, filed.first + 1 + filed.skills.length);
    this.#vacant += 1 + filed.skills.length;
    if (2 * this.#vacant > this.#owners.length) this.#compact();
    return true;
  }

  /** The skills that share a word with the sentence, filler aside, best first. Equals come in the order of `set`. */
  rank(sentence: string, options: RankOptions<Key> = {}): RankedSkill<Key>[] {
    check("The sentence", sentence, "string");
    checkEveryOption("rank", options, { limit: "other", where: "function" }, () => "refuse");
    const { limit = Infinity, where } = options;
    if (!(limit >= 0 && Math.floor(limit) === limit))
      throw new CardError("invalid-argument", '"limit" must be a whole number, 0 or more.');
    this.#fileWaiting();

    const scores = this.#score(sentence);
    const top = scores.reduce((most, score) => Math.max(most, score), 0);
    const order = new Float64Array(scores.length);
    let count = 0;
    for (let slot = 0; slot < scores.length; slot++) {
      const score = scores[slot] as number;
      if (score > 0) order[count++] = Math.round((1 - score / top) * SCORES) * SLOTS + slot;
    }
    order.subarray(0, count).sort();

    const ranked: RankedSkill<Key>[] = [];
    for (let at = 0; at < count && ranked.length < limit; at++) {
      const slot = (order[at] as number) % SLOTS;
      const { key, skills, first } = this.#owners[slot] as Filed<Key>;
      const skill = skills[slot - first - 1] ?? null;
      if (!where || where(key, skill)) ranked.push({ key, skill, score: scores[slot] as number });
    }
    return ranked;
  }

  /** By slot, and 0 for what is no match. */
  #score(sentence: string): Float64Array {
    const owners = this.#owners;
    const scores = new Float64Array(owners.length);
    const weights = new Float64Array(owners.length);
    // The weak terms come last, and add only to what is a match by then.
    const sought = soughtIn(sentence.slice(0, MOST_CHARACTERS)).sort((a, b) => +a.isWeak - +b.isWeak);
    for (const { term, weight, isWeak } of sought) {
      const cards = this.#weigh(term, weights);
      const rarity = Math.log(1 + (this.#filed.size - cards.length + 0.5) / (cards.length + 0.5));
      for (const { first, skills } of cards) {
        const shared = CARD_SHARE * (weights[first] as number);
        const last = first + skills.length;
        for (let slot = Math.min(first + 1, last); slot <= last; slot++) {
          const own = slot === first ? 0 : (weights[slot] as number);
          const score = scores[slot] as number;
          if (!isWeak || score > 0) scores[slot] = score + weight * rarity * (own || shared);
          weights[slot] = 0;
        }
        weights[first] = 0;
      }
    }
    return scores;
  }

  /** Writes the term's weight in each slot, and gives the cards that have it. */
  #weigh(term: string, weights: Float64Array): Filed<Key>[] {
    const kin = this.#families.get(term.slice(0, KIN_PREFIX))?.filter((other) => areKin(term, other)) ?? [];
    const cards: Filed<Key>[] = [];
    const isListed = new Uint8Array(weights.length);
    for (const each of [term, ...kin]) {
      const share = (each === term ? 1 : KIN_SHARE) / LEVELS;
      for (const posting of this.#postings.get(each) ?? []) {
        const slot = (posting / LEVELS) | 0;
        const owner = this.#owners[slot];
        if (!owner) continue;
        if (!isListed[owner.first]) cards.push(owner);
        isListed[owner.first] = 1;
        weights[slot] = Math.max(weights[slot] as number, share * ((posting % LEVELS) + 1));
      }
    }
    return cards;
  }

  #fileWaiting(): void {
    // Most words come many times, and stemming is most of the work.
    const known = { true: new Map<string, string[]>(), false: new Map<string, string[]>() };
    const cachedTerms = (word: string, keepsFiller: boolean): string[] => {
      const cache = keepsFiller ? known.true : known.false;
      if (!cache.has(word)) cache.set(word, termsOf(word, keepsFiller));
      return cache.get(word) as string[];
    };
    for (const [key, card] of this.#waiting) {
      const filed = { key, skills: card.skills, first: this.#owners.length };
      this.#waiting.delete(key);
      const slots = fieldsOf(card).map((fields) => weightsIn(fields, cachedTerms));
      this.#filed.set(key, filed);
      for (const weights of slots) {
        const slot = this.#owners.push(filed) - 1;
        for (const [term, weight] of weights)
          this.#post(term, slot * LEVELS + Math.floor((LEVELS * weight) / (weight + SATURATION)));
      }
    }
  }

  #post(term: string, posting: number): void {
    if (append(this.#postings, term, posting) && hasKin(term))
      append(this.#families, term.slice(0, KIN_PREFIX), term);
  }

  /** Closes the gaps that deleted cards have left, and drops the terms that only they had. */
  #compact(): void {
    let next = 0;
    const moved = this.#owners.map((owner) => (owner ? next++ : -1));
    const postings = [...this.#postings];
    this.#postings.clear();
    this.#families.clear();
    for (const [term, list] of postings) {
      for (const posting of list) {
        const slot = moved[(posting / LEVELS) | 0] as number;
        if (slot >= 0) this.#post(term, slot * LEVELS + (posting % LEVELS));
      }
    }
    for (const filed of this.#filed.values()) filed.first = moved[filed.first] as number;
    this.#owners = this.#owners.filter(Boolean);
    this.#vacant = 0;
  }
}

/** For each slot of a card. */
function fieldsOf({ name, description, skills }: AgentCard): Field[][] {
  const { title, tags, prose, examples } = FIELDS;
  return [
    [
      [[name], title],
      [[description], prose],
    ],
    ...skills.map((skill): Field[] => [
      [[skill.id, skill.name], title],
      [skill.tags ?? [], tags],
      [[skill.description], prose],
      [skill.examples ?? [], examples],
    ]),
  ];
}

function weightsIn(fields: readonly Field[], terms: typeof termsOf): Map<string, number> {
  const weights = new Map<string, number>();
  for (const [texts, { weight, usualLength, keepsFiller }] of fields) {
    const words = wordsIn(texts.join(" ").slice(0, MOST_CHARACTERS));
    const share = weight / (1 - LENGTH_EFFECT + (LENGTH_EFFECT * words.length) / usualLength);
    for (const word of words)
      for (const term of terms(word, keepsFiller)) weights.set(term, (weights.get(term) ?? 0) + share);
  }
  return weights;
}

/** Says whether the list is new. */
function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): boolean {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
  return !list;
}

/** Numbers and codes that differ at all are different things. */
const hasKin = (term: string): boolean => term.length >= KIN_PREFIX && !/\d/.test(term);

function areKin(a: string, b: string): boolean {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  return (
    a !== b && hasKin(a) && longer.length - shorter.length <= 3 && longer.startsWith(shorter.slice(0, -1))
  );
}
