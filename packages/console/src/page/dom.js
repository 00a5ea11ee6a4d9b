/** @typedef {Node | string | false | null | undefined} Child */

/** Characters that do not show, or that reorder the text around them. Tabs and line ends are harmless. */
const DECEPTIVE = /(?![\t\n\r])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

/** @param {string} text */
function visible(text) {
  return text.replace(DECEPTIVE, (found) => `\\u${found.codePointAt(0)?.toString(16).padStart(4, "0")}`);
}

/**
 * Replaces an element's content. All text reaches the page through here, and only ever as text.
 *
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {readonly (Child | readonly Child[])[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) {
    if (child) parent.append(typeof child === "string" ? visible(child) : child);
  }
  return parent;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {readonly (Child | readonly Child[])[]} children
 */
export function element(tag, className, ...children) {
  const created = document.createElement(tag);
  if (className) created.className = className;
  return fill(created, ...children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Fills an element anew, and keeps the focus and the open folds of those parts that have a `data-key`.
 *
 * @param {HTMLElement} parent
 * @param {readonly Child[]} children
 */
export function refill(parent, children) {
  /** @param {string} selector */
  const keyOf = (selector) => parent.querySelector(selector)?.getAttribute("data-key");
  const hadFocus = parent.contains(document.activeElement);
  const focused = keyOf(":focus");
  const open = Array.from(parent.querySelectorAll("[open] > summary"), (each) =>
    each.getAttribute("data-key"),
  );
  fill(parent, children);
  if (hadFocus) parent.closest("main")?.focus({ preventScroll: true });
  for (const part of parent.querySelectorAll("[data-key]")) {
    const key = part.getAttribute("data-key");
    if (open.includes(key)) part.parentElement?.setAttribute("open", "");
    if (key === focused && part instanceof HTMLElement) part.focus({ preventScroll: true });
  }
}
