/** @import { Selection } from "./inspector.js" */

/**
 * @typedef {object} Step One step of the browser's history.
 * @property {Selection | undefined} selection
 * @property {boolean} isOpen A narrow window shows the selection, and not the lists.
 */

/** As in the style sheet. */
const narrow = matchMedia("(width < 54rem)");

/** The present step was made by an arrow key. */
let isBrowsing = false;

/** @returns {Step} */
export function presentStep() {
  const [[kind, id] = []] = new URLSearchParams(location.hash.slice(1));
  /** @type {Selection | undefined} */
  const selection = id && (kind === "agent" || kind === "entry") ? { kind, id } : undefined;
  return { selection, isOpen: selection !== undefined && history.state?.isOpen !== false };
}

/**
 * Whatever changes the screen is a step. A run of arrow keys is one.
 *
 * @param {Step} step
 */
export function takeStep(step, byArrow = false) {
  const before = presentStep();
  const isNews =
    hashOf(step) === hashOf(before)
      ? narrow.matches && step.isOpen !== before.isOpen
      : !(byArrow && isBrowsing);
  if (isNews) history.pushState(null, "");
  correctStep(step);
  isBrowsing = byArrow;
}

/** @param {Step} step */
export function correctStep(step) {
  history.replaceState({ isOpen: step.isOpen }, "", location.pathname + hashOf(step));
}

/** @param {Step} step */
function hashOf({ selection }) {
  return selection ? `#${new URLSearchParams({ [selection.kind]: selection.id })}` : "";
}

/** @param {() => void} listener Hears of Back, Forward and an address that is typed. */
export function followAddress(listener) {
  addEventListener("popstate", () => {
    isBrowsing = false;
    listener();
  });
}
