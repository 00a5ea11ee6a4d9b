/** @import { AgentCard, Change } from "../protocol.ts" */
/** @import { Child } from "./dom.js" */
import { element } from "./dom.js";
import { facts } from "./parts.js";

/** @param {string} text */
const was = (text) => element("del", "", text);
/** @param {string} text */
const now = (text) => element("ins", "", text);

/**
 * Each change with its old and new values.
 *
 * @param {readonly Change[]} changes
 * @param {{ approved: AgentCard, current: AgentCard }} [cards] Gives values to the members that are only named.
 */
export function changeList(changes, cards) {
  /** @type {[string, ...Child[]][]} */
  const entries = [];
  for (const { field, removed, added } of changes) {
    if (field !== "card" || !cards) entries.push([field, ...removed.map(was), ...added.map(now)]);
    else for (const member of added) entries.push([member, ...memberChange(member, cards)]);
  }
  return facts(entries);
}

/**
 * @param {string} member
 * @param {{ approved: AgentCard, current: AgentCard }} cards
 */
function memberChange(member, { approved, current }) {
  const before = leavesOf(Reflect.get(approved, member));
  const after = leavesOf(Reflect.get(current, member));
  const lines = [...without(before, after).map(was), ...without(after, before).map(now)];
  return lines.length > 0 ? lines : ["See the card as received, below."];
}

/**
 * One line for each plain value inside a JSON value, after its path.
 *
 * @type {(value: unknown, path?: string) => string[]}
 */
function leavesOf(value, path = "") {
  if (value === undefined) return [];
  if (typeof value !== "object" || value === null) return [path ? `${path}: ${value}` : String(value)];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}/${key}`));
}

/** @type {(lines: string[], others: string[]) => string[]} */
function without(lines, others) {
  const excluded = new Set(others);
  return lines.filter((each) => !excluded.has(each));
}
