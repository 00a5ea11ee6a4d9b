// How long a querier believes what it has heard (RFC 6762 5.2, 10.1, 10.2).
import type { ResourceRecord } from "@earshot/dns-wire";
import { failed, judged, type Scenario, Skip, TooLate } from "../check.ts";
import { sameAs } from "../records.ts";
import { ms, PRINT_TIME } from "../timing.ts";
import type { Packet, PrintedLine } from "../wire.ts";
import { Devices, wordsPattern } from "./devices.ts";
import { type Offer, recordsOf } from "./offer.ts";

/** In seconds. Its last fifth holds no query of a back-off that doubles (15, 31) or triples (13, 40). */
const BRIEF_TTL = 24;
const LIFETIME = 1000 * BRIEF_TTL;
/** RFC 6762 10.1, 10.2: how long a withdrawn or replaced record lingers, and a little more. */
const LINGER = 1300;

const withdrawn = (record: ResourceRecord): ResourceRecord => ({ ...record, ttl: 0 });

interface Ageing {
  readonly devices: Devices;
  readonly sent: Packet;
  /** Answers nothing after its announcement. */
  readonly unplugged: Offer;
  readonly steady: Offer;
}

async function provePrinted({ devices }: Ageing, offer: Offer): Promise<void> {
  if (!(await devices.listing(offer, 0)))
    throw new Skip("it did not print a service that was announced whole");
}

export const ageing: Scenario<Ageing> = {
  name: "ageing",
  disruptive: true,
  async play(tester) {
    const devices = await Devices.meet(tester);
    const brief = (offer: Offer): Offer => ({ ...offer, ptr: { ...offer.ptr, ttl: BRIEF_TTL } });
    const [unplugged, steady] = [brief(devices.offer("Unplugged")), brief(devices.offer("Steady"))];
    devices.answerFor(steady);
    const sent = await devices.announce(...recordsOf(unplugged), ...recordsOf(steady));
    await devices.wait(LIFETIME + PRINT_TIME);
    return { devices, sent, unplugged, steady };
  },
  checks: [
    {
      id: "refreshes",
      rule: "6762-5.2-e",
      level: "SHOULD",
      expected: `it asks again between 80% and 100% of a PTR's TTL of ${BRIEF_TTL} s`,
      timed: true,
      judge({ devices, sent }) {
        const shareOf = ({ time }: Packet): number => Math.round((100 * (time - sent.time)) / LIFETIME);
        const refreshes = devices
          .browses()
          .filter((browse) => shareOf(browse) >= 78 && shareOf(browse) < 100);
        const seen = refreshes.length > 0 ? `asked at ${refreshes.map(shareOf).join(", ")}%` : "did not ask";
        return judged(refreshes.length > 0, seen, [sent, ...refreshes]);
      },
    },
    {
      id: "omits-stale-answers",
      rule: "6762-7.1-c",
      level: "SHOULD",
      expected: "its queries do not list a PTR with under half its TTL left",
      control: { id: "lists-known-answers", otherwise: "it lists no fresh PTR either" },
      judge({ devices, sent, unplugged }) {
        const late = devices.browses(sent.time + 0.6 * LIFETIME);
        if (late.length === 0) throw new Skip("it did not ask that late");
        const faulty = late.filter(({ message }) => message.answers.some(sameAs(unplugged.ptr)));
        return judged(faulty.length === 0, `listed in ${faulty.length} of ${late.length}`, [sent, ...late]);
      },
    },
    {
      id: "expires",
      rule: "6762-5.2-d",
      level: "SHOULD",
      expected: "it reports a service as removed when the TTL of its PTR runs out",
      timed: true,
      async judge(observed) {
        const { devices, sent, unplugged } = observed;
        await provePrinted(observed, unplugged);
        const removal = await devices.removal(unplugged, PRINT_TIME);
        if (removal === undefined) return failed(`still listed after ${ms(devices.now - sent.time)}`, [sent]);
        const age = removal.time - sent.time;
        const holds = age >= 0.95 * LIFETIME && age <= LIFETIME + PRINT_TIME;
        return { ...judged(holds, `removed after ${ms(age)}`, [sent]), reacted: true };
      },
    },
    {
      id: "keeps-refreshed",
      rule: "6762-5.2-e",
      level: "SHOULD",
      expected: "it keeps a service whose device answers",
      control: { id: "expires", otherwise: "it also keeps one whose device does not answer" },
      timed: true,
      async judge(observed) {
        const { devices, sent, steady } = observed;
        await provePrinted(observed, steady);
        const removal = await devices.removal(steady, 0);
        return judged(
          !removal,
          removal ? `removed after ${ms(removal.time - sent.time)}` : "kept",
          devices.since(sent),
        );
      },
    },
  ],
};

