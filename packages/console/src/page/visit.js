/** @import { Selection } from "./inspector.js" */
/** @import { Tone } from "./parts.js" */
/** @import { Store } from "./store.js" */
import { ApiError, read } from "./api.js";
import { note } from "./parts.js";

/**
 * @typedef {object} Frame What a visit needs of the page around it.
 * @property {Store} store
 * @property {() => void} redraw
 * @property {(selection: Selection) => void} select
 * @property {(tag: string) => void} findTag
 * @property {(outcome: Outcome) => void} report
 *
 * @typedef {object} Outcome How an action went.
 * @property {Tone} tone
 * @property {string} title
 * @property {string} text
 * @property {{ id: string, isThere: boolean }} [entry] What it says of the roster, which someone else may since have made untrue.
 */

/**
 * One look at an agent or a roster entry, from its selection until the next.
 *
 * @template {{ name: string }} Subject
 */
export class Visit {
  /** @type {Subject | undefined} */
  shown;
  /** It has left the list or the roster, and `shown` is the last that was seen of it. */
  isGone = false;
  /** @type {string | undefined} The action that is under way. */
  busyWith;
  /** @type {string | undefined} Why the last read failed. */
  failure;
  /** @type {Outcome | undefined} */
  #outcome;
  /** The lists, which lag behind an action, have shown what the outcome says. */
  #wasConfirmed = false;
  #reads = 0;
  /** The answers to reads up to this one are out of date. */
  #overtaken = 0;

  /**
   * @param {Selection} selection
   * @param {Frame} frame
   */
  constructor(selection, frame) {
    this.selection = selection;
    this.frame = frame;
  }

  /** Reads the subject again. An answer that a later read or an action has overtaken is dropped. */
  async refresh() {
    if (this.busyWith) return;
    const ticket = ++this.#reads;
    const answer = await read(this.selection.kind, this.selection.id).catch((error) => error);
    if (ticket <= this.#overtaken) return;
    this.#overtaken = ticket;
    if (answer instanceof Error) this.isGone ||= answer instanceof ApiError && answer.code === "not-found";
    else this.isGone = false;
    this.failure = answer instanceof Error ? answer.message : undefined;
    if (this.failure === undefined) this.receive(answer);
    this.frame.redraw();
  }

  /** @param {Subject} subject */
  receive(subject) {
    this.shown = subject;
  }

  /**
   * Runs one action, and then tells how it went.
   *
   * @param {string} name
   * @param {() => Promise<Outcome>} action
   */
  async act(name, action) {
    this.#overtaken = this.#reads;
    this.busyWith = name;
    this.frame.redraw();
    const outcome = await action().catch(
      ({ message }) => /** @type {const} */ ({ tone: "bad", title: `Could not ${name}`, text: message }),
    );
    this.busyWith = undefined;
    this.#outcome = outcome;
    this.#wasConfirmed = false;
    await this.refresh();
    this.frame.redraw();
    this.frame.report(outcome);
  }

  /** How the last action went, for as long as that is true. */
  get outcome() {
    const entry = this.#outcome?.entry;
    const holds = !entry || this.frame.store.hasEntry(entry.id) === entry.isThere;
    this.#wasConfirmed ||= holds;
    return holds || !this.#wasConfirmed ? this.#outcome : undefined;
  }

  forgetOutcome() {
    this.#outcome = undefined;
  }

  /** It takes the focus after an action, so that a screen reader reads it and a held key does no more. */
  outcomeNote() {
    const { outcome } = this;
    if (!outcome) return undefined;
    const told = note(outcome.tone, outcome.title, outcome.text);
    told.tabIndex = -1;
    told.dataset.key = "outcome";
    return told;
  }
}
