import { createHash, createPrivateKey, createPublicKey, type JsonWebKey, type KeyObject } from "node:crypto";
import { isObject, type Json, quote } from "../json.ts";
import { parseJson } from "../parse.ts";
import { CardError, checkEveryOption } from "../problems.ts";
import { ALGORITHM_NAMES, ALGORITHMS, isAlgorithm, type SignatureAlgorithm } from "./algorithms.ts";
import { canonicalise, JCS } from "./canonical.ts";

/** A JSON Web Key (RFC 7517), public or private. */
export interface Jwk {
  kty?: string;
  kid?: string;
  alg?: string;
  use?: string;
  key_ops?: readonly string[];
  crv?: string;
  x?: string;
  y?: string;
  n?: string;
  e?: string;
  d?: string;
  p?: string;
  q?: string;
  dp?: string;
  dq?: string;
  qi?: string;
}

/** A set of keys (RFC 7517 section 5). */
export interface Jwks {
  keys: readonly Jwk[];
}

/** One key, a set, or a list of keys and sets. */
export type Keys = Jwk | Jwks | readonly (Jwk | Jwks)[];

/** The members that make up a public key of each type (RFC 7638 section 3.2, RFC 8037 section 2). */
const PUBLIC_MEMBERS = new Map<unknown, (keyof Jwk)[]>([
  ["EC", ["kty", "crv", "x", "y"]],
  ["RSA", ["kty", "n", "e"]],
  ["OKP", ["kty", "crv", "x"]],
]);

/**
 * Makes a private signing key. Its id is its thumbprint unless one is given.
 *
 * @example
 * const key = generateKey({ algorithm: "EdDSA" });
 */
export function generateKey(options: { algorithm?: SignatureAlgorithm; keyId?: string } = {}): Jwk {
  checkEveryOption("generateKey", options, { algorithm: "other", keyId: "string" });
  const { algorithm = "ES256", keyId } = options;
  if (!isAlgorithm(algorithm)) {
    throw new CardError("invalid-argument", `The algorithm must be one of ${ALGORITHM_NAMES.join(", ")}.`);
  }
  if (keyId === "") throw new CardError("invalid-argument", "The key id must not be empty.");
  const der = ALGORITHMS[algorithm].generate();
  const key: Jwk = createPrivateKey({ key: der, format: "der", type: "pkcs8" }).export({ format: "jwk" });
  return { ...key, kid: keyId ?? keyThumbprint(key), alg: algorithm, use: "sig" };
}

/**
 * The key set to hand to verifiers: no private member is copied, and every key has its id.
 *
 * @example
 * await writeFile("jwks.json", JSON.stringify(publicKeys(key)));
 */
export function publicKeys(keys: Keys): Jwks {
  return {
    keys: keysIn(keys).map((key) => ({
      ...publicPart(key),
      kid: idOf(key),
      ...(key.alg !== undefined && { alg: key.alg }),
      ...(key.use !== undefined && { use: key.use }),
    })),
  };
}

/**
 * The SHA-256 thumbprint (RFC 7638), in base64url. Unlike a key id, it cannot be claimed by another key.
 *
 * @example
 * if (verification.thumbprint === keyThumbprint(approvedKey)) console.log("the same signer");
 */
export function keyThumbprint(key: Keys): string {
  const [only, ...more] = keysIn(key);
  if (!only || more.length > 0) throw new CardError("invalid-key", "A thumbprint is of exactly one key.");
  const object = importPublic(only);
  const known = thumbprints.get(object);
  if (known !== undefined) return known;
  // Through Node, so that padding or leading zeros do not give one key two thumbprints.
  const members = publicPart(object.export({ format: "jwk" }));
  const thumbprint = createHash("sha256").update(canonicalise(members, JCS)).digest("base64url");
  thumbprints.set(object, thumbprint);
  return thumbprint;
}

/**
 * Reads a key set, one key or a list of keys. Private members are kept. Keys of other types, such as
 * shared secrets, are passed over (RFC 7517 section 5). Throws `invalid-key`, and never quotes key material.
 *
 * @example
 * const keys = readKeys(await readFile("jwks.json"));
 */
