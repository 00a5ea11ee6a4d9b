// Findings that many checks of a running service have in common.
import type { ResourceRecord } from "@earshot/dns-wire";
import { type Finding, judged, Skip } from "../check.ts";
import { answers, question, sameAs } from "../records.ts";
import type { Exchange, Tester } from "../tester.ts";
import type { Packet } from "../wire.ts";

export function queryFor({ name, type }: ResourceRecord, unicastResponse = false) {
  return { questions: [question(name, type, unicastResponse)] };
}

export function askFor(tester: Tester, record: ResourceRecord): Promise<Exchange> {
  return tester.ask(queryFor(record), answers(sameAs(record)));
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
