/** @import { AgentDetail, Endpoint } from "../protocol.ts" */
/** @import { Child } from "./dom.js" */
/** @import { Mark } from "./parts.js" */
import { cardPanel, skillsPanel } from "./card-panels.js";
import { changeList } from "./changes.js";
import { element } from "./dom.js";
import { badge, code, dateText, facts, foldedJson, items, line, panel, quiet } from "./parts.js";
import { signatureMark } from "./rows.js";

/**
 * All that is known of an agent, with what needs attention first.
 *
 * @param {AgentDetail} agent
 * @param {{ choice: Child, findTag(tag: string): void }} parts `choice` goes under the changes.
 */
export function agentPanels(agent, { choice, findTag }) {
  const { card, original, problems, endpoints } = agent;
  const proof = proofOf(agent);
  return [
    changesPanel(agent, choice),
    problems.length > 0 && problemsPanel(agent),
    card && skillsPanel(card, proof, findTag),
    endpoints.length > 0 && panel("Interfaces", null, items(endpoints.map(endpoint))),
    card && cardPanel(card, proof),
    card && signaturePanel(agent),
    originPanel(agent),
    original && foldedJson("The card as received", original),
  ];
}

/** @type {(agent: AgentDetail) => Mark} */
function proofOf({ signature: { status, unsigned }, state, standing }) {
  if (status === "verified") {
    return unsigned.length > 0
      ? { tone: "warn", label: "Signed in part" }
      : { tone: "good", label: "Signed" };
  }
  const isPinned = state === "admitted" && standing?.entry?.pin.kind === "card";
  return isPinned ? { tone: "good", label: "As you approved" } : { tone: "hint", label: "Its own claim" };
}

/** @type {(agent: AgentDetail, choice: Child) => Child} */
function changesPanel({ standing, changes }, choice) {
  if (!standing?.entry || changes.length === 0) return null;
  const { entry, status } = standing;
  const approval = `“${entry.name}” (${entry.id}), approved ${dateText(entry.admittedAt)}`;
  const isCovered = status === "admitted";
  return panel(
    "What changed",
    isCovered
      ? { tone: "good", label: "Covered by the pinned key" }
      : { tone: "warn", label: "Not approved" },
    quiet(
      `Compared with ${approval}.${isCovered ? "" : " This is an update of that agent, or a lookalike."}`,
    ),
    changeList(changes),
    choice,
  );
}

/** @param {AgentDetail} agent */
function problemsPanel({ problems, card, advertisement }) {
  const entries = problems.map((problem) => [
    line(
      badge({ tone: problem.severity === "error" ? "bad" : "warn", label: problem.code }),
      code(problem.pointer),
    ),
    element("p", "", problem.message),
  ]);
  const advice = !card && advertisement && '"earshot doctor", given its name, says how to mend this.';
  return panel("Problems", null, items(entries), quiet(advice));
}

/** @param {Endpoint} endpoint */
function endpoint({ url, protocolBinding, protocolVersion, tenant, address, target, tls, bound, reason }) {
  const traits = [
    `${protocolBinding} ${protocolVersion}`,
    tls ? "TLS" : "cleartext",
    tenant && `tenant ${tenant}`,
    address && `dialled at ${target}`,
  ];
  return [
    line(code(url), badge(bound ? { tone: "good", label: "Bound" } : { tone: "hint", label: "Not bound" })),
    quiet([...traits, reason].filter(Boolean).join(" · ")),
  ];
}

/** @param {AgentDetail} agent */
function signaturePanel({ signature: { status, keyId, thumbprint, unsigned, reason }, digest }) {
  return panel(
    "Signature",
    signatureMark(status, unsigned.length > 0),
    facts([
      ["Reason", reason],
      [status === "verified" ? "Key" : "Claimed key", code(keyId)],
      ["Thumbprint", code(thumbprint)],
      ["Not covered", ...unsigned.map(code)],
      ["Card digest", code(digest)],
    ]),
  );
}

/** @param {AgentDetail} agent */
function originPanel({ name, advertisement, cardUrl, address, doors }) {
  const drifts = doors.flatMap(({ source, drift }) =>
    drift.length > 0 ? [quiet(`The card (+) differs from what ${source} lists (−):`), changeList(drift)] : [],
  );
  return panel(
    "How it was found",
    { tone: "hint", label: "Hint" },
    facts([
      ["Sources", ...doors.map(({ source }) => source)],
      ["Advertised as", advertisement && name],
      ["Host", advertisement && code(`${advertisement.host}:${advertisement.port}`)],
      ["Addresses", ...(advertisement?.addresses.map(code) ?? [])],
      ["TXT", ...(advertisement?.txt.map(code) ?? [])],
      ["Card URL", code(cardUrl)],
      ["Served from", code(address)],
    ]),
    ...drifts,
  );
}
