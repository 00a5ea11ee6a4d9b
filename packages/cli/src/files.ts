import { X509Certificate } from "node:crypto";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { CardError, type Jwks, readKeys } from "@earshot/agent-card";
import { lineOfSyntaxError } from "@earshot/async-primitives";
import { codeOf, Failure, messageOf } from "./errors.ts";

const LARGEST_FILE = 1024 * 1024;

const CAUSES = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["ENOTDIR", "there is no such file or folder"],
  ["EISDIR", "it is a folder"],
  ["EACCES", "permission is denied"],
  ["EEXIST", "it exists already"],
  ["ERR_ENCODING_INVALID_ENCODED_DATA", "it is not UTF-8 text. Save it as UTF-8"],
]);

/** Names the file and the cause. */
export function fileFailure(action: string, path: string, error: unknown): Failure {
  const cause = CAUSES.get(codeOf(error) ?? "") ?? messageOf(error).replace(/\.$/, "");
  return new Failure(`Cannot ${action} ${path}: ${cause}.`, { cause: error });
}

/** Reads a small text file, or a pipe, without its byte-order mark. */
export async function readText(what: string, path: string): Promise<string> {
  try {
    const bytes = await buffer(createReadStream(path, { end: LARGEST_FILE }));
    if (bytes.length > LARGEST_FILE) throw new Error("it is larger than 1 MiB");
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw fileFailure(`read the ${what}`, path, error);
  }
}

export async function readKeyFile(path: string): Promise<Jwks> {
  const text = await readText("key file", path);
  try {
    return readKeys(JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError) throw fileFailure("use the key file", path, notJson(text));
    throw error instanceof CardError ? fileFailure("use the key file", path, error) : error;
  }
}

/** Gives the line alone, since the parser's own message may quote a private key. */
function notJson(text: string): string {
  if (text.trim() === "") return "it is empty";
  return `it is not JSON (line ${lineOfSyntaxError(text)}). Give a JWK or a JWKS, as "earshot keygen" makes them`;
}

/** Returns the file's certificates as clean PEM. TLS would skip a damaged one in silence, and blame the agent. */
export async function readCertificates(path: string, what = "CA file"): Promise<string> {
  const text = await readText(what, path);
  const blocks = [...text.matchAll(/-----BEGIN CERTIFICATE-----([^-]*)/g)];
  const refusal = (cause: string): Failure => fileFailure(`use the ${what}`, path, cause);
  if (blocks.length === 0)
    throw refusal('it has no "-----BEGIN CERTIFICATE-----" line, so it is no PEM certificate');
  const certificates = blocks.map(([, base64 = ""], index) => {
    try {
      return new X509Certificate(Buffer.from(base64, "base64")).toString();
    } catch {
      throw refusal(`certificate ${index + 1} is damaged`);
    }
  });
  return certificates.join("");
}
