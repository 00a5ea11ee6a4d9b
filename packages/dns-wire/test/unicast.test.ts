import {
  decode,
  encodeName,
  encodeSigned,
  encodeSoa,
  FrameReader,
  framed,
  Name,
  readSigned,
  readSoa,
  responseCode,
  responseCodeText,
  serverTime,
  signedBytes,
  typeNamed,
  typeText,
} from "@earshot/dns-wire";
import fc from "fast-check";
import { expect, test } from "vitest";

const bytes = (hex) => Uint8Array.from(Buffer.from(hex, "hex"));
const withCode = (code) => expect.objectContaining({ code });

// As dnspython 2.3 writes them.
const SOA = "026e73076578616d706c65000561646d696e076578616d706c6500ee6b280000001c2000000e10000151800000000a";
const UPDATE =
  "123428000001000000010000076578616d706c6503636f6d000006000103777777c00c000100010000003c0004c0000201";
const MAC = "7368bd86d5ed07fac9a9da0c7d8b650ed3a0e0443de2dd58ce31ab5bb000fd80";
const TSIG = `066167656e7473076578616d706c650000fa00ff00000000003d0b686d61632d7368613235360000006b49d200012c0020${MAC}123400000000`;
const withCount = (count) => `${UPDATE.slice(0, 22)}0${count}${UPDATE.slice(24)}`;
const SIGNED = withCount(1) + TSIG;

test.each([
  ["srv", "SRV", "SRV"],
  ["TYPE33", "SRV", "SRV"],
  ["255", "ANY", "ANY"],
  ["soa", 6, "SOA"],
  ["999", 999, "TYPE999"],
])("the type %s is read and written", (text, type, written) => {
  expect([typeNamed(text), typeText(type)]).toEqual([type, written]);
});

test.each(["", "0", "65536", "constructor", "TYPE"])("%j is no type", (text) => {
  expect(typeNamed(text)).toBeUndefined();
});

test("a response code takes its upper bits from OPT", () => {
  expect(responseCode({ rcode: 2, additionals: [] })).toBe(2);
  expect(responseCode({ rcode: 7, additionals: [{ type: "OPT", ttl: 0x0100_8000 }] })).toBe(23);
  expect([2, 16, 99].map(responseCodeText)).toEqual(["SERVFAIL", "BADVERS", "RCODE99"]);
});

test("messages come out of a stream whole, however it is cut", () => {
  const messages = fc.array(fc.uint8Array({ maxLength: 600, size: "max" }), { maxLength: 5 });
  const property = fc.property(messages, fc.integer({ min: 1, max: 700 }), (sent, step) => {
    const [stream, frames, received] = [Buffer.concat(sent.map(framed)), new FrameReader(), []];
    for (let at = 0; at < stream.length; at += step)
      received.push(...frames.read(stream.subarray(at, at + step)));
    expect(received).toEqual(sent);
  });
  fc.assert(property, { seed: 1 });
});

test("a message over the limit is refused at its length, after those before it", () => {
  const messages = new FrameReader(2).read(bytes("0002abcd0003"))[Symbol.iterator]();
  expect(messages.next().value).toEqual(bytes("abcd"));
  expect(() => messages.next()).toThrow(withCode("too-large"));
  expect(() => framed(new Uint8Array(65_536))).toThrow(withCode("too-large"));
});

test("an SOA record is read and written by its fields", () => {
  const soa = readSoa({ type: 6, data: bytes(SOA) });
  expect(JSON.parse(JSON.stringify(soa))).toEqual({
    primary: "ns.example",
    mailbox: "admin.example",
    serial: 4e9,
    refresh: 7200,
    retry: 3600,
    expire: 86_400,
    minimum: 10,
  });
  expect(encodeSoa(soa)).toEqual(bytes(SOA));
  expect(() => encodeSoa({ ...soa, serial: 2 ** 32 })).toThrow(expect.objectContaining({ field: "serial" }));
  expect(readSoa({ type: 2, data: encodeName(soa.primary) })).toBeUndefined();
  for (const data of [SOA.slice(0, -2), `${SOA}00`, `c00c${SOA.slice(24)}`, ""]) {
    expect(() => readSoa({ type: 6, data: bytes(data) })).toThrow(withCode("bad-rdata"));
  }
});

test("a signed message is taken apart and put together, and still decodes with its TSIG as bytes", () => {
  const { message, tsig } = readSigned(bytes(SIGNED));
  expect([message, `${tsig.name} ${tsig.algorithm}`]).toEqual([bytes(UPDATE), "agents.example hmac-sha256"]);
  expect(tsig).toMatchObject({ time: 18e8, fudge: 300, mac: bytes(MAC), error: 0, other: bytes("") });
  expect(encodeSigned({ message, tsig })).toEqual(bytes(SIGNED));
  expect(decode(bytes(SIGNED)).additionals).toMatchObject([{ type: 250, data: expect.any(Uint8Array) }]);
  expect(readSigned(bytes(UPDATE))).toBeUndefined();
  expect([serverTime(tsig), serverTime({ ...tsig, other: bytes("010000000002") })]).toEqual([
    18e8,
    2 ** 40 + 2,
  ]);
});

test("what is signed is the same under a forwarder's id, and with names in any case", () => {
  const { message, tsig } = readSigned(bytes(`9999${SIGNED.slice(4)}`));
  const loud = { ...tsig, name: Name.parse("AGENTS.example"), algorithm: Name.parse("HMAC-SHA256") };
  expect(signedBytes(message, loud)).toEqual(signedBytes(bytes(UPDATE), tsig));
});

test.each([
  ["before another record", `${withCount(2)}${TSIG}00002904d0000000000000`],
  ["before a broken record", `${withCount(2)}${TSIG}00`],
  ["twice", withCount(2) + TSIG + TSIG],
  ["in the Internet class", SIGNED.replace("00fa00ff", "00fa0001")],
  ["with the top bit of its class", SIGNED.replace("00fa00ff", "00fa80ff")],
  ["with a TTL", SIGNED.replace("00ff00000000", "00ff00000001")],
  ["with a MAC longer than its data", SIGNED.replace("012c0020", "012c0040")],
  ["with a byte left over", `${SIGNED.replace("003d0b", "003e0b")}00`],
])("a TSIG record %s is malformed", (_, hex) => {
  expect(() => readSigned(bytes(hex))).toThrow(withCode("bad-rdata"));
});

test("a TSIG record is found after an OPT record, and after a broken record of another section", () => {
  const opt = "00002904d0000000000000";
  expect(readSigned(bytes(withCount(2) + opt + TSIG)).message).toEqual(bytes(withCount(1) + opt));
  const shortAddress = (hex) => hex.replace("0004c0000201", "0003c00002");
  expect(decode(bytes(shortAddress(SIGNED))).skipped).toMatchObject([{ section: "authority" }]);
  expect(readSigned(bytes(shortAddress(SIGNED))).message).toEqual(bytes(shortAddress(UPDATE)));
});

test.each([
  ["time", { time: 2 ** 48 }],
  ["fudge", { fudge: 2 ** 16 }],
  ["error", { error: -1 }],
  ["mac", { mac: new Uint8Array(2 ** 16) }],
  ["other", { other: new Uint8Array(2 ** 16) }],
  ["data", { mac: new Uint8Array(2 ** 16 - 1) }],
])("a signature whose %s does not fit is refused by that name", (field, changes) => {
  const { message, tsig } = readSigned(bytes(SIGNED));
  expect(() => encodeSigned({ message, tsig: { ...tsig, ...changes } })).toThrow(field);
});
