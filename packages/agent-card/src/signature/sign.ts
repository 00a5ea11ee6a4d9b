import type { AgentCardSignature } from "../card.ts";
import type { Json, JsonObject } from "../json.ts";
import { MAX_SIGNATURES } from "../limits.ts";
import type { CardSource } from "../parse.ts";
import { CardError, type CardProblem, invalidCard, Report } from "../problems.ts";
import { readCard } from "../read/read.ts";
import { ALGORITHM_NAMES, signBytes, signingInput, verifyBytes } from "./algorithms.ts";
import { difference } from "./coverage.ts";
import { type Payload, payloadOf } from "./forms.ts";
import { readSignature } from "./header.ts";
import { idOf, importPrivate, importPublic, type Jwk, type Keys, keysIn, suits } from "./keys.ts";

/** How to sign a card. */
export interface SignOptions {
  /** The HTTPS URL of the signer's public key set, to be named in the signature. */
  jku?: string;
}

/** A signed card, and what its signer should know. */
export interface SignResult<Card> {
  /** A copy of the card as given, with the new signature last. */
  card: Card & { signatures: AgentCardSignature[] };
  /** The card's own warnings, what the signature leaves out, and why an official SDK would reject it. */
  warnings: CardProblem[];
}

/**
 * Signs a card as A2A 8.4.1 says. Signatures by other keys stay; an earlier one by this key is replaced.
 *
 * @example
 * const { card: signed, warnings } = signCard(card, privateKey);
 */
export function signCard<Source extends CardSource>(
  source: Source,
  key: Keys,
  options?: SignOptions,
): SignResult<Source extends Uint8Array | ArrayBuffer | string ? JsonObject : Source>;
export function signCard(source: CardSource, keys: Keys, { jku }: SignOptions = {}): SignResult<object> {
  if (jku !== undefined && !(URL.canParse(jku) && new URL(jku).protocol === "https:")) {
    throw new CardError("invalid-argument", "jku must be an https URL (RFC 7515 section 4.1.2).");
  }
  const key = onlyPrivateKey(keys);
  const { card, dialect, original, problems } = readCard(source);
  if (card === null) throw invalidCard(problems);

  const others = signaturesByOthers(original.signatures, idOf(key));
  // The specification's payload holds only 1.0 fields, so it would leave a 0.3 card's endpoint unsigned.
  const payload = payloadOf(original, dialect === "1.0" ? "spec" : "served");
  const signatures = [...others, makeSignature(payload, key, jku)] as AgentCardSignature[];
  return {
    card: { ...original, signatures },
    warnings: [...problems, ...warningsAbout(payload, original, problems)],
  };
}

function onlyPrivateKey(keys: Keys): Jwk {
  const [key, ...more] = keysIn(keys).filter(({ d }) => d !== undefined);
  if (key === undefined)
    throw new CardError("invalid-key", "Signing needs a private key, and this holds none.");
  if (more.length > 0)
    throw new CardError("invalid-key", "The set holds several private keys. Give just one.");
  return key;
}

function signaturesByOthers(entries: Json | undefined, keyId: string): Json[] {
  const others = (Array.isArray(entries) ? entries : []).filter((entry) => {
    const signature = readSignature(entry);
    return ("reason" in signature ? signature.keyId : signature.header.kid) !== keyId;
  });
  if (others.length < MAX_SIGNATURES) return others;
  const message = `The limit is ${MAX_SIGNATURES} signatures. Remove an old one first.`;
  throw invalidCard([{ severity: "error", code: "too-large", pointer: "/signatures", message }]);
}

function makeSignature(payload: Payload, key: Jwk, jku: string | undefined): AgentCardSignature {
  const alg = ALGORITHM_NAMES.find((name) => suits(key, name, "sign"));
  if (alg === undefined) {
    const message = `The key suits none of ${ALGORITHM_NAMES.join(", ")}. Check its curve, size, "alg", "use" and "key_ops".`;
    throw new CardError("invalid-key", message);
  }
  const header = Buffer.from(JSON.stringify({ alg, typ: "JOSE", kid: idOf(key), jku })).toString("base64url");
  const input = signingInput(header, payload.text);
  const signature = signBytes(alg, importPrivate(key), input);
  if (!verifyBytes(alg, importPublic(key), input, signature)) {
    throw new CardError("invalid-key", "The key's private part does not belong to its public part.");
  }
  return { protected: header, signature };
}

function warningsAbout(payload: Payload, card: JsonObject, problems: CardProblem[]): CardProblem[] {
  const report = new Report();
  if (payload.form === "served") {
    const message =
      "A 0.3 card is signed whole, so that its endpoint is covered. The official SDKs will reject the signature: move the card to A2A 1.0.";
    report.warn("sdk-differs", "", message);
    return report.problems();
  }
  for (const pointer of payload.unsigned()) {
    report.warn("not-signed", pointer, "This is not part of A2A 1.0, so the signature does not cover it.");
  }
  const sdk = payloadOf(card, "sdk");
  for (const pointer of difference(payload.covered, sdk.covered)) {
    const message =
      "The specification signs this empty value and the official SDKs do not, so they will reject the signature. Fill it in or remove it.";
    report.warn("sdk-differs", pointer, message);
  }
  for (const { pointer } of problems.filter(
    ({ code, pointer }) => code === "wrong-type" && !pointer.startsWith("/signatures"),
  )) {
    report.warn(
      "sdk-differs",
      pointer,
      "The official SDKs coerce or refuse this value, so they may reject the signature.",
    );
  }
  if (sdk.text.includes('"__proto__":')) {
    report.warn(
      "sdk-differs",
      "",
      '@a2a-js/sdk loses a member named "__proto__", so it will reject the signature.',
    );
  }
  if (payloadOf(card, "sdk-ascii").text !== sdk.text) {
    const message =
      "a2a-python 1.1.0 writes numbers and non-ASCII text differently, so it will reject the signature.";
    report.warn("python-sdk-differs", "", message);
  }
  return report.problems();
}
