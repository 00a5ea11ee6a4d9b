import type { CardVerification, KeySource } from "@earshot/agent-card";
import { quote } from "@earshot/async-primitives";
import type { AgentFacts } from "../agent.ts";
import { checkEveryOption, invalid } from "../arguments.ts";
import { covers, verifyUnder } from "../card/verify.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { type Admission, allow, judge, type Policy, policyOf, type Review, refuse } from "./verdict.ts";

/**
 * Admits every agent with a usable card, which on a shared network is anybody. For a developer's machine.
 *
 * @example
 * const agents = discover({ admit: anyone });
 */
export const anyone: Policy = (agent, review) => allow(agent, review, agent.endpoints);

/**
 * Admits an agent whose card one of these keys signed, at its bound endpoints. `tls` demands https as well.
 *
 * @example
 * const agents = discover({ admit: signedBy(jwks, { tls: true }) });
 */
export function signedBy(keys: KeySource, options: { readonly tls?: boolean } = {}): Policy {
  const source = checkKeys(keys);
  checkEveryOption("signedBy", options, { tls: "boolean" }, () => "refuse");
  const policy: Policy = async (agent, review) => {
    const own = await verificationUnder(source, agent, review);
    if (own.status !== "verified") return refuse(review, whyUnverified(own));
    if (agent.signature.status !== "verified") {
      return refuse(review, "Its endpoints were not checked against these keys. Give them as `keys` too.");
    }
    const bound = agent.endpoints.filter((endpoint) => endpoint.bound);
    if (bound.length === 0) return refuse(review, `Its endpoint is not bound. ${agent.endpoint?.reason}`);
    // Another signer's key may be what binds them.
    const ours = bound.filter((endpoint) => covers(own, agent, endpoint));
    if (ours.length === 0) return refuse(review, "Its endpoints are signed by another signer's key.");
    const fit = options.tls ? ours.filter(({ tls }) => tls) : ours;
    return fit.length > 0 ? allow(agent, review, fit) : refuse(review, "It has no bound endpoint with TLS.");
  };
  return Object.assign(policy, { keys: [source] });
}

export function checkKeys(keys: KeySource): KeySource {
  if (typeof keys === "function" || Array.isArray(keys?.keys)) return keys;
  throw invalid("Keys must be a JWKS ({ keys: […] }) or a function. See readKeys.");
}

/** A list may know other keys too, and `signature` alone does not say whose verified the card. */
async function verificationUnder(
  source: KeySource,
  { original, verifications = [] }: AgentFacts,
  review: Review | undefined,
): Promise<CardVerification> {
  // Where the list's rules are not passed on, an SDK's form counts only if the list has taken one too.
  const specificationOnly = verifications.every(({ form }) => form === null || form === "spec");
  const rules = review?.rules ?? { keys: [] as KeySource[], specificationOnly, limits: DEFAULT_LIMITS };
  return (
    verifications[rules.keys.indexOf(source)] ?? verifyUnder(source, original ?? {}, rules, review?.signal)
  );
}

function whyUnverified({ status, keyId, reason }: CardVerification): string {
  if (status === "unsigned") return "Its card is not signed.";
  if (status === "invalid") return `Its signature is invalid. ${reason}`;
  return `Its card is signed with the key ${quote(String(keyId))}, which is not trusted.`;
}

/**
 * Admits an agent that any of these admits. They are asked in order.
 *
 * @example
 * const agents = discover({ admit: anyOf(signedBy(jwks), await openRoster("roster.json")) });
 */
export function anyOf<Service = unknown>(...admissions: readonly Admission<Service>[]): Policy<Service> {
  const policies = admissions.map((admission) => policyOf(admission as Admission));
  const policy: Policy = async (agent, review) => {
    const reasons = [];
    for (const each of policies) {
      const verdict = await judge(agent, each, review ?? {});
      if (verdict.failed) review?.failed?.();
      if (verdict.refusal === null) return allow(agent, review, verdict.endpoints);
      reasons.push(verdict.refusal);
    }
    return refuse(review, reasons.join(" ") || "No policy was given.");
  };
  return joined(policy, policies);
}

/**
 * Admits an agent that all of these admit, at the endpoints that all of them allow. They are asked in order, and
 * each sees only what those before it have allowed.
 *
 * @example
 * const agents = discover({ admit: allOf(signedBy(jwks), (agent) => !banned.has(agent.card.name)) });
 */
export function allOf<Service = unknown>(...admissions: readonly Admission<Service>[]): Policy<Service> {
  const policies = admissions.map((admission) => policyOf(admission as Admission));
  const policy: Policy = async (agent, review) => {
    if (policies.length === 0) return refuse(review, "No policy was given.");
    let { endpoints } = agent;
    for (const each of policies) {
      const verdict = await judge(
        { ...agent, endpoint: endpoints[0] ?? null, endpoints },
        each,
        review ?? {},
      );
      if (verdict.failed) review?.failed?.();
      if (verdict.refusal !== null) return refuse(review, verdict.refusal);
      ({ endpoints } = verdict);
    }
    return allow(agent, review, endpoints);
  };
  return joined(policy, policies);
}

/** Gives a policy the keys and the watches of those that it is made of. */
function joined(policy: Policy, policies: readonly Policy[]): Policy {
  const watched = policies.flatMap(({ watch }) => watch ?? []);
  const watch: Policy["watch"] = (...listeners) => {
    const stops = watched.map((start) => start(...listeners));
    return () => {
      for (const stop of stops) stop();
    };
  };
  const keys = policies.flatMap((each) => each.keys ?? []);
  return Object.assign(policy, { keys }, watched.length > 0 && { watch });
}
