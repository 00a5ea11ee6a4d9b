import type { AgentCard, Dialect } from "../card.ts";
import { dialectOf } from "../dialect.ts";
import { isAbsent, type JsonObject } from "../json.ts";
import { DEFAULT_MAX_BYTES, DEFAULT_MAX_DEPTH, DEPTH_CEILING } from "../limits.ts";
import { type CardSource, parseCard } from "../parse.ts";
import { CardError, type CardProblem, Report } from "../problems.ts";
import { agentCard, legacyCard } from "../schema.ts";
import { emptyValue, hasShape, type Message } from "../shape.ts";
import { conformFields, wrongType } from "./conform.ts";
import { checkConsistency } from "./consistency.ts";
import { interfaceKey, readInterfaces } from "./interfaces.ts";
import { upgrade } from "./legacy.ts";

/** Which cards to refuse. */
export interface ReadOptions {
  /** Refuse cards in the shape of 0.3 and older. */
  dialect?: "1.0";
  /** 1 MiB by default. */
  maxBytes?: number;
  /** 64 by default, and at most 256. */
  maxDepth?: number;
}

/**
 * `card` is in the shape of 1.0, and is null exactly when one of the `problems` is an error.
 * `original` is the JSON as received: pointers, signatures and digests all refer to it.
 */
export type CardReading =
  | { card: AgentCard; dialect: Dialect; original: JsonObject; problems: CardProblem[] }
  | { card: null; dialect: Dialect | null; original: JsonObject | null; problems: CardProblem[] };

const INTERFACE_FIELDS = [
  "supportedInterfaces",
  "url",
  "preferredTransport",
  "additionalInterfaces",
  "protocolVersion",
];

/**
 * Validates an Agent Card of any A2A version and gives it the shape of 1.0. A bad card never throws.
 *
 * @example
 * const { card, problems } = readCard(await readFile("agent-card.json"));
 * for (const { severity, pointer, message } of problems) console.error(severity, pointer, message);
 * if (card) console.log(card.supportedInterfaces);
 */
export function readCard(source: CardSource, options: ReadOptions = {}): CardReading {
  const { maxBytes = DEFAULT_MAX_BYTES, maxDepth = DEFAULT_MAX_DEPTH } = options;
  if (!(maxBytes > 0 && maxDepth > 0 && maxDepth <= DEPTH_CEILING)) {
    throw new CardError(
      "invalid-argument",
      `maxBytes must be positive, and maxDepth from 1 to ${DEPTH_CEILING}.`,
    );
  }
  let original: JsonObject;
  try {
    original = parseCard(source, { maxBytes, maxDepth });
  } catch (error) {
    if (!(error instanceof CardError)) throw error;
    return { card: null, dialect: null, original: null, problems: error.problems };
  }

  const report = new Report();
  const dialect = dialectOf(original);
  if (dialect === null) {
    const message =
      'This is not an Agent Card: it has no "skills", "supportedInterfaces" or "protocolVersion".';
    report.error("not-a-card", "", message);
    return { card: null, dialect, original, problems: report.problems() };
  }
  if (options.dialect === "1.0" && dialect !== "1.0") {
    report.error("old-dialect", "", "The card has the shape of A2A 0.3 or older, and only 1.0 is accepted.");
  }
  const card = buildCard(original, dialect, report);
  const problems = report.problems();
  return report.hasErrors
    ? { card: null, dialect, original, problems }
    : { card, dialect, original, problems };
}

function buildCard(original: JsonObject, dialect: Dialect, report: Report): AgentCard {
  const shape = dialect === "1.0" ? agentCard : legacyCard;
  const refused = checkEssentials(original, shape, report);
  const interfaces = readInterfaces(original, dialect, report).map(({ value }) => value);
  const conformed = conformFields(original, shape, "", report, [
    ...INTERFACE_FIELDS,
    ...Object.keys(refused),
  ]);
  const fields = { ...conformed, ...refused };
  const { name, description, version, ...rest } = dialect === "1.0" ? fields : upgrade(fields, report);
  // 0.3 asks cards to repeat their main interface among the additional ones.
  const supportedInterfaces = [...new Map(interfaces.map((entry) => [interfaceKey(entry), entry])).values()];
  // The schema and the type describe the same card, and `conformFields` has enforced the schema.
  const card = { name, description, version, supportedInterfaces, ...rest } as AgentCard;
  checkConsistency(original, dialect, card, report);
  return card;
}

/**
 * A card must have a name, and its required members must be of the right type. Other absences are ordinary:
 * protobuf's JSON writers leave out whatever is empty. Returns empty stand-ins for the members it refused.
 */
function checkEssentials(original: JsonObject, shape: Message, report: Report): JsonObject {
  const refused: JsonObject = {};
  for (const [name, field] of shape.fields) {
    if (field.presence !== "required" || INTERFACE_FIELDS.includes(name)) continue;
    const value = original[name];
    // Published cards list their abilities here in their own words, and the SDKs call them all the same.
    if (name === "capabilities" && Array.isArray(value)) continue;
    if (!isAbsent(value) && !hasShape(value, field.shape)) {
      report.error("wrong-type", `/${name}`, wrongType(value, field.shape));
    } else if (name === "name" && String(value ?? "").trim() === "") {
      report.error("missing", "/name", 'The required "name" is missing or blank.');
    } else continue;
    refused[name] = emptyValue(field.shape);
  }
  return refused;
}
