// For each check of a querier, a way to make Earshot break that rule.
import { encode } from "@earshot/dns-wire";
import { TYPE } from "./subject.mjs";
import {
  altering,
  drop,
  edit,
  holds,
  impatient,
  isAddress,
  isQuery,
  isResponse,
  ofType,
  questions,
  response,
  when,
  without,
} from "./tampering.ts";

const isBrowse = (packet) =>
  isQuery(packet) && packet.message.questions.some(({ name }) => name.equals(TYPE));
const isGoodbye = holds(({ ttl }) => ttl === 0);
const heardOf = ({ heard }, type) => heard.flatMap(({ message }) => message.answers).filter(ofType(type));
const isUnreadable = ({ message }) => message.skipped.length > 0;
const isRepeat = ({ message }, { heard }) =>
  heard.some(
    (earlier) => earlier.message !== message && Buffer.from(encode(earlier.message)).equals(encode(message)),
  );

export const QUERIER_FAULTS = {
  "asks-from-5353": { say: (packet) => ({ ...packet, port: 40_000 }) },
  "backs-off": { clock: impatient(1900, 2100) },
  "repeats-as-qm": { say: questions((asked) => ({ ...asked, unicastResponse: true })) },
  "query-flags": { say: edit(() => ({ authoritative: true })) },
  "query-id": { say: edit(() => ({ id: 7 })) },
  "lists-known-answers": { say: without(ofType("PTR")) },
  "continues-known-answers": { say: edit(() => ({ truncated: false })) },
  "spares-duplicate": { hear: drop(isQuery) },
  refreshes: { hear: altering(ofType("PTR"), { ttl: 1125 }) },
  "omits-stale-answers": {
    say: when(isBrowse, (packet, past) => edit(() => ({ answers: heardOf(past, "PTR") }))(packet)),
  },
  expires: { hear: altering(ofType("PTR"), { ttl: 32 }) },
  "keeps-refreshed": { hear: drop((_, { heard }) => heard.length > 0) },
  "hears-goodbye": { hear: drop(isGoodbye) },
  "allows-rescue": {
    hear: drop(({ time }, { heard }) => heard.some((each) => isGoodbye(each) && time - each.time < 1000)),
  },
  "flushes-cache": { hear: altering(ofType("SRV"), { cacheFlush: false }) },
  "lists-service": { hear: drop(isResponse) },
  "asks-for-missing": { say: drop((packet) => !isBrowse(packet)) },
  "needs-no-any": { say: questions((asked) => (asked.type === "SRV" ? { ...asked, type: "ANY" } : asked)) },
  "asks-addresses-apart": {
    say: (packet, past) =>
      questions((asked) =>
        isAddress(asked) ? [asked, { ...asked, name: heardOf(past, "SRV").at(-1).name, type: "TXT" }] : asked,
      )(packet),
  },
  "joins-pieces": { hear: drop((packet) => !holds(ofType("PTR"))(packet)) },
  "past-bad-nsec": { hear: drop((packet) => isUnreadable(packet) || holds(ofType("NSEC"))(packet)) },
  "past-bad-txt": {
    hear: drop(({ message }) => isUnreadable({ message }) || message.answers[0].type === "TXT"),
  },
  "bears-low-count": { hear: drop(({ size, message }) => size > encode(message).length) },
  "skips-questions": { hear: drop(({ message }) => message.questions.length > 0) },
  "folds-case": {
    hear: (packet, past) => {
      const targets = heardOf({ heard: [...past.heard, packet] }, "SRV").map(({ target }) => String(target));
      return without((record) => isAddress(record) && !targets.includes(String(record.name)))(packet);
    },
  },
  "keeps-dots": { print: (text) => text.replace(".Tail", "") },
  "distrusts-known-answers": {
    hear: when(
      isQuery,
      edit(({ answers }) => ({ ...response(...answers), questions: [] })),
    ),
  },
  "distrusts-other-port": { hear: (packet) => ({ ...packet, port: 5353 }) },
  "leads-each-question": {
    say: edit((message) => ({
      questions: [{ ...message.questions[0], name: TYPE.child("x") }, ...message.questions],
    })),
  },
  "last-port-wins": { hear: drop(isRepeat) },
  "last-address-wins": { hear: drop(isRepeat) },
  "parts-namesakes": { print: (text) => text.replace(/( [\d.]{7,})( [\d.]{7,})$/, "$2$1") },
  "prefers-own-subnet": { print: (text) => text.replace(/( [\d.]{7,})( [\d.]{7,})$/, "$2$1") },
  "follows-alias": { hear: without(ofType("CNAME")) },
};
