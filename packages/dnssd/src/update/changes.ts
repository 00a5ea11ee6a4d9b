// The prerequisites (RFC 2136 2.4) and changes (2.5) of an update, as the records that spell them.
import { ClassCode, type Name, type RecordType, type ResourceRecord, typeCode } from "@earshot/dns-wire";

const { NONE, ANY } = ClassCode;

function withoutData(name: Name, type: RecordType | "ANY", klass: number): ResourceRecord {
  return { name, type: typeCode(type), class: klass, cacheFlush: false, ttl: 0, data: new Uint8Array() };
}

export const nameIsFree = (name: Name): ResourceRecord => withoutData(name, "ANY", NONE);
export const setIsAbsent = (name: Name, type: RecordType): ResourceRecord => withoutData(name, type, NONE);
export const setExists = (name: Name, type: RecordType): ResourceRecord => withoutData(name, type, ANY);
/** Those of one name and type together say that the set has these and no others. */
export const setHolds = (record: ResourceRecord): ResourceRecord => ({
  ...record,
  cacheFlush: false,
  ttl: 0,
});

export const add = (record: ResourceRecord): ResourceRecord => ({ ...record, cacheFlush: false });
export const remove = (record: ResourceRecord): ResourceRecord => ({ ...setHolds(record), class: NONE });
export const removeSet = (name: Name, type: RecordType): ResourceRecord => withoutData(name, type, ANY);

/** The set is as it was read. */
export const setIs = (name: Name, type: RecordType, records: readonly ResourceRecord[]): ResourceRecord[] =>
  records.length > 0 ? records.map(setHolds) : [setIsAbsent(name, type)];
