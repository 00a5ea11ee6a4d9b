// For each check, a way to make Earshot break that rule. virtual-stage.ts says what a fault can do.
import { encode, encodeRdata, Name } from "@earshot/dns-wire";
import { CARD, INSTANCE, SERVICE, TYPE } from "./subject.mjs";
import {
  altering,
  asks,
  asResponse,
  delayed,
  drop,
  edit,
  holds,
  impatient,
  isAddress,
  isAnnouncement,
  isLegacy,
  isProbe,
  isQuery,
  isReply,
  isResponse,
  isUnicast,
  ofType,
  questions,
  response,
  when,
  without,
} from "./tampering.ts";

/** Ends the SRV target with a pointer to the `local` of the question. */
function compressTarget(packet) {
  const srv = packet.message.answers.find(ofType("SRV"));
  const whole = encodeRdata(srv);
  const local = 12 + INSTANCE.byteLength - 7;
  const data = Uint8Array.of(...whole.subarray(0, -7), 0xc0, local);
  return edit(() => ({ answers: [{ ...srv, type: 33, data }], additionals: [] }))(packet);
}

const probing = {
  "probes-instance": {
    say: when(
      isProbe,
      questions((asked) => (asked.name.equals(INSTANCE) ? [] : asked)),
    ),
  },
  "probes-host": {
    say: when(
      isProbe,
      questions((asked) => (asked.name.equals(INSTANCE) ? asked : [])),
    ),
  },
  "probe-timing": { clock: impatient(249, 251) },
  "probe-question": {
    say: when(
      isProbe,
      questions((asked) => ({ ...asked, type: "SRV" })),
    ),
  },
  "probe-proposal": { say: when(isProbe, without(ofType("SRV"))) },
  announces: { say: when(isAnnouncement, without(ofType("TXT"))) },
  "announces-twice": { clock: impatient(900, 1000) },
  "goes-quiet": {
    say: when(isAnnouncement, (packet) => [0, 4000, 8000, 12_000].map((delay) => ({ ...packet, delay }))),
  },
  goodbye: { say: drop(holds(({ ttl }) => ttl === 0)) },
  "silent-while-probing": {
    reply: (packet, { said }) =>
      asks("SRV")(packet) && response(...said.findLast(isProbe).message.authorities),
  },
  "yields-instance": { hear: when(isResponse, without(ofType("SRV"))) },
  renames: { service: { onConflict: "fail" } },
  "yields-any-type": { hear: without(ofType("HINFO")) },
  "yields-host": { hear: without(isAddress) },
  "renames-host": { say: altering(ofType("SRV"), { target: Name.parse("old.local") }) },
  "slows-probing": { clock: impatient(4000, 5000) },
  "wins-tie": { hear: when(isProbe, altering(ofType("SRV"), { port: 65_535 })) },
  "loses-tie": { hear: drop(isProbe) },
  "retries-after-tie": { hear: when(isProbe, asResponse) },
  "probes-after-conflict": { hear: drop(isResponse) },
  "yields-after-conflict": {
    hear: drop(
      (packet, { said }) => isResponse(packet) && isProbe(said.findLast(({ port }) => port === undefined)),
    ),
  },
  "hot-plug": { missesLinkChanges: true },
};

const answering = {
  answers: { hear: drop(asks("TXT")) },
  "ignores-case": { hear: questions((asked) => (asked.name.toString().endsWith(".local") ? asked : [])) },
  "answers-any": { hear: questions((asked) => (asked.type === "ANY" ? { ...asked, type: "SRV" } : asked)) },
  "several-questions": { hear: edit((message) => ({ questions: message.questions.slice(0, 1) })) },
  "denies-missing-type": { say: without(ofType("NSEC")) },
  "silent-for-others": { reply: (packet) => isQuery(packet) && { ...response(), rcode: 3 } },
  "only-own-records": { reply: (packet, { heard }) => isQuery(packet) && heard.find(isResponse)?.message },
  "lists-type": { say: without(({ target }) => target?.equals(TYPE)) },
  "ptr-additionals": { say: when(isReply, without(ofType("TXT"))) },
  "srv-additionals": {
    say: when(
      isReply,
      edit(() => ({ additionals: [] })),
    ),
  },
  "other-family": { say: when(isReply, without(ofType("AAAA"))) },
  "own-addresses": { say: altering(ofType("A"), { address: "172.17.0.1" }) },
  "shared-delay": { clock: impatient(20, 120) },
  "shared-delay-spread": { clock: (clock) => ({ now: clock.now, after: clock.after, random: () => 0.5 }) },
  "unique-delay": { say: when(isReply, delayed(20)) },
  "several-questions-delay": { hear: edit((message) => ({ questions: message.questions.slice(0, 1) })) },
  "truncated-delay": { hear: edit(() => ({ truncated: false })) },
  aggregates: {
    say: when(isReply, (packet) =>
      packet.message.answers.map((answer) => edit(() => ({ answers: [answer] }))(packet)),
    ),
  },
  "once-a-second": { clock: impatient(500, 900) },
};

