// From text to the terms by which it is found.
import { ASKING, FILLER } from "./filler.ts";
import { stem } from "./stem.ts";

/** A term of a query. */
export interface Sought {
  readonly term: string;
  readonly weight: number;
  /** It adds to a match, but makes none. */
  readonly isWeak: boolean;
}

/** Scripts in which a word may begin anywhere, or has its grammar joined on. They are cut into runs of characters. */
const DENSE = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}`;
const SOUTH_EAST = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED = new RegExp(`^[${DENSE}${SOUTH_EAST}]`, "u");
const ALPHABETIC = new RegExp(`^[${SOUTH_EAST}]`, "u");
const WORD = new RegExp(
  String.raw`[${DENSE}]+|[${SOUTH_EAST}]+|(?:(?![${DENSE}${SOUTH_EAST}])[\p{L}\p{M}\p{N}])+(?:\+\+|#)?`,
  "gu",
);
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
const ASCII = /^[\0-~]*$/;
const WEAK = 0.3;

let askingStems: ReadonlySet<string> | undefined;
let segmenter: Intl.Segmenter | undefined;

/** The words as they are written. */
export const wordsIn = (text: string): string[] => text.normalize("NFKC").match(WORD) ?? [];

/** The terms under which a word of a card is filed. An id or a tag is never filler: "it" may be a department. */
export function termsOf(word: string, keepsFiller: boolean): string[] {
  // A query may hold a word of one character.
  if (UNSPACED.test(word)) return [...new Set([...gramsOf(word), ...(word.match(/\p{sc=Han}/gu) ?? [])])];
  return formsOf(word)
    .filter((form) => keepsFiller || isAcronym(form) || !FILLER.has(fold(form)))
    .map((form) => stem(fold(form)));
}

export function soughtIn(sentence: string): Sought[] {
  askingStems ??= new Set([...ASKING].map(stem));
  const isShouted = !/\p{Ll}/u.test(sentence) && /\s/.test(sentence.trim());
  const sought = new Map<string, Sought>();
  const seek = (term: string, weight: number, isWeak = false): void => {
    if (weight > (sought.get(term)?.weight ?? 0)) sought.set(term, { term, weight, isWeak });
  };
  for (const word of wordsIn(sentence)) {
    if (UNSPACED.test(word)) {
      segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
      for (const { segment } of segmenter.segment(word)) {
        const grams = FILLER.has(segment) ? [] : gramsOf(segment);
        for (const gram of grams) seek(gram, 1 / Math.sqrt(grams.length));
      }
      continue;
    }
    for (const form of formsOf(word)) {
      if (FILLER.has(fold(form)) && (isShouted || !isAcronym(form))) continue;
      const term = stem(fold(form));
      // A small number or a lone letter is most often the matter of a request, not its kind.
      const isWeak = askingStems.has(term) || /^(\d{1,2}|.)$/.test(term);
      seek(term, isWeak ? WEAK : 1, isWeak);
    }
  }
  return [...sought.values()];
}

const isAcronym = (word: string): boolean => /^[A-Z]{2,3}$/.test(word);

/** "getWeather" is two words, but "GitHub" is also one. */
function formsOf(word: string): string[] {
  const parts = word.split(HUMP);
  return parts.length > 1 ? [word, ...parts] : parts;
}

/** Accents go from Latin and Greek letters, where people often leave them out. */
function fold(word: string): string {
  const lower = word.toLowerCase();
  if (ASCII.test(lower)) return lower;
  const bare = lower.normalize("NFD").replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{M}+/gu, "");
  return bare.normalize("NFC").replaceAll("ß", "ss");
}

function gramsOf(run: string): string[] {
  const characters = [...run];
  const size = Math.min(ALPHABETIC.test(run) ? 3 : 2, characters.length);
  return characters.slice(size - 1).map((_, index) => characters.slice(index, index + size).join(""));
}
