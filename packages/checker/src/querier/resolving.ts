// Whether a querier finds a service however its records come (RFC 6763 4, 12), as devices in the field send them.
import { encode, Name, type ResourceRecord } from "@earshot/dns-wire";
import { type Check, type CheckSummary, type Finding, judged, type Scenario, Skip } from "../check.ts";
import { question, response, STRANGER, unflushed } from "../records.ts";
import type { Tester } from "../tester.ts";
import { PRINT_TIME, SILENCE } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { Devices, type Hearing, wordsPattern } from "./devices.ts";
import { type Offer, recordsOf } from "./offer.ts";

/** For a querier to ask for each missing part, and to ask a second time. */
const RESOLVE_TIME = 2 * PRINT_TIME;

export interface Baseline {
  readonly devices: Devices;
  /** Of a service that was announced whole. */
  readonly listing: Finding;
  /** What it printed of that service besides the name, and so has to print of the others. */
  readonly details: readonly Detail[];
}

const DETAILS = {
  port: ({ srv }: Offer) => wordsPattern(srv.port),
  address: ({ addresses }: Offer) => wordsPattern(...addresses.map(({ address }) => address)),
};
type Detail = keyof typeof DETAILS;

async function missingOf(
  devices: Devices,
  offer: Offer,
  details: readonly Detail[],
  timeout: number,
): Promise<Detail[]> {
  const missing = (): Detail[] =>
    details.filter((detail) => devices.printed(DETAILS[detail](offer)).length === 0);
  await devices.until(() => missing().length === 0 || undefined, timeout);
  return missing();
}

export async function baseline(tester: Tester): Promise<Baseline> {
  const devices = await Devices.meet(tester);
  const offer = devices.offer("Plain");
  const listing = await devices.lists(offer, await devices.announce(...recordsOf(offer)));
  const all = ["port", "address"] as const;
  const missing = await missingOf(devices, offer, all, PRINT_TIME);
  return { devices, listing, details: all.filter((detail) => !missing.includes(detail)) };
}

type Sending = (offer: Offer, devices: Devices) => Promise<Packet>;

/** A check with a service of its own, for a querier that is known to print a plain one. */
export function trial(
  summary: CheckSummary,
  judge: (offer: Offer, observed: Baseline) => Promise<Finding>,
): Check<Baseline> {
  const label = summary.id.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
  return {
    ...summary,
    timed: true,
    judge(observed) {
      if (observed.listing.outcome !== "pass")
        throw new Skip("it did not print a service that was announced whole");
      return judge(observed.devices.offer(label), observed);
    },
  };
}

export function resolves(summary: CheckSummary, send: Sending): Check<Baseline> {
  return trial(summary, async (offer, { devices, details }) => {
    if (details.length === 0) throw new Skip("it prints neither ports nor addresses");
    const sent = await send(offer, devices);
    const missing = await missingOf(devices, offer, details, RESOLVE_TIME);
    const seen = missing.length === 0 ? "resolved" : `no ${missing.join(" or ")} printed`;
    return judged(missing.length === 0, seen, devices.since(sent));
  });
}

function lists(summary: CheckSummary, bytesFor: (records: ResourceRecord[]) => Uint8Array): Check<Baseline> {
  return trial(summary, async (offer, { devices }) =>
    devices.lists(offer, await devices.tester.wire.send(bytesFor(recordsOf(offer)), {})),
  );
}

function ignores(summary: CheckSummary, send: Sending): Check<Baseline> {
  return trial(summary, async (offer, { devices }) => {
    const sent = await send(offer, devices);
    const line = await devices.listing(offer, 2 * SILENCE);
    return judged(line === undefined, line ? "listed" : "not listed", [sent]);
  });
}

const pointerAlone =
  (hears?: Hearing): Sending =>
  (offer, devices) => {
    devices.answerFor(offer, hears);
    return devices.announce(offer.ptr);
  };

