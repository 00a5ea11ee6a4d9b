// Another host says that it already has the name (RFC 6762 8.1, 9).
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, failed, judged, passed, type Scenario, Skip, TooLate } from "../check.ts";
import {
  assertedIn,
  asserts,
  isAddress,
  isSrv,
  named,
  probesFor,
  question,
  quoted,
  response,
  rivalAddresses,
  rivalHeader,
  STRANGER,
} from "../records.ts";
import { firstProbe, INSTANCE_PROBES, instancesIn, isInstance } from "../service.ts";
import type { Tester } from "../tester.ts";
import { GAP_SLACK, ms, RECOVERY_TIME, REPLY_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";

function rivalSrv(name: Name): ResourceRecord[] {
  return [{ ...rivalHeader(name), type: "SRV", priority: 0, weight: 0, port: 9, target: STRANGER }];
}

function rivalHinfo(name: Name): ResourceRecord[] {
  return [{ ...rivalHeader(name), type: "HINFO", cpu: Buffer.from("rival"), os: Buffer.from("rival") }];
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
    await tester.until(() => look() ?? tester.failure, deadline - tester.wire.now());
    news = look();
  }
  if (news === undefined && tester.failure === undefined) {
    // Silence is no retreat: it may have taken the name, and only not announced it.
    const type = rival.some(isAddress) ? (tester.wire.family === "IPv4" ? "A" : "AAAA") : "SRV";
    packets.push((await tester.ask({ questions: [question(name, type)] }, isUse)).query);
  }
  const defiance = tester.heard(isUse, first.time)[0];
  if (defiance !== undefined && defiance.time < (packets[1] as Packet).time + GAP_SLACK) throw new TooLate();
  return { name, packets, defiance, retreat: news?.message.response && !defiance ? news : undefined };
}

export function otherInstance(tester: Tester, lost: Name): (record: ResourceRecord) => boolean {
  return (record) => isSrv(record) && isInstance(tester, record.name) && !record.name.equals(lost);
}

export function judgeYielding({ name, packets, defiance }: Denial): Finding {
  if (defiance === undefined) return passed(`gave up ${quoted(name)}`, packets);
  const denials = packets.filter(
    ({ ours, message, time }) => ours && message.response && time < defiance.time - GAP_SLACK,
  );
  const seen = `used ${quoted(name)} after ${denials.length === 1 ? "a denial" : `${denials.length} denials`}`;
  return { ...failed(seen, [...packets, defiance]), isCertain: denials.length >= 3 };
}

async function denyInstance(tester: Tester, rival: (name: Name) => ResourceRecord[]): Promise<Denial> {
  const { packet, instance } = await firstProbe(tester);
  return deny(tester, packet, rival(instance), otherInstance(tester, instance));
}

export const instanceDenied: Scenario<Denial> = {
  name: "instance-denied",
  disruptive: true,
  opening: INSTANCE_PROBES,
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

async function firstAnyProbe(tester: Tester): Promise<void> {
  const { packet } = await firstProbe(tester);
  if (!packet.message.questions.some(({ type }) => type === "ANY"))
    throw new Skip("it does not probe with ANY");
}

export const otherTypeDenied: Scenario<Denial> = {
  name: "other-type-denied",
  disruptive: true,
  opening: { name: "instance", firstProbe: firstAnyProbe },
  async play(tester) {
    await firstAnyProbe(tester);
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

function otherHost(tester: Tester, lost: Name): (record: ResourceRecord) => boolean {
  return (record) => isAddress(record) && tester.owns(record.name) && !record.name.equals(lost);
}

async function firstHostProbe(tester: Tester): Promise<{ packet: Packet; host: Name }> {
  const isItsAddress = (record: ResourceRecord) => isAddress(record) && tester.owns(record.name);
  const proposed = ({ message }: Packet) =>
    message.response ? undefined : message.authorities.find(isItsAddress);
  const isSign = (packet: Packet) => proposed(packet) !== undefined || asserts(isItsAddress)(packet);
  await tester.untilStarted(
    () => tester.heard((each) => isSign(each) || instancesIn(tester, each).length > 0)[0],
  );
  const packet = await tester.next(isSign, -Infinity, 2 * REPLY_TIME);
  const host = packet && proposed(packet)?.name;
  if (packet === undefined || host === undefined) throw new Skip("it sent no probe for a host name");
  return { packet, host };
}

export const hostDenied: Scenario<Denial> = {
  name: "host-denied",
  disruptive: true,
  opening: { name: "host", firstProbe: firstHostProbe },
  async play(tester) {
    const { packet, host } = await firstHostProbe(tester);
    return deny(tester, packet, rivalAddresses(host), otherHost(tester, host));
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
        const host = retreat && assertedIn(retreat).find(otherHost(tester, name))?.name;
        if (host === undefined) return failed("no new name", packets);
        const pointsAtHost = asserts((record) => isSrv(record) && record.target.equals(host));
        const srv = await tester.next(pointsAtHost, -Infinity, RECOVERY_TIME);
        const seen = `${quoted(host)} for ${quoted(name)}, and ${srv ? "an" : "no"} SRV for it`;
        return judged(srv !== undefined, seen, [retreat, srv]);
      },
    },
  ],
};

const DEFIED = "it used a name that was denied";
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
  opening: INSTANCE_PROBES,
  buildsOn: { id: "yields-instance", otherwise: DEFIED },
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
      await tester.until(() => look() ?? tester.failure, RECOVERY_TIME);
    }
    const all = [...attempts.values()];
    if (look()?.message.response) {
      const { probe, denial } = all.at(-1) as Attempt;
      throw denial.time - probe.time > 750 - GAP_SLACK ? new TooLate() : new Skip(DEFIED);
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