const suppression = {
  "known-answer": {
    hear: when(
      isQuery,
      edit(() => ({ answers: [] })),
    ),
  },
  "stale-known-answer": { hear: when(isQuery, altering(ofType("PTR"), { ttl: 4500 })) },
  "continued-known-answer": {
    hear: drop((packet) => isQuery(packet) && packet.message.questions.length === 0),
  },
  "continued-stale-answer": { hear: when(isQuery, altering(ofType("PTR"), { ttl: 4500 })) },
  "duplicate-answer": { hear: drop(isResponse) },
  "restores-ttl": { hear: drop(isResponse) },
  "same-data-no-conflict": { hear: when(isResponse, altering(ofType("SRV"), { port: 9 })) },
};

const unicast = {
  "qu-reply": { hear: questions((asked) => ({ ...asked, unicastResponse: false })) },
  "direct-query": { hear: drop(({ unicast }) => unicast) },
  "legacy-reply": { hear: (packet) => ({ ...packet, port: 5353 }) },
  "legacy-form": {
    say: when(
      isLegacy,
      edit(() => ({ id: 0 })),
    ),
  },
  "legacy-ttl": { say: when(isLegacy, altering(ofType("SRV"), { ttl: 120 })) },
  "legacy-srv-target": { say: when(isLegacy, compressTarget) },
};

const defence = {
  defends: { hear: when(isProbe, delayed(20)) },
  "defends-despite-limit": { hear: edit(() => ({ authorities: [] })) },
  "ignores-opcode": { hear: edit(() => ({ opcode: 0 })) },
  "ignores-rcode": { hear: edit(() => ({ rcode: 0 })) },
  "reads-past-odd-nsec": { hear: drop(holds(ofType("NSEC"))) },
  "ignores-other-port": { hear: (packet) => ({ ...packet, port: 5353 }) },
};

const form = {
  "well-formed": {
    say: when(isUnicast, (packet) => ({ ...packet, bytes: encode(packet.message).slice(0, -1) })),
  },
  "response-id": {
    say: when(isReply, (packet, { heard }) => edit(() => ({ id: heard.at(-1).message.id }))(packet)),
  },
  "response-flags": { say: edit(() => ({ authoritative: false })) },
  "no-questions": {
    say: when(isReply, (packet, { heard }) =>
      edit(() => ({ questions: heard.at(-1).message.questions }))(packet),
    ),
  },
  "source-port": { say: when(isUnicast, (packet) => ({ ...packet, port: 40_000 })) },
  "hop-limit": { hopLimit: 1 },
  "flush-on-unique": { say: altering(ofType("TXT"), { cacheFlush: false }) },
  "no-flush-on-shared": { say: altering(ofType("PTR"), { cacheFlush: true }) },
  ttls: { say: altering(ofType("SRV"), { ttl: 4500 }) },
  "instance-name": {
    say: altering(({ name }) => name.equals(INSTANCE), { name: Name.parse("Cafe\u0301._a2a._tcp.local") }),
  },
  "srv-priority": { say: altering(ofType("SRV"), { priority: 10 }) },
  "has-txt": { say: altering(ofType("TXT"), { strings: [] }) },
  "txt-keys": { say: altering(ofType("TXT"), { strings: [Buffer.from("=value")] }) },
};

const a2a = {
  "card-path": { service: { txt: { card: "http://elsewhere.example/card.json" } } },
  "no-credentials": { service: { txt: { ...SERVICE.txt, api_key: "not-a-real-key" } } },
  "card-reachable": { service: { port: 8081 } },
  "card-valid": { card: { ...CARD, supportedInterfaces: [] } },
  "card-name": { service: { name: "agent-7f3a" } },
  "txt-matches-card": { service: { txt: { ...SERVICE.txt, proto: "grpc" } } },
};

export const FAULTS = { ...probing, ...answering, ...suppression, ...unicast, ...defence, ...form, ...a2a };