export const pieces: Scenario<Baseline> = {
  name: "pieces",
  disruptive: true,
  play: baseline,
  checks: [
    {
      id: "lists-service",
      rule: "6763-4.1-a",
      level: "MUST",
      expected: "it prints the name of a service that is announced whole",
      timed: true,
      judge: ({ listing }) => listing,
    },
    resolves(
      {
        id: "asks-for-missing",
        rule: "6763-12-a",
        level: "MUST",
        expected:
          "it resolves a device that sends the PTR alone and adds nothing to its answers, as Dante does",
      },
      pointerAlone(),
    ),
    resolves(
      {
        id: "needs-no-any",
        rule: "6763-F-a",
        level: "SHOULD",
        expected: "it resolves one that also ignores questions of type ANY, as Cast does",
      },
      pointerAlone((questions) => questions.filter(({ type }) => type !== "ANY")),
    ),
    resolves(
      {
        id: "asks-addresses-apart",
        rule: "6763-F-a",
        level: "SHOULD",
        expected:
          "it resolves one that is silent when a query asks about both instance and host, as ESP32 is",
      },
      (offer, devices) => {
        const { srv } = offer;
        const hears: Hearing = (questions) =>
          [srv.name, srv.target].every((name) => questions.some((asked) => asked.name.equals(name)))
            ? []
            : questions;
        devices.answerFor(offer, hears);
        // With the SRV known, the TXT and the addresses are missing at the same time.
        return devices.announce(offer.ptr, srv);
      },
    ),
    resolves(
      {
        id: "joins-pieces",
        rule: "6763-12-a",
        level: "MUST",
        expected: "it resolves a service whose records come one to a packet, the PTR last",
      },
      async (offer, devices) => {
        devices.answerFor(offer);
        const [first] = await Promise.all(
          recordsOf(offer)
            .reverse()
            .map((record) => devices.announce(record)),
        );
        return first as Packet;
      },
    ),
  ],
};

const raw = (type: number, ...data: number[]): ResourceRecord => ({
  name: STRANGER,
  type,
  class: 1,
  cacheFlush: true,
  ttl: 120,
  data: Uint8Array.from(data),
});

export const oddities: Scenario<Baseline> = {
  name: "oddities",
  disruptive: true,
  play: baseline,
  checks: [
    lists(
      {
        id: "past-bad-nsec",
        rule: "6762-6.1-f",
        level: "MUST",
        expected: "it reads on past an NSEC whose next name points outside the packet, as from Sonos",
      },
      (records) => encode(response(raw(47, 0xcf, 0xff, 0, 1, 0x40), ...records)),
    ),
    lists(
      {
        id: "past-bad-txt",
        rule: "6762-18.1-a",
        level: "SHOULD",
        expected: "it reads on past another name's TXT with no length byte, as from UniFi",
      },
      (records) => encode(response(raw(16, ...Buffer.from("model=x")), ...records)),
    ),
    lists(
      {
        id: "bears-low-count",
        rule: "6762-18.1-a",
        level: "SHOULD",
        expected: "it uses a response whose last record is not counted",
      },
      (records) => encode({ ...response(...records), additionals: [raw(16, 0)] }).fill(0, 10, 12),
    ),
    lists(
      {
        id: "skips-questions",
        rule: "6762-6-d",
        level: "MUST",
        expected: "it uses a response that holds a question",
      },
      (records) => encode({ ...response(...records), questions: [question(STRANGER, "A")] }),
    ),
    resolves(
      {
        id: "folds-case",
        rule: "6762-16-b",
        level: "MUST",
        expected: "it finds the addresses of HOST.LOCAL under host.local",
      },
      (offer, devices) => {
        const shouting = {
          ...offer,
          srv: { ...offer.srv, target: Name.parse(String(offer.srv.target).toUpperCase()) },
        };
        devices.answerFor(shouting);
        return devices.announce(...recordsOf(shouting));
      },
    ),
    trial(
      {
        id: "keeps-dots",
        rule: "6763-4.1.1-a",
        level: "MUST",
        expected: "it prints an instance name that has a dot in it whole",
      },
      async (_, { devices }) => {
        const offer = devices.offer("Head.Tail");
        const sent = await devices.announce(...recordsOf(offer));
        // The dot may be escaped, as in \. or \046.
        const line = await devices.until(() => devices.printed(/EarshotHead.{1,5}Tail/i)[0], PRINT_TIME);
        const seen = line
          ? "printed whole"
          : devices.printed(/EarshotHead/i).length > 0
            ? "cut at the dot"
            : "not listed";
        return judged(line !== undefined, seen, devices.since(sent));
      },
    ),
    ignores(
      {
        id: "distrusts-known-answers",
        rule: "6762-7.1-d",
        level: "MUST",
        expected: "it does not list a service from another host's known answers",
      },
      (offer, { tester }) =>
        tester.send({
          questions: [question(offer.ptr.name, "PTR")],
          answers: recordsOf(offer).map(unflushed),
        }),
    ),
    ignores(
      {
        id: "distrusts-other-port",
        rule: "6762-6-h",
        level: "MUST",
        expected: "it does not list a service that is announced from a port other than 5353",
      },
      (offer, { tester }) => tester.send(response(...recordsOf(offer)), { legacy: true }),
    ),
  ],
};
