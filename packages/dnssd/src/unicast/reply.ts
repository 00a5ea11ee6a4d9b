import {
  ClassCode,
  decode,
  encodeRdata,
  type Message,
  type Name,
  type Question,
  type ResourceRecord,
  ResponseCode,
  readSoa,
} from "@earshot/dns-wire";

export type Asked = Pick<Question, "name" | "type">;

export interface RecordSet extends Asked {
  /** Empty when the name has no such records. */
  readonly records: readonly ResourceRecord[];
  /** Seconds for which the server vouches for this; undefined when it did not say. */
  readonly ttl: number | undefined;
}

export interface Answer extends RecordSet {
  /** What a browse would ask for next, where the server sent it along (RFC 6763 12). */
  readonly related: readonly RecordSet[];
}

/** A CNAME whose target the server did not follow. */
export interface Alias {
  readonly target: Name;
  readonly ttl: number;
}

export const LONGEST_ALIAS_CHAIN = 8;

/** Whether a reply with this code says what a name has. */
export const isAnswerCode = (code: number): boolean =>
  code === ResponseCode.NOERROR || code === ResponseCode.NXDOMAIN;

export function questionKey({ name, type }: Asked): string {
  return `${type} ${name.key}`;
}

/** Equal for records that say the same. Servers do not keep the case of names. */
export function dataKey(record: ResourceRecord): string {
  if (record.type === "SRV") return `${record.priority} ${record.weight} ${record.port} ${record.target.key}`;
  return "target" in record ? record.target.key : Buffer.from(encodeRdata(record)).toString("latin1");
}

/** The message in `bytes`, if it is the reply to this very query (RFC 5452 9.1). */
export function matchReply(bytes: Uint8Array, id: number, asked: Asked, opcode = 0): Message | undefined {
  let reply: Message;
  try {
    reply = decode(bytes);
  } catch {
    return undefined;
  }
  if (!reply.response || reply.id !== id || reply.opcode !== opcode) return undefined;
  const [question, another] = reply.questions;
  // A server that cannot read a query cannot repeat its question. Such a reply carries no data.
  if (question === undefined) return isAnswerCode(reply.rcode) ? undefined : reply;
  const same = questionKey(question) === questionKey(asked) && question.class === ClassCode.IN;
  return same && another === undefined ? reply : undefined;
}

/** What a successful reply says about the question. Records about anything else are dropped. */
export function readReply(reply: Message, asked: Asked): Answer | Alias {
  const answers = groupRecords(reply.answers);
  let name = asked.name;
  let aliasTtl = Number.POSITIVE_INFINITY;
  for (let hops = 0; hops <= LONGEST_ALIAS_CHAIN; hops++) {
    const records = answers.get(questionKey({ name, type: asked.type }));
    if (records !== undefined) {
      const ttl = Math.min(aliasTtl, lowestTtl(records));
      return { ...asked, records, ttl, related: relatedSets(records, groupRecords(reply.additionals)) };
    }
    const alias = answers.get(questionKey({ name, type: "CNAME" }))?.[0];
    if (alias?.type !== "CNAME") {
      const ttl = negativeTtl(reply);
      if (hops > 0 && ttl === undefined && reply.rcode === ResponseCode.NOERROR) break;
      return { ...asked, records: [], ttl: ttl === undefined ? ttl : Math.min(ttl, aliasTtl), related: [] };
    }
    name = alias.target;
    aliasTtl = Math.min(aliasTtl, lowestTtl([alias]));
  }
  return { target: name, ttl: aliasTtl };
}

function groupRecords(records: readonly ResourceRecord[]): Map<string, ResourceRecord[]> {
  const groups = new Map<string, ResourceRecord[]>();
  for (const record of records) {
    if (record.class !== ClassCode.IN) continue;
    const key = questionKey(record);
    if (!groups.get(key)?.push(record)) groups.set(key, [record]);
  }
  return groups;
}

/** Takes from `additionals` the sets that `records` lead to, and those that these lead to. */
function relatedSets(
  records: readonly ResourceRecord[],
  additionals: Map<string, ResourceRecord[]>,
): RecordSet[] {
  return records.flatMap(nextQuestions).flatMap((asked) => {
    const found = additionals.get(questionKey(asked));
    if (found === undefined) return [];
    additionals.delete(questionKey(asked));
    return [{ ...asked, records: found, ttl: lowestTtl(found) }, ...relatedSets(found, additionals)];
  });
}

export function nextQuestions(record: ResourceRecord): Asked[] {
  if (record.type !== "PTR" && record.type !== "SRV") return [];
  const types = record.type === "PTR" ? (["SRV", "TXT"] as const) : (["A", "AAAA"] as const);
  return types.map((type) => ({ name: record.target, type }));
}

/** RFC 2181 5.2 and 8: a set lives as long as its shortest member, and a top bit means zero. */
function lowestTtl(records: readonly { readonly ttl: number }[]): number {
  return records.reduce((lowest, { ttl }) => Math.min(lowest, ttl >= 2 ** 31 ? 0 : ttl), 2 ** 31);
}

/** RFC 2308 5: the lesser of the SOA's TTL and its last field. */
function negativeTtl(reply: Message): number | undefined {
  for (const record of reply.authorities) {
    const soa = readSoa(record);
    if (soa !== undefined) return lowestTtl([record, { ttl: soa.minimum }]);
  }
  return undefined;
}
