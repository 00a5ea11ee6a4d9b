import { describe, expect, test } from "vitest";
import { decode, encode, encodeRdata, typeCode } from "../src/index.ts";
import {
  a,
  errorOf,
  fromHex,
  hex,
  labels,
  name,
  pointer,
  ptr,
  question,
  rawRecord,
  record,
  response,
  roundTrip,
  srv,
  utf8,
} from "./support.ts";

const nsec = (types) => record("h", "NSEC", { next: name("h"), types });
const aaaa = (address) => record("h", "AAAA", { address });

test.each([
  ["A", 1, a("h", "192.0.2.255"), "c00002ff"],
  ["AAAA", 28, aaaa("2001:db8::1"), "20010db8 00000000 00000000 00000001"],
  ["PTR", 12, ptr("h", "a.h"), "0161 0168 00"],
  ["CNAME", 5, record("h", "CNAME", { target: name("a.h") }), "0161 0168 00"],
  ["SRV", 33, srv("h", "h"), "0001 0002 0277 0168 00"],
  ["TXT", 16, record("h", "TXT", { strings: [utf8("a=1")] }), "03613d31"],
  ["NSEC", 47, nsec(["A", "AAAA"]), "016800 0004 40000008"],
  ["HINFO", 13, record("h", "HINFO", { cpu: utf8("x"), os: utf8("") }), "0178 00"],
  ["OPT", 41, record(".", "OPT", { options: [{ code: 4, data: fromHex("abcd") }] }), "0004 0002 abcd"],
  [65280, 65280, record("h", 65280, { data: fromHex("c00c00") }), "c00c00"],
])("%s is type %d, with the rdata that its RFC gives", (type, code, given, rdata) => {
  expect(typeCode(type)).toBe(code);
  expect(encodeRdata(given)).toEqual(fromHex(rdata));
  expect(roundTrip(given)).toEqual(given);
});

describe("header and class bits", () => {
  test.each([
    [{}, "0000 0000"],
    [{ id: 0xbeef }, "beef 0000"],
    [{ response: true }, "0000 8000"],
    [{ opcode: 15 }, "0000 7800"],
    [{ authoritative: true }, "0000 0400"],
    [{ truncated: true }, "0000 0200"],
    [{ recursionDesired: true }, "0000 0100"],
    [{ recursionAvailable: true }, "0000 0080"],
    [{ rcode: 15 }, "0000 000f"],
  ])("%j is %s", (header, start) => {
    const bytes = fromHex(`${start} 0000 0000 0000 0000`);
    expect(encode(header)).toEqual(bytes);
    expect(decode(bytes)).toMatchObject(header);
  });

  test("[6762-18.6-a] Z, AD and CD are disregarded", () => {
    expect(decode(fromHex("0000 0070 0000 0000 0000 0000"))).toEqual(decode(new Uint8Array(12)));
  });

  test("the unicast-response bit is a field", () => {
    const asked = { ...question("h", "ANY"), class: 255, unicastResponse: true };
    const bytes = encode({ questions: [asked] });
    expect(hex(bytes.subarray(12))).toBe("01680000ff80ff");
    expect(decode(bytes).questions).toEqual([asked]);
  });

  test("[6762-10.2-d] the cache-flush bit is masked out of the class, except in OPT", () => {
    const answers = [
      { ...a("."), cacheFlush: true, ttl: 0xffffffff },
      record(".", "OPT", { class: 0x8001, options: [] }),
    ];
    const bytes = encode({ answers });
    expect(bytes.subarray(12)).toEqual(
      fromHex("00 0001 8001 ffffffff 0004 c0000201 00 0029 8001 00000078 0000"),
    );
    expect(decode(bytes).answers).toEqual(answers);
  });
});

describe("TXT", () => {
  test("[6763-6.1-a] strings of 0 to 255 bytes of any value lie back to back", () => {
    const long = Uint8Array.from({ length: 255 }, (_, index) => index + 1);
    const given = record("h", "TXT", { strings: [fromHex("6b3d00ff"), fromHex(""), long] });
    expect(hex(encodeRdata(given))).toBe(`046b3d00ff00ff${hex(long)}`);
    expect(roundTrip(given)).toEqual(given);
  });

  test("empty rdata and a single zero byte are both read, and kept apart", () => {
    const bytes = response(rawRecord([0], 16, []), rawRecord([0], 16, [0]));
    expect(decode(bytes).answers.map(({ strings }) => strings)).toEqual([[], [new Uint8Array()]]);
    expect(encode(decode(bytes))).toEqual(bytes);
  });
});

