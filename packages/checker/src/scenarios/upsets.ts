// Trouble for a service that is already up: a late conflict, a pulled cable (RFC 6762 8, 9).
import { failed, judged, type Scenario, Skip } from "../check.ts";
import { answers, probesFor, quoted, response, rivalOf, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Exchange, Tester } from "../tester.ts";
import { ms, RECOVERY_TIME, REPLY_TIME } from "../timing.ts";
import { deny, judgeYielding, otherInstance } from "./denials.ts";
import { describeReaction, reactsFor, successorIn } from "./reactions.ts";
import { askFor } from "./replies.ts";

/** Long enough for a responder that polls its interfaces to notice, in milliseconds. */
const UNPLUGGED = 6000;

/** Contradicts the SRV, and resolves as soon as the responder probes, or else with what it did instead. */
async function contradict(
  tester: Tester,
  { srv, instance }: Service,
): Promise<Pick<Exchange, "query" | "reply">> {
  await tester.rest();
  const isReaction = reactsFor(tester, instance);
  const query = await tester.send(response(rivalOf(srv, 1)));
  const probe = await tester.next(probesFor(instance), query.time, 2 * REPLY_TIME);
  const reactions = tester.heard(isReaction, query.time);
  // A new name tells more than the goodbye before it.
  const renaming = reactions.find((packet) => successorIn(tester, instance, packet));
  return { query, reply: probe ?? renaming ?? reactions[0] };
}

export const lateConflict: Scenario<Service> = {
  name: "late-conflict",
  disruptive: true,
  play: settle,
  checks: [
    {
      id: "probes-after-conflict",
      rule: "6762-9-a",
      level: "MUST",
      expected:
        "a response that contradicts its SRV makes it probe again, and it keeps a name that nobody defends",
      async judge(service, tester) {
        const { query, reply } = await contradict(tester, service);
        if (reply === undefined) return failed(`no probe for ${quoted(service.instance)}`, [query]);
        if (!probesFor(service.instance)(reply)) {
          const seen = `${describeReaction(tester, service.instance, reply)}, with no probe for the old name`;
          return { ...failed(seen, [query, reply]), reacted: true };
        }
        const back = await tester.next(answers(sameAs(service.srv)), reply.time, 3 * REPLY_TIME);
        const seen = `probed after ${ms(reply.time - query.time)} and ${back ? "kept" : "dropped"} the name`;
        return { ...judged(back !== undefined, seen, [query, reply, back]), reacted: true };
      },
    },
    {
      id: "yields-after-conflict",
      rule: "6762-9-a",
      level: "MUST",
      expected: "it gives up the name when those probes are answered",
      timed: true,
      async judge(service, tester) {
        if ((await askFor(tester, service.srv)).reply === undefined)
          throw new Skip("it had given up the name already");
        const { reply } = await contradict(tester, service);
        if (reply === undefined || !probesFor(service.instance)(reply))
          throw new Skip("it did not probe again");
        const rival = [rivalOf(service.srv, 1)];
        return judgeYielding(await deny(tester, reply, rival, otherInstance(tester, service.instance)));
      },
    },
  ],
};

export const hotPlug: Scenario<Service> = {
  name: "hot-plug",
  disruptive: true,
  unplugs: true,
  play: settle,
  checks: [
    {
      id: "hot-plug",
      rule: "6762-8-a",
      level: "MUST",
      expected: `after ${UNPLUGGED / 1000} s without a cable, it probes and then announces`,
      timed: true,
      async judge({ instance, srv }, tester) {
        const isReaction = reactsFor(tester, instance);
        await tester.subject.setCable("unplugged");
        await tester.wire.sleep(UNPLUGGED);
        const pluggedAt = tester.wire.now();
        await tester.subject.setCable("plugged");
        const probe = await tester.next(probesFor(instance), pluggedAt, RECOVERY_TIME);
        const back = await tester.next(
          answers(sameAs(srv)),
          probe?.time ?? pluggedAt,
          probe ? RECOVERY_TIME : 0,
        );
        if (probe === undefined) {
          if (back) return failed("announced without a probe", [back]);
          const other = tester.heard(isReaction, pluggedAt).at(-1);
          return failed(other ? describeReaction(tester, instance, other) : "no probe, no announcement", [
            other,
          ]);
        }
        const seen = `probed after ${ms(probe.time - pluggedAt)}, ${back ? "then announced" : "never announced"}`;
        return judged(back !== undefined, seen, [probe, back]);
      },
    },
  ],
};