export function readKeys(source: Uint8Array | string | object): Jwks {
  const json = parseKeyFile(source);
  const entries = isObject(json) ? (json.keys ?? [json]) : json;
  if (
    !Array.isArray(entries) ||
    !entries.every((entry) => isObject(entry) && typeof entry.kty === "string")
  ) {
    throw new CardError("invalid-key", 'Expected a JWKS ({"keys": […]}) or a JWK; every key needs a "kty".');
  }
  const keys = (entries as Jwk[]).filter(({ kty }) => PUBLIC_MEMBERS.has(kty));
  if (keys.length === 0 && entries.length > 0) {
    throw new CardError(
      "invalid-key",
      "None of the keys is an EC, RSA or OKP key. Shared secrets cannot sign cards.",
    );
  }
  for (const key of keys) importPublic(key);
  return { keys };
}

export function keysIn(keys: Keys): readonly Jwk[] {
  const given: unknown[] = [keys].flat();
  const all: unknown[] = given.flatMap((each) =>
    isObject(each) && Array.isArray(each.keys) ? each.keys : [each],
  );
  // Bytes, a KeyObject and a promise are objects too.
  if (all.every((key) => isObject(key) && !(Symbol.toStringTag in key))) return all as Jwk[];
  throw new CardError(
    "invalid-key",
    'Expected a JWK, a JWKS ({ keys: […] }) or a list of them. readKeys reads a file\'s text or bytes, and a KeyObject has export({ format: "jwk" }).',
  );
}

export function idOf(key: Jwk): string {
  return key.kid || keyThumbprint(key);
}

/** Importing a key costs more than checking a signature. Kept by value, since a caller may change a JWK. */
const imported = new Map<string, KeyObject>();
const thumbprints = new WeakMap<KeyObject, string>();
const MOST_IMPORTED = 64;

export function importPublic(key: Jwk): KeyObject {
  if (key.kid !== undefined && typeof key.kid !== "string") {
    throw new CardError("invalid-key", 'A key\'s "kid" must be text.');
  }
  const members = publicPart(key);
  const value = JSON.stringify(members);
  try {
    const object = imported.get(value) ?? createPublicKey({ key: members, format: "jwk" });
    if (imported.size === MOST_IMPORTED) imported.clear();
    imported.set(value, object);
    return object;
  } catch {
    throw new CardError("invalid-key", `${nameOf(key)} is damaged, or is on an unknown curve.`);
  }
}

export function importPrivate(key: Jwk): KeyObject {
  try {
    return createPrivateKey({ key: key as JsonWebKey, format: "jwk" });
  } catch {
    throw new CardError("invalid-key", `${nameOf(key)} has a damaged private part.`);
  }
}

/** Whether the key is of the algorithm's type, curve and size, and is not set aside for something else. */
export function suits(key: Jwk, algorithm: SignatureAlgorithm, operation: "sign" | "verify"): boolean {
  const { alg = algorithm, use = "sig", key_ops: operations = [operation] } = key;
  const allowed =
    alg === algorithm && use === "sig" && Array.isArray(operations) && operations.includes(operation);
  return allowed && PUBLIC_MEMBERS.has(key.kty) && ALGORITHMS[algorithm].fits(importPublic(key));
}

function publicPart(key: Jwk): Record<string, string> {
  const names = PUBLIC_MEMBERS.get(key.kty);
  if (names === undefined) throw new CardError("invalid-key", `${nameOf(key)} is not an EC, RSA or OKP key.`);
  const members = names.map((name) => [name, key[name]]);
  const missing = members.find(([, value]) => typeof value !== "string" || value === "");
  if (missing) throw new CardError("invalid-key", `${nameOf(key)} lacks its "${missing[0]}".`);
  return Object.fromEntries(members);
}

function nameOf({ kid }: Jwk): string {
  return typeof kid === "string" ? `The key ${quote(kid)}` : "The key";
}

function parseKeyFile(source: Uint8Array | string | object): Json {
  try {
    return parseJson(source);
  } catch {
    // The parser's own message quotes the text around the fault, which may be a private key.
    const message = "The keys are not JSON in UTF-8 of at most 1 MiB. Give a JWKS or a JWK; PEM is not read.";
    throw new CardError("invalid-key", message);
  }
}
