/** @import { AgentRow, AgentState, EntryRow } from "../protocol.ts" */
/** @import { Mark } from "./parts.js" */
import { element } from "./dom.js";
import { badge, quiet } from "./parts.js";

/** @type {Record<AgentState, Mark>} */
export const STATE_MARKS = {
  admitted: { tone: "good", label: "Admitted" },
  trusted: { tone: "good", label: "Admitted by key" },
  suspended: { tone: "warn", label: "Suspended" },
  unadmitted: { tone: "plain", label: "Not admitted" },
  unusable: { tone: "bad", label: "No card" },
};

/** @type {Record<AgentRow["signature"], Mark>} */
const SIGNATURE_MARKS = {
  verified: { tone: "good", label: "Verified" },
  invalid: { tone: "bad", label: "Invalid signature" },
  "unknown-key": { tone: "hint", label: "Unknown key" },
  unsigned: { tone: "hint", label: "Unsigned" },
};

/** @type {Record<EntryRow["presence"], Mark>} */
const PRESENCE_MARKS = {
  present: { tone: "good", label: "Present" },
  suspended: STATE_MARKS.suspended,
  failing: STATE_MARKS.unusable,
  away: { tone: "plain", label: "Away" },
};

/**
 * Anyone can serve a copy of a signed card, so a signature alone must not look like proof.
 *
 * @type {Mark}
 */
const UNBOUND = { tone: "warn", label: "Signed, not bound" };

/** @type {(status: AgentRow["signature"], isPartial: boolean) => Mark} */
export function signatureMark(status, isPartial) {
  return isPartial ? { tone: "warn", label: "Verified in part" } : SIGNATURE_MARKS[status];
}

/** @param {AgentRow} row */
export function agentRow({ name, state, signature, partlySigned, bound, place, summary }) {
  const proof = signature === "verified" && !bound ? UNBOUND : signatureMark(signature, partlySigned);
  return [
    element("strong", "", name),
    badge(STATE_MARKS[state]),
    quiet([place, summary].filter(Boolean).join(" · ")) ?? element("p", ""),
    state !== "unusable" && badge(proof),
  ];
}

/** @param {EntryRow} row */
export function entryRow({ id, name, presence, pin, place }) {
  return [
    element("strong", "", name),
    badge(PRESENCE_MARKS[presence]),
    quiet(`${place} · pinned by ${pin}`),
    element("code", "quiet", id),
  ];
}
