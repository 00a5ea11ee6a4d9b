// Trouble for a service that is already up: a late conflict, a pulled cable (RFC 6762 8, 9).
import { failed, judged, type Scenario, Skip } from "../check.ts";
import { answers, probesFor, quoted, rivalOf, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import { ms, RECOVERY_TIME, REPLY_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { deny, judgeYielding, otherInstance } from "./denials.ts";
import { describeReaction, HEARS_CONFLICTS, reactsFor, unmoved, upset } from "./reactions.ts";
import { askFor } from "./replies.ts";

/** Long enough for a responder that polls its interfaces to notice, in milliseconds. */
const UNPLUGGED = 6000;

export const echo: Scenario<Service> = {
  name: "echo",
  disruptive: false,
  // Some stacks are open to it only until they have answered for the record.
  opening: "announcement",
  play: settle,
  checks: [
    {
      id: "same-data-no-conflict",
      rule: "6762-9-b",
      level: "MUST",
      expected: "its own SRV, sent by another host, does not make it probe or drop the name",
      control: HEARS_CONFLICTS,
      judge: async ({ srv }, tester) => unmoved(tester, srv, await upset(tester, srv)),
    },
  ],
};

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
      async judge({ srv, instance }, tester) {
        const { sent, reaction } = await upset(tester, rivalOf(srv, 1));
        if (reaction === undefined) return failed(`no probe for ${quoted(instance)}, and no new name`, sent);
        if (!probesFor(instance)(reaction)) {
          const seen = `${describeReaction(tester, instance, reaction)}, with no probe for the old name`;
          return { ...failed(seen, [...sent, reaction]), reacted: true };
        }
        const back = await tester.next(answers(sameAs(srv)), reaction.time, 3 * REPLY_TIME);
        const delay = ms(reaction.time - (sent.at(-1) as Packet).time);
        const seen = `probed after ${delay} and ${back ? "kept" : "dropped"} the name`;
        return { ...judged(back !== undefined, seen, [...sent, reaction, back]), reacted: true };
      },
    },
    {
      id: "yields-after-conflict",
      rule: "6762-9-a",
      level: "MUST",
      expected: "it gives up the name when those probes are answered",
      timed: true,
      async judge({ srv, instance }, tester) {
        if ((await askFor(tester, srv)).reply === undefined)
          throw new Skip("it had given up the name already");
        const { reaction } = await upset(tester, rivalOf(srv, 1));
        if (reaction === undefined) throw new Skip("it did not probe again");
        if (!probesFor(instance)(reaction))
          throw new Skip(`it ${describeReaction(tester, instance, reaction)}, with no probe to answer`);
        return judgeYielding(
          await deny(tester, reaction, [rivalOf(srv, 1)], otherInstance(tester, instance)),
        );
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
