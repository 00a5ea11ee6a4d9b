import { describe, expect, test } from "vitest";
import { decode, encode, encodeRdata, MessageWriter } from "../src/index.ts";
import { a, errorOf, fromHex, name, ptr, question, record, srv } from "./support.ts";

const filler = (owner, size) => record(owner, 99, { data: new Uint8Array(size) });

describe("limits", () => {
  test("an entry fits up to the last byte", () => {
    const expected = encode({ answers: [a("h")] });
    const writer = new MessageWriter();
    writer.begin({}, { limit: expected.length - 1 });
    expect([writer.answer(a("h")), writer.length]).toEqual([false, 12]);
    writer.begin({}, { limit: expected.length });
    expect([writer.answer(a("h")), writer.finish()]).toEqual([true, expected]);
  });

  test("an entry larger than the buffer leaves nothing, not even a name to point at", () => {
    const writer = new MessageWriter({ capacity: 60 });
    expect(writer.additional(filler("big.local", 5000))).toBe(false);
    expect(writer.answer(a("x.local"))).toBe(true);
    expect(writer.finish()).toEqual(encode({ answers: [a("x.local")] }));
  });

  test("encode names the entry that passes 65,535 bytes", () => {
    expect(encode({ answers: [filler(".", 65_512)] })).toHaveLength(65_535);
    const error = errorOf(() => encode({ additionals: [a("h"), filler(".", 65_512)] }));
    expect(error).toMatchObject({ code: "too-large", field: "additionals[1]" });
    const strings = Array(256).fill(new Uint8Array(255));
    expect(errorOf(() => encodeRdata(record("h", "TXT", { strings }))).code).toBe("too-large");
  });

  test("impossible sizes are refused", () => {
    expect(errorOf(() => new MessageWriter({ capacity: 65_536 })).field).toBe("capacity");
    for (const limit of [11, 101, Number.NaN]) {
      expect(errorOf(() => new MessageWriter({ capacity: 100 }).begin({}, { limit })).field).toBe("limit");
    }
  });
});

describe("order", () => {
  test("rollBack undoes bytes, counts, sections and names", () => {
    const writer = new MessageWriter();
    writer.answer(a("kept.local"));
    const mark = writer.mark();
    writer.answer(ptr("gone.local", "far.away"));
    writer.authority(a("x"));
    writer.additional(a("y"));
    writer.rollBack(mark);
    writer.answer(ptr("far.away", "gone.local"));
    expect(writer.finish()).toEqual(encode({ answers: [a("kept.local"), ptr("far.away", "gone.local")] }));
  });

  test("a mark does not outlive its message", () => {
    const writer = new MessageWriter();
    const mark = writer.mark();
    writer.begin({});
    expect(errorOf(() => writer.rollBack(mark)).code).toBe("out-of-order");
  });

  test("an earlier section cannot follow a later one", () => {
    const writer = new MessageWriter();
    writer.answer(a("h"));
    expect(errorOf(() => writer.question(question("h"))).code).toBe("out-of-order");
  });

  test("finish gives a copy, and sets TC in that copy alone", () => {
    const writer = new MessageWriter();
    writer.question(question("one"));
    const [cut, whole] = [writer.finish({ truncated: true }), writer.finish()];
    writer.begin({ id: 7, truncated: true });
    expect(cut).toEqual(encode({ truncated: true, questions: [question("one")] }));
    expect(whole).toEqual(encode({ questions: [question("one")] }));
    expect(decode(writer.finish({ truncated: false }))).toMatchObject({
      id: 7,
      truncated: false,
      questions: [],
    });
  });
});

describe("an invalid field is named, and nothing is written", () => {
  test.each([
    ["name", { ...a("h"), name: "h" }],
    ["type", { ...a("h"), type: "MX" }],
    ["type", { ...filler("h", 0), type: 65_536 }],
    ["class", { ...a("h"), class: 0x8001 }],
    ["ttl", { ...a("h"), ttl: -1 }],
    ["ttl", { ...a("h"), ttl: 2 ** 32 }],
    ["ttl", { ...a("h"), ttl: 1.5 }],
    ["ttl", { ...a("h"), ttl: undefined }],
    ["port", { ...srv("h", "h"), port: 65_536 }],
    ["port", { ...srv("h", "h"), port: "80" }],
    ["priority", { ...srv("h", "h"), priority: Number.NaN }],
    ["weight", { ...srv("h", "h"), weight: -1 }],
    ["target", { ...srv("h", "h"), target: undefined }],
    ["strings", record("h", "TXT", { strings: [new Uint8Array(256)] })],
    ["strings", record("h", "TXT", { strings: ["a=1"] })],
    ["strings", record("h", "TXT")],
    ["types", record("h", "NSEC", { next: name("h") })],
    ["type", record("h", "NSEC", { next: name("h"), types: [-1] })],
    ["os", record("h", "HINFO", { cpu: new Uint8Array(), os: new Uint8Array(256) })],
    ["options", record(".", "OPT")],
    ["options.code", record(".", "OPT", { options: [{ code: 65_536, data: new Uint8Array() }] })],
    ["data", filler("h", 65_536)],
    ["data", record("h", 2, { data: fromHex("c00c") })],
    ["data", record("h", 17, { data: fromHex(`0b${"61".repeat(11)}016100 c00c00`) })],
    ["data", record("h", 15, { data: fromHex("0001 00 ff") })],
  ])("%s (case %#)", (field, invalid) => {
    const writer = new MessageWriter();
    writer.answer(a("x"));
    const error = errorOf(() => writer.answer(invalid));
    expect(error).toMatchObject({ code: "invalid-field", field: `answers[1].${field}` });
    expect(error.message).toContain(`answers[1].${field} must`);
    writer.answer(a("h"));
    expect(writer.finish()).toEqual(encode({ answers: [a("x"), a("h")] }));
  });

  test.each([
    ["id", 65_536],
    ["opcode", 16],
    ["rcode", -1],
  ])("the header's %s", (field, value) => {
    expect(errorOf(() => encode({ [field]: value })).field).toBe(field);
  });
});
