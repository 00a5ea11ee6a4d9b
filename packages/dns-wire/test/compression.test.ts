import { expect, test } from "vitest";
import { decode, encode, MessageReader, MessageWriter, Name } from "../src/index.ts";
import {
  a,
  labels,
  name,
  packet,
  pointer,
  ptr,
  question,
  rawRecord,
  record,
  response,
  srv,
} from "./support.ts";

const HEADER = { response: true, authoritative: true };
const HOST = [...labels("host", "local"), 0];

/** Type, its code, its rdata around a given name, and whether a conventional resolver expects compression. */
const COMPRESSIBLE = [
  ["NS", 2, (host) => [host], true],
  ["CNAME", 5, (host) => [host], true],
  ["SOA", 6, (host) => [host, host, Array(20).fill(9)], true],
  ["PTR", 12, (host) => [host], true],
  ["MX", 15, (host) => [0, 9, host], true],
  ["RP", 17, (host) => [host, host], false],
  ["AFSDB", 18, (host) => [0, 9, host], false],
  ["RT", 21, (host) => [0, 9, host], false],
  ["PX", 26, (host) => [0, 9, host, host], false],
  ["SRV", 33, (host) => [0, 1, 0, 2, 0, 3, host], false],
  ["KX", 36, (host) => [0, 9, host], false],
  ["DNAME", 39, (host) => [host], false],
  ["NSEC", 47, (host) => [host, 0, 1, 0x40], false],
].map(([type, code, rdata, isConventional]) => ({
  type,
  isConventional,
  full: response(rawRecord(HOST, code, rdata(HOST))),
  compressed: response(rawRecord(HOST, code, rdata(pointer(12)))),
}));

test.each(COMPRESSIBLE)("[6762-18.14-a] names in $type are compressed", ({ full, compressed }) => {
  expect(encode(decode(full))).toEqual(compressed);
});

test.each(COMPRESSIBLE)("[6762-18.14-b] compressed names in $type are expanded", ({ full, compressed }) => {
  expect(decode(compressed).answers).toHaveLength(1);
  expect(decode(compressed)).toEqual(decode(full));
});

test.each(COMPRESSIBLE)(
  "[6762-18.14-c] for a conventional resolver, $type is compressed: $isConventional",
  ({ full, compressed, isConventional }) => {
    const writer = new MessageWriter();
    writer.begin(HEADER, { compressSrvTargets: false });
    writer.answer(decode(full).answers[0]);
    expect(writer.finish()).toEqual(isConventional ? compressed : full);
  },
);

test.each([HOST, pointer(12)].map((data) => [data]))(
  "[6762-18.14-b] the rdata %j of another type is left alone",
  (data) => {
    const bytes = response(rawRecord(HOST, 65, data));
    expect(decode(bytes).answers[0].data).toEqual(Uint8Array.from(data));
    expect(encode(decode(bytes))).toEqual(bytes);
  },
);

test("[6762-18.14-a] questions and owners point at the longest suffix written, in rdata too", () => {
  const bytes = encode({
    ...HEADER,
    questions: [question("_ipp._tcp.local"), question("_ssh._tcp.local")],
    answers: [ptr("_ipp._tcp.local", "P._ipp._tcp.local"), srv("P._ipp._tcp.local", "h.local")],
  });
  expect(bytes).toEqual(
    packet(
      { counts: [2, 2] },
      [labels("_ipp", "_tcp", "local"), 0, 0, 12, 0, 1],
      [labels("_ssh"), pointer(17), 0, 12, 0, 1],
      rawRecord(pointer(12), 12, [labels("P"), pointer(12)]),
      rawRecord(pointer(56), 33, [0, 1, 0, 2, 2, 0x77, labels("h"), pointer(22)]),
    ),
  );
});

test("compression keeps each name's case and label boundaries", () => {
  const answers = [
    "Host.LOCAL",
    "host.local",
    "HOST.local",
    "host\\.local",
    "host.local.a",
    "host.local.b",
  ].map((owner) => a(owner));
  expect(decode(encode({ answers })).answers).toEqual(answers);
});

test("names beyond the reach of a pointer are written in full", () => {
  const answers = [record("early", 99, { data: new Uint8Array(0x4000) }), a("late.early"), a("late.early")];
  const bytes = encode({ answers });
  expect([...bytes.subarray(-21, -14)]).toEqual([...labels("late"), ...pointer(12)]);
  expect(decode(bytes).answers).toEqual(answers);
});

test("a pointer may lead to a pointer", () => {
  const bytes = response(rawRecord(HOST, 12, pointer(12)), rawRecord(pointer(34), 99, []));
  expect(decode(bytes).answers[1].name).toEqual(name("host.local"));
});

test.each(["plain", "a.dot", "café", "bell\u0007"])(
  "every ending of a name with the label %j can be pointed at",
  (label) => {
    const names = [["one", label, "three", "local"]];
    while (names.at(-1).length > 1) names.push(names.at(-1).slice(1));
    // Shortest first as well, so that an ending is read both before and after the longer ones.
    const given = [...names, ...names.toReversed()].map((each) => Name.fromLabels(each));
    for (const order of [given, [given[0], ...given.slice(names.length)]]) {
      const questions = order.map((name) => ({ name, type: "A", class: 1, unicastResponse: false }));
      expect(decode(encode({ questions })).questions).toEqual(questions);
    }
  },
);

test("two readers that take turns keep their own names", () => {
  const readers = ["first.local", "other.home"].map((text) => {
    const name = Name.parse(text);
    const questions = [name, name.parent(), name].map((name) => ({ name, type: "A", class: 1 }));
    return new MessageReader(encode({ questions }));
  });
  const heard = [0, 1, 2].flatMap(() => readers.map((reader) => reader.next() && `${reader.name()}`));
  expect(heard).toEqual(["first.local", "other.home", "local", "home", "first.local", "other.home"]);
});
