/** @import { Child } from "./dom.js" */
import { element } from "./dom.js";

/**
 * `good` is kept for what is proven, and `hint` for what is only said.
 *
 * @typedef {"good" | "warn" | "bad" | "hint" | "plain"} Tone
 * @typedef {{ tone: Tone, label: string }} Mark
 */

/** @param {Mark} mark */
export const badge = ({ tone, label }) => element("span", `badge ${tone}`, label);

/** @param {string | null | undefined} text */
export const code = (text) => (text ? element("code", "", text) : null);

/** @param {string | false | null | undefined} text */
export const quiet = (text) => (text ? element("p", "quiet", text) : null);

/** @param {readonly (Child | readonly Child[])[]} children */
export const line = (...children) => element("div", "line", ...children);

/** @param {readonly (readonly Child[])[]} entries */
export function items(entries) {
  const listed = entries.map((children) => element("li", "", children));
  return element("ul", "items", listed);
}

/**
 * @param {Tone} tone
 * @param {string} title
 * @param {string} text
 * @param {Child} [action]
 */
export function note(tone, title, text, action) {
  return element("div", `note ${tone}`, element("strong", "", title), element("span", "", text), action);
}

/**
 * @param {string} title
 * @param {Mark | null} mark How far its content can be believed.
 * @param {readonly Child[]} children
 */
export function panel(title, mark, ...children) {
  const header = element("header", "", element("h3", "", title), mark && badge(mark));
  const section = element("section", mark?.tone === "hint" ? "panel unproven" : "panel", header, children);
  section.ariaLabel = title;
  return section;
}

/**
 * Terms with their values. A term without any is left out.
 *
 * @param {readonly (readonly [term: string, ...values: Child[]])[]} entries
 */
export function facts(entries) {
  const pairs = entries.flatMap(([term, ...values]) => {
    const lines = values.map((value) =>
      value && typeof value === "string" ? element("p", "", value) : value,
    );
    return lines.some(Boolean) ? [element("dt", "", term), element("dd", "", lines)] : [];
  });
  return element("dl", "facts", pairs);
}

/**
 * A button that is unavailable can still hold the focus, so that a keyboard does not lose its place.
 *
 * @param {string} label
 * @param {{ key?: string, style?: string, available?: boolean, press(): void }} options
 */
export function button(label, { key = label, style = "", available = true, press }) {
  const created = element("button", style, label);
  created.dataset.key = key;
  created.ariaDisabled = String(!available);
  // The second half of a double click would land on whatever has taken this button's place.
  created.addEventListener("click", ({ detail }) => available && detail <= 1 && press());
  return created;
}

/**
 * @param {string} title
 * @param {string} subtitle
 * @param {readonly Child[]} buttons
 */
export function heading(title, subtitle, buttons) {
  const titles = element("div", "title", element("h2", "", title), quiet(subtitle));
  return element("header", "heading", titles, element("div", "actions", buttons));
}

/**
 * @param {string} title
 * @param {unknown} value
 */
export function foldedJson(title, value) {
  const summary = element("summary", "", title);
  summary.dataset.key = title;
  return element("details", "", summary, element("pre", "", JSON.stringify(value, null, 2)));
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} iso People edit rosters, so it may be no date at all. */
export const dateText = (iso) => (Number.isNaN(Date.parse(iso)) ? iso : DATE.format(new Date(iso)));
