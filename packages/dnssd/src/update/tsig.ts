// Signs a request and checks its reply (RFC 8945).
import {
  encodeSigned,
  Name,
  ResponseCode,
  readSigned,
  type Signed,
  serverTime,
  signedBytes,
} from "@earshot/dns-wire";

export interface SharedSecret {
  readonly name: Name;
  readonly algorithm: string;
  readonly secret: Uint8Array;
}

export type Verdict =
  | { readonly status: "unsigned" | "forged" | "unknown-key" | "wrong-secret" }
  /** `time` is the server's, in seconds since 1970. */
  | { readonly status: "verified" | "wrong-time"; readonly time: number };

export const ALGORITHMS = ["sha256", "sha384", "sha512", "sha224", "sha1", "md5"].map(
  (hash) => `hmac-${hash}`,
);

/** RFC 8945 10: how many seconds the two clocks may differ by. */
export const FUDGE = 300;

function algorithmName({ algorithm }: SharedSecret): Name {
  return Name.parse(algorithm === "hmac-md5" ? "hmac-md5.sig-alg.reg.int" : algorithm);
}

/** Importing `node:crypto` would cost every program that loads this package a megabyte of memory. */
const nodeCrypto = () => process.getBuiltinModule("node:crypto");

export function hmac({ algorithm, secret }: SharedSecret, data: Uint8Array | string): Buffer {
  return nodeCrypto().createHmac(algorithm.slice("hmac-".length), secret).update(data).digest();
}

/** `time` is in seconds since 1970. The reply is checked against `mac`. */
export function sign(
  message: Uint8Array,
  key: SharedSecret,
  time: number,
): { bytes: Uint8Array; mac: Buffer } {
  const [name, algorithm] = [key.name, algorithmName(key)];
  const fields = { name, algorithm, time, fudge: FUDGE, error: 0, other: new Uint8Array() };
  const mac = hmac(key, signedBytes(message, fields));
  return { bytes: encodeSigned({ message, tsig: { ...fields, mac } }), mac };
}

/** RFC 8945 5.4 */
export function verify(reply: Uint8Array, requestMac: Uint8Array, key: SharedSecret, time: number): Verdict {
  let signed: Signed | undefined;
  try {
    signed = readSigned(reply);
  } catch {
    return { status: "forged" };
  }
  if (signed === undefined) return { status: "unsigned" };
  const { message, tsig } = signed;
  if (!tsig.name.equals(key.name) || !tsig.algorithm.equals(algorithmName(key))) return { status: "forged" };
  // RFC 8945 5.3.2: a server that cannot verify a request cannot sign the reply.
  if (tsig.error === ResponseCode.BADKEY) return { status: "unknown-key" };
  if (tsig.error === ResponseCode.BADSIG) return { status: "wrong-secret" };

  const expected = hmac(key, signedBytes(message, tsig, requestMac));
  // RFC 8945 5.2.2.1: a MAC may be cut short only if that of the request was, and ours never is.
  if (tsig.mac.length !== expected.length || !nodeCrypto().timingSafeEqual(tsig.mac, expected)) {
    return { status: "forged" };
  }
  if (tsig.error === ResponseCode.BADTIME) return { status: "wrong-time", time: serverTime(tsig) };
  if (tsig.error !== ResponseCode.NOERROR) return { status: "forged" };
  return { status: Math.abs(tsig.time - time) > tsig.fudge ? "wrong-time" : "verified", time: tsig.time };
}
