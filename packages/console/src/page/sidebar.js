/** @import { Selection } from "./inspector.js" */
/** @import { Store } from "./store.js" */
import { byId, element, fill } from "./dom.js";
import { List } from "./list.js";
import { code } from "./parts.js";
import { agentRow, entryRow } from "./rows.js";
import { matching } from "./search.js";

/** The search box and the two lists. */
export class Sidebar {
  #store;
  #lists;
  #search = /** @type {HTMLInputElement} */ (byId("search"));
  #filter = /** @type {HTMLSelectElement} */ (byId("filter"));
  /** @type {Selection["kind"]} */
  #lastUsed = "agent";

  /**
   * @param {Store} store
   * @param {{ select(selection: Selection, byArrow: boolean): void, open(byKeyboard: boolean): void }} inspector
   */
  constructor(store, { select, open }) {
    this.#store = store;
    this.#lists = {
      agent: new List(byId("discovered-list"), {
        draw: agentRow,
        open,
        select: (id, byArrow) => select({ kind: "agent", id }, byArrow),
      }),
      entry: new List(byId("roster-list"), {
        draw: entryRow,
        open,
        select: (id, byArrow) => select({ kind: "entry", id }, byArrow),
      }),
    };
    for (const control of [this.#search, this.#filter]) {
      control.value = sessionStorage.getItem(control.id) ?? "";
      control.addEventListener("input", () => {
        sessionStorage.setItem(control.id, control.value);
        for (const id of ["discovered-list", "roster-list"]) byId(id).scrollTop = 0;
        this.draw();
      });
    }
    this.#search.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
      event.preventDefault();
      if (!this.#lists.agent.enter()) this.#lists.entry.enter();
    });
  }

  /** @param {Selection | undefined} selection */
  mark(selection) {
    this.#lastUsed = selection?.kind ?? this.#lastUsed;
    for (const [kind, list] of Object.entries(this.#lists))
      list.mark(kind === selection?.kind ? selection.id : undefined);
  }

  /** @param {string} query */
  search(query) {
    this.#search.value = query;
    this.#search.dispatchEvent(new Event("input"));
    this.#search.focus();
  }

  focusList() {
    if (!this.#lists[this.#lastUsed].focus()) this.#search.focus();
  }

  focusSearch() {
    this.#search.focus();
    this.#search.select();
  }

  draw() {
    const { agents, roster, status } = this.#store;
    const wanted = this.#filter.value.split(" ").filter(Boolean);
    /** @type {(...marks: (string | null)[]) => boolean} */
    const isWanted = (...marks) => wanted.length === 0 || wanted.some((mark) => marks.includes(mark));
    const found = matching(agents, this.#search.value).filter((row) => isWanted(row.state, row.signature));
    const entries = matching(roster, this.#search.value).filter((row) =>
      isWanted(row.presence, row.signature),
    );
    this.#lists.agent.show(found);
    this.#lists.entry.show(entries);
    if (!status) return;

    const pending = status.pending > 0 && `Fetching ${status.pending.toLocaleString()} more`;
    caption("discovered", found.length, agents.length, pending || "Names are only hints");
    caption("roster", entries.length, roster.length, "Your decisions");
    byId("roster-count").hidden = !status.rosterReadable;
    explainEmpty("discovered", found.length === 0 && whyNoAgents(this.#store));
    explainEmpty("roster", entries.length === 0 && whyNoEntries(this.#store));
  }
}

/** @typedef {[title: string, ...text: import("./dom.js").Child[]]} Explanation */

/** @type {(store: Store) => Explanation} */
function whyNoAgents({ agents, status }) {
  if (agents.length > 0) return ["No agent matches", "Try fewer words, or show all agents."];
  if (status?.pending) return ["Fetching cards", "Each agent is listed once it has answered or failed."];
  return [
    "No agents yet",
    "They appear here as soon as they are found. To advertise one that is running, use ",
    code("earshot\u00a0advertise\u00a0URL"),
    ". If there should be some, ",
    code("earshot\u00a0doctor"),
    " looks for the cause.",
  ];
}

/** @type {(store: Store) => Explanation} */
function whyNoEntries({ roster, status }) {
  if (!status?.rosterReadable) return ["Unreadable", "It comes back by itself once the file is mended."];
  if (roster.length > 0) return ["No entry matches"];
  return ["Nobody is on the roster", "The agents that you admit are kept in ", code(status.rosterPath)];
}

/** @type {(section: string, shown: number, total: number, aside: string) => void} */
function caption(section, shown, total, aside) {
  const count = shown === total ? [total] : [shown, total];
  fill(byId(`${section}-count`), count.map((each) => each.toLocaleString()).join(" of "));
  fill(byId(`${section}-aside`), aside);
}

/** @type {(section: string, explanation: Explanation | false) => void} */
function explainEmpty(section, explanation) {
  const box = byId(`${section}-empty`);
  box.hidden = !explanation;
  const [title, ...text] = explanation || [];
  fill(box, title && element("strong", "", title), text);
}
