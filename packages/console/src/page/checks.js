/** @import { AgentDetail } from "../protocol.ts" */
/** @import { Mark } from "./parts.js" */
import { element } from "./dom.js";
import { dateText } from "./parts.js";
import { STATE_MARKS, signatureMark } from "./rows.js";

/** @typedef {(agent: AgentDetail) => Mark & { text: string }} Check */

/** @type {ReturnType<Check>} */
const NOT_REACHED = { tone: "plain", label: "Not checked", text: "There is no card." };

/** The four facts about an agent. None implies the next. */
const CHECKS = Object.entries({ Card: card, Signature: signature, Endpoint: endpoint, Admission: admission });

/**
 * @param {AgentDetail} agent With the card that is on screen.
 * @param {AgentDetail} now
 */
export function checks(agent, now) {
  const steps = CHECKS.map(([title, check]) => {
    const { tone, label, text } = check(check === admission ? now : agent);
    const parts = [element("h3", "", title), element("strong", "", label), element("p", "", text)];
    return element("li", `check ${tone}`, parts);
  });
  return element("ol", "checks", steps);
}

/**
 * A sentence for each of the four facts that is no longer as it was.
 *
 * @type {(before: AgentDetail, now: AgentDetail) => string[]}
 */
export function changedChecks(before, now) {
  return CHECKS.flatMap(([title, check]) => {
    const [was, is] = [check(before).label, check(now).label];
    return was === is ? [] : `${title}: ${is.toLowerCase()} (was ${was.toLowerCase()}).`;
  });
}

/**
 * Why the roster would refuse an agent, if it would.
 *
 * @param {AgentDetail} agent
 */
export function obstacleTo({ card, signature, endpoint }) {
  if (!card) return "It needs a usable card first.";
  if (signature.status === "invalid") return "It cannot be admitted while its signature is invalid.";
  return endpoint ? undefined : "It cannot be admitted without an interface to call.";
}

/** @type {Check} */
function card({ card, dialect, problems }) {
  if (!card) return { tone: "bad", label: "Unusable", text: `It failed at ${problems[0]?.code}.` };
  const warnings = problems.length === 1 ? "a warning" : `${problems.length} warnings`;
  const text = `A valid A2A ${dialect} card${problems.length > 0 ? `, with ${warnings}` : ""}.`;
  return { tone: "good", label: "Usable", text };
}

/** @type {Check} */
function signature({ card, signature: { status, unsigned } }) {
  if (!card) return NOT_REACHED;
  const isPartial = unsigned.length > 0;
  const text = {
    verified: isPartial ? "Some fields are outside the signature." : "Signed with a key that you trust.",
    invalid: "The card is not what was signed.",
    "unknown-key": "Signed, but with no key of yours. See --keys.",
    unsigned: "Anyone could have written this card.",
  }[status];
  return { ...signatureMark(status, isPartial), text };
}

/** @type {Check} */
function endpoint({ card, endpoints, signature }) {
  if (!card) return NOT_REACHED;
  if (endpoints.length === 0) return { tone: "bad", label: "None", text: "No interface may be dialled." };
  const bound = endpoints.filter((each) => each.bound);
  if (bound.length === 0) {
    const tone = signature.status === "verified" ? "warn" : "hint";
    return { tone, label: "Not bound", text: "Nothing proves who answers a call." };
  }
  if (bound.length < endpoints.length) {
    return {
      tone: "warn",
      label: "Bound in part",
      text: `${bound.length} of ${endpoints.length} interfaces.`,
    };
  }
  return bound.every(({ tls }) => tls)
    ? { tone: "good", label: "Bound", text: "Calls go to the signed URL, over TLS." }
    : { tone: "warn", label: "Bound, no TLS", text: "Calls go to the signed URL, but can be intercepted." };
}

/** @type {Check} */
function admission(agent) {
  const { state, standing, byKey } = agent;
  const since = `the roster since ${dateText(standing?.entry?.admittedAt ?? "")}`;
  if (state === "unusable" && standing?.entry) {
    const text = `An entry for it is on ${since}. That admits it again once it serves the approved card.`;
    return { tone: "warn", label: "On the roster", text };
  }
  const text = {
    admitted: `On ${since}.${byKey ? " --keys admits it too." : ""}`,
    trusted: "By --keys alone. The roster does not admit it.",
    suspended: "It differs from the agent that you approved.",
    checking: "The roster has a new entry for it, so its card is being fetched again.",
    unadmitted: "Programs that use this roster will not call it.",
    unusable: "",
  }[state];
  return {
    ...STATE_MARKS[state === "unusable" ? "unadmitted" : state],
    text: (state !== "checking" && obstacleTo(agent)) || text,
  };
}
