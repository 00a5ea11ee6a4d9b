// Packets that a running responder must stand up to, or disregard (RFC 6762 6, 8.1, 18).
import type { MessageInit } from "@earshot/dns-wire";
import { type Finding, failed, judged, type Scenario } from "../check.ts";
import { answers, asserts, probe, rivalOf, STRANGER, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Tester } from "../tester.ts";
import { GAP_SLACK, LATE_SLACK, ms, REPLY_TIME } from "../timing.ts";
import { HEARS_CONFLICTS, unmoved, upset } from "./reactions.ts";
import { askFor, delayOf, keptSilent, proveAwake, queryFor, repeat, replied, replyOf } from "./replies.ts";

/** A probe that would win any tie-break: an established name is defended whatever the data. */
const challenge = ({ instance, srv }: Service): MessageInit => probe(instance, [rivalOf(srv, 1)]);

async function disregards(tester: Tester, { srv }: Service, header: MessageInit): Promise<Finding> {
  await proveAwake(tester, srv);
  return keptSilent(await tester.provoke([{ ...queryFor(srv), ...header }], answers(sameAs(srv))));
}

/** Harmless to a device: only a response can take an established name away, and these are all queries. */
export const defence: Scenario<Service> = {
  name: "defence",
  disruptive: false,
  play: settle,
  checks: [
    {
      id: "defends",
      rule: "6762-8.1-f",
      level: "SHOULD",
      expected: "a probe for its name is answered with no random delay",
      timed: true,
      async judge(service, tester) {
        const ask = () => tester.ask(challenge(service), answers(sameAs(service.srv)));
        const first = await ask();
        if (first.reply === undefined) return replied(first);
        const exchanges = [first, ...(await repeat(2, ask))];
        const delays = exchanges.map(delayOf).sort((a, b) => a - b);
        const packets = exchanges.flatMap((exchange) => exchange.packets);
        return judged((delays[1] as number) < 8 + LATE_SLACK, `after ${ms(...delays)}`, packets);
      },
    },
    {
      id: "defends-despite-limit",
      rule: "6762-6-l",
      level: "MUST",
      expected:
        "QM probes just after it multicast the record are answered once 250 ms have passed, not a second",
      timed: true,
      async judge(service, tester) {
        const before = replyOf(await askFor(tester, service.srv));
        // Three probes, as a real rival sends: an answer to any of them in time saves the name.
        const probes = [];
        for (let sent = 0; sent < 3; sent++) {
          probes.push(await tester.send(challenge(service)));
          await tester.wire.sleep(250);
        }
        const [first = before] = probes;
        const reply = await tester.next(asserts(sameAs(service.srv)), first.time, REPLY_TIME);
        if (reply === undefined) return failed("no answer", [before, ...probes]);
        const delay = reply.time - first.time;
        return judged(delay <= 500 + GAP_SLACK, `${ms(delay)} after the first probe`, [
          before,
          ...probes,
          reply,
        ]);
      },
    },
    {
      id: "ignores-opcode",
      rule: "6762-18.3-a",
      level: "MUST",
      expected: "no answer to a query whose OPCODE is not 0",
      judge: (service, tester) => disregards(tester, service, { opcode: 2 }),
    },
    {
      id: "ignores-rcode",
      rule: "6762-18.11-a",
      level: "MUST",
      expected: "no answer to a query whose RCODE is not 0",
      judge: (service, tester) => disregards(tester, service, { rcode: 3 }),
    },
  ],
};

/** These would upset a faulty responder for good, so they are kept from devices that are not ours to restart. */
export const strayPackets: Scenario<Service> = {
  name: "stray-packets",
  disruptive: true,
  play: settle,
  checks: [
    {
      id: "reads-past-odd-nsec",
      rule: "6762-6.1-f",
      level: "MUST",
      expected: "it answers a query that lists, as a known answer, an NSEC outside the restricted form",
      async judge({ srv }, tester) {
        await proveAwake(tester, srv);
        const header = { name: STRANGER, class: 1, cacheFlush: false, ttl: 120 };
        // Type 1234 needs a second window in the bitmap.
        const odd = { ...header, type: "NSEC", next: STRANGER, types: ["A", 1234] } as const;
        return replied(await tester.ask({ ...queryFor(srv), answers: [odd] }, answers(sameAs(srv))));
      },
    },
    // Last, since it may cost a faulty responder its name.
    {
      id: "ignores-other-port",
      rule: "6762-6-h",
      level: "MUST",
      expected:
        "a contradicting response from a port other than 5353 does not make it probe or drop the name",
      control: HEARS_CONFLICTS,
      async judge({ srv }, tester) {
        await proveAwake(tester, srv);
        return unmoved(tester, srv, await upset(tester, rivalOf(srv, 1), { legacy: true }));
      },
    },
  ],
};
