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
    .map((skill) => ({ skill, scores: scoreWords(skill, words) }))
    .filter(({ scores }) => !scores.includes(0))
    .sort((a, b) => sum(b.scores) - sum(a.scores))
    .map(({ skill }) => skill);
}

/** For each word: 2 if it is in what names the skill, 1 if it is in its prose, and otherwise 0. */
function scoreWords({ id, name, tags, description, examples = [] }: AgentSkill, words: string[]): number[] {
  if (words.length === 0) return [];
  const titles = wordsOf([id, name, ...tags].join(" "));
  const prose = wordsOf([description, ...examples].join(" "));
  return words.map((word) => {
    const anywhere = UNSPACED.test(word);
    const matches = (found: string): boolean => (anywhere ? found.includes(word) : found.startsWith(word));
    return titles.some(matches) ? 2 : Number(prose.some(matches));
  });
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
