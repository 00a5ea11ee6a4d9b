/** @import { Store } from "./store.js" */
import { AgentVisit } from "./agent-visit.js";
import { byId, refill } from "./dom.js";
import { EntryVisit } from "./entry-visit.js";
import { note } from "./parts.js";

/** @typedef {{ kind: "agent" | "entry", id: string }} Selection */

/** The pane that shows whatever is selected. */
export class Inspector {
  #store;
  #onSelect;
  #view = byId("view");
  /** @type {AgentVisit | EntryVisit | undefined} */
  #visit;
  /** What is on screen. Drawing the same again would drop the text that someone has selected. */
  #drawn = "";

  /**
   * @param {Store} store
   * @param {(selection: Selection) => void} onSelect
   */
  constructor(store, onSelect) {
    this.#store = store;
    this.#onSelect = onSelect;
  }

  get selection() {
    return this.#visit?.selection;
  }

  /** @param {Selection} selection */
  select(selection) {
    if (selection.kind === this.selection?.kind && selection.id === this.selection.id) return;
    /** @type {AgentVisit | EntryVisit} */
    const visit = new (selection.kind === "agent" ? AgentVisit : EntryVisit)(selection, {
      store: this.#store,
      redraw: () => this.draw(),
      select: (other) => this.select(other),
      focusOutcome: () => visit === this.#visit && this.#focusOutcome(),
    });
    this.#visit = visit;
    this.#drawn = "";
    // The last view stays for a moment, which spares a flash, but its buttons must not.
    if (this.#view.contains(document.activeElement)) byId("inspector").focus();
    this.#view.inert = true;
    this.#onSelect(selection);
    this.refresh();
  }

  refresh() {
    void this.#visit?.refresh();
  }

  draw() {
    const visit = this.#visit;
    if (!visit || !(visit.shown || visit.failure)) return;
    const state = JSON.stringify(visit.state);
    if (state === this.#drawn) return;
    if (this.#drawn === "") {
      this.#view.replaceChildren();
      byId("inspector").scrollTop = 0;
    }
    this.#drawn = state;
    refill(this.#view, visit.content() ?? [note("plain", "Nothing to show", visit.failure ?? "")]);
    this.#view.inert = this.#view.hidden = false;
    byId("welcome").hidden = true;
  }

  /** Unless the operator has gone on to something else meanwhile. */
  #focusOutcome() {
    const outcome = this.#view.querySelector("[data-key=outcome]");
    if (outcome instanceof HTMLElement && byId("inspector").contains(document.activeElement)) outcome.focus();
  }
}
