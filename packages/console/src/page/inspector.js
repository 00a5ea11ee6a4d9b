/** @import { Update } from "../protocol.ts" */
/** @import { Store } from "./store.js" */
/** @import { Frame, Outcome } from "./visit.js" */
import { AgentVisit } from "./agent-visit.js";
import { byId, refill } from "./dom.js";
import { EntryVisit } from "./entry-visit.js";
import { button, note } from "./parts.js";

/** @typedef {{ kind: "agent" | "entry", id: string }} Selection */

/** The pane that shows whatever is selected. */
export class Inspector {
  #store;
  #links;
  #view = byId("view");
  /** @type {AgentVisit | EntryVisit | undefined} */
  #visit;
  /** What is on screen. Drawing the same again would drop the text that someone has selected. */
  #drawn = "";

  /**
   * @param {Store} store
   * @param {Pick<Frame, "select" | "reselect" | "findTag">} links
   */
  constructor(store, links) {
    this.#store = store;
    this.#links = links;
  }

  get selection() {
    return this.#visit?.selection;
  }

  /** @param {Selection | undefined} selection */
  show(selection) {
    if (selection?.kind === this.selection?.kind && selection?.id === this.selection?.id) return;
    if (!selection) {
      this.#visit = undefined;
      this.#view.hidden = true;
      byId("welcome").hidden = false;
      return;
    }
    /** @type {AgentVisit | EntryVisit} */
    const visit = new (selection.kind === "agent" ? AgentVisit : EntryVisit)(selection, {
      ...this.#links,
      store: this.#store,
      reselect: (next) => visit === this.#visit && this.#links.reselect(next),
      redraw: () => this.draw(),
      report: (outcome) => this.#report(visit, outcome),
    });
    this.#visit = visit;
    this.#drawn = "";
    // The last view stays for a moment, which spares a flash, but its buttons must not.
    if (this.#view.contains(document.activeElement)) byId("inspector").focus();
    this.#view.inert = true;
    void visit.refresh();
  }

  /** @param {Update} update */
  hear({ agents, gone, roster }) {
    const visit = this.#visit;
    if (!visit) return;
    const { id } = visit.selection;
    // One that is absent may come back under any id.
    const mayConcernIt = agents.some((row) => row.id === id || visit.isAbsent) || gone.includes(id);
    if (mayConcernIt || roster) void visit.refresh();
  }

  draw() {
    const visit = this.#visit;
    if (!visit || !(visit.shown || visit.failure)) return;
    const state = JSON.stringify([visit.state, !visit.shown && visit.failure]);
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

  /**
   * An outcome is in its own view. If the operator has left that, it stands above the page until it is dismissed.
   *
   * @param {AgentVisit | EntryVisit} visit
   * @param {Outcome} outcome
   */
  #report(visit, { tone, title, text }) {
    if (visit === this.#visit && this.#view.checkVisibility()) {
      const told = this.#view.querySelector("[data-key=outcome]");
      if (told instanceof HTMLElement && byId("inspector").contains(document.activeElement)) told.focus();
      return;
    }
    const dismiss = button("Dismiss", { press: () => answer.remove() });
    /** @type {HTMLElement} */
    const answer = note(tone, `${visit.shown?.name}: ${title}`, text, dismiss);
    byId("answers").prepend(answer);
  }
}
