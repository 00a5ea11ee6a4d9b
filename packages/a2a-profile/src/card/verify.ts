import {
  type CardVerification,
  type JsonObject,
  type Jwk,
  type KeySource,
  keyThumbprint,
  publicKeys,
  verifyCard,
} from "@earshot/agent-card";
import { DEFAULT_LIMITS } from "../limits.ts";
import type { Settings } from "../settings.ts";
import { abortable, withDeadline } from "../waiting.ts";

export const UNSIGNED: CardVerification = Object.freeze({
  status: "unsigned",
  keyId: null,
  thumbprint: null,
  form: null,
  unsigned: [],
  reason: null,
});

type Rules = Pick<Settings, "keys" | "specificationOnly" | "limits">;

interface Provenance {
  readonly rules: Omit<Rules, "keys">;
  /** The keys that verified the signature or, if none did, those that failed to. */
  readonly sources: readonly KeySource[];
  readonly offered: readonly Jwk[];
}

/** Kept aside, so that a verification stays plain JSON. */
const provenance = new WeakMap<CardVerification, Provenance>();

/** What these keys alone make of a card, under the rules by which `earlier` was reached. */
export async function verdictOf(
  source: KeySource,
  original: JsonObject,
  earlier: CardVerification,
  signal: AbortSignal | undefined,
): Promise<CardVerification> {
  const { rules, sources } = provenance.get(earlier) ?? {};
  if (sources?.includes(source)) return earlier;
  return await verify(original, { limits: DEFAULT_LIMITS, ...rules, keys: [source] }, signal);
}

/** The public key that verified a signature. */
export function keyBehind(signature: CardVerification): Jwk | undefined {
  const key = provenance.get(signature)?.offered.find((each) => thumbprintOf(each) === signature.thumbprint);
  return key && { ...publicKeys(key).keys[0], kid: signature.keyId ?? undefined };
}

/** A key set may hold kinds of key that we cannot use. */
function thumbprintOf(key: Jwk): string | undefined {
  try {
    return keyThumbprint(key);
  } catch {
    return undefined;
  }
}

/** Tries each source of keys. A good signature outranks a bad one, and that an unknown key. */
export async function verify(
  original: JsonObject,
  { keys: sources, specificationOnly, limits }: Rules,
  signal: AbortSignal | undefined,
): Promise<CardVerification> {
  const rules = { specificationOnly, limits };
  let best: CardVerification | undefined;
  for (const source of sources.length > 0 ? sources : [{ keys: [] }]) {
    const offered: Jwk[] = typeof source === "function" ? [] : [...source.keys];
    const keys = typeof source === "function" ? watched(source, offered, limits.fetchTimeout) : source;
    const signature = await verifyCard(original, keys, { specificationOnly, signal });
    if (signature.status === "verified") provenance.set(signature, { rules, sources: [source], offered });
    if (signature.status === "verified" || signature.status === "unsigned") return signature;
    if (best?.status !== "invalid") best = signature;
  }
  if (best) provenance.set(best, { rules, sources, offered: [] });
  return best ?? UNSIGNED;
}

type KeyFunction = Extract<KeySource, (...parameters: never) => unknown>;

/** Gives a caller's key function a deadline, and notes what it offers. */
function watched(source: KeyFunction, offered: Jwk[], timeout: number): KeyFunction {
  return (header, context) =>
    withDeadline(timeout, "The source of keys", context.signal, async (signal) => {
      const found = await abortable(Promise.resolve(source(header, { signal })), signal);
      if (found) offered.push(...("keys" in found ? found.keys : [found]));
      return found;
    });
}
