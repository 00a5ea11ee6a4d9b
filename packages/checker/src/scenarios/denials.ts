// Another host says that it already has the name (RFC 6762 8.1, 9).
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Check, failed, judged, passed, type Scenario, Skip, TooLate } from "../check.ts";
import {
  assertedIn,
  asserts,
  isAddress,
  isSrv,
  named,
  probesFor,
  quoted,
  response,
  STRANGER,
} from "../records.ts";
import { firstProbe, instancesIn, isInstance } from "../service.ts";
import type { Tester } from "../tester.ts";
import { GAP_SLACK, ms, RECOVERY_TIME, REPLY_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";

const header = (name: Name): Pick<ResourceRecord, "name" | "class" | "cacheFlush" | "ttl"> => ({
  name,
  class: 1,
  cacheFlush: true,
  ttl: 120,
});

function rivalSrv(name: Name): ResourceRecord[] {
  return [{ ...header(name), type: "SRV", priority: 0, weight: 0, port: 9, target: STRANGER }];
}

function rivalAddresses(name: Name): ResourceRecord[] {
  return [
    { ...header(name), type: "A", address: "203.0.113.9" },
    { ...header(name), type: "AAAA", address: "2001:db8::9" },
  ];
}

function rivalHinfo(name: Name): ResourceRecord[] {
  return [{ ...header(name), type: "HINFO", cpu: Buffer.from("rival"), os: Buffer.from("rival") }];
}

export interface Denial {
  readonly name: Name;
  /** The probes and the answers to them. */
  readonly packets: readonly Packet[];
  /** Where it used the name in spite of them. */
  readonly defiance: Packet | undefined;
  /** Where it announced the service under another name. */
  readonly retreat: Packet | undefined;
}

/** Answers every probe for the name, as its owner would, until the responder settles on something. */
export async function deny(
  tester: Tester,
  first: Packet,
  rival: readonly ResourceRecord[],
  isRetreat: (record: ResourceRecord) => boolean,
): Promise<Denial> {
  const { name } = rival[0] as ResourceRecord;
  // Avahi probes record by record, and goes on sending a TXT while it probes for the SRV again.
  const isUse = asserts((record) => named(name)(record) && (isSrv(record) || isAddress(record)));
  const isNews = (packet: Packet): boolean =>
    probesFor(name)(packet) || isUse(packet) || asserts(isRetreat)(packet);
  const packets: Packet[] = [];
  const deadline = first.time + RECOVERY_TIME;
  const look = (): Packet | undefined =>
    tester.heard(isNews, first.time).find((packet) => !packets.includes(packet));
  let news: Packet | undefined = first;
  while (news?.message.response === false && news.time < deadline) {
    packets.push(news, await tester.send(response(...rival)));
    await tester.until(() => look() ?? tester.subject.failure, deadline - tester.wire.now());
    news = look();
  }
  const defiance = tester.heard(isUse, first.time)[0];
  if (defiance !== undefined && defiance.time < (packets[1] as Packet).time + GAP_SLACK) throw new TooLate();
  return { name, packets, defiance, retreat: news?.message.response && !defiance ? news : undefined };
}

export function otherInstance(tester: Tester, lost: Name): (record: ResourceRecord) => boolean {
  return (record) => isSrv(record) && isInstance(tester, record.name) && !record.name.equals(lost);
}

export const judgeYielding: Check<Denial>["judge"] = ({ name, packets, defiance }) =>
  judged(defiance === undefined, `${defiance ? "used" : "gave up"} ${quoted(name)}`, [...packets, defiance]);

async function denyInstance(tester: Tester, rival: (name: Name) => ResourceRecord[]): Promise<Denial> {
  const { packet, instance } = await firstProbe(tester);
  return deny(tester, packet, rival(instance), otherInstance(tester, instance));
}

export const instanceDenied: Scenario<Denial> = {
  name: "instance-denied",
  disruptive: true,
  play: (tester) => denyInstance(tester, rivalSrv),
  checks: [
    {
      id: "yields-instance",
      rule: "6762-8.1-g",
      level: "MUST",
      expected: "it gives up an instance name when its probes are answered",
      timed: true,
      judge: judgeYielding,
    },
    {
      id: "renames",
      rule: "6762-9-c",
      level: "SHOULD",
      expected: "it then probes for a new name and announces it",
      timed: true,
      judge({ defiance, retreat, packets }, tester) {
        if (defiance !== undefined) throw new Skip("it kept the name");
        if (retreat === undefined) return failed("no new name", packets);
        const name = instancesIn(tester, retreat)[0] as Name;
        const probes = tester.heard(probesFor(name)).filter(({ time }) => time < retreat.time);
        return judged(probes.length > 0, `${quoted(name)} after ${probes.length} probes`, [
          ...probes,
          retreat,
        ]);
      },
    },
  ],
};

export const otherTypeDenied: Scenario<Denial> = {
  name: "other-type-denied",
  disruptive: true,
  async play(tester) {
    const { packet } = await firstProbe(tester);
    if (!packet.message.questions.some(({ type }) => type === "ANY"))
      throw new Skip("it does not probe with ANY");
    return denyInstance(tester, rivalHinfo);
  },
  checks: [
    {
      id: "yields-any-type",
      rule: "6762-8.1-g",
      level: "MUST",
      expected: "it gives up a name when its ANY probes are answered with a type that it does not have",
      timed: true,
      judge: judgeYielding,
    },
  ],
};

export const hostDenied: Scenario<Denial> = {
  name: "host-denied",
  disruptive: true,
  async play(tester) {
    const proposed = ({ message }: Packet) =>
      message.response ? undefined : message.authorities.find(isAddress);
    const isSign = (packet: Packet) => proposed(packet) !== undefined || assertedIn(packet).some(isAddress);
    await tester.untilStarted(
      () => tester.heard((each) => isSign(each) || instancesIn(tester, each).length > 0)[0],
    );
    const first = await tester.next(isSign, -Infinity, 2 * REPLY_TIME);
    const host = first && proposed(first)?.name;
    if (first === undefined || host === undefined) throw new Skip("it sent no probe for a host name");
    const isRetreat = (record: ResourceRecord) => isAddress(record) && !record.name.equals(host);
    return deny(tester, first, rivalAddresses(host), isRetreat);
  },
  checks: [
    {
      id: "yields-host",
      rule: "6762-8.1-g",
      level: "MUST",
      expected: "it gives up a host name when its probes are answered",
      timed: true,
      judge: judgeYielding,
    },
    {
      id: "renames-host",
      rule: "6762-9-c",
      level: "SHOULD",
      expected: "it then announces a new host name, and an SRV that points at it",
      timed: true,
      async judge({ name, defiance, retreat, packets }, tester) {
        if (defiance !== undefined) throw new Skip("it kept the name");
        const host = retreat && assertedIn(retreat).find(isAddress)?.name;
        if (host === undefined) return failed("no new name", packets);
        const pointsAtHost = asserts((record) => isSrv(record) && record.target.equals(host));
        const srv = await tester.next(pointsAtHost, -Infinity, RECOVERY_TIME);
        const seen = `${quoted(host)} for ${quoted(name)}, and ${srv ? "an" : "no"} SRV for it`;
        return judged(srv !== undefined, seen, [retreat, srv]);
      },
    },
  ],
};

const CONFLICT_COUNT = 15;
const CONFLICT_WINDOW = 10_000;
const CONFLICT_PAUSE = 5000;

/** The first probe for a name, and the last answer to its probes. */
interface Attempt {
  readonly probe: Packet;
  readonly denial: Packet;
}

export const everyNameDenied: Scenario<readonly Attempt[]> = {
  name: "every-name-denied",
  disruptive: true,
  async play(tester) {
    const { packet: first } = await firstProbe(tester);
    const attempts = new Map<string, Attempt>();
    const answered = new Set<Packet>();
    const look = () => tester.heard((each) => !answered.has(each) && instancesIn(tester, each).length > 0)[0];
    const isDecided = () => {
      const all = [...attempts.values()];
      const burst = burstEnd(all);
      return burst === undefined
        ? tester.wire.now() > first.time + 2 * CONFLICT_WINDOW
        : all.length > burst + 2;
    };
    for (let packet: Packet | undefined = first; packet?.message.response === false; packet = look()) {
      const name = instancesIn(tester, packet)[0] as Name;
      const denial = await tester.send(response(...rivalSrv(name)));
      answered.add(packet);
      attempts.set(name.key, { probe: attempts.get(name.key)?.probe ?? packet, denial });
      if (isDecided()) break;
      await tester.until(() => look() ?? tester.subject.failure, RECOVERY_TIME);
    }
    const all = [...attempts.values()];
    if (look()?.message.response) {
      const { probe, denial } = all.at(-1) as Attempt;
      throw denial.time - probe.time > 750 - GAP_SLACK
        ? new TooLate()
        : new Skip("it used a name that was denied");
    }
    return all;
  },
  checks: [
    {
      id: "slows-probing",
      rule: "6762-8.1-h",
      level: "MUST",
      expected: "after 15 names are denied within 10 s, at least 5 s before each further attempt",
      timed: true,
      judge(attempts) {
        if (attempts.length < 2) throw new Skip("it tried no second name");
        const burst = burstEnd(attempts);
        const probes = attempts.map(({ probe }) => probe);
        if (burst === undefined) return passed(`${attempts.length} names, never 15 within 10 s`, probes);
        const pauses = probes
          .slice(burst + 1)
          .map(({ time }, n) => time - (attempts[burst + n] as Attempt).denial.time);
        const holds = pauses.every((pause) => pause >= CONFLICT_PAUSE - GAP_SLACK);
        return judged(
          holds,
          pauses.length > 0 ? `then waited ${ms(...pauses)}` : "then stopped",
          probes.slice(burst),
        );
      },
    },
  ],
};

/** The index of the attempt whose denial completes the first 15 within 10 s. */
function burstEnd(attempts: readonly Attempt[]): number | undefined {
  const index = attempts.findIndex(({ denial }, n) => {
    const start = attempts[n - CONFLICT_COUNT + 1];
    return start !== undefined && denial.time - start.denial.time <= CONFLICT_WINDOW;
  });
  return index < 0 ? undefined : index;
}
