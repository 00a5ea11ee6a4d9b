import { isDeepStrictEqual } from "node:util";
import type { CardVerification, KeySource } from "@earshot/agent-card";
import type { AgentFacts } from "../agent.ts";
import { checkOptions, invalid } from "../arguments.ts";
import { verdictOf } from "../card/verify.ts";
import { quote } from "../errors.ts";
import { type Admission, allow, judge, type Policy, policyOf, refuse } from "./policy.ts";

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
  checkOptions(options, { tls: "boolean" });
  const policy: Policy = async (agent, review) => {
    const signature = await signatureUnder(source, agent, review?.signal);
    if (signature.status !== "verified") return refuse(review, whyUnverified(signature));
    if (agent.signature.status !== "verified") {
      return refuse(review, "Its endpoints were not checked against these keys. Give them as `keys` too.");
    }
    // Bound endpoints are those of the signature that the agent reports, so ours must cover the same.
    if (!isDeepStrictEqual(signature.unsigned, agent.signature.unsigned)) {
      return refuse(review, "Its endpoints were checked against another signer's key.");
    }
    const bound = agent.endpoints.filter((endpoint) => endpoint.bound);
    if (bound.length === 0)
      return refuse(review, `Its endpoint is not bound. ${agent.endpoint?.reason ?? ""}`);
    const fit = options.tls ? bound.filter(({ tls }) => tls) : bound;
    return fit.length > 0 ? allow(agent, review, fit) : refuse(review, "It has no bound endpoint with TLS.");
  };
  return Object.assign(policy, { keys: [source] });
}

export function checkKeys(keys: KeySource): KeySource {
  if (typeof keys === "function" || Array.isArray(keys?.keys)) return keys;
  throw invalid("Keys must be a JWKS ({ keys: […] }) or a function. See readKeys.");
}

/** A list may know other keys too, and `verified` alone does not say by whose. */
async function signatureUnder(
  source: KeySource,
  agent: AgentFacts,
  signal?: AbortSignal,
): Promise<CardVerification> {
  const { signature, original } = agent;
  if (!original || signature.status === "unsigned" || signature.status === "invalid") return signature;
  return await verdictOf(source, original, signature, signal);
}

function whyUnverified({ status, keyId, reason }: CardVerification): string {
  if (status === "unsigned") return "Its card is not signed.";
  if (status === "invalid") return `Its signature is invalid. ${reason ?? ""}`.trim();
  return `Its card is signed with the key ${quote(keyId ?? "")}, which is not trusted.`;
}

/**
 * Admits an agent that any of these admits. They are asked in order.
 *
 * @example
 * const agents = discover({ admit: anyOf(signedBy(jwks), await openRoster("roster.json")) });
 */
export function anyOf(...admissions: readonly Admission[]): Policy {
  const policies = admissions.map((admission) => policyOf(admission));
  const policy: Policy = async (agent, review) => {
    const reasons = [];
    for (const each of policies) {
      const verdict = await judge(agent, each, review?.signal ?? new AbortController().signal);
      if (verdict.refusal === null) return allow(agent, review, verdict.endpoints);
      reasons.push(verdict.refusal);
    }
    return refuse(review, reasons.join(" ") || "No policy was given.");
  };
  const watched = policies.flatMap(({ watch }) => watch ?? []);
  const watch = (changed: () => void): (() => void) => {
    const stops = watched.map((start) => start(changed));
    return () => {
      for (const stop of stops) stop();
    };
  };
  const keys = policies.flatMap((each) => each.keys ?? []);
  return Object.assign(policy, { keys }, watched.length > 0 && { watch });
}
