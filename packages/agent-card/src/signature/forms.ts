import { hash } from "node:crypto";
import { dialectOf } from "../dialect.ts";
import { isObject, type JsonObject, mapMembers } from "../json.ts";
import { type CardSource, parseCard } from "../parse.ts";
import { agentCard, legacyCard } from "../schema.ts";
import type { Shape } from "../shape.ts";
import { canonicalise, JCS, PYTHON, PYTHON_FLOATS, type Sparse, type Style } from "./canonical.ts";
import { cover, uncovered } from "./coverage.ts";

/**
 * How a signer turned the card into a payload. Nothing in a signature names it.
 * - `spec`: A2A 8.4.1, without unknown fields
 * - `served`: RFC 8785 of the JSON as received
 * - `sdk`: @a2a-js/sdk 1.3, which also prunes nulls and empty values
 * - `sdk-ascii`: a2a-python 1.1, which prunes likewise and writes JSON in Python's way
 * - `python-0.3`: a2a-python 0.3, over the fields of a 0.3 card
 */
export type SignatureForm = "spec" | "served" | "sdk" | "sdk-ascii" | "python-0.3";

export interface Payload {
  form: SignatureForm;
  text: string;
  covered: Sparse;
  /** Pointers to what the payload leaves out. */
  unsigned(): string[];
}

const RECIPES: Record<SignatureForm, { shape?: Shape; prune: boolean; style: Style }> = {
  spec: { shape: agentCard, prune: false, style: JCS },
  served: { prune: false, style: JCS },
  sdk: { shape: agentCard, prune: true, style: JCS },
  "sdk-ascii": { shape: agentCard, prune: true, style: PYTHON_FLOATS },
  "python-0.3": { shape: legacyCard, prune: true, style: PYTHON },
};

/** The forms that a signature on this card may have. Where two give one payload, the earlier names it. */
export function formsOf(card: JsonObject): SignatureForm[] {
  const forms: SignatureForm[] = ["spec", "served", "sdk", "sdk-ascii"];
  return dialectOf(card) === "0.3" ? [...forms, "python-0.3"] : forms;
}

export function payloadOf({ signatures: _excluded, ...card }: JsonObject, form: SignatureForm): Payload {
  const { shape, prune, style } = RECIPES[form];
  const content = form === "python-0.3" ? withoutPythonDefaults(card) : card;
  const covered = cover(content, shape, prune);
  return {
    form,
    text: canonicalise(covered ?? {}, style),
    covered,
    unsigned: () => uncovered(content, covered, shape).sort(),
  };
}

/**
 * Identifies a card's content, whatever its spacing, member order and signatures.
 *
 * @example
 * cardDigest(reading.original); // "sha256:9f86d0…"
 */
export function cardDigest(source: CardSource): string {
  const { text } = payloadOf(parseCard(source), "served");
  return `sha256:${hash("sha256", text)}`;
}

/** a2a-python 0.3 omits values equal to its models' defaults. Any other value changes the payload, so they count as signed. */
function withoutPythonDefaults(card: JsonObject): JsonObject {
  return mapMembers(card, (value, name) => {
    if (name === "protocolVersion" && value === "0.3.0") return undefined;
    if (name === "preferredTransport" && value === "JSONRPC") return undefined;
    if (name !== "securitySchemes" || !isObject(value)) return value;
    return mapMembers(value, (scheme) => (isObject(scheme) ? withoutImpliedType(scheme) : scheme));
  });
}

function withoutImpliedType(scheme: JsonObject): JsonObject {
  const { type, ...rest } = scheme;
  // Only members that reach the payload may vouch for the type.
  const signed = (name: string): boolean => cover(rest[name] ?? null, undefined, true) !== undefined;
  const marks = { apiKey: "in", http: "scheme", oauth2: "flows", openIdConnect: "openIdConnectUrl" };
  const implied = Object.entries(marks).find(([, member]) => signed(member))?.[0] ?? "mutualTLS";
  return type === implied ? rest : scheme;
}