describe("NSEC", () => {
  test("[6762-6.1-c] the restricted form has a two-byte next name and window 0", () => {
    const bytes = response(rawRecord([labels("h"), 0], 47, [pointer(12), 0, 5, 0, 0, 0x80, 0, 0x40]));
    expect(encode({ response: true, authoritative: true, answers: [nsec(["SRV", "TXT", 33])] })).toEqual(
      bytes,
    );
    expect(decode(bytes).answers).toEqual([nsec(["TXT", "SRV"])]);
  });

  test("[6762-6.1-c] the bitmap takes 1 to 32 bytes", () => {
    expect(hex(encodeRdata(nsec([])))).toBe("016800000100");
    expect(hex(encodeRdata(nsec([255])))).toBe(`0168000020${"00".repeat(31)}01`);
    expect([roundTrip(nsec([])).types, roundTrip(nsec([255])).types]).toEqual([[], [255]]);
  });

  test("[6762-6.1-d] a type above 255 gives the full form, as in the example of RFC 4034 4.3", () => {
    const given = nsec(["A", 15, 46, "NSEC", 1234]);
    expect(encodeRdata(given)).toEqual(fromHex(`016800 0006 400100000003 041b ${"00".repeat(26)}20`));
    expect(roundTrip(given)).toEqual(given);
  });

  test("[6762-6.1-e] one whose next name is not its owner is kept", () => {
    const given = { ...nsec(["A"]), next: name("other") };
    expect(roundTrip(given)).toEqual(given);
  });
});

describe("addresses", () => {
  test.each([
    ["0:0:0:0:0:0:0:0", "::"],
    ["::1", "::1"],
    ["FE80:0000::", "fe80::"],
    ["2001:db8::1:1:1:1:1", "2001:db8:0:1:1:1:1:1"],
    ["2001:0:0:1:0:0:0:1", "2001:0:0:1::1"],
    ["2001:db8:0:0:1:0:0:1", "2001:db8::1:0:0:1"],
    ["::ffff:c000:201", "::ffff:192.0.2.1"],
    ["64:ff9b::192.0.2.1", "64:ff9b::c000:201"],
    ["1:2:3:4:5:6:0.0.0.8", "1:2:3:4:5:6:0:8"],
  ])("%s is read back as %s", (given, canonical) => {
    expect(roundTrip(aaaa(given)).address).toBe(canonical);
  });

  const badIpv4 = [
    "",
    "1.2.3",
    "1.2.3.4.",
    "1.2.3.4.5",
    "1..2.3",
    "256.0.0.1",
    "01.2.3.4",
    " 1.2.3.4",
    "::1",
    undefined,
  ];
  const badIpv6 = [
    "",
    ":",
    ":::",
    ":1",
    "1:",
    "1::2::3",
    "12345::",
    "g::",
    "1:2:3:4:5:6:7",
    "1::2:3:4:5:6:7:8",
    "1:2:3:4:5:6:7:1.2.3.4",
    "fe80::1%eth0",
    "1.2.3.4",
    undefined,
  ];
  test.each([...badIpv4.map((text) => ["A", text]), ...badIpv6.map((text) => ["AAAA", text])])(
    "%s refuses %j",
    (type, address) => {
      expect(errorOf(() => encodeRdata(record("h", type, { address }))).field).toBe("address");
    },
  );
});

test("[6762-8.2-b] encodeRdata never compresses, so that tie-breaks compare whole names", () => {
  const soa = fromHex(`016800 016800 ${"00".repeat(20)}`);
  expect(encodeRdata(record("h", 6, { data: soa }))).toEqual(soa);
  expect([1, 2].map(() => hex(encodeRdata(ptr("h", "h"))))).toEqual(["016800", "016800"]);
});

test("a decoded message shares no memory with its packet", () => {
  const answers = [
    record("h", "TXT", { strings: [utf8("a=1"), new Uint8Array(200).fill(7)] }),
    record("h", "HINFO", { cpu: utf8("x"), os: utf8("y") }),
    record("h", 2, { data: fromHex("016800") }),
    record("h", 99, { data: fromHex("01") }),
    record(".", "OPT", { options: [{ code: 4, data: fromHex("abcd") }] }),
  ];
  const bytes = Buffer.from([0xff, ...encode({ answers })]).subarray(1);
  const message = decode(bytes);
  bytes.fill(0);
  expect(message.answers).toEqual(answers);
});
