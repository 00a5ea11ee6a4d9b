/** @import { Selection } from "./inspector.js" */

/** The present step of the history was made by an arrow key. */
let isBrowsing = false;

/** @returns {Selection | undefined} */
export function selectionInAddress() {
  const [[kind, id] = []] = new URLSearchParams(location.hash.slice(1));
  return id && (kind === "agent" || kind === "entry") ? { kind, id } : undefined;
}

/**
 * Makes a selection a step of the browser's history. A run of arrow keys is one step.
 *
 * @param {Selection} selection
 * @param {boolean} byArrow
 */
export function putInAddress({ kind, id }, byArrow) {
  const hash = `#${new URLSearchParams({ [kind]: id })}`;
  if (hash !== location.hash) history[byArrow && isBrowsing ? "replaceState" : "pushState"](null, "", hash);
  isBrowsing = byArrow;
}

/** @param {() => void} listener Hears of Back, Forward and an address that is typed. */
export function followAddress(listener) {
  addEventListener("popstate", () => {
    isBrowsing = false;
    listener();
  });
}
