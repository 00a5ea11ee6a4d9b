import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decode, encode, encodeRdata, typeCode } from "../src/index.ts";
import { fromHex, hex } from "./support.ts";

const corpus = process.env.EARSHOT_CORPUS;

const readPackets = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The shape of `expect`, which is dnspython's reading of the packet. */
function asExpected(message) {
  const common = (entry) => ({
    name: Array.from({ length: entry.name.labelCount }, (_, index) => hex(entry.name.label(index))),
    type: typeCode(entry.type),
    class: entry.class,
  });
  const record = (each) => ({
    ...common(each),
    flush: each.cacheFlush,
    ttl: each.ttl,
    rdata: hex(encodeRdata(each)),
  });
  return {
    id: message.id,
    flags: Buffer.from(encode(message)).readUInt16BE(2),
    questions: message.questions.map((each) => ({ ...common(each), unicast: each.unicastResponse })),
    answers: message.answers.map(record),
    authorities: message.authorities.map(record),
    additionals: message.additionals.map(record),
  };
}

function isBrokenTxt({ type, rdata }) {
  const bytes = fromHex(rdata);
  let at = 0;
  while (at < bytes.length) at += 1 + bytes[at];
  return type === 16 && at > bytes.length;
}

function checkAll(packets) {
  expect(packets.length).toBeGreaterThan(50);
  for (const [index, packet] of packets.entries()) {
    const line = `line ${index + 1}`;
    const message = decode(fromHex(packet.hex));
    const answers = packet.expect.answers.filter((each) => !isBrokenTxt(each));
    expect(asExpected(message), line).toEqual({ ...packet.expect, answers });
    expect(message.skipped, line).toHaveLength(packet.expect.answers.length - answers.length);
    expect(decode(encode(message)), line).toEqual({ ...message, skipped: [] });
    expect(encode(message).length, line).toBeLessThanOrEqual(packet.hex.length / 2);
  }
}

test("each packet of Apple's responder is read as expected and written back no larger", () => {
  checkAll(readPackets(new URL("../../../conformance/data/apple-transcript.jsonl", import.meta.url)));
});

test.skipIf(!corpus)("each packet of real devices is read as expected and written back no larger", () => {
  checkAll(readPackets(join(corpus, "device-packets.jsonl")));
});
