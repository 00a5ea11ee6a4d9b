/** @import { Row } from "../protocol.ts" */

/** A tag, in quotes if it has spaces, or else a word. */
const TERM = /tag:\s*"((?:\\.|[^"\\])*)"?|tag:\s*(\S*)|(\S+)/g;
/** As much of a tag as a row has. */
const LONGEST_TAG = 200;
/** A shorter word would begin some ids by chance. */
const SHORTEST_ID = 6;

/**
 * The rows that fit every term of a query.
 *
 * @template {Row} Listed
 * @param {readonly Listed[]} rows
 * @param {string} query
 */
export function matching(rows, query) {
  const tests = Array.from(query.normalize().toLowerCase().matchAll(TERM), ([, quoted, tag, word]) =>
    word ? hasWord(word) : hasTag(tag ?? quoted?.replace(/\\(.)/g, "$1") ?? ""),
  );
  return rows.filter((row) => tests.every((test) => test(row)));
}

/** @param {string} tag */
export function queryForTag(tag) {
  const start = tag.slice(0, LONGEST_TAG);
  return /[\s"]/.test(start) ? `tag:"${start.replace(/["\\]/g, "\\$&")}"` : `tag:${start}`;
}

/** @type {(tag: string) => (row: Row) => boolean} */
function hasTag(tag) {
  return ({ tags }) => tag === "" || tags.includes(tag);
}

/**
 * A word is found at the start of another, and a number only whole. A script without case may have no spaces either.
 *
 * @type {(word: string) => (row: Row) => boolean}
 */
function hasWord(word) {
  const isNumber = /^\d+$/.test(word);
  const start = /^\d/.test(word) ? "(?<!\\d)" : /^\p{Ll}/u.test(word) ? "(?<!\\p{Ll})" : "";
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const inText = new RegExp(`${start}${literal}${isNumber ? "(?!\\d)" : ""}`, "u");
  // Any number is part of some address, so a number alone has to be the port.
  const inPlace = isNumber ? new RegExp(`:${word}(/|$)`) : inText;
  return ({ id, place, searchText }) =>
    inText.test(searchText) ||
    inPlace.test(place.toLowerCase()) ||
    (word.length >= SHORTEST_ID && id.startsWith(word));
}
