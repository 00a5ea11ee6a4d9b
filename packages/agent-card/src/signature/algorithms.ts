import {
  constants,
  generateKeyPairSync,
  type KeyObject,
  type SigningOptions,
  sign,
  verify,
} from "node:crypto";
import { MIN_RSA_BITS } from "../limits.ts";

/** A JWS algorithm with which cards are signed and verified. */
export type SignatureAlgorithm = "ES256" | "ES384" | "RS256" | "PS256" | "EdDSA";

interface Algorithm {
  hash: string | null;
  options: SigningOptions;
  fits(key: KeyObject): boolean;
  /** A new private key, as PKCS #8. */
  generate(): Buffer;
}

// Keys are generated encoded: Node can deadlock when it exports a KeyObject that it has just generated.
const publicKeyEncoding = { type: "spki", format: "der" } as const;
const privateKeyEncoding = { type: "pkcs8", format: "der" } as const;

function ecdsa(hash: string, namedCurve: string): Algorithm {
  return {
    hash,
    options: { dsaEncoding: "ieee-p1363" },
    fits: (key) => key.asymmetricKeyDetails?.namedCurve === namedCurve,
    generate: () =>
      generateKeyPairSync("ec", { namedCurve, publicKeyEncoding, privateKeyEncoding }).privateKey,
  };
}

function rsa(options: SigningOptions): Algorithm {
  return {
    hash: "sha256",
    options,
    fits: (key) =>
      key.asymmetricKeyType === "rsa" && (key.asymmetricKeyDetails?.modulusLength ?? 0) >= MIN_RSA_BITS,
    generate: () =>
      generateKeyPairSync("rsa", { modulusLength: MIN_RSA_BITS, publicKeyEncoding, privateKeyEncoding })
        .privateKey,
  };
}

/** RFC 7518 section 3 and RFC 8037. `none` and HMAC are absent on purpose. */
export const ALGORITHMS: Record<SignatureAlgorithm, Algorithm> = {
  ES256: ecdsa("sha256", "prime256v1"),
  ES384: ecdsa("sha384", "secp384r1"),
  RS256: rsa({ padding: constants.RSA_PKCS1_PADDING }),
  PS256: rsa({ padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: constants.RSA_PSS_SALTLEN_DIGEST }),
  EdDSA: {
    hash: null,
    options: {},
    fits: (key) => key.asymmetricKeyType === "ed25519",
    generate: () => generateKeyPairSync("ed25519", { publicKeyEncoding, privateKeyEncoding }).privateKey,
  },
};

export const ALGORITHM_NAMES = Object.keys(ALGORITHMS) as SignatureAlgorithm[];

export function isAlgorithm(name: unknown): name is SignatureAlgorithm {
  return ALGORITHM_NAMES.some((known) => known === name);
}

/** RFC 7515 section 5.1. */
export function signingInput(encodedHeader: string, payload: string): Uint8Array {
  return Buffer.from(`${encodedHeader}.${Buffer.from(payload).toString("base64url")}`);
}

export function signBytes(algorithm: SignatureAlgorithm, key: KeyObject, input: Uint8Array): string {
  const { hash, options } = ALGORITHMS[algorithm];
  return sign(hash, input, { key, ...options }).toString("base64url");
}

export function verifyBytes(
  algorithm: SignatureAlgorithm,
  key: KeyObject,
  input: Uint8Array,
  signature: string,
): boolean {
  const { hash, options } = ALGORITHMS[algorithm];
  return verify(hash, input, { key, ...options }, Buffer.from(signature, "base64url"));
}
