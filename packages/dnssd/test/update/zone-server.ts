// A primary server in memory (RFC 2136 3), which signs its replies (RFC 8945 5.3).
import {
  ClassCode,
  decode,
  encode,
  encodeSigned,
  encodeSoa,
  MessageReader,
  Name,
  ResponseCode,
  readSigned,
  signedBytes,
  TypeCode,
  typeCode,
} from "@earshot/dns-wire";
import { dataKey } from "../../src/unicast/reply.ts";
import { hmac } from "../../src/update/tsig.ts";

const { IN, NONE, ANY } = ClassCode;
const { NOERROR, YXDOMAIN, YXRRSET, NXRRSET, REFUSED } = ResponseCode;
const APEX = Name.parse("example.com");
const NUMBERS = { serial: 1, refresh: 1, retry: 1, expire: 1, minimum: 1 };
const SOA = {
  name: APEX,
  type: TypeCode.SOA,
  class: IN,
  cacheFlush: false,
  ttl: 1,
  data: encodeSoa({ primary: APEX, mailbox: APEX, ...NUMBERS }),
};

/** `tsig.test.ts` holds the same code to another implementation's bytes. */
export function signReply(message, requestMac, key, time) {
  const fields = {
    name: key.name,
    algorithm: Name.parse(key.algorithm),
    time,
    fudge: 300,
    error: 0,
    other: new Uint8Array(),
  };
  return encodeSigned({
    message,
    tsig: { ...fields, mac: hmac(key, signedBytes(message, fields, requestMac)) },
  });
}

export const macOf = (request) => readSigned(request).tsig.mac;

/** A record without data is no record to the decoder, but has a meaning in an update. */
function sectionOf(request, section) {
  const records = [];
  for (const reader = new MessageReader(request); reader.next(); ) {
    if (reader.section !== section) continue;
    const rest = Buffer.from(request.subarray(reader.offset));
    let at = 0;
    while (rest[at] !== 0 && rest[at] < 0xc0) at += 1 + rest[at];
    const typeAt = at + (rest[at] === 0 ? 1 : 2);
    const isEmpty = rest.readUInt16BE(typeAt + 8) === 0;
    records.push(
      isEmpty
        ? { name: reader.name(), type: reader.type, class: rest.readUInt16BE(typeAt + 2) }
        : reader.record(),
    );
  }
  return records;
}

export const find = (records, { name, type }) =>
  records.filter((each) => each.name.equals(name) && [ANY, typeCode(each.type)].includes(typeCode(type)));

export class ZoneServer {
  /** Replaced at each change, and never edited. */
  records = [];
  allowsTransfer = true;

  /** The reply, unsigned. Questions are answered from `visible`. */
  answer(request, visible = this.records) {
    const { id, opcode, questions } = decode(request);
    const header = { id, opcode, questions, response: true, authoritative: true };
    if (opcode !== 0) {
      return encode({
        ...header,
        rcode: this.#update(sectionOf(request, "answer"), sectionOf(request, "authority")),
      });
    }
    if (questions[0].type !== TypeCode.AXFR)
      return encode({ ...header, answers: find(visible, questions[0]), authorities: [SOA] });
    return encode(
      this.allowsTransfer ? { ...header, answers: [SOA, ...visible, SOA] } : { ...header, rcode: REFUSED },
    );
  }

  #update(prerequisites, changes) {
    for (const wanted of prerequisites.filter((each) => each.class !== IN)) {
      const isThere = find(this.records, wanted).length > 0;
      if (wanted.class === NONE && isThere) return typeCode(wanted.type) === ANY ? YXDOMAIN : YXRRSET;
      if (wanted.class === ANY && !isThere) return NXRRSET;
    }
    const exact = prerequisites.filter((each) => each.class === IN);
    const setIn = (records, wanted) => `${[...new Set(find(records, wanted).map(dataKey))].sort()}`;
    if (exact.some((wanted) => setIn(this.records, wanted) !== setIn(exact, wanted))) return NXRRSET;
    for (const change of changes) {
      const gone = find(this.records, change).filter(
        (each) => change.class === ANY || dataKey(each) === dataKey(change),
      );
      this.records = this.records.filter((each) => !gone.includes(each));
      if (change.class === IN) this.records.push(change);
    }
    return NOERROR;
  }
}
