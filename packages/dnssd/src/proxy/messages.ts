// A client's query as it is read, and the reply as it is written.
import {
  decode,
  type Message,
  MessageWriter,
  type Question,
  type ResourceRecord,
  ResponseCode,
} from "@earshot/dns-wire";
import { EDNS } from "../unicast/exchange.ts";

export type Transport = "udp" | "tcp";

export interface ClientQuery extends Pick<Message, "id" | "opcode" | "recursionDesired"> {
  readonly question: Question | undefined;
  readonly edns: boolean;
  /** The DO bit, which a reply repeats (RFC 3225 3). */
  readonly dnssecOk: boolean;
  /** The most bytes that the reply may take. */
  readonly limit: number;
  /** The response code for a query that is wrong in itself. */
  readonly fault: number | undefined;
}

export interface Reply {
  readonly code: number;
  /** Tells the client to ask again over TCP. */
  readonly truncated?: boolean;
  readonly answers?: readonly ResourceRecord[];
  readonly authority?: ResourceRecord | undefined;
  /** Each set is sent whole or not at all. */
  readonly related?: Iterable<readonly ResourceRecord[]>;
}

const HEADER_BYTES = 12;
const OPT_BYTES = 11;
const DNSSEC_OK = 0x8000;
/** RFC 1035 4.2.1 */
const PLAIN_UDP_BYTES = 512;

/** Undefined for what must get no reply: a response would start a loop between two servers. */
export function readQuery(bytes: Uint8Array, transport: Transport): ClientQuery | undefined {
  if (bytes.length < HEADER_BYTES) return undefined;
  const { id, opcode, response, recursionDesired, questions, additionals, skipped } = decode(bytes);
  if (response) return undefined;
  const [opt, secondOpt] = additionals.filter(({ type }) => type === "OPT");
  const question = questions.length === 1 ? questions[0] : undefined;
  const offered = Math.min(Math.max(opt?.class ?? 0, PLAIN_UDP_BYTES), EDNS.class);
  let fault: number | undefined;
  if (opcode !== 0) fault = ResponseCode.NOTIMP;
  else if (question === undefined || skipped.length > 0 || secondOpt !== undefined)
    fault = ResponseCode.FORMERR;
  else if (opt !== undefined && (opt.ttl & 0xff_0000) !== 0) fault = ResponseCode.BADVERS;
  const limit = transport === "tcp" ? 0xffff : offered;
  const dnssecOk = ((opt?.ttl ?? 0) & DNSSEC_OK) !== 0;
  return { id, opcode, recursionDesired, question, edns: opt !== undefined, dnssecOk, limit, fault };
}

let writer: MessageWriter | undefined;

export function writeReply(query: ClientQuery, reply: Reply): Uint8Array {
  const { id, opcode, recursionDesired, question, edns, dnssecOk } = query;
  const { code, truncated, answers = [], authority, related = [] } = reply;
  const limit = query.limit - (edns ? OPT_BYTES : 0);
  writer ??= new MessageWriter();
  const output = writer;
  const addWhole = (
    section: "answer" | "authority" | "additional",
    set: readonly ResourceRecord[],
  ): boolean => {
    const mark = output.mark();
    const fits = set.every((record) => output[section](record)) && output.length <= limit;
    if (!fits) output.rollBack(mark);
    return fits;
  };
  output.begin(
    {
      id,
      opcode,
      response: true,
      authoritative: code === ResponseCode.NOERROR,
      recursionDesired,
      rcode: code & 0xf,
    },
    { limit: query.limit, compressSrvTargets: false },
  );
  if (question !== undefined) output.question(question);
  const isWhole = addWhole("answer", answers) && addWhole("authority", authority ? [authority] : []);
  if (isWhole) for (const set of related) if (!addWhole("additional", set)) break;
  if (edns) output.additional({ ...EDNS, ttl: ((code >> 4) << 24) | (dnssecOk ? DNSSEC_OK : 0) });
  return output.finish({ truncated: truncated || !isWhole });
}