export const changes: Scenario<Devices> = {
  name: "changes",
  disruptive: true,
  play: Devices.meet,
  checks: [
    {
      id: "hears-goodbye",
      rule: "6762-10.1-b",
      level: "SHOULD",
      expected: "it reports a service as removed after its goodbye",
      timed: true,
      async judge(devices) {
        const offer = devices.offer("Leaving");
        await devices.introduce(offer);
        const goodbye = await devices.announce(...recordsOf(offer).map(withdrawn));
        const removal = await devices.removal(offer, LINGER + PRINT_TIME);
        return judged(
          !!removal,
          removal ? `removed after ${ms(removal.time - goodbye.time)}` : "still listed",
          [goodbye],
        );
      },
    },
    {
      id: "allows-rescue",
      rule: "6762-10.1-b",
      level: "SHOULD",
      expected: "it keeps a service whose PTR is sent again within a second of a goodbye",
      control: { id: "hears-goodbye", otherwise: "it ignores a goodbye that stands too" },
      timed: true,
      async judge(devices) {
        const offer = devices.offer("Rescued");
        await devices.introduce(offer);
        const goodbye = await devices.announce(withdrawn(offer.ptr));
        await devices.wait(200);
        const rescue = await devices.announce(offer.ptr);
        if (rescue.time - goodbye.time > 700) throw new TooLate();
        const removal = await devices.removal(offer, 2 * LINGER);
        return judged(!removal, removal ? `removed after ${ms(removal.time - goodbye.time)}` : "kept", [
          goodbye,
          rescue,
        ]);
      },
    },
    {
      id: "flushes-cache",
      rule: "6762-10.2-a",
      level: "MUST",
      expected: "an SRV with the cache-flush bit replaces the older one",
      timed: true,
      async judge(devices) {
        const old = devices.offer("Moving");
        // A querier that kept both would go by the old one, whose priority comes first.
        const moved = { ...old, srv: { ...old.srv, priority: 10, port: old.srv.port + 500 } };
        const [oldPort, newPort] = [wordsPattern(old.srv.port), wordsPattern(moved.srv.port)];
        const ports = (since?: number): PrintedLine[] =>
          devices.printed(wordsPattern(old.srv.port, moved.srv.port), since);
        const sent = await devices.introduce(old);
        if (!(await devices.until(() => devices.printed(oldPort)[0], PRINT_TIME)))
          throw new Skip("it prints no ports");
        await devices.wait(LINGER);
        devices.answerFor(moved);
        await devices.announce(moved.srv, moved.txt, ...moved.addresses);
        await devices.wait(2 * LINGER);

        // Some commands resolve a service only when it appears, so it appears again.
        devices.silence(moved);
        await devices.announce(withdrawn(moved.ptr));
        await devices.wait(2 * LINGER);
        devices.answerFor(moved);
        const { time } = await devices.announce(moved.ptr);
        await devices.until(() => ports(time)[0], PRINT_TIME);
        const holds = newPort.test(ports().at(-1)?.text ?? "");
        return judged(holds, `it last printed the ${holds ? "new" : "old"} port`, devices.since(sent));
      },
    },
  ],
};
