import type { AgentInterface } from "../card.ts";
import { type Json, type JsonObject, quote } from "../json.ts";
import { MAX_SIGNATURES } from "../limits.ts";
import { type CardSource, parseCard } from "../parse.ts";
import { Report } from "../problems.ts";
import { interfaceKey, readInterfaces } from "../read/interfaces.ts";
import type { CardReading } from "../read/read.ts";
import { type SignatureAlgorithm, signingInput, verifyBytes } from "./algorithms.ts";
import { formsOf, type Payload, payloadOf, type SignatureForm } from "./forms.ts";
import { readSignature } from "./header.ts";
import { checkKeySource, findKeys, type KeySource } from "./key-source.ts";
import { importPublic, type Jwk, keyThumbprint, suits } from "./keys.ts";

/** Which signatures to accept. */
export interface VerifyOptions {
  /** Accept only the payload of A2A 8.4.1. The SDKs' forms let anyone add empty values to a signed card. */
  specificationOnly?: boolean;
  signal?: AbortSignal;
}

/** What a card's signatures prove under some keys. */
export interface CardVerification {
  status: "verified" | "invalid" | "unknown-key" | "unsigned";
  /** The id that the signature names. It is only a claim unless the status is `verified`. */
  keyId: string | null;
  /** The thumbprint of the key that verified the card. */
  thumbprint: string | null;
  form: SignatureForm | null;
  /** Pointers to the parts of a verified card that anyone could have added or changed. */
  unsigned: string[];
  /** Why the status is `invalid` or `unknown-key`. */
  reason: string | null;
}

/**
 * Checks a card's signatures against the caller's keys. One good signature is enough. Failing that, a bad
 * one is reported before one by an unknown key. Pass the card as received, never `readCard`'s conversion.
 *
 * @example
 * const { status, unsigned } = await verifyCard(bytes, readKeys(await readFile("jwks.json")));
 */
export async function verifyCard(
  source: CardSource,
  keys: KeySource,
  { specificationOnly = false, signal }: VerifyOptions = {},
): Promise<CardVerification> {
  checkKeySource(keys);
  signal?.throwIfAborted();
  const card = parseCard(source);
  const entries = card.signatures ?? [];
  if (!Array.isArray(entries)) return unverified("invalid", null, '"signatures" is not a list.');
  if (entries.length > MAX_SIGNATURES) {
    return unverified("invalid", null, `The card has more than the limit of ${MAX_SIGNATURES} signatures.`);
  }

  const payloads = lazyPayloads(card, specificationOnly ? ["spec"] : formsOf(card));
  const results: CardVerification[] = [];
  for (const entry of entries) {
    const result = await verifyEntry(entry, keys, payloads, signal);
    if (result.status === "verified" && result.unsigned.length === 0) return result;
    results.push(result);
  }
  const withStatus = (wanted: CardVerification["status"]): CardVerification[] =>
    results.filter(({ status }) => status === wanted);
  const [widest] = withStatus("verified").sort((a, b) => a.unsigned.length - b.unsigned.length);
  return widest ?? withStatus("invalid")[0] ?? results[0] ?? unverified("unsigned", null, null);
}

/**
 * Whether the signature covers this interface's URL, binding, version and tenant. A verified card can have
 * an endpoint that it does not cover. The reading and the verification must be of the same card.
 *
 * @example
 * const endpoint = pickInterface(reading.card);
 * if (endpoint && isInterfaceSigned(reading, verification, endpoint)) console.log("signed:", endpoint.url);
 */
export function isInterfaceSigned(
  { card, dialect, original }: CardReading,
  { status, unsigned }: CardVerification,
  agentInterface: AgentInterface,
): boolean {
  if (card === null || status !== "verified") return false;
  const gaps = new Set(unsigned);
  const isSigned = (pointer: string): boolean =>
    pointer.split("/").every((_, index, steps) => !gaps.has(steps.slice(0, index + 1).join("/")));
  const wanted = interfaceKey(agentInterface);
  return readInterfaces(original, dialect, new Report()).some(
    ({ value, pointers }) => interfaceKey(value) === wanted && pointers.every(isSigned),
  );
}

async function verifyEntry(
  entry: Json,
  source: KeySource,
  payloads: () => Iterable<Payload>,
  signal: AbortSignal | undefined,
): Promise<CardVerification> {
  const signature = readSignature(entry);
  if ("reason" in signature) return unverified("invalid", signature.keyId, signature.reason);
  const { alg, kid } = signature.header;

  let keys: Jwk[];
  try {
    const named = await findKeys(source, signature.header, signal);
    if (named.length === 0) return unverified("unknown-key", kid, `No trusted key has the id ${quote(kid)}.`);
    keys = keysFor(alg, named);
  } catch (error) {
    signal?.throwIfAborted();
    const cause = quote(error instanceof Error ? error.message : String(error), 300);
    return unverified("unknown-key", kid, `The key ${quote(kid)} could not be loaded: ${cause}`);
  }
  if (keys.length === 0)
    return unverified("invalid", kid, `The key ${quote(kid)} is not one for ${alg} signatures.`);

  for (const { form, text, unsigned } of payloads()) {
    const input = signingInput(signature.encodedHeader, text);
    const key = keys.find((key) => verifyBytes(alg, importPublic(key), input, signature.value));
    if (key === undefined) continue;
    return {
      status: "verified",
      keyId: kid,
      thumbprint: keyThumbprint(key),
      form,
      unsigned: unsigned(),
      reason: null,
    };
  }
  const reason =
    "The signature does not match: the card was changed, or signed by another key or in a form not accepted.";
  return unverified("invalid", kid, reason);
}

/** The keys that suit the algorithm. A damaged key is an error only if no other will do. */
function keysFor(algorithm: SignatureAlgorithm, named: Jwk[]): Jwk[] {
  let damage: unknown;
  const keys = named.filter((key) => {
    try {
      return suits(key, algorithm, "verify");
    } catch (error) {
      damage = error;
      return false;
    }
  });
  if (keys.length === 0 && damage !== undefined) throw damage;
  return keys;
}

/** The distinct payloads, each built when first needed: most cards match the first, and strangers cost none. */
function lazyPayloads(card: JsonObject, forms: SignatureForm[]): () => Iterable<Payload> {
  const built: Payload[] = [];
  return function* () {
    for (const [index, form] of forms.entries()) {
      const payload = built[index] ?? payloadOf(card, form);
      built[index] = payload;
      if (built.findIndex(({ text }) => text === payload.text) === index) yield payload;
    }
  };
}

function unverified(
  status: CardVerification["status"],
  keyId: string | null,
  reason: string | null,
): CardVerification {
  return { status, keyId, thumbprint: null, form: null, unsigned: [], reason };
}
