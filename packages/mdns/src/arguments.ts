// Checks on what callers pass, so that the core only ever sees what is sound.
import { inspect } from "node:util";
import { optionChecks } from "@earshot/async-primitives";
import { decode, encode, Name, type ResourceRecord, typeCode, WireError } from "@earshot/dns-wire";
import { DEFAULT_LIMITS, LARGEST_PACKET_BYTES, type Limits } from "./core/limits.ts";
import type { Family } from "./core/link.ts";
import { INTERNET_CLASS, isPseudoType, type QuestionType, recordKey } from "./core/records.ts";
import { MdnsError } from "./errors.ts";
import type { LinkSelection } from "./platform.ts";

export const LOCAL = Name.parse("local");

/** RFC 6762 3, 4 */
const LINK_LOCAL_DOMAINS = [
  LOCAL,
  Name.parse("254.169.in-addr.arpa"),
  ...["8", "9", "a", "b"].map((digit) => Name.parse(`${digit}.e.f.ip6.arpa`)),
];

/** A probe adds a question to the record. */
const LARGEST_RECORD_PACKET = LARGEST_PACKET_BYTES - 6;

export function invalid(message: string): MdnsError {
  return new MdnsError("invalid-argument", message);
}

export const { checkEveryOption } = optionChecks(invalid, {
  family: "families",
  families: "family",
  host: "name",
  hostname: "name",
});

function refusingWireErrors<Value>(what: () => string, make: () => Value): Value {
  try {
    return make();
  } catch (cause) {
    if (!(cause instanceof WireError)) throw cause;
    throw new MdnsError("invalid-argument", `${what()}: ${cause.message}`, { cause });
  }
}

/** RFC 6762 16: text becomes NFC UTF-8, never Punycode. */
export function toName(name: Name | string): Name {
  if (name instanceof Name) return name;
  if (typeof name !== "string") throw invalid(`A name must be a string or a Name, not ${typeof name}.`);
  return refusingWireErrors(
    () => `Bad name ${JSON.stringify(name)}`,
    () => Name.parse(name.normalize("NFC")),
  );
}

export function isLinkLocalName(name: Name): boolean {
  return LINK_LOCAL_DOMAINS.some((domain) => name.endsWith(domain));
}

/** RFC 6762 21: only a single label is taken to mean one under `local`. */
export function toHostName(host: Name | string): Name {
  const name = toName(host);
  if (name.labelCount === 1) return LOCAL.child(name.label(0));
  if (name.labelCount > 1 && name.endsWith(LOCAL)) return name;
  throw invalid(`"${name}" is not an mDNS host name. Give one label, or a name that ends in .local.`);
}

/** A type that the codec knows goes by its name, even when it was given by its number. */
export function toQuestionType(type: QuestionType): QuestionType {
  const code = refusingWireErrors(
    () => `Bad record type ${JSON.stringify(type)}`,
    () => typeCode(type),
  );
  if (!Number.isInteger(code) || code < 1 || code > 0xffff) throw invalid(`Unknown record type ${type}.`);
  if (typeof type === "string") return type;
  const question = { name: LOCAL, type, class: INTERNET_CLASS, unicastResponse: false };
  return decode(encode({ questions: [question] })).questions[0]?.type ?? type;
}

/** Copies of `records`, without repeats and in the form in which they will come back to us from the wire. */
export function toOwnRecords(records: readonly ResourceRecord[]): ResourceRecord[] {
  if (!Array.isArray(records)) throw invalid("Give a list of records, even for one.");
  const own = new Map<string, ResourceRecord>();
  const uniqueness = new Map<string, boolean>();
  for (const record of records.map(toOwnRecord)) {
    const set = `${record.type} ${record.name.key}`;
    if (uniqueness.get(set) === !record.cacheFlush) {
      throw invalid(`The ${record.type} records of "${record.name}" must be all unique or all shared.`);
    }
    uniqueness.set(set, record.cacheFlush);
    own.set(recordKey(record), record);
  }
  return [...own.values()];
}

export function checkRecord(record: ResourceRecord): void {
  if (record?.name instanceof Name) return;
  throw invalid(`A record needs a Name as its name, not ${inspect(record?.name)}. See Name.parse.`);
}

/** These types come back from the wire as they went. Not decoding them saves a tenth of the CPU of publishing. */
function copyOfServiceRecord(given: ResourceRecord): ResourceRecord | undefined {
  const { name, type, ttl } = given;
  const cacheFlush = Boolean(given.cacheFlush);
  if (type === "PTR") return { name, type, class: given.class, cacheFlush, ttl, target: given.target };
  if (type === "SRV") {
    const { priority, weight, port, target } = given;
    return { name, type, class: given.class, cacheFlush, ttl, priority, weight, port, target };
  }
  if (type !== "TXT") return undefined;
  const strings = given.strings.map((string) => new Uint8Array(string));
  return { name, type, class: given.class, cacheFlush, ttl, strings };
}

function toOwnRecord(given: ResourceRecord): ResourceRecord {
  checkRecord(given);
  const refuse = (why: string): MdnsError => invalid(`The ${given.type} record of "${given.name}" ${why}.`);
  const bytes = refusingWireErrors(
    () => "Bad record",
    () => encode({ response: true, answers: [given] }),
  );
  if (bytes.length > LARGEST_RECORD_PACKET) throw refuse("is too large for an mDNS packet of 9000 bytes");
  const record = copyOfServiceRecord(given) ?? decode(bytes).answers[0];
  if (record === undefined) throw refuse("has data that does not suit its type");
  if (record.ttl === 0) throw refuse("needs a TTL above 0");
  if (record.type === "NSEC" || isPseudoType(record.type))
    throw refuse("is of a type that cannot be claimed");
  return record;
}

const isFamily = (family: unknown): boolean => family === "IPv4" || family === "IPv6";

export function checkFamily(family: Family | undefined): void {
  if (family === undefined || isFamily(family)) return;
  throw invalid(`"family" must be "IPv4" or "IPv6", not ${inspect(family)}.`);
}

export function checkSelection({ interfaces, families }: LinkSelection): void {
  if (interfaces !== undefined && !(Array.isArray(interfaces) && interfaces.length > 0)) {
    throw invalid('"interfaces" must list at least one name or address. Leave it out to use them all.');
  }
  if (
    families !== undefined &&
    !(Array.isArray(families) && families.length > 0 && families.every(isFamily))
  ) {
    throw invalid('"families" must list "IPv4", "IPv6" or both.');
  }
}

/** RFC 2181 8 */
const MOST_TTL = 2 ** 31 - 1;

export function checkTtl(ttl: number | undefined): void {
  if (ttl === undefined || (Number.isInteger(ttl) && ttl >= 1 && ttl <= MOST_TTL)) return;
  throw invalid(`"ttl" must be a whole number of seconds, 1 or more, not ${inspect(ttl)}.`);
}

export function toLimits(given: Partial<Limits> = {}): Limits {
  if (
    typeof given !== "object" ||
    given === null ||
    Object.keys(given).some((key) => !(key in DEFAULT_LIMITS))
  ) {
    throw invalid(`"limits" must be an object with some of ${Object.keys(DEFAULT_LIMITS).join(", ")}.`);
  }
  const limits = { ...DEFAULT_LIMITS };
  for (const key of Object.keys(limits) as (keyof Limits)[]) {
    limits[key] = given[key] ?? limits[key];
    if (typeof limits[key] === "number" && limits[key] >= 1) continue;
    throw invalid(`"limits.${key}" must be a number, 1 or more, not ${inspect(limits[key])}.`);
  }
  return limits;
}
