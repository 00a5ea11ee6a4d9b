// Answers that the link already has (RFC 6762 6.6, 7).
import type { MessageInit, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, type Scenario, Skip } from "../check.ts";
import { answers, asserts, response, STRANGER, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Tester } from "../tester.ts";
import type { Packet } from "../wire.ts";
import { backToBack, keptSilent, proveAwake, queryFor, replied } from "./replies.ts";

/** The least TTL that is more than half of the record's, and the greatest that is less. */
const overHalf = (record: ResourceRecord): ResourceRecord => ({
  ...record,
  ttl: Math.floor(record.ttl / 2) + 1,
});
const underHalf = (record: ResourceRecord): ResourceRecord => ({
  ...record,
  ttl: Math.ceil(record.ttl / 2) - 1,
});

function continued(asked: ResourceRecord, known: ResourceRecord): MessageInit[] {
  return [{ ...queryFor(asked), truncated: true }, { answers: [known] }];
}

/** The control is the same query with another instance's PTR, which has to be answered. */
async function suppressedBy(
  tester: Tester,
  ptr: ResourceRecord,
  queryWith: (known: ResourceRecord) => MessageInit[],
): Promise<Finding> {
  const isAnswer = answers(sameAs(ptr));
  const finding = keptSilent(await tester.provoke(queryWith(overHalf(ptr)), isAnswer));
  if (finding.outcome === "fail") return finding;
  const other = { ...ptr, type: "PTR", target: ptr.name.child(STRANGER.labelText(0)) } as const;
  const isAnswered = async () => (await tester.exchange(queryWith(other), isAnswer)).reply !== undefined;
  if ((await isAnswered()) || (await isAnswered())) return finding;
  throw new Skip("no answer, but none either when the query lists another instance");
}

export const suppression: Scenario<Service> = {
  name: "suppression",
  disruptive: false,
  async play(tester) {
    const service = await settle(tester);
    await proveAwake(tester, service.ptr);
    return service;
  },
  checks: [
    {
      id: "known-answer",
      rule: "6762-7.1-b",
      level: "MUST",
      expected: "no answer when the query lists the PTR with just over half its TTL",
      judge: ({ ptr }, tester) =>
        suppressedBy(tester, ptr, (known) => [{ ...queryFor(ptr), answers: [known] }]),
    },
    {
      id: "stale-known-answer",
      rule: "6762-7.1-b",
      level: "MUST",
      expected: "an answer when the query lists the PTR with just under half its TTL",
      judge: async ({ ptr }, tester) =>
        replied(await tester.ask({ ...queryFor(ptr), answers: [underHalf(ptr)] }, answers(sameAs(ptr)))),
    },
    {
      id: "continued-known-answer",
      rule: "6762-7.2-b",
      level: "MUST",
      expected: "no answer when the packet after a TC query lists the PTR with just over half its TTL",
      timed: true,
      judge: ({ ptr }, tester) => suppressedBy(tester, ptr, (known) => continued(ptr, known)),
    },
    {
      id: "continued-stale-answer",
      rule: "6762-7.1-b",
      level: "MUST",
      expected: "an answer when the packet after a TC query lists the PTR with just under half its TTL",
      timed: true,
      judge: async ({ ptr }, tester) =>
        replied(await tester.exchange(continued(ptr, underHalf(ptr)), answers(sameAs(ptr)))),
    },
    {
      id: "duplicate-answer",
      rule: "6762-7.4-a",
      level: "SHOULD",
      expected: "no answer when another host gives the same one first",
      timed: true,
      judge: async ({ ptr }, tester) =>
        keptSilent(backToBack(await tester.provoke([queryFor(ptr), response(ptr)], answers(sameAs(ptr))))),
    },
    {
      id: "restores-ttl",
      rule: "6762-6.6-a",
      level: "MUST",
      expected: "it multicasts its PTR when another host sends it with under half its TTL",
      async judge({ ptr }, tester) {
        const isRescue = (packet: Packet) => packet.multicast && asserts(sameAs(ptr))(packet);
        return replied(await tester.ask(response({ ...ptr, ttl: Math.floor(ptr.ttl / 4) }), isRescue));
      },
    },
  ],
};
