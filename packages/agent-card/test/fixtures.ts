import { createPrivateKey, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { generateKey, publicKeys } from "../src/index.ts";

export const endpoint = {
  url: "https://kiln.example/a2a",
  protocolBinding: "JSONRPC",
  protocolVersion: "1.0",
};
export const skill = { id: "fire", name: "Fire", description: "Runs a firing.", tags: ["pottery"] };

const common = {
  name: "Kiln",
  description: "Fires pots.",
  version: "3.0.0",
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["application/json"],
  skills: [skill],
};

/** A valid 1.0 card. A member set to undefined is removed. */
export const card = (changes = {}) =>
  structuredClone({ ...common, supportedInterfaces: [endpoint], ...changes });

export const legacyCard = (changes = {}) =>
  structuredClone({ ...common, protocolVersion: "0.3.0", url: endpoint.url, ...changes });

export const withParams = (params) => card({ capabilities: { extensions: [{ uri: "urn:glaze", params }] } });

export const bearer = { httpAuthSecurityScheme: { scheme: "Bearer" } };

export const key = generateKey({ keyId: "kiln" });
export const jwks = publicKeys(key);

export const summarise = (problems) =>
  problems.map(({ severity, code, pointer }) => `${severity} ${code} ${pointer}`.trim());

export const base64url = (text) => Buffer.from(text).toString("base64url");

/** Signs any payload under any header, without the code under test. */
export function rawSignature(payload, header = { alg: "ES256", kid: "kiln" }, signer = key, hash = "sha256") {
  const encoded = base64url(JSON.stringify(header));
  const options = { key: createPrivateKey({ key: signer, format: "jwk" }), dsaEncoding: "ieee-p1363" };
  const signature = sign(hash, Buffer.from(`${encoded}.${base64url(payload)}`), options);
  return { protected: encoded, signature: signature.toString("base64url") };
}

/** Sorted JSON, which is RFC 8785 for values without integer-like member names. */
export const sorted = (value) =>
  JSON.stringify(value, (_, member) =>
    member?.constructor === Object
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member,
  );

export const readLines = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Cards signed by the official SDKs and by the specification's rules. `expect` and `unsigned` are model-labelled. */
export const vectors = readLines(new URL("signed-cards.jsonl", import.meta.url));
export const vector = (id) => structuredClone(vectors.find((entry) => entry.id === id));
