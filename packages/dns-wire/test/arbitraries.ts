import fc from "fast-check";
import { Name, typeCode } from "../src/index.ts";
import { labels } from "./support.ts";

const uint = (max) => fc.integer({ min: 0, max });
const bytes = (maxLength, minLength = 0) => fc.uint8Array({ minLength, maxLength, size: "max" });

// A few labels that recur, so that names share suffixes and compression has work to do.
const common = fc.constantFrom("local", "LOCAL", "_tcp", "_a2a", "host", "Küche 🍳");
const awkward = fc.string({
  unit: fc.constantFrom(".", "\\", "0", "A", "a", "\0", "\ufeff", "\ufffd", "\x85"),
  minLength: 1,
});
const namesOf = (label) => fc.array(label, { maxLength: 3 }).map(Name.fromLabels);

export const anyName = namesOf(fc.oneof({ arbitrary: common, weight: 4 }, awkward, bytes(63, 1)));

/** Without dots or bytes that are not UTF-8, which dns-packet loses. */
export const plainName = namesOf(fc.oneof(common, fc.stringMatching(/^[\w -]{1,20}$/)));

const groups = fc.array(fc.oneof(fc.constant(0), uint(0xfffe)), { minLength: 8, maxLength: 8 });
const ipv6 = groups.map((each) =>
  new URL(`http://[${each.map((group) => group.toString(16)).join(":")}]`).hostname.slice(1, -1),
);
const types = fc
  .uniqueArray(fc.constantFrom("A", "PTR", "TXT", "AAAA", "SRV", 2, 255, 256, 65_535))
  .map((each) => each.sort((a, b) => typeCode(a) - typeCode(b)));

const plain = (fields) => fc.record(fields, { noNullPrototype: true });

export function messages(name) {
  const header = { name, class: fc.constantFrom(1, 3, 255), cacheFlush: fc.boolean(), ttl: uint(0xffffffff) };
  const of = (type, fields) => plain({ ...header, type: fc.constant(type), ...fields });
  const record = fc.oneof(
    of("A", { address: fc.ipV4() }),
    of("AAAA", { address: ipv6 }),
    of("PTR", { target: name }),
    of("CNAME", { target: name }),
    of("SRV", { priority: uint(0xffff), weight: uint(0xffff), port: uint(0xffff), target: name }),
    of("TXT", { strings: fc.array(bytes(255), { maxLength: 3 }) }),
    of("NSEC", { next: name, types }),
    of("HINFO", { cpu: bytes(9), os: bytes(9) }),
    of("OPT", {
      class: uint(0xffff),
      cacheFlush: fc.constant(false),
      options: fc.array(plain({ code: fc.integer({ min: 100, max: 0xffff }), data: bytes(9) }), {
        maxLength: 2,
      }),
    }),
    of(15, { data: common.map((label) => Uint8Array.from([0, 10, ...labels(label, "local"), 0])) }),
    of(65_280, { data: bytes(40) }),
  );
  const records = fc.array(record, { maxLength: 4 });
  const type = fc.constantFrom("PTR", "SRV", "A", "ANY", 65_280);
  return plain({
    id: uint(0xffff),
    response: fc.boolean(),
    opcode: uint(15),
    authoritative: fc.boolean(),
    truncated: fc.boolean(),
    recursionDesired: fc.boolean(),
    recursionAvailable: fc.boolean(),
    rcode: uint(15),
    questions: fc.array(plain({ name, type, class: header.class, unicastResponse: fc.boolean() }), {
      maxLength: 3,
    }),
    answers: records,
    authorities: records,
    additionals: records,
  });
}
