import { describe, expect, test } from "vitest";
import { decode, MessageReader } from "../src/index.ts";
import { a, errorOf, labels, name, packet, pointer, rawRecord, response, utf8 } from "./support.ts";

const FIRST = rawRecord([labels("h"), 0], 1, [192, 0, 2, 1]);
const LAST = rawRecord(pointer(12), 1, [192, 0, 2, 2]);
const GOOD = [a("h", "192.0.2.1"), a("h", "192.0.2.2")];
const MIDDLE = 12 + FIRST.length;
const H = pointer(12);

function expectSteppedOver(broken, code) {
  const { answers, skipped } = decode(response(FIRST, broken, LAST));
  expect(answers).toEqual(GOOD);
  expect(skipped).toEqual([{ section: "answer", offset: MIDDLE, code }]);
}

describe("a broken record is stepped over", () => {
  test.each([
    ["a next name that points forward", [pointer(MIDDLE + 17), 0, 1, 0x40]],
    ["a next name that points past the end", [pointer(0x3fff), 0, 1, 0x40]],
    ["a bitmap of length 0", [H, 0, 0]],
    ["a bitmap of length 33", [H, 0, 33, Array(33).fill(1)]],
    ["a bitmap longer than its record", [H, 0, 2, 0x40]],
    ["half a window", [H, 0]],
    ["the same window twice", [H, 0, 1, 0x40, 0, 1, 0x40]],
    ["no rdata", []],
  ])("[6762-6.1-f] NSEC with %s", (_, rdata) => {
    expectSteppedOver(rawRecord(H, 47, rdata), "bad-rdata");
  });

  test.each([
    ["TXT with no length byte", 16, [...utf8("path=/")]],
    ["A of 3 bytes", 1, [1, 2, 3]],
    ["AAAA of 4 bytes", 28, [1, 2, 3, 4]],
    ["PTR with no rdata", 12, []],
    ["PTR that runs into the next record", 12, labels("x")],
    ["PTR with a byte left over", 12, [H, 0]],
    ["SRV with no target", 33, [0, 0, 0, 0, 0, 80]],
    ["HINFO of one string", 13, labels("x")],
    ["HINFO of three strings", 13, labels("x", "y", "z")],
    ["OPT with half an option", 41, [0, 4]],
    ["OPT with an option too long", 41, [0, 4, 0, 9, 1]],
    ["MX of one byte", 15, [0]],
    ["SOA without its numbers", 6, [H, H]],
  ])("%s", (_, type, rdata) => {
    expectSteppedOver(rawRecord(H, type, rdata), "bad-rdata");
  });

  test.each([
    ["points at itself", pointer(MIDDLE)],
    ["loops through a label", [labels("x"), pointer(MIDDLE)]],
    ["points forward", pointer(MIDDLE + 16)],
    ["points into the header", pointer(0)],
    ["takes 257 bytes", [labels(...Array(4).fill("x".repeat(63))), 0]],
  ])("an owner that %s", (_, owner) => {
    expectSteppedOver(rawRecord(owner, 1, [1, 2, 3, 4]), "bad-name");
  });

  test("a question too", () => {
    const message = decode(packet({ counts: [2] }, [pointer(12), 0, 1, 0, 1], [labels("h"), 0, 0, 1, 0, 1]));
    expect(message.questions.map((each) => each.name)).toEqual([name("h")]);
    expect(message.skipped).toEqual([{ section: "question", offset: 12, code: "bad-name" }]);
  });
});

describe("a broken frame keeps what came before", () => {
  test("fewer than 12 bytes is the one error", () => {
    expect(errorOf(() => decode(new Uint8Array(11))).code).toBe("short-header");
    expect(errorOf(() => new MessageReader(new Uint8Array())).code).toBe("short-header");
  });

  test("a packet cut anywhere in its last record", () => {
    const bytes = response(FIRST, LAST);
    for (let length = MIDDLE; length < bytes.length; length++) {
      expect(decode(bytes.subarray(0, length))).toMatchObject({
        answers: [GOOD[0]],
        skipped: [{ section: "answer", offset: MIDDLE, code: "cut-short" }],
      });
    }
  });

  test.each([0x40, 0x80])("a label of the reserved kind %d", (kind) => {
    const { answers, skipped } = decode(response(FIRST, rawRecord([kind, 12], 1, [1, 2, 3, 4]), LAST));
    expect([answers, skipped[0].code]).toEqual([[GOOD[0]], "cut-short"]);
  });

  test("a count one too low leaves the last record unread", () => {
    expect(decode(packet({ counts: [0, 1] }, FIRST, LAST))).toMatchObject({
      answers: [GOOD[0]],
      skipped: [],
    });
  });

  test("counts far too high are reported once", () => {
    const { answers, skipped } = decode(packet({ counts: [0, 0xffff, 0xffff, 0xffff] }, FIRST, LAST));
    expect([answers, skipped.length]).toEqual([GOOD, 1]);
  });
});

describe("work is linear in the packet's size", () => {
  /** Counts the bytes that are looked at, which unlike time is the same on every run. */
  function readsPerByte(bytes) {
    let reads = 0;
    const get = (target, key) => {
      reads++;
      return typeof target[key] === "function" ? target[key].bind(target) : target[key];
    };
    const counted = new Proxy(bytes, { get });
    decode(counted);
    for (const reader = new MessageReader(counted); reader.next(); ) reader.nameHash();
    return reads / bytes.length;
  }

  const questions = (count, nameAt) =>
    packet(
      { counts: [count] },
      Array.from({ length: count }, (_, index) => [...nameAt(index), 0, 1, 0, 1]),
    );
  const root = [...labels("root"), 0];

  test.each([
    ["lying counts", (count) => packet({ counts: Array(4).fill(0xffff) }, Array(count * 5).fill(0)), 10],
    ["pointers to themselves", (count) => questions(count, (index) => pointer(12 + 6 * index)), 10],
    [
      "one long chain of pointers",
      (count) =>
        questions(count, (index) => (index ? pointer(10 + 6 * index - (index === 1 ? 4 : 0)) : root)),
      20,
    ],
    [
      "loops through a label",
      (count) => questions(count, (index) => [1, 97, ...pointer(12 + 8 * index)]),
      150,
    ],
  ])("%s", (_, build, most) => {
    const [small, large] = [readsPerByte(build(100)), readsPerByte(build(1600))];
    expect(large).toBeLessThan(small * 1.1);
    expect(large).toBeLessThan(most);
  });
});
