/** @import { AgentRow, RosterEntry } from "../protocol.ts" */
/** @import { Outcome } from "./visit.js" */
import { perform } from "./api.js";
import { cardPanel, skillsPanel } from "./card-panels.js";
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
      .filter(({ entryId }) => entryId === this.selection.id)
      .sort((a, b) => Number(b.state === "admitted") - Number(a.state === "admitted"))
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
    const removal = this.isGone && note("warn", "No longer on the roster", "It was revoked or replaced.");
    const matches = this.#matches.map((row) => this.#match(row));
    const absence = quiet("No agent with a usable card matches this entry at present.");
    return [
      heading(name, `Roster entry · admitted ${dateText(admittedAt)}`, [!this.isGone && revoking]),
      this.outcomeNote(!this.isGone) || removal,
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
          ["Entry", code(id)],
          ["Roster", code(this.frame.store.status?.rosterPath)],
        ]),
      ),
      skillsPanel(card, APPROVED),
      cardPanel(card, APPROVED),
      foldedJson("The card as approved", card),
    ];
  }

  /** @param {AgentRow} row */
  #match({ id, name, place, state }) {
    const label = state === "admitted" ? "Inspect" : "See what changed";
    const inspect = button(label, { key: id, press: () => this.frame.select({ kind: "agent", id }) });
    return [line(element("strong", "", name), code(place), badge(STATE_MARKS[state]), inspect)];
  }
}

/** @param {RosterEntry} entry */
export function pinText({ pin }) {
  const move = pin.addresses.length > 0 ? " So does another address." : "";
  return pin.kind === "key"
    ? `Its key is pinned: the card may change, but another signer suspends it.${move}`
    : `This exact card is pinned: any change to it suspends the agent.${move}`;
}

/** @type {(entry: RosterEntry) => Promise<Outcome>} */
export async function revoke({ id, name }) {
  await perform("revoke", { id });
  return { tone: "plain", title: "Revoked", text: `“${name}” is no longer on the roster.`, onRoster: false };
}
