import { expect, test } from "vitest";
import { encode, MessageReader } from "../src/index.ts";
import { a, errorOf, name, pointer, ptr, question, rawRecord, response } from "./support.ts";

test("the cursor visits each entry in order, past empty sections, and stays at the end", () => {
  const reader = new MessageReader(
    encode({ questions: [question("q", "ANY")], additionals: [a("h"), ptr("p", "h")] }),
  );
  const seen = [];
  while (reader.next()) seen.push(`${reader.section} ${reader.type} ${reader.name()}`);
  expect(seen).toEqual(["question ANY q", "additional A h", "additional PTR p"]);
  expect(reader.next()).toBe(false);
});

test("a broken record throws, and the cursor moves on", () => {
  const reader = new MessageReader(
    response(rawRecord(pointer(12), 99, []), rawRecord([0], 1, []), rawRecord([0], 1, [192, 0, 2, 1])),
  );
  reader.next();
  expect([reader.nameHash(), reader.nameEquals(name("."))]).toEqual([-1, false]);
  expect(errorOf(() => reader.name()).code).toBe("bad-name");
  reader.next();
  expect(errorOf(() => reader.record())).toMatchObject({
    code: "bad-rdata",
    message: expect.stringContaining("answer at byte 24"),
  });
  reader.next();
  expect(reader.record()).toEqual(a("."));
});

test("reading what the cursor is not on is an error", () => {
  const reader = new MessageReader(encode({ questions: [question("q")], answers: [a("h")] }));
  for (const misuse of [
    () => reader.type,
    () => reader.record(),
    () => reader.question(),
    () => reader.nameHash(),
  ]) {
    expect(errorOf(misuse).code).toBe("out-of-order");
    reader.next();
  }
});

test("two readers can take turns", () => {
  const messages = [
    [a("one"), a("x"), a("one")],
    [a("two"), a("two"), a("x")],
  ];
  const readers = messages.map((answers) => new MessageReader(encode({ answers })));
  for (const index of [0, 1, 2]) {
    const records = readers.map((reader) => reader.next() && reader.record());
    expect(records).toEqual(messages.map((answers) => answers[index]));
  }
});
