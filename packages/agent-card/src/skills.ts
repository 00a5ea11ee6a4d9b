import type { AgentCard, AgentSkill } from "./card.ts";

/** One skill must meet every condition that is given. */
export interface SkillQuery {
  /** Compared exactly. */
  id?: string;
  /** The skill has all of them, in any case. */
  tags?: readonly string[];
  /** Each word begins a word of the skill's id, name, tags, description or examples, in any case. */
  text?: string;
  /** A media type that the skill accepts. Either side may have wildcards, as in `image/*`. */
  inputMode?: string;
  /** A media type that the skill produces. */
  outputMode?: string;
}

/** Scripts that put no spaces between words, so that a word may begin anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** Many published cards give these bare words as modes. */
const BARE_MODES = new Map([
  ["text", "text/plain"],
  ["json", "application/json"],
]);

/**
 * The card's skills that meet the query. Those with the words in their id, name or tags come first;
 * otherwise the card's order is kept.
 *
 * @example
 * const [skill] = matchSkills(card, { tags: ["returns"], inputMode: "image/png" });
 */
export function matchSkills(card: AgentCard, query: SkillQuery = {}): AgentSkill[] {
  return scoreSkills(card, query).map(({ skill }) => skill);
}

/** A skill that meets a query. */
export interface ScoredSkill {
  readonly skill: AgentSkill;
  /** From 1 to 4, by where the words of `text` stand. It depends on the skill alone, so it compares across cards. */
  readonly score: number;
}

/** As `matchSkills`, with the scores. Without `text`, all have the same. */
export function scoreSkills(card: AgentCard, query: SkillQuery = {}): ScoredSkill[] {
  const { id, tags = [], text = "", inputMode, outputMode } = query;
  const words = wordsOf(text);
  // Text with no word in it, such as "?", asks for something that no skill has.
  if (words.length === 0 && text.trim() !== "") return [];
  const takesInput = modeTest(inputMode, card.defaultInputModes);
  const givesOutput = modeTest(outputMode, card.defaultOutputModes);
  return card.skills
    .filter((skill) => id === undefined || skill.id === id)
    .filter((skill) => tags.every((wanted) => skill.tags.some((tag) => fold(tag) === fold(wanted))))
    .filter((skill) => takesInput(skill.inputModes) && givesOutput(skill.outputModes))
    .map((skill) => ({ skill, score: scoreWords(skill, words) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

/** The mean of 3 for each word in the id or name, 2 in a tag and 1 in prose, or 4 if the id or name is just those words. */
function scoreWords({ id, name, tags, description, examples = [] }: AgentSkill, words: string[]): number {
  if (words.length === 0) return 1;
  const isIn = (found: string[], word: string): boolean =>
    found.some((each) => (UNSPACED.test(word) ? each.includes(word) : each.startsWith(word)));
  const titles = [wordsOf(id), wordsOf(name)];
  const places = [wordsOf([description, ...examples].join(" ")), wordsOf(tags.join(" ")), titles.flat()];
  const scores = words.map((word) => 1 + places.findLastIndex((place) => isIn(place, word)));
  if (scores.includes(0)) return 0;
  const isNamed = titles.some(
    (title) => title.length === words.length && words.every((word) => isIn(title, word)),
  );
  return isNamed ? 4 : sum(scores) / words.length;
}

/** A test of a skill's own modes, which replace the card's defaults when it has any. */
function modeTest(wanted: string | undefined, defaults: string[]): (modes: string[] | undefined) => boolean {
  if (wanted === undefined) return () => true;
  const wantedParts = mediaType(wanted);
  const matches = (mode: string): boolean =>
    mediaType(mode).every(
      (part, index) => part === wantedParts[index] || [part, wantedParts[index]].includes("*"),
    );
  const byDefault = defaults.some(matches);
  return (modes) => (modes?.length ? modes.some(matches) : byDefault);
}

function mediaType(mode: string): [type: string, subtype: string] {
  const essence = fold(mode.split(";", 1)[0] ?? "");
  const [type = "", subtype = "*"] = (BARE_MODES.get(essence) ?? essence).split("/");
  return [type, subtype];
}

function wordsOf(text: string): string[] {
  return fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().trim();
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
