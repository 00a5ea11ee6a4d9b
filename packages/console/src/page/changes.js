/** @import { ChangeLines } from "../protocol.ts" */
import { element } from "./dom.js";
import { facts } from "./parts.js";

/**
 * Each change with its old and new values.
 *
 * @param {readonly ChangeLines[]} changes
 */
export function changeList(changes) {
  const list = facts(
    changes.map(({ field, removed, added }) => [
      field,
      ...removed.map((text) => element("del", "", text)),
      ...added.map((text) => element("ins", "", text)),
    ]),
  );
  list.classList.add("changes");
  return list;
}
