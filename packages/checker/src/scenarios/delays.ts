// When a running responder answers (RFC 6762 6, 6.4).
import { type Finding, judged, type Scenario, Skip } from "../check.ts";
import { onceASecond } from "../packet-rules.ts";
import { answers, asserts, listingOf, question, STRANGER, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Exchange } from "../tester.ts";
import { EARLY_SLACK, GAP_SLACK, gapsBetween, LATE_SLACK, ms, SILENCE } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { askFor, backToBack, delayOf, queryFor, repeat, replyOf } from "./replies.ts";

const SHARED_SAMPLES = 16;
/** Uniform delays fall short of this by chance in under one run of 100,000. */
const LEAST_DISTINCT = 6;

const sortedDelays = (exchanges: readonly Exchange[]): number[] =>
  exchanges.map(delayOf).sort((a, b) => a - b);
const packetsOf = (exchanges: readonly Exchange[]): Packet[] => exchanges.flatMap(({ packets }) => packets);

/** Load makes replies late but never early, so no reply may be early and a quarter of them may be late. */
function within(exchanges: readonly Exchange[], least: number, most: number): Finding {
  const delays = sortedDelays(exchanges);
  const late = delays.filter((delay) => delay > most + LATE_SLACK);
  const holds = delays.every((delay) => delay >= least - EARLY_SLACK) && late.length <= delays.length / 4;
  const seen = `${delays.length} replies after ${Math.round(Math.min(...delays))} to ${ms(Math.max(...delays))}`;
  return judged(holds, late.length > 0 ? `${seen}, ${late.length} late` : seen, packetsOf(exchanges));
}

export const sharedDelays: Scenario<readonly Exchange[]> = {
  name: "shared-delays",
  disruptive: false,
  async play(tester) {
    const { ptr } = await settle(tester);
    return repeat(SHARED_SAMPLES, () => askFor(tester, ptr));
  },
  checks: [
    {
      id: "shared-delay",
      rule: "6762-6-f",
      level: "SHOULD",
      expected: "a shared record is answered after 20 to 120 ms",
      timed: true,
      judge: (exchanges) => within(exchanges, 20, 120),
    },
    {
      id: "shared-delay-spread",
      rule: "6762-6-f",
      level: "SHOULD",
      expected: `those delays are spread out: at least ${LEAST_DISTINCT} of ${SHARED_SAMPLES} lie 3 ms or more apart`,
      judge(exchanges) {
        const distinct: number[] = [];
        for (const delay of sortedDelays(exchanges)) {
          if (delay >= (distinct.at(-1) ?? -Infinity) + 3) distinct.push(delay);
        }
        return judged(distinct.length >= LEAST_DISTINCT, `around ${ms(...distinct)}`, packetsOf(exchanges));
      },
    },
  ],
};

export const otherDelays: Scenario<Service> = {
  name: "other-delays",
  disruptive: false,
  play: settle,
  checks: [
    {
      id: "unique-delay",
      rule: "6762-6-e",
      level: "SHOULD",
      expected: "a unique record is answered within 10 ms",
      timed: true,
      async judge({ srv }, tester) {
        // The median: a random delay is never this short, and load does not hold back every reply.
        const exchanges = await repeat(5, () => askFor(tester, srv));
        const delays = sortedDelays(exchanges);
        const holds = (delays[2] as number) < 10 + LATE_SLACK - EARLY_SLACK;
        return judged(holds, `after ${ms(...delays)}`, packetsOf(exchanges));
      },
    },
    {
      id: "several-questions-delay",
      rule: "6762-6.3-b",
      level: "SHOULD",
      expected: "a query with two questions is answered after 20 to 120 ms, even for a unique record",
      timed: true,
      async judge({ srv }, tester) {
        const questions = [...queryFor(srv).questions, question(STRANGER, "A")];
        return within(await repeat(4, () => tester.ask({ questions }, answers(sameAs(srv)))), 20, 120);
      },
    },
    {
      id: "truncated-delay",
      rule: "6762-6-g",
      level: "SHOULD",
      expected: "a query with the TC bit is answered after 400 to 500 ms",
      timed: true,
      async judge({ ptr }, tester) {
        const ask = () => tester.ask({ ...queryFor(ptr), truncated: true }, answers(sameAs(ptr)));
        return within(await repeat(4, ask), 400, 500);
      },
    },
    {
      id: "aggregates",
      rule: "6762-6.4-a",
      level: "SHOULD",
      expected: "the answers to two queries sent back to back share a packet",
      timed: true,
      async judge({ ptr, type }, tester) {
        const isListing = answers(sameAs(listingOf(type)));
        const queries = [queryFor(ptr), queryFor(listingOf(type))];
        const exchange = backToBack(await tester.exchange(queries, answers(sameAs(ptr))));
        const [first, second] = exchange.packets as [Packet, Packet];
        const reply = replyOf(exchange);
        const listing = await tester.next(isListing, first.time, SILENCE);
        if (listing === undefined) throw new Skip("it did not answer the second query");
        const seen =
          listing === reply ? "one packet" : `two packets, ${ms(Math.abs(listing.time - reply.time))} apart`;
        return judged(listing === reply, seen, [...new Set([first, second, reply, listing])]);
      },
    },
    {
      ...onceASecond,
      timed: true,
      async judge({ srv }, tester) {
        await tester.rest();
        const queries: Packet[] = [];
        for (let id = 0; id < 12; id++) {
          // The ids differ, so that a filter of repeated packets cannot stand in for the limit.
          queries.push(await tester.send({ ...queryFor(srv), id }));
          await tester.wire.sleep(200);
        }
        const carries = asserts(sameAs(srv));
        const replies = tester.heard((each) => each.multicast && carries(each), (queries[0] as Packet).time);
        if (replies.length === 0) throw new Skip("it did not answer");
        const least = Math.min(...gapsBetween(replies));
        const seen = `${replies.length} answers${replies.length > 1 ? `, at least ${ms(least)} apart` : ""}`;
        return judged(least >= 1000 - GAP_SLACK, seen, [...queries, ...replies]);
      },
    },
  ],
};
