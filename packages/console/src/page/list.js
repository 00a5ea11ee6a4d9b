/** @import { Child } from "./dom.js" */
import { element } from "./dom.js";

/** Rows kept ready beyond each edge, because scrolling runs ahead of scripts. */
const MARGIN_ROWS = 10;
/** As `--row` in the style sheet. */
const ROW_REMS = 4;

/**
 * A list box that has elements only for the rows in view. The selection follows the keyboard.
 *
 * @template {{ id: string }} Row
 */
export class List {
  #box;
  #options;
  #canvas = element("div", "");
  /** @type {readonly Row[]} */
  #rows = [];
  /** @type {Map<string, { row: Row, node: HTMLElement }>} */
  #drawn = new Map();
  /** @type {string | undefined} */
  #selectedId;
  /** The selected row is yet to be scrolled to. It may not have arrived, or the list may be hidden. */
  #owesScroll = false;
  #height = 0;
  #rowHeight = ROW_REMS * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

  /**
   * @param {HTMLElement} box
   * @param {{ draw(row: Row): Child[], select(id: string, byArrow: boolean): void, open(byKeyboard: boolean): void }} options
   */
  constructor(box, options) {
    this.#box = box;
    this.#options = options;
    box.append(this.#canvas);
    box.addEventListener("scroll", () => this.#draw());
    box.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#draw()).observe(box);
  }

  /** @param {readonly Row[]} rows */
  show(rows) {
    // Rows that come and go above the view must not move the ones being read.
    const { scrollTop } = this.#box;
    const top = Math.floor(scrollTop / this.#rowHeight);
    const topId = this.#rows[top]?.id;
    const newTop = scrollTop > 0 ? rows.findIndex(({ id }) => id === topId) : -1;
    this.#rows = rows;
    this.#box.hidden = rows.length === 0;
    this.#canvas.style.setProperty("--count", String(rows.length));
    if (newTop >= 0 && newTop !== top) this.#box.scrollTop = scrollTop + (newTop - top) * this.#rowHeight;
    this.#draw();
  }

  /** @param {string | undefined} id */
  mark(id) {
    this.#owesScroll ||= id !== this.#selectedId;
    this.#selectedId = id;
    this.#draw();
  }

  /** Takes the focus, and brings the row that shows it into view. False if there are no rows. */
  focus() {
    this.#box.focus();
    this.#owesScroll = this.#selectedIndex >= 0;
    this.#draw();
    return this.#rows.length > 0;
  }

  /** Takes the focus, on the selected row or else the first. False if there are no rows. */
  enter() {
    this.#moveTo(this.#selectedIndex);
    return this.#rows.length > 0;
  }

  get #selectedIndex() {
    return this.#rows.findIndex(({ id }) => id === this.#selectedId);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const at = this.#selectedIndex;
    const page = Math.max(1, Math.floor(this.#box.clientHeight / this.#rowHeight) - 1);
    const target = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: at - page,
      Home: 0,
      End: this.#rows.length - 1,
      Enter: at,
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.#moveTo(target);
    if (event.key === "Enter") this.#options.open(true);
  }

  /** @param {number} index */
  #moveTo(index) {
    const row = this.#rows[Math.max(0, Math.min(index, this.#rows.length - 1))];
    if (!row) return;
    this.#options.select(row.id, true);
    this.focus();
  }

  /** Also when the list shrinks, as the roster below it grows, a selection that was in sight stays so. */
  #keepSelectionInSight() {
    const { scrollTop, clientHeight } = this.#box;
    const top = this.#selectedIndex * this.#rowHeight;
    this.#owesScroll ||= clientHeight < this.#height && top >= scrollTop && top < scrollTop + this.#height;
    this.#height = clientHeight;
    if (!this.#owesScroll || top < 0 || clientHeight === 0) return;
    this.#box.scrollTop = Math.min(top, Math.max(scrollTop, top + this.#rowHeight - clientHeight));
    this.#owesScroll = false;
  }

  #draw() {
    this.#keepSelectionInSight();
    const first = Math.floor(this.#box.scrollTop / this.#rowHeight) - MARGIN_ROWS;
    const last = first + Math.ceil(this.#box.clientHeight / this.#rowHeight) + 2 * MARGIN_ROWS;
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const [index, row] of this.#rows.entries()) {
      const isSelected = row.id === this.#selectedId;
      // The selected row always exists, for a screen reader to name.
      if (!isSelected && (index < first || index > last)) continue;
      const known = before.get(row.id);
      const node = known?.row === row ? known.node : this.#create(row);
      node.style.setProperty("--index", String(index));
      node.ariaPosInSet = String(index + 1);
      node.ariaSetSize = String(this.#rows.length);
      node.ariaSelected = String(isSelected);
      this.#drawn.set(row.id, { row, node });
    }
    for (const [id, { node }] of before) if (this.#drawn.get(id)?.node !== node) node.remove();
    let next = this.#canvas.firstElementChild;
    for (const { node } of this.#drawn.values()) {
      if (node === next) next = node.nextElementSibling;
      else this.#canvas.insertBefore(node, next);
    }
    const selected = this.#drawn.get(this.#selectedId ?? "");
    if (selected) this.#box.setAttribute("aria-activedescendant", selected.node.id);
    else this.#box.removeAttribute("aria-activedescendant");
  }

  /** @param {Row} row */
  #create(row) {
    const node = element("div", "row", this.#options.draw(row));
    node.id = `${this.#box.id}-${row.id}`;
    node.role = "option";
    node.addEventListener("click", () => {
      this.#options.select(row.id, false);
      this.#options.open(false);
    });
    return node;
  }
}
