import {
  type AgentInterface,
  type CardProblem,
  type CardReading,
  type CardVerification,
  cardDigest,
  isInterfaceSigned,
  type Json,
  type JsonObject,
  type Jwk,
  type KeySource,
  keyThumbprint,
  publicKeys,
  verifyCard,
} from "@earshot/agent-card";
import { abortable, realSignal, type Signal } from "@earshot/async-primitives";
import type { CardFacts, Verification } from "../agent.ts";
import type { Problem } from "../errors.ts";
import type { Limits } from "../limits.ts";
import { listOf } from "../sources/fields.ts";
import { withTimeout } from "../timeouts.ts";

export const UNSIGNED: CardVerification = Object.freeze({
  status: "unsigned",
  keyId: null,
  thumbprint: null,
  form: null,
  unsigned: [],
  reason: null,
});

export interface SignatureRules {
  readonly keys: readonly KeySource[];
  readonly specificationOnly: boolean | undefined;
  readonly limits: Limits;
}

/** Checks a card against every source of keys, so that the facts change when any one of them does. */
export async function verify(
  { card, dialect, original, problems }: CardReading,
  rules: SignatureRules,
  signal: Signal | undefined,
): Promise<CardFacts> {
  const under = (source: KeySource): Promise<Verification> =>
    verifyUnder(source, original ?? {}, rules, signal);
  const verifications = await Promise.all(rules.keys.map(under));
  // A good signature outranks a bad one, and that an unknown key.
  const { key: _, ...signature } =
    verifications.find(({ status }) => status === "verified") ??
    verifications.find(({ status }) => status === "invalid") ??
    verifications.at(-1) ??
    (await under({ keys: [] }));
  const digest = card && original && digestOf(original);
  const signers = await signersOf(original ?? {}, verifications, rules, signal);
  return {
    card,
    dialect,
    original,
    digest,
    signature,
    verifications,
    signers,
    problems: problems.map(asProblem),
  };
}

/** A card that is called is verified every few seconds. */
const digests = new WeakMap<JsonObject, string>();

function digestOf(original: JsonObject): string {
  if (!digests.has(original)) digests.set(original, cardDigest(original));
  return digests.get(original) as string;
}

/** A verification stops at the first good signature, so where there are several each is checked alone. */
async function signersOf(
  original: JsonObject,
  verifications: readonly Verification[],
  rules: SignatureRules,
  signal: Signal | undefined,
): Promise<Verification[]> {
  const isGood = ({ status }: Verification): boolean => status === "verified";
  const signatures = listOf(original.signatures) as Json[];
  const sources =
    signatures.length > 1
      ? rules.keys.filter((_, index) => isGood(verifications[index] as Verification))
      : [];
  const alone = sources.flatMap((source) =>
    signatures.map((each) => verifyUnder(source, { ...original, signatures: [each] }, rules, signal)),
  );
  const good = [...verifications, ...(await Promise.all(alone))].filter(isGood);
  return good.filter(
    (each, index) => good.findIndex(({ thumbprint }) => thumbprint === each.thumbprint) === index,
  );
}

export async function verifyUnder(
  source: KeySource,
  original: JsonObject,
  { specificationOnly, limits }: Omit<SignatureRules, "keys">,
  signal: Signal | undefined,
): Promise<Verification> {
  if (original.signatures === undefined) return { ...UNSIGNED, key: null };
  const offered: Jwk[] = [];
  const keys: KeySource = async (header) => {
    const found =
      typeof source === "function"
        ? await withTimeout(limits.fetchTimeout, "The source of keys", signal, (signal) =>
            abortable(Promise.resolve(source(header, { signal: realSignal(signal) })), signal),
          )
        : source;
    if (found) offered.push(...("keys" in found ? found.keys : [found]));
    return found;
  };
  const verification = await verifyCard(original, keys, { specificationOnly });
  signal?.throwIfAborted();
  const { thumbprint, keyId } = verification;
  const key = thumbprint === null ? undefined : offered.find((each) => thumbprintOf(each) === thumbprint);
  return { ...verification, key: key ? { ...publicKeys(key).keys[0], kid: keyId ?? undefined } : null };
}

/** A key set may hold kinds of key that we cannot use. */
function thumbprintOf(key: Jwk): string | undefined {
  try {
    return keyThumbprint(key);
  } catch {
    return undefined;
  }
}

/** Whether this verification of the card covers one of its interfaces. */
export function covers(verification: CardVerification, facts: CardFacts, offered: AgentInterface): boolean {
  if (verification.status === "verified" && verification.unsigned.length === 0) return true;
  return isInterfaceSigned(facts as CardFacts & CardReading, verification, offered);
}

function asProblem({ severity, code, pointer, message }: CardProblem): Problem {
  if (severity === "warning") return { severity, code: "card-deviation", message, pointer };
  const hop = code === "not-json" || code === "too-large" ? code : "invalid-card";
  return { severity, code: hop, message, pointer };
}
