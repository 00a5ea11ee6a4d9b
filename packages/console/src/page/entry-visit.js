/** @import { AgentRow, RosterEntry } from "../protocol.ts" */
import { cardPanel, skillsPanel } from "./card-panels.js";
import { pinText, revoke } from "./decisions.js";
import { element } from "./dom.js";
import {
  badge,
  button,
  code,
  dateText,
  facts,
  foldedJson,
  heading,
  items,
  line,
  note,
  panel,
  quiet,
} from "./parts.js";
import { STATE_MARKS } from "./rows.js";
import { Visit } from "./visit.js";

/** Anyone can advertise any number of lookalikes. */
const MOST_MATCHES = 50;
const APPROVED = /** @type {const} */ ({ tone: "plain", label: "As approved" });

/** @extends {Visit<RosterEntry>} */
export class EntryVisit extends Visit {
  /** All that `content` depends on. */
  get state() {
    return [
      this.shown,
      this.isGone,
      this.busyWith,
      this.outcome,
      this.#matches,
      this.frame.store.canEditRoster,
    ];
  }

  /** The agents that the entry admits, and then those that resemble it. */
  get #matches() {
    return this.frame.store.agents
      .filter(({ entryId, state }) => entryId === this.selection.id && state !== "away")
      .sort((a, b) => b.claim - a.claim)
      .slice(0, MOST_MATCHES);
  }

  content() {
    const entry = this.shown;
    if (!entry) return undefined;
    const { id, name, admittedAt, cardUrl, pin, card } = entry;
    const revoking = button("Revoke", {
      style: "danger",
      available: this.frame.store.canEditRoster && !this.busyWith,
      press: () => this.act("revoke", () => revoke(entry)),
    });
    const removal =
      this.isGone && !this.outcome && note("warn", "No longer on the roster", "It was revoked.");
    const matches = this.#matches.map((row) => this.#match(row));
    const absence = quiet("No agent matches this entry at present.");
    return [
      heading(name, `Roster entry ${id} · admitted ${dateText(admittedAt)}`, [!this.isGone && revoking]),
      this.outcomeNote(),
      removal,
      !this.isGone && panel("On the network", null, matches.length > 0 ? items(matches) : absence),
      panel(
        "Pin",
        null,
        quiet(pinText(entry)),
        facts([
          pin.kind === "key" ? ["Key thumbprint", code(pin.thumbprint)] : ["Card digest", code(pin.digest)],
          ["Addresses", ...pin.addresses.map(code)],
          ["Interfaces", ...card.supportedInterfaces.map(({ url }) => code(url))],
          ["Card URL", code(cardUrl)],
          ["Roster", code(this.frame.store.status?.rosterPath)],
        ]),
      ),
      skillsPanel(card, APPROVED, this.frame.findTag),
      cardPanel(card, APPROVED),
      foldedJson("The card as approved", entry.original ?? card),
    ];
  }

  /** @param {AgentRow} row */
  #match({ id, name, place, state }) {
    const label = state === "admitted" || state === "unusable" ? "Inspect" : "See what changed";
    const inspect = button(label, { key: id, press: () => this.frame.select({ kind: "agent", id }) });
    return [line(element("strong", "", name), code(place), badge(STATE_MARKS[state]), inspect)];
  }
}
