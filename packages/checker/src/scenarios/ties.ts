// Another host probes for the same name at the same moment, or asks about it too early (RFC 6762 8.1, 8.2).
import type { MessageInit, Name, ResourceRecord } from "@earshot/dns-wire";
import { failed, judged, type Opening, passed, type Scenario, Skip, TooLate } from "../check.ts";
import {
  assertedIn,
  asserts,
  isSrv,
  named,
  probe,
  probesFor,
  question,
  quoted,
  rivalOf,
} from "../records.ts";
import { firstProbe, INSTANCE_PROBES, instancesIn } from "../service.ts";
import type { Tester } from "../tester.ts";
import { GAP_SLACK, gapsBetween, ms, RECOVERY_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { successorIn } from "./reactions.ts";
import { proveAwake } from "./replies.ts";

/** An interruption later than this after the first probe may find the name already won. */
const LATEST = 450;

interface Interruption {
  readonly instance: Name;
  readonly first: Packet;
  readonly ours: Packet;
  /** Its probes for the same name from then on. */
  readonly probes: readonly Packet[];
  /** The first packet with an SRV, under whichever name. */
  readonly announcement: Packet | undefined;
  /** What became of the name, unless it was kept. */
  readonly loss: string | undefined;
  readonly packets: readonly (Packet | undefined)[];
}

async function interrupt(
  tester: Tester,
  compose: (instance: Name, first: Packet) => MessageInit,
): Promise<Interruption> {
  const { packet: first, instance } = await firstProbe(tester);
  const ours = await tester.send(compose(instance, first));
  if (ours.time - first.time > LATEST) throw new TooLate();
  const isAnnouncement = (packet: Packet): boolean =>
    packet.message.response && instancesIn(tester, packet).length > 0;
  const announcement = await tester.next(isAnnouncement, first.time, RECOVERY_TIME);
  const probes = tester.heard(probesFor(instance), ours.time);
  const keptName = announcement !== undefined && asserts(named(instance))(announcement);
  const successor = announcement && successorIn(tester, instance, announcement);
  const loss = successor ? `renamed itself ${quoted(successor)}` : `never announced ${quoted(instance)}`;
  return {
    instance,
    first,
    ours,
    probes,
    announcement,
    loss: keptName ? undefined : loss,
    packets: [first, ours, ...probes, announcement],
  };
}

function proposalIn({ message }: Packet, instance: Name): ResourceRecord[] {
  const proposed = message.authorities.filter(named(instance));
  if (!proposed.some(isSrv)) throw new Skip("its probes propose no SRV");
  return proposed;
}

const PROPOSALS: Opening = {
  name: "instance",
  firstProbe: (tester) => firstProbe(tester).then(({ packet, instance }) => proposalIn(packet, instance)),
};

/** The responder's own proposal with the SRV's port one higher or lower, so that only this decides. */
function simultaneousProbe(order: 1 | -1) {
  return (instance: Name, first: Packet): MessageInit => {
    const proposed = proposalIn(first, instance);
    return probe(
      instance,
      proposed.map((record) => (isSrv(record) ? rivalOf(record, order) : record)),
    );
  };
}

export const tieWon: Scenario<Interruption> = {
  name: "tie-won",
  disruptive: true,
  opening: PROPOSALS,
  play: (tester) => interrupt(tester, simultaneousProbe(-1)),
  checks: [
    {
      id: "wins-tie",
      rule: "6762-8.2-b",
      level: "MUST",
      expected: "it carries on probing when a simultaneous probe has lesser data",
      timed: true,
      control: { id: "loses-tie", otherwise: "it ignores a probe with greater data too" },
      judge({ ours, announcement, loss, packets }) {
        if (loss !== undefined) return failed(loss, packets);
        // A loser needs 1 s and three more probes.
        const delay = (announcement as Packet).time - ours.time;
        return judged(delay < 1500, `announced ${ms(delay)} later`, packets);
      },
    },
  ],
};

export const tieLost: Scenario<Interruption> = {
  name: "tie-lost",
  disruptive: true,
  opening: PROPOSALS,
  play: (tester) => interrupt(tester, simultaneousProbe(1)),
  checks: [
    {
      id: "loses-tie",
      rule: "6762-8.2-b",
      level: "MUST",
      expected: "it defers when a simultaneous probe has greater data",
      timed: true,
      judge({ ours, probes, announcement, loss, packets }) {
        if (loss !== undefined) return passed(loss, packets);
        const delay = (announcement as Packet).time - ours.time;
        // Slow probes can take as long. One that defers pauses, or starts its three again.
        const hasDeferred =
          probes.length >= 3 || gapsBetween([ours, ...probes]).some((gap) => gap >= 1000 - GAP_SLACK);
        const seen = `announced the name ${ms(delay)} later, after ${probes.length} more probes`;
        return judged(delay >= 1000 && hasDeferred, seen, packets);
      },
    },
    {
      id: "retries-after-tie",
      rule: "6762-8.2-c",
      level: "MUST",
      expected: "the loser waits 1 s and probes for the same name again",
      timed: true,
      judge({ ours, probes, loss, packets }) {
        if (loss !== undefined) return failed(`${loss}, though nobody had taken the name`, packets);
        // A probe that crossed ours on the wire is not a retry.
        const retry = probes.find(({ time }) => time > ours.time + GAP_SLACK);
        if (retry === undefined) return failed("announced without probing again", packets);
        const pause = retry.time - ours.time;
        return judged(pause >= 1000 - GAP_SLACK, `probed again after ${ms(pause)}`, packets);
      },
    },
  ],
};

export const askedEarly: Scenario<Interruption> = {
  name: "asked-early",
  disruptive: true,
  opening: INSTANCE_PROBES,
  play: (tester) => interrupt(tester, (instance) => ({ questions: [question(instance, "SRV")] })),
  checks: [
    {
      id: "silent-while-probing",
      rule: "6762-8.1-a",
      level: "MUST",
      expected: "no answer for a name that it is still probing for",
      timed: true,
      async judge({ instance, first, announcement, packets }, tester) {
        if (announcement === undefined) throw new Skip("it never announced");
        const delay = announcement.time - first.time;
        const holds = delay > LATEST + GAP_SLACK;
        const srv = assertedIn(announcement).find(named(instance, "SRV"));
        if (holds && srv) await proveAwake(tester, srv);
        return judged(holds, `first SRV ${ms(delay)} after its first probe`, packets);
      },
    },
  ],
};
