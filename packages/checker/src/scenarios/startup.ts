// The responder starts on a silent link, is left alone, and is stopped (RFC 6762 8, 10.1).
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { type Finding, failed, faultless, judged, passed, type Scenario, Skip } from "../check.ts";
import { probeQuestion } from "../packet-rules.ts";
import { answers, asserts, isAddress, listed, named, probesFor, quoted, sameAs } from "../records.ts";
import { type Service, settle } from "../service.ts";
import type { Tester } from "../tester.ts";
import { GAP_SLACK, gapsBetween, ms, REPLY_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { proveAwake } from "./replies.ts";

/** How long the responder is left alone after its first announcement, in milliseconds. */
const WATCH = 32_000;

interface Startup {
  readonly service: Service;
  /** All that it sent without being asked. */
  readonly unasked: readonly Packet[];
  readonly announcements: readonly Packet[];
  readonly probes: readonly Packet[];
}

function probesBeforeUse(tester: Tester, name: Name): Packet[] {
  const usedAt = tester.heard(asserts(named(name)))[0]?.time ?? Infinity;
  return tester.heard(probesFor(name)).filter(({ time }) => time < usedAt);
}

function probedFirst(tester: Tester, name: Name): Finding {
  const [use] = tester.heard(asserts(named(name)));
  if (use === undefined) throw new Skip(`it has no records for ${name}`);
  const probes = probesBeforeUse(tester, name);
  return judged(probes.length > 0, `${probes.length} probes before ${quoted(name)} was used`, [
    ...probes,
    use,
  ]);
}

function some(packets: readonly Packet[], what: string): readonly Packet[] {
  if (packets.length === 0) throw new Skip(`it sent no ${what}`);
  return packets;
}

function withdrew(goodbye: Packet): Finding {
  return passed(`withdrew ${listed(goodbye.message.answers.filter(({ ttl }) => ttl === 0))}`, [goodbye]);
}

function goodbyeBeforeRestart(tester: Tester, { type, appeared }: Service): Finding {
  const isItsPtr = (record: ResourceRecord): boolean =>
    record.type === "PTR" && record.name.equals(type) && tester.owns(record.target);
  const goodbye = tester.wire.packets.find(
    ({ ours, time, multicast, message }) =>
      !ours && time < appeared.time && multicast && message.answers.some((r) => r.ttl === 0 && isItsPtr(r)),
  );
  if (goodbye === undefined) throw new Skip("no goodbye, but a restart need not be a clean stop");
  return withdrew(goodbye);
}

export const startup: Scenario<Startup> = {
  name: "startup",
  disruptive: true,
  opening: "start",
  async play(tester) {
    const service = await settle(tester);
    await tester.wire.sleep(Math.max(0, service.appeared.time + WATCH - tester.wire.now()));
    const unasked = tester.heard((packet) => packet.multicast && !tester.mayBeReply(packet));
    const announcements = unasked.filter(answers(sameAs(service.srv)));
    return { service, unasked, announcements, probes: probesBeforeUse(tester, service.instance) };
  },
  checks: [
    {
      id: "probes-instance",
      rule: "6762-8.1-a",
      level: "MUST",
      expected: "a probe for the instance name before any record under it",
      judge: ({ service }, tester) => probedFirst(tester, service.instance),
    },
    {
      id: "probes-host",
      rule: "6762-8.1-a",
      level: "MUST",
      expected: "a probe for the host name before any record under it",
      judge: ({ service }, tester) => probedFirst(tester, service.host),
    },
    {
      id: "probe-timing",
      rule: "6762-8.1-d",
      level: "SHOULD",
      expected: "3 probes 250 ms apart, then at least 250 ms before the announcement",
      timed: true,
      judge({ service, probes }) {
        const packets = [...some(probes, "probe for the instance name"), service.appeared];
        const gaps = gapsBetween(packets);
        const isEven = gaps.slice(0, -1).every((gap) => gap <= 250 + GAP_SLACK);
        const holds = probes.length >= 3 && isEven && gaps.every((gap) => gap >= 250 - GAP_SLACK);
        return judged(holds, `${probes.length} probes, followed after ${ms(...gaps)}`, packets);
      },
    },
    {
      ...probeQuestion,
      judge({ service, probes }) {
        const asked = some(probes, "probe for the instance name")
          .flatMap(({ message }) => message.questions)
          .filter(({ name }) => name.equals(service.instance));
        // Reported, not judged: a stack that may share its port does right to ask QM (RFC 6762 15.1).
        const forms = asked.map(({ type, unicastResponse }) => `${type} (${unicastResponse ? "QU" : "QM"})`);
        const holds = asked.every(({ type }) => type === "ANY");
        return judged(holds, [...new Set(forms)].join(", "), probes);
      },
    },
    {
      id: "probe-proposal",
      rule: "6762-8.2-a",
      level: "MUST",
      expected: "each probe's Authority section holds the SRV that is later announced",
      judge({ service, probes }) {
        const proposals = some(probes, "probe for the instance name").map(({ message }) =>
          message.authorities.filter(named(service.instance)),
        );
        const lacking = proposals.find((records) => !records.some(sameAs(service.srv)));
        return judged(lacking === undefined, `proposed ${listed(lacking ?? proposals.flat())}`, probes);
      },
    },
    {
      id: "announces",
      rule: "6762-8.3-a",
      level: "MUST",
      expected: "unasked, it multicasts the PTR, SRV and TXT as answers, and an address",
      judge({ service: { ptr, srv, instance, host }, unasked }) {
        const parts = Object.entries({
          PTR: answers(sameAs(ptr)),
          SRV: answers(sameAs(srv)),
          TXT: answers(named(instance, "TXT")),
          address: asserts((record) => isAddress(record) && record.name.equals(host)),
        });
        const faults = parts.filter(([, test]) => !unasked.some(test)).map(([part]) => `no ${part}`);
        return faultless(faults, "all announced", [...new Set(parts.map(([, test]) => unasked.find(test)))]);
      },
    },
    {
      id: "announces-twice",
      rule: "6762-8.3-b",
      level: "MUST",
      expected: "at least 2 announcements, the second no sooner than 1 s after the first",
      timed: true,
      judge({ announcements }) {
        const [gap] = gapsBetween(announcements);
        if (gap === undefined) return failed(`${announcements.length} announcements`, announcements);
        return judged(gap >= 1000 - GAP_SLACK, `the second after ${ms(gap)}`, announcements.slice(0, 2));
      },
    },
    {
      id: "goes-quiet",
      rule: "6762-8.3-d",
      level: "MUST",
      expected: `no periodic announcements: in ${WATCH / 1000} s, the gaps keep growing`,
      timed: true,
      async judge({ service, announcements }, tester) {
        const gaps = gapsBetween(some(announcements, "announcement"));
        // Gaps should double, but mDNSResponder cuts one by up to half to share a packet with other records.
        const shortfall = Math.max(...gaps.map((gap, index) => 1.8 * (gaps[index - 2] ?? 0) - gap));
        if (shortfall <= 0) await proveAwake(tester, service.srv);
        const spacing = gaps.length === 0 ? "" : `, ${ms(...gaps)} apart`;
        const seen = `${announcements.length} announcements${spacing}`;
        return { ...judged(shortfall <= 0, seen, announcements), isCertain: shortfall > 1000 };
      },
    },
    {
      id: "goodbye",
      rule: "6762-10.1-a",
      level: "SHOULD",
      expected: "when it is stopped cleanly, the PTR with TTL 0",
      async judge({ service }, tester) {
        const isGoodbye = ({ message, multicast }: Packet) =>
          multicast && message.response && message.answers.some((r) => r.ttl === 0 && sameAs(service.ptr)(r));
        if (!tester.hasSubject) return goodbyeBeforeRestart(tester, service);
        const stoppedAt = tester.wire.now();
        tester.subject.stop();
        const goodbye = await tester.next(isGoodbye, stoppedAt, 3 * REPLY_TIME);
        return goodbye ? withdrew(goodbye) : failed("no goodbye");
      },
    },
  ],
};
