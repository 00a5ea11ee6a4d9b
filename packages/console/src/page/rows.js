/** @import { AgentRow, EntryRow, SignatureStatus } from "../protocol.ts" */
/** @import { Mark } from "./parts.js" */
import { element } from "./dom.js";
import { badge, quiet } from "./parts.js";

/** @type {Record<AgentRow["state"], Mark>} */
export const STATE_MARKS = {
  admitted: { tone: "good", label: "Admitted" },
  trusted: { tone: "good", label: "Admitted by key" },
  suspended: { tone: "warn", label: "Suspended" },
  checking: { tone: "plain", label: "Checking" },
  away: { tone: "plain", label: "Away" },
  unadmitted: { tone: "plain", label: "Not admitted" },
  unusable: { tone: "bad", label: "No card" },
};

/** @type {Record<SignatureStatus, Mark>} */
const SIGNATURE_MARKS = {
  verified: { tone: "good", label: "Verified" },
  invalid: { tone: "bad", label: "Invalid signature" },
  "unknown-key": { tone: "warn", label: "Unknown key" },
  unsigned: { tone: "hint", label: "Unsigned" },
};

/** @type {Record<EntryRow["presence"], Mark>} */
const PRESENCE_MARKS = {
  present: { tone: "good", label: "Present" },
  suspended: STATE_MARKS.suspended,
  failing: STATE_MARKS.unusable,
  checking: STATE_MARKS.checking,
  away: STATE_MARKS.away,
};

/**
 * Anyone can serve a copy of a signed card, so a signature alone must not look like proof.
 *
 * @type {Mark}
 */
const UNBOUND = { tone: "warn", label: "Signed, not bound" };

/** @type {(status: SignatureStatus, isPartial: boolean) => Mark} */
export function signatureMark(status, isPartial) {
  return isPartial ? { tone: "warn", label: "Verified in part" } : SIGNATURE_MARKS[status];
}

/** @param {AgentRow} row */
export function agentRow({ name, state, signature, partlySigned, bound, place, summary }) {
  const proof =
    signature === "verified" && !bound ? UNBOUND : signature && signatureMark(signature, partlySigned);
  return [
    element("strong", "", name),
    badge(STATE_MARKS[state]),
    quiet([place, summary].filter(Boolean).join(" · ")) ?? element("p", ""),
    proof && badge(proof),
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
