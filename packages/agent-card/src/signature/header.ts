import { isObject, type Json, quote } from "../json.ts";
import { ALGORITHM_NAMES, isAlgorithm, type SignatureAlgorithm } from "./algorithms.ts";

/** What a signature says of its key. Until the signature is verified, these are a stranger's claims. */
export interface ProtectedHeader {
  alg: SignatureAlgorithm;
  kid: string;
  typ?: string;
  /** Where the signer says its keys are. Follow it only to origins that you trust. */
  jku?: string;
}

export interface Signature {
  header: ProtectedHeader;
  encodedHeader: string;
  value: string;
}

export interface Refusal {
  keyId: string | null;
  reason: string;
}

/** Reads one entry of `signatures`. Keys that it carries (`jwk`, `x5c`) and its unprotected header go unread. */
export function readSignature(entry: Json): Signature | Refusal {
  if (!isObject(entry) || !isBase64url(entry.protected)) {
    return { keyId: null, reason: 'A signature has no "protected" header in base64url.' };
  }
  const members = decodeHeader(entry.protected);
  if (!isObject(members))
    return { keyId: null, reason: "A signature's protected header is not a JSON object." };

  const { alg, kid, typ, jku, crit } = members;
  if (typeof kid !== "string" || kid === "")
    return { keyId: null, reason: 'A signature names no key ("kid").' };
  const refuse = (reason: string): Refusal => ({ keyId: kid, reason });
  if (!isAlgorithm(alg)) {
    const name = typeof alg === "string" ? ` ${quote(alg)}` : "";
    return refuse(`The algorithm${name} is not one of ${ALGORITHM_NAMES.join(", ")}.`);
  }
  // RFC 7515 section 4.1.11: no extension is understood here, so any list of them is fatal.
  if (crit !== undefined)
    return refuse('The signature needs a JWS extension ("crit") that is not supported.');
  if (!isBase64url(entry.signature)) return refuse("The signature's value is not base64url.");

  const header = {
    alg,
    kid,
    ...(typeof typ === "string" && { typ }),
    ...(typeof jku === "string" && { jku }),
  };
  return { header, encodedHeader: entry.protected, value: entry.signature };
}

/** Node's decoder skips characters that it does not know, so they are refused first. */
function isBase64url(value: Json | undefined): value is string {
  return typeof value === "string" && /^[\w-]+$/.test(value);
}

function decodeHeader(encoded: string): Json {
  try {
    return JSON.parse(Buffer.from(encoded, "base64url").toString());
  } catch {
    return null;
  }
}
