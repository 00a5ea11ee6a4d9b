// All of `earshot query` but its help. It asks with no cache between, so that every row is an answer just given.
import { deferred, onAbort } from "@earshot/async-primitives";
import { type Endpoint, MDNS_PORT, type SeenPacket } from "@earshot/capture";
import { assertedIn } from "@earshot/checker";
import { encodeRdata, MessageWriter, type Question, type ResourceRecord, typeText } from "@earshot/dns-wire";
import type { Context } from "../command.ts";
import { Failure } from "../errors.ts";
import { dataText, recordJson } from "../monitor/records.ts";
import { withTap } from "../monitor/tap.ts";
import { type Column, table } from "../terminal/layout.ts";
import { milliseconds } from "../values.ts";
import { after } from "../waiting.ts";
import { questionOf } from "./question.ts";

const DEFAULT_SECONDS = 3;
/** A responder that multicast the record in the last second may ignore the first query (RFC 6762 6). */
const REPEAT_AFTER = 1100;
/** Long enough after a name's owner for a rival, or the other family, to answer too. */
const LINGER = 250;
const MOST_ANSWERS = 10_000;
/** Fits any link without fragments (RFC 6762 17). */
const QUERY_BYTES = 1232;

interface Answer {
  readonly record: ResourceRecord;
  readonly source: Endpoint;
  readonly interface: string | null;
  /** Milliseconds since the first query. */
  readonly after: number;
}

const COLUMNS: readonly Column<Answer>[] = [
  { title: "DATA", cell: ({ record }) => dataText(record) },
  { title: "TYPE", cell: ({ record }) => typeText(record.type) },
  { title: "TTL", cell: ({ record }) => `${record.ttl} s` },
  { title: "FROM", cell: ({ source }) => source.address },
  { title: "INTERFACE", cell: (answer) => answer.interface ?? "" },
  { title: "AFTER", cell: (answer) => `${answer.after} ms` },
];

interface QueryOptions {
  readonly json: boolean;
  readonly timeout: string | undefined;
  readonly interface: string[];
}

export async function runQuery(
  name: string,
  type: string | undefined,
  options: QueryOptions,
  context: Context,
): Promise<number> {
  const { terminal } = context;
  const question = questionOf(name, type);
  const heard = await ask(question, options, context);
  const answers = heard.filter(({ record }) => isAnswer(record, question));
  if (options.json)
    terminal.printJson(answers.map((answer) => ({ ...answer, record: recordJson(answer.record) })));
  else if (answers.length > 0) terminal.print(table(COLUMNS, answers, terminal.stdout.width));
  if (answers.length >= MOST_ANSWERS) terminal.warn(`Only the first ${MOST_ANSWERS} answers are shown.`);
  if (answers.length > 0) return 0;
  const [denial] = heard;
  const wanted = `${question.name} ${typeText(question.type)}`;
  if (denial === undefined) throw new Failure(`Nobody answered for ${wanted}.`);
  throw new Failure(
    `There is no ${wanted}: ${denial.source.address} says that the name ${dataText(denial.record)}.`,
  );
}

function isAnswer(record: ResourceRecord, { type }: Question): boolean {
  if (record.type === "NSEC") return type === "NSEC";
  return record.type === type || record.type === "CNAME" || type === "ANY";
}

/** RFC 6762 6.1. */
function isDenial(record: ResourceRecord, { type }: Question): boolean {
  return record.type === "NSEC" && type !== "ANY" && !record.types.includes(type);
}

/** The answers and denials, each once for each source and link. */
async function ask(question: Question, options: QueryOptions, context: Context): Promise<Answer[]> {
  const timeout = milliseconds("--timeout", options.timeout, DEFAULT_SECONDS);
  const heard = new Map<string, Answer>();
  const over = deferred();
  const timers: (() => void)[] = [];
  let askedAt: number | undefined;

  const onPacket = (packet: SeenPacket): void => {
    const { from: source, message, time } = packet;
    if (askedAt === undefined || source.port !== MDNS_PORT || message.opcode + message.rcode !== 0) return;
    for (const record of assertedIn(packet)) {
      if (!record.name.equals(question.name) || !(isAnswer(record, question) || isDenial(record, question)))
        continue;
      const key = `${packet.interface} ${source.address} ${keyOf(record)}`;
      if (heard.has(key) || heard.size >= MOST_ANSWERS) continue;
      heard.set(key, { record, source, interface: packet.interface, after: Math.round(time - askedAt) });
      if (record.cacheFlush && options.timeout === undefined)
        timers.push(after(LINGER, over.resolve, context));
    }
  };

  return withTap(options.interface, context, onPacket, async ({ now, multicast, assertHeard }) => {
    const send = (): void => multicast(queryFor(question, [...heard.values()]));
    askedAt = now();
    send();
    timers.push(after(REPEAT_AFTER, send, context));
    timers.push(after(timeout, over.resolve, context), onAbort(context.signal, over.resolve));
    await context.terminal.progress(() => `Asking for ${question.name}`, over.promise);
    askedAt = undefined;
    for (const cancel of timers) cancel();
    context.signal.throwIfAborted();
    if (heard.size === 0) assertHeard();
    return [...heard.values()];
  });
}

const keyOf = (record: ResourceRecord): string =>
  `${record.type} ${Buffer.from(encodeRdata(record)).toString("hex")}`;

/** With as many of the answers so far as fit, which spares their owners a repeat (RFC 6762 7.1). */
function queryFor(question: Question, heard: readonly Answer[]): Uint8Array {
  const writer = new MessageWriter();
  writer.begin({}, { limit: QUERY_BYTES });
  writer.question(question);
  const shared = heard.map(({ record }) => record).filter(({ cacheFlush }) => !cacheFlush);
  for (const record of new Map(shared.map((record) => [keyOf(record), record])).values())
    writer.answer(record);
  return writer.finish();
}
