// A primary server in memory (RFC 2136 3), which signs its replies (RFC 8945 5.3).
import {
  decode,
  encode,
  encodeName,
  MessageReader,
  Name,
  type ResourceRecord,
  typeCode,
} from "@earshot/dns-wire";
import { type Asked, dataKey } from "../../src/unicast/reply.ts";
import { hmac, type SharedSecret } from "../../src/update/tsig.ts";

const [NONE, ANY] = [254, 255];
const [NAME_IN_USE, SET_EXISTS, SET_DIFFERS] = [6, 7, 8];

const short = (value: number): Buffer => Buffer.from([value >> 8, value & 0xff]);
const sized = (bytes: Uint8Array): Buffer => Buffer.concat([short(bytes.length), bytes]);

export function signReply(
  reply: Uint8Array,
  requestMac: Uint8Array,
  key: SharedSecret,
  time: number,
): Buffer {
  const timers = Buffer.concat([Buffer.alloc(6), short(300)]);
  timers.writeUIntBE(time, 0, 6);
  const [name, algorithm] = [encodeName(key.name), encodeName(Name.parse(key.algorithm))];
  const zeros = Buffer.alloc(4);
  const mac = hmac(
    key,
    Buffer.concat([sized(requestMac), reply, name, short(ANY), zeros, algorithm, timers, zeros]),
  );
  const data = Buffer.concat([algorithm, timers, sized(mac), reply.subarray(0, 2), zeros]);
  const signed = Buffer.concat([reply, name, short(250), short(ANY), zeros, sized(data)]);
  signed.writeUInt16BE(signed.readUInt16BE(10) + 1, 10);
  return signed;
}

/** Of a request that is signed with hmac-sha256. */
export const macOf = (request: Uint8Array): Uint8Array => request.subarray(-38, -6);

/** A record without data is no record to the decoder, but has a meaning in an update. */
function sectionOf(request: Uint8Array, section: "answer" | "authority"): ResourceRecord[] {
  const records: ResourceRecord[] = [];
  for (const reader = new MessageReader(request); reader.next(); ) {
    if (reader.section !== section) continue;
    const fields = { name: reader.name(), type: typeCode(reader.type), cacheFlush: false, ttl: 0 };
    const rest = Buffer.from(request.subarray(reader.offset));
    // The tests' names are ASCII, so one ends at its first zero or pointer.
    const last = rest.findIndex((byte) => byte === 0 || byte >= 0xc0);
    const typeAt = last + (rest[last] === 0 ? 1 : 2);
    const isEmpty = rest.readUInt16BE(typeAt + 8) === 0;
    records.push(
      isEmpty
        ? { ...fields, class: rest.readUInt16BE(typeAt + 2), data: rest.subarray(0, 0) }
        : reader.record(),
    );
  }
  return records;
}

export class ZoneServer {
  records: ResourceRecord[] = [];

  /** The reply, unsigned. */
  answer(request: Uint8Array): Uint8Array {
    const { id, opcode, questions } = decode(request);
    const header = { id, opcode, questions, response: true, authoritative: true };
    const [question] = questions;
    if (opcode === 0 && question) return encode({ ...header, answers: this.#find(question) });
    return encode({
      ...header,
      rcode: this.#update(sectionOf(request, "answer"), sectionOf(request, "authority")),
    });
  }

  #find({ name, type }: Asked): ResourceRecord[] {
    const code = typeCode(type);
    return this.records.filter((each) => each.name.equals(name) && [ANY, typeCode(each.type)].includes(code));
  }

  #update(prerequisites: ResourceRecord[], changes: ResourceRecord[]): number {
    for (const wanted of prerequisites) {
      const found = this.#find(wanted);
      if (wanted.class === NONE) {
        if (found.length > 0) return typeCode(wanted.type) === ANY ? NAME_IN_USE : SET_EXISTS;
      } else if (wanted.class === ANY ? found.length === 0 : `${found.map(dataKey)}` !== dataKey(wanted)) {
        return SET_DIFFERS;
      }
    }
    for (const change of changes) {
      const gone = this.#find(change).filter(
        (each) => change.class === ANY || dataKey(each) === dataKey(change),
      );
      this.records = this.records.filter((each) => !gone.includes(each));
      if (change.class === 1) this.records.push(change);
    }
    return 0;
  }
}
