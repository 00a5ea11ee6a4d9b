// Whether a querier gives the right address and value for devices whose responders cut corners.
import { Name } from "@earshot/dns-wire";
import { type Finding, judged, type Scenario, Skip } from "../check.ts";
import { unflushed } from "../records.ts";
import { PRINT_TIME } from "../timing.ts";
import type { Packet } from "../wire.ts";
import { type Devices, wordsPattern } from "./devices.ts";
import { type Offer, recordsOf } from "./offer.ts";
import { type Baseline, baseline, resolves, trial } from "./resolving.ts";

const FIELD_RULE = { rule: "6763-F-a", level: "SHOULD" } as const;
/** Longer than a flushed record lingers (RFC 6762 10.2). */
const APART = 1500;

const ipv4Only = (offer: Offer): Offer => ({ ...offer, addresses: offer.addresses.slice(0, 1) });
const addressOf = ({ addresses }: Offer): string => addresses[0]?.address ?? "";

function at(offer: Offer, ...addresses: string[]): Offer {
  return {
    ...offer,
    addresses: addresses.flatMap((address) => ipv4Only(offer).addresses.map((a) => ({ ...a, address }))),
  };
}

/** Whether `wanted` comes before `other` in the last line that has either, of those that `about` matches. */
function comesFirst(
  devices: Devices,
  sent: Packet,
  wanted: string | number,
  other: string | number,
  about = /^/,
): Finding {
  const either = wordsPattern(wanted, other);
  const line = devices.printed(either, sent.time).findLast(({ text }) => about.test(text));
  if (line === undefined) throw new Skip("it printed neither");
  const first = either.exec(line.text)?.[0];
  return judged(first === String(wanted), `it last gave ${first} first`, devices.since(sent));
}

/** Announces each state in turn without cache-flush, the last being the first again. */
async function goesAndReturns(
  devices: Devices,
  [one, two]: readonly [Offer, Offer],
  shown: (offer: Offer) => string | number,
): Promise<Finding> {
  const say = (offer: Offer): Promise<Packet> => devices.announce(...recordsOf(offer).map(unflushed));
  const sent = await say(one);
  await devices.wait(APART);
  const moved = await say(two);
  if (!(await devices.until(() => devices.printed(wordsPattern(shown(two)))[0], PRINT_TIME)))
    throw new Skip("it prints no changes");
  await devices.wait(APART);
  const there = comesFirst(devices, moved, shown(two), shown(one));
  await say(one);
  await devices.wait(APART);
  return there.outcome === "pass" ? comesFirst(devices, sent, shown(one), shown(two)) : there;
}

export const cheapDevices: Scenario<Baseline> = {
  name: "cheap-devices",
  disruptive: true,
  play: baseline,
  checks: [
    resolves(
      {
        ...FIELD_RULE,
        id: "leads-each-question",
        expected: "it resolves a device that reads only a query's first question, as ESP8266 does",
      },
      (offer, devices) => {
        // Its questions are asked first, and never answered.
        const silent = devices.offer("Silent");
        devices.answerFor(offer, (questions, [first]) => questions.filter((asked) => asked === first));
        return devices.announce(silent.ptr, offer.ptr);
      },
    ),
    trial(
      {
        ...FIELD_RULE,
        id: "last-port-wins",
        expected: "without cache-flush, the port heard last counts, even one that was heard before",
      },
      (offer, { devices }) => {
        const moved = { ...offer, srv: { ...offer.srv, port: offer.srv.port + 500 } };
        return goesAndReturns(devices, [offer, moved], ({ srv }) => srv.port);
      },
    ),
    trial(
      {
        ...FIELD_RULE,
        id: "last-address-wins",
        expected: "without cache-flush, the address heard last comes first",
      },
      (offer, { devices }) =>
        goesAndReturns(devices, [ipv4Only(offer), at(offer, addressOf(devices.offer("Spare")))], addressOf),
    ),
    trial(
      {
        ...FIELD_RULE,
        id: "parts-namesakes",
        expected: "of two devices with one host name, each has first the address that came with its SRV",
      },
      async (offer, { devices }) => {
        const other = devices.offer("Namesake");
        const twin = {
          ...at(offer, addressOf(other)),
          label: other.label,
          ptr: other.ptr,
          txt: other.txt,
          srv: { ...other.srv, target: offer.srv.target },
        };
        const sent = await devices.announce(...recordsOf(ipv4Only(offer)));
        await devices.announce(...recordsOf(twin));
        await devices.wait(2 * APART);
        const judge = (own: Offer, others: Offer): Finding =>
          comesFirst(devices, sent, addressOf(own), addressOf(others), wordsPattern(own.label));
        return [judge(offer, twin), judge(twin, offer)].reduce((a, b) => (a.outcome === "pass" ? b : a));
      },
    ),
    trial(
      {
        ...FIELD_RULE,
        id: "prefers-own-subnet",
        expected: "an address on the link's subnet comes before a self-assigned one that was sent first",
      },
      async (offer, { devices }) => {
        const sent = await devices.announce(...recordsOf(at(offer, "169.254.3.3", addressOf(offer))));
        await devices.wait(APART);
        return comesFirst(devices, sent, addressOf(offer), "169.254.3.3");
      },
    ),
    resolves(
      {
        ...FIELD_RULE,
        id: "follows-alias",
        expected: "it resolves a service whose host is a CNAME, as Avahi's aliases are",
      },
      (offer, devices) => {
        const { ptr, srv, txt } = offer;
        const name = Name.parse("earshot-alias.local");
        const alias = {
          name,
          type: "CNAME",
          class: 1,
          cacheFlush: true,
          ttl: 120,
          target: srv.target,
        } as const;
        devices.answerFor({ ...offer, srv: { ...srv, target: name } });
        return devices.announce(ptr, { ...srv, target: name }, txt, alias, ...offer.addresses);
      },
    ),
  ],
};
