import {
  type CardVerification,
  type JsonObject,
  type Jwk,
  type KeySource,
  keyThumbprint,
  publicKeys,
  verifyCard,
} from "@earshot/agent-card";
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

/** Whose keys a verification speaks for, and what they offered. Kept aside, so that it stays plain JSON. */
const provenance = new WeakMap<
  CardVerification,
  { sources: readonly KeySource[]; offered: readonly Jwk[] }
>();

/** Whether these keys verified the signature or, if none did, were among those that failed to. */
export function isVerdictOf(source: KeySource, signature: CardVerification): boolean {
  return provenance.get(signature)?.sources.includes(source) ?? false;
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
  settings: Pick<Settings, "keys" | "specificationOnly" | "limits">,
  signal: AbortSignal | undefined,
): Promise<CardVerification> {
  let best: CardVerification | undefined;
  for (const source of settings.keys.length > 0 ? settings.keys : [{ keys: [] }]) {
    const offered: Jwk[] = typeof source === "function" ? [] : [...source.keys];
    const keys =
      typeof source === "function" ? watched(source, offered, settings.limits.fetchTimeout) : source;
    const signature = await verifyCard(original, keys, {
      specificationOnly: settings.specificationOnly,
      signal,
    });
    if (signature.status === "verified") provenance.set(signature, { sources: [source], offered });
    if (signature.status === "verified" || signature.status === "unsigned") return signature;
    if (best?.status !== "invalid") best = signature;
  }
  if (best) provenance.set(best, { sources: settings.keys, offered: [] });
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
