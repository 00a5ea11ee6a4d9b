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
 * @property {(selection: Selection) => void} reselect Hears that what is selected has another id now.
 * @property {(tag: string) => void} findTag
 * @property {(outcome: Outcome) => void} report
 *
 * @typedef {object} Outcome How an action went.
 * @property {Tone} tone
 * @property {string} title
 * @property {string} text
 */

/**
 * One look at an agent or a roster entry, from its selection until the next. It follows its subject to a new id.
 *
 * @template {{ id: string, name: string }} Subject
 */
export class Visit {
  /** @type {Subject | undefined} */
  shown;
  /** The console no longer knows it, and `shown` is the last that was seen of it. */
  isGone = false;
  /** @type {string | undefined} The action that is under way. */
  busyWith;
  /** @type {string | undefined} Why the last read failed. */
  failure;
  /** @type {{ outcome: Outcome, basis: string } | undefined} */
  #told;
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

  get isAbsent() {
    return this.isGone;
  }

  /** What an outcome speaks of. When this changes, by whoever's doing, the outcome is no longer true. */
  get basis() {
    return JSON.stringify([this.isGone, this.selection.id]);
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
    if (this.failure === undefined) {
      this.#follow(answer);
      this.receive(answer);
    }
    if (this.#told && this.#told.basis !== this.basis) this.forgetOutcome();
    this.frame.redraw();
  }

  /** @param {Subject} subject */
  #follow({ id }) {
    if (id === this.selection.id) return;
    this.selection = { ...this.selection, id };
    this.frame.reselect(this.selection);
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
    this.forgetOutcome();
    if (this.frame.store.isLive) await this.refresh();
    this.#told = { outcome, basis: this.basis };
    this.frame.redraw();
    this.frame.report(outcome);
  }

  /** How the last action went, for as long as that is true. */
  get outcome() {
    return this.#told?.outcome;
  }

  forgetOutcome() {
    this.#told = undefined;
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
