// Findings that many checks of a running service have in common.
import type { Question, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, judged, Skip, TooLate } from "../check.ts";
import { answers, question, sameAs } from "../records.ts";
import type { Exchange, Tester } from "../tester.ts";
import { LATE_SLACK } from "../timing.ts";
import type { Packet } from "../wire.ts";

export function queryFor({ name, type }: ResourceRecord, unicastResponse = false): { questions: Question[] } {
  return { questions: [question(name, type, unicastResponse)] };
}

export function askFor(tester: Tester, record: ResourceRecord): Promise<Exchange> {
  return tester.ask(queryFor(record), answers(sameAs(record)));
}

/** Silence proves nothing of a responder that never answers, so this skips the check for one. */
export async function proveAwake(tester: Tester, record: ResourceRecord): Promise<void> {
  replyOf(await askFor(tester, record));
}

export function replied({ reply, packets }: Exchange): Finding {
  return judged(reply !== undefined, reply ? "answered" : "no answer", packets);
}

export function keptSilent({ reply, packets }: Exchange): Finding {
  return judged(reply === undefined, reply ? "answered" : "no answer", packets);
}

/** For a check of a reply's form, where another check reports that there is none. */
export function replyOf({ reply }: Exchange): Packet {
  if (reply === undefined) throw new Skip("it did not answer");
  return reply;
}

/** For two packets that have to arrive before even the shortest delay is over. */
export function backToBack(exchange: Exchange): Exchange {
  if (exchange.query.time - (exchange.packets[0] as Packet).time > LATE_SLACK) throw new TooLate();
  return exchange;
}

export function delayOf(exchange: Exchange): number {
  return replyOf(exchange).time - exchange.query.time;
}

export async function repeat(count: number, exchange: () => Promise<Exchange>): Promise<Exchange[]> {
  const exchanges: Exchange[] = [];
  while (exchanges.length < count) {
    exchanges.push(await exchange());
    replyOf(exchanges.at(-1) as Exchange);
  }
  return exchanges;
}
