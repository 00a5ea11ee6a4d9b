// When and how a querier asks (RFC 6762 5.2, 5.4, 7.1 to 7.3).
import { audit } from "../audit.ts";
import { faultless, judged, type Scenario, Skip, TooLate } from "../check.ts";
import { isFullQuery, queryFlags, queryId } from "../packet-rules.ts";
import { question, sameAs } from "../records.ts";
import { GAP_SLACK, gapsBetween, ms } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { Devices } from "./devices.ts";
import { recordsOf } from "./offer.ts";

/** Long enough for four queries, whether the gaps double or triple. */
const WATCH = 16_000;
/** A query that leaves this soon after an answer may have been on its way. */
const CROSSING_TIME = 300;
const CROWD = 60;

function repeated(devices: Devices): Packet[] {
  const browses = devices.browses();
  if (browses.length < 2) throw new Skip("it did not ask twice from port 5353");
  return browses;
}

export const asking: Scenario<Devices> = {
  name: "asking",
  disruptive: true,
  async play(tester) {
    const devices = await Devices.meet(tester);
    await devices.wait(WATCH);
    return devices;
  },
  checks: [
    {
      id: "asks-from-5353",
      rule: "6762-5.2-h",
      level: "MUST",
      expected: "it browses from port 5353, whatever one-shot queries it adds from another",
      judge(devices) {
        const [browse = devices.firstQuery] = devices.browses();
        return judged(isFullQuery(browse), `from port ${browse.from.port}`, [browse]);
      },
    },
    {
      id: "backs-off",
      rule: "6762-5.2-a",
      level: "MUST",
      expected: "on a silent link, at least 1 s before the second query, and each gap twice the last",
      timed: true,
      judge(devices) {
        const browses = repeated(devices);
        const gaps = gapsBetween(browses);
        // Against the schedule, not the last gap: a query that left late must not double the next one's due.
        const holds = gaps.every(
          (gap, index) => gap >= 2 ** index * (1000 - GAP_SLACK) && gap >= 1.5 * (gaps[index - 1] ?? 0),
        );
        return {
          ...judged(holds, `gaps of ${ms(...gaps.slice(0, 8))}`, browses),
          reacted: browses.length > 2,
        };
      },
    },
    {
      id: "repeats-as-qm",
      rule: "6762-5.4-a",
      level: "SHOULD",
      expected: "only its first query asks for a unicast reply",
      judge(devices, { target }) {
        const browses = repeated(devices);
        const forms = browses.map(({ message }) =>
          message.questions.some(({ name, unicastResponse }) => unicastResponse && name.equals(target.type))
            ? "QU"
            : "QM",
        );
        return judged(!forms.includes("QU", 1), forms.slice(0, 8).join(", "), browses);
      },
    },
    ...[queryFlags, queryId].map((rule) => ({
      ...rule,
      judge: ({ tester }: Devices) => audit(rule, tester.heard()),
    })),
  ],
};

export const knownAnswers: Scenario<Devices> = {
  name: "known-answers",
  disruptive: true,
  play: Devices.meet,
  checks: [
    {
      id: "lists-known-answers",
      rule: "6762-7.1-a",
      level: "MUST",
      expected: "its next query lists the PTR that it has heard",
      timed: true,
      async judge(devices) {
        const offer = devices.offer("Known");
        const sent = await devices.announce(...recordsOf(offer));
        const browse = await devices.nextBrowse(sent.time + CROSSING_TIME, WATCH);
        const holds = browse.message.answers.some(sameAs(offer.ptr));
        return judged(holds, holds ? "listed" : "not listed", [sent, browse]);
      },
    },
    {
      id: "continues-known-answers",
      rule: "6762-7.2-a",
      level: "MUST",
      expected: `${CROWD} known answers go on in packets with no question, with TC in all but the last`,
      timed: true,
      async judge(devices, tester) {
        const offers = Array.from({ length: CROWD }, (_, n) => devices.offer(`Crowd${n}`.padEnd(50, "x")));
        for (let at = 0; at < CROWD; at += 5)
          await devices.announce(...offers.slice(at, at + 5).flatMap(recordsOf));
        const browse = await devices.nextBrowse(devices.now + CROSSING_TIME, WATCH);
        await devices.wait(CROSSING_TIME);
        const queries = tester.heard(isFullQuery, browse.time);
        const last = queries.findIndex(({ message }) => !message.truncated);
        const train = last < 0 ? queries : queries.slice(0, last + 1);
        const known = train.flatMap(({ message }) => message.answers);
        const listed = offers.filter(({ ptr }) => known.some(sameAs(ptr))).length;
        if (listed === 0) throw new Skip("it lists no known answers");
        const faults = [
          listed < CROWD && `${listed} of ${CROWD} listed`,
          last < 0 && "TC in the last packet",
          train.slice(1).some(({ message }) => message.questions.length > 0) &&
            "a question after the first packet",
        ].filter((fault) => fault !== false);
        return faultless(faults, `all listed, in ${train.length} packets`, train);
      },
    },
  ],
};

export const duplicateQuestion: Scenario<Devices> = {
  name: "duplicate-question",
  disruptive: true,
  // mDNSResponder rightly asks unless it has heard the question on each of its families.
  singleFamily: true,
  play: Devices.meet,
  checks: [
    {
      id: "spares-duplicate",
      rule: "6762-7.3-a",
      level: "SHOULD",
      expected: "it leaves out its third query while another host keeps asking the same",
      control: { id: "backs-off", otherwise: "it sends no third query on a silent link either" },
      timed: true,
      async judge(devices, tester) {
        // The third is due 2 to 4 s after the second. Avahi heeds a duplicate for only 100 ms.
        const second = await devices.nextBrowse(devices.firstQuery.time + 500, 2000);
        const sent: Packet[] = [];
        while (devices.now < second.time + 4500) {
          sent.push(await tester.send({ questions: [question(tester.target.type, "PTR")] }));
          await tester.wire.sleep(50);
        }
        const [own] = devices.browses(second.time + CROSSING_TIME);
        const before = sent.findLast(({ time }) => time < (own?.time ?? Number.POSITIVE_INFINITY));
        if (own && own.time - (before?.time ?? 0) > 100) throw new TooLate();
        return judged(own === undefined, own ? "asked all the same" : "kept silent", [second, before, own]);
      },
    },
  ],
};
