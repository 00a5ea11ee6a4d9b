/** @import { AgentDetail, Decision, RosterEntry } from "../protocol.ts" */
/** @import { Outcome } from "./visit.js" */
import { perform } from "./api.js";

/**
 * @param {AgentDetail} agent
 * @param {string | null} replaces The id of the entry that it was compared with, or null to keep every entry.
 * @returns {Promise<Outcome>}
 */
export async function admit({ id, revision }, replaces) {
  /** @type {Decision} */
  const entry = await perform("admit", { id, revision, replaces });
  const text = [pinText(entry), ...(entry.notes ?? [])].join(" ");
  return { tone: "good", title: "Admitted", text };
}

/** @type {(entry: RosterEntry) => Promise<Outcome>} */
export async function revoke({ id, name }) {
  /** @type {Decision} */
  const { notes } = await perform("revoke", { id });
  return notes
    ? { tone: "warn", title: "Revoked one entry", text: notes.join(" ") }
    : { tone: "plain", title: "Revoked", text: `“${name}” is no longer on the roster.` };
}

/** @param {RosterEntry} entry */
export function pinText({ pin }) {
  const move = pin.addresses.length > 0 ? " So does another address." : "";
  return pin.kind === "key"
    ? `Its key is pinned: the card may change, but another signer suspends it.${move}`
    : `This exact card is pinned: any change to it suspends the agent.${move}`;
}
