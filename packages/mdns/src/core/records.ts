import { encodeRdata, type Question, type RecordType, type ResourceRecord } from "@earshot/dns-wire";

export const INTERNET_CLASS = 1;
const ANY_CLASS = 255;

export type QuestionType = Question["type"];

/** Room for the largest rdata. Only the part that is written to takes memory. */
const rdata = Buffer.allocUnsafeSlow(0xffff);

/** By way of a copy: asking a short array for its `buffer` moves it off the heap, and `Buffer.from` is slow too. */
function latin1(bytes: Uint8Array): string {
  rdata.set(bytes);
  return rdata.toString("latin1", 0, bytes.length);
}

/** Equal for records of one type that say the same, with names compared without case. */
export function rdataKey(record: ResourceRecord): string {
  switch (record.type) {
    case "A":
    case "AAAA":
      return record.address;
    case "PTR":
    case "CNAME":
      return record.target.key;
    case "SRV":
      return String.fromCharCode(record.priority, record.weight, record.port) + record.target.key;
    case "NSEC":
      // RFC 6762 6.1: the next-name field means nothing here.
      return record.types.toSorted().join();
    default:
      return latin1(encodeRdata(record));
  }
}

/** Equal for the same record, whatever its TTL and cache-flush bit. */
export function recordKey(record: ResourceRecord): string {
  return `${record.type} ${record.class} ${record.name.key.length} ${record.name.key}${rdataKey(record)}`;
}

/** Some devices set cache-flush on a PTR that every instance of a type shares; obeying would drop the others. */
export function claimsWholeSet({ cacheFlush, type, name }: ResourceRecord): boolean {
  return cacheFlush && !(type === "PTR" && name.labelCount > 0 && name.labelText(0).startsWith("_"));
}

export function isAddressType(type: QuestionType): type is "A" | "AAAA" {
  return type === "A" || type === "AAAA";
}

/** RFC 6762 6 */
export function typeAnswers(type: RecordType, asked: QuestionType): boolean {
  return type === asked || type === "CNAME" || (asked === "ANY" && type !== "NSEC");
}

export function classAnswers(recordClass: number, asked: number): boolean {
  return recordClass === asked || asked === ANY_CLASS;
}

const SIG = 24;
const TKEY = 249;
const TSIG = 250;

/** RFC 6762 10.2: these describe the message, not a name. */
export function isPseudoType(type: RecordType): boolean {
  return type === "OPT" || type === SIG || type === TKEY || type === TSIG;
}
