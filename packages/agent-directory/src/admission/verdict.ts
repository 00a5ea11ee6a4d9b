import type { AgentCard, KeySource } from "@earshot/agent-card";
import { realSignal, type Signal } from "@earshot/async-primitives";
import type { AgentFacts, Endpoint } from "../agent.ts";
import { invalid } from "../arguments.ts";
import type { SignatureRules } from "../card/verify.ts";
import { type AgentError, messageOf } from "../errors.ts";

/**
 * Says whether an agent may be called. It is asked about usable cards only, and again when the facts
 * change or a call finds its answer more than a few seconds old.
 * Only `true` admits; a policy that throws refuses.
 */
export interface Policy<Service = unknown, Facts = AgentFacts<Service>> {
  (agent: Facts, review?: Review): boolean | Promise<boolean>;
  /** Keys with which cards are verified before the policy is asked. */
  readonly keys?: readonly KeySource[];
  /**
   * Calls `changed` when earlier answers may no longer hold, and `report` when it cannot answer at all. Returns a
   * function that ends the calls.
   */
  readonly watch?: (changed: () => void, report?: (error: AgentError) => void) => () => void;
}

/** Lets a policy say more than yes or no. */
export interface Review {
  /** Aborts when the answer is no longer wanted. */
  readonly signal: AbortSignal;
  /** `return review.refuse("…")` gives the agent's `refusal`. */
  refuse(reason: string): false;
  /** `return review.allow(endpoints)` admits the agent at these of its endpoints and no others. */
  allow(endpoints: readonly Endpoint[]): true;
  /** @internal The rules under which `agent.verifications` were made. */
  readonly rules?: SignatureRules | undefined;
  /** @internal Says that a policy within this one threw. */
  failed?(): void;
}

/** A policy, or something that has one, as a roster does. */
export type Admission<Service = unknown> =
  Policy<Service, AgentFacts<Service> & { readonly card: AgentCard }> | { readonly policy: Policy<Service> };

export interface Verdict {
  /** Where the agent may be called; empty when it is refused. */
  readonly endpoints: readonly Endpoint[];
  readonly refusal: string | null;
  /** A policy threw. The cause may pass, so the verdict stands only until the next fetch. */
  readonly failed?: boolean;
}

const nobody: Policy = (_, review) =>
  refuse(review, "No policy admits anyone. Give `admit`: signedBy(keys), a roster, anyone or a function.");

export function policyOf(admission: Admission = nobody): Policy {
  const policy = typeof admission === "function" ? admission : admission?.policy;
  if (typeof policy === "function") return policy as Policy;
  throw invalid("admit must be signedBy(keys), an opened roster, anyone or a function.");
}

export function refuse(review: Review | undefined, reason: string): false {
  return review?.refuse(reason) ?? false;
}

/** Without a review to carry the restriction, the answer is about the first endpoint alone. */
export function allow(
  agent: AgentFacts,
  review: Review | undefined,
  endpoints: readonly Endpoint[],
): boolean {
  return review ? review.allow(endpoints) : agent.endpoint !== null && endpoints[0] === agent.endpoints[0];
}

export function refusal(reason: string): Verdict {
  return { endpoints: [], refusal: reason };
}

/** @internal */
export async function judge(
  agent: AgentFacts,
  policy: Policy,
  { signal, rules }: Pick<Review, "rules"> & { readonly signal?: Signal },
): Promise<Verdict> {
  if (!agent.card) return refusal("It has no usable card.");
  const first = agent.endpoint;
  if (!first) return refusal("None of its interfaces may be dialled.");

  let reason = "The policy said no.";
  let failed = false;
  let real: AbortSignal | undefined;
  // A plain yes was given on seeing `endpoint`, so a later interface must not be a way round a bound one.
  let allowed = agent.endpoints.filter(({ bound, tls }) => !first.bound || (bound && (tls || !first.tls)));
  const review: Review = {
    get signal() {
      real ??= realSignal(signal);
      return real;
    },
    rules,
    refuse(text) {
      reason = text;
      return false;
    },
    allow(endpoints) {
      allowed = agent.endpoints.filter((endpoint) => endpoints.includes(endpoint));
      return true;
    },
    failed() {
      failed = true;
    },
  };
  try {
    if ((await policy(agent, review)) !== true) return { ...refusal(reason), failed };
    return {
      endpoints: allowed,
      refusal: allowed.length > 0 ? null : "The policy allows no endpoint.",
      failed,
    };
  } catch (error) {
    return { ...refusal(`The policy failed: ${messageOf(error)}`), failed: true };
  }
}
