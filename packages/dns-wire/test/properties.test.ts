import { isIPv4, isIPv6 } from "node:net";
import dnsPacket from "dns-packet";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decode, encode, encodeRdata, MessageReader, MessageWriter, Name, WireError } from "../src/index.ts";
import { anyName, messages, plainName } from "./arbitraries.ts";
import { errorOf, packet, record, recordsOf } from "./support.ts";

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 6762, numRuns });

const tellingByte = fc.oneof(fc.constantFrom(0, 1, 12, 63, 64, 0xc0, 0xff), fc.nat(255));
const edits = fc.array(fc.tuple(fc.nat(), tellingByte), { maxLength: 8 });
const mutated = fc
  .tuple(messages(anyName), edits, fc.oneof(fc.constant(0), fc.nat(30)))
  .map(([message, changes, cut]) => {
    const bytes = encode(message);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return bytes.subarray(0, Math.max(bytes.length - cut, 12));
  });
const noise = fc
  .tuple(
    fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }),
    fc.array(tellingByte, { maxLength: 200, size: "max" }),
  )
  .map(([counts, body]) => packet({ counts }, body));
const damaged = fc.oneof(mutated, noise);

test("a message survives a round trip", () => {
  check(400, messages(anyName), (message) => {
    expect(decode(encode(message))).toEqual({ ...message, skipped: [] });
  });
});

test("a name survives as text and as labels", () => {
  check(1000, anyName, (name) => {
    const [heard] = decode(
      encode({ questions: [{ name, type: "A", class: 1, unicastResponse: false }] }),
    ).questions;
    const labelsOf = (each) => Array.from({ length: each.labelCount }, (_, index) => each.label(index));
    expect(labelsOf(heard.name)).toEqual(labelsOf(name));
    expect(labelsOf(Name.parse(`${name}`))).toEqual(labelsOf(name));
    expect(`${name}`).not.toMatch(/\p{Control}/u);
  });
});

test("a heard label has the text that its bytes have, at every edge of UTF-8", () => {
  const edges = [
    0x1f, 0x20, 0x2e, 0x5c, 0x7e, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc1, 0xc2, 0xdf, 0xe0, 0xed,
    0xef, 0xf0, 0xf4, 0xf5, 0xf8, 0xff,
  ];
  const label = fc.oneof(
    fc
      .array(fc.constantFrom(...edges), { minLength: 1, maxLength: 4 })
      .map((bytes) => Uint8Array.from(bytes)),
    fc.string({ unit: "binary", minLength: 1, maxLength: 15 }),
    fc.constant(".".repeat(63)),
  );
  check(5000, fc.array(label, { minLength: 1, maxLength: 3 }), (labels) => {
    const names = labels.map((_, index) => Name.fromLabels(labels.slice(index)));
    const questions = names.map((name) => ({ name, type: "A", class: 1, unicastResponse: false }));
    expect(decode(encode({ questions })).questions).toEqual(questions);
  });
});

test("any bytes give the one error, or a message that survives a round trip", () => {
  check(1500, fc.oneof(damaged, fc.uint8Array({ maxLength: 40, size: "max" })), (bytes) => {
    if (bytes.length < 12) {
      expect(errorOf(() => decode(bytes)).code).toBe("short-header");
      return;
    }
    const message = decode(bytes);
    expect(decode(encode(message))).toEqual({ ...message, skipped: [] });
  });
});

test("the reader and decode agree, on damaged packets too", () => {
  check(800, damaged, (bytes) => {
    const entries = [];
    const problems = [];
    for (const reader = new MessageReader(bytes); reader.next(); ) {
      try {
        const entry = reader.section === "question" ? reader.question() : reader.record();
        expect([reader.type, reader.nameHash(), reader.nameEquals(entry.name)]).toEqual([
          entry.type,
          entry.name.hash,
          true,
        ]);
        entries.push(entry);
      } catch (error) {
        if (!(error instanceof WireError)) throw error;
        problems.push(error.code);
      }
    }
    const message = decode(bytes);
    expect(entries).toEqual([...message.questions, ...recordsOf(message)]);
    expect(problems).toEqual(message.skipped.map(({ code }) => code).filter((code) => code !== "cut-short"));
  });
});

test("a writer with a limit holds exactly the records that it accepted", () => {
  check(300, messages(anyName), fc.integer({ min: 12, max: 400 }), (message, capacity) => {
    const writer = new MessageWriter({ capacity });
    const answers = recordsOf(message).filter((each) => writer.answer(each));
    expect(writer.length).toBeLessThanOrEqual(capacity);
    expect(writer.finish()).toEqual(encode({ answers }));
  });
});

/** dns-packet drops a question's QU bit, reads HINFO as text, rewrites OPT, and leaves no NSEC window empty. */
function withoutLosses(message) {
  const kept = ({ type, types }) => type !== "HINFO" && type !== "OPT" && types?.length !== 0;
  return {
    ...message,
    questions: message.questions.map((each) => ({ ...each, unicastResponse: false })),
    answers: message.answers.filter(kept),
    authorities: message.authorities.filter(kept),
    additionals: message.additionals.filter(kept),
  };
}

test("dns-packet reads what we write, and we read what it writes", () => {
  check(400, messages(plainName).map(withoutLosses), (message) => {
    const theirs = dnsPacket.decode(Buffer.from(encode(message)));
    expect(recordsOf(theirs).map(({ name, ttl, flush }) => [name, ttl, flush])).toEqual(
      recordsOf(message).map(({ name, ttl, cacheFlush }) => [`${name}`, ttl, cacheFlush]),
    );
    expect(decode(dnsPacket.encode(theirs))).toEqual({ ...message, skipped: [] });
  });
});

test("an address is accepted exactly when node:net accepts it", () => {
  const pieces = fc.array(
    fc.constantFrom(":", "::", "1:", "1:2:3:", "0", "aF", "fffff", ".", "1.2.3.4", "25", "1."),
    { maxLength: 7 },
  );
  const isAccepted = (type, address) => {
    try {
      return encodeRdata(record("h", type, { address })).length > 0;
    } catch {
      return false;
    }
  };
  check(
    5000,
    pieces.map((each) => each.join("")),
    (text) => {
      expect([isAccepted("A", text), isAccepted("AAAA", text)]).toEqual([isIPv4(text), isIPv6(text)]);
    },
  );
});
