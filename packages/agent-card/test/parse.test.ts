import { describe, expect, test } from "vitest";
import { readCard } from "../src/index.ts";
import { card, summarise, withParams } from "./fixtures.ts";

const text = JSON.stringify(card({ name: "Four à céramique 🔥" }));
const nested = (depth) => `${"[".repeat(depth)}${"]".repeat(depth)}`;
const withMember = (json) => `${text.slice(0, -1)},"extra":${json}}`;

describe("sources", () => {
  const saved = `\uFEFF${JSON.stringify(JSON.parse(text), null, "\t").replaceAll("\n", "\r\n")}\r\n`;

  test.each([
    ["bytes", Buffer.from(text)],
    ["an ArrayBuffer", new TextEncoder().encode(text).buffer],
    ["a parsed value", JSON.parse(text)],
    ["text with a BOM, CRLF and tabs", saved],
    ["bytes with a BOM, CRLF and tabs", Buffer.from(saved)],
  ])("%s reads like plain text", (_, source) => {
    expect(readCard(source)).toEqual(readCard(text));
    expect(readCard(source).card.name).toBe("Four à céramique 🔥");
  });

  const cycle = card();
  cycle.self = cycle;

  test.each([
    ["an empty file", " \r\n", "not-json", /empty/],
    ["a web page", "<!doctype html><title>404</title>", "not-json", /not JSON/],
    ["a truncated file", text.slice(0, -9), "not-json", /not JSON/],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), "not-json", /UTF-8/],
    ["Latin-1", Buffer.from(text, "latin1"), "not-json", /UTF-8/],
    ["a number that overflows", withMember("1e999"), "not-json", /number too large/],
    ["a cycle", cycle, "not-json", /cycle/],
    ["a list", "[]", "not-a-card", /a list/],
    ["null", "null", "not-a-card", /null/],
    ["another manifest", { name: "x", url: "https://x.example", capabilities: [] }, "not-a-card", /skills/],
  ])("%s is refused with its cause", (_, source, code, message) => {
    const { card, problems } = readCard(source);
    expect(card).toBeNull();
    expect(problems).toEqual([
      { severity: "error", code, pointer: "", message: expect.stringMatching(message) },
    ]);
  });

  test("the input, the original and the card share nothing", () => {
    const input = withParams({ cone: 6 });
    const reading = readCard(input);
    reading.card.capabilities.extensions[0].params.cone = 10;
    expect(reading.original).toEqual(input);
    reading.original.skills.pop();
    expect(input).toEqual(withParams({ cone: 6 }));
  });
});

describe("limits", () => {
  test("size is counted in bytes", () => {
    const maxBytes = Buffer.byteLength(text);
    expect(readCard(text, { maxBytes }).problems).toEqual([]);
    for (const source of [text, Buffer.from(text), JSON.parse(text)]) {
      expect(summarise(readCard(source, { maxBytes: maxBytes - 1 }).problems)).toEqual(["error too-large"]);
    }
  });

  test("more than 1 MiB is refused before it is parsed", () => {
    expect(summarise(readCard("x".repeat(2 ** 20)).problems)).toEqual(["error not-json"]);
    expect(summarise(readCard("x".repeat(2 ** 20 + 1)).problems)).toEqual(["error too-large"]);
  });

  test("64 levels are allowed, and more on request", () => {
    expect(readCard(withMember(nested(63))).problems).toEqual([]);
    expect(summarise(readCard(withMember(nested(64))).problems)).toEqual(["error too-deep"]);
    expect(readCard(withMember(nested(64)), { maxDepth: 65 }).problems).toEqual([]);
  });

  test("nesting that would overflow the stack is refused", () => {
    const deep = withMember(nested(100_000));
    expect(summarise(readCard(deep).problems)).toEqual(["error too-deep"]);
    expect(summarise(readCard(JSON.parse(deep)).problems)).toEqual(["error too-deep"]);
  });

  test("values are counted across the whole card", () => {
    const lists = (length) => withParams({ a: Array(length).fill(0), b: Array(length).fill(0) });
    expect(readCard(lists(24_900)).problems).toEqual([]);
    expect(summarise(readCard(lists(25_000)).problems)).toEqual(["error too-large"]);
  });

  test("an over-long member name is refused", () => {
    expect(readCard(withParams({ ["k".repeat(1024)]: 1 })).problems).toEqual([]);
    expect(summarise(readCard(withParams({ ["k".repeat(1025)]: 1 })).problems)).toEqual(["error too-large"]);
  });

  test("a flood of warnings is cut short and hides no error", () => {
    const { problems } = readCard(card({ defaultInputModes: Array(5000).fill(0), supportedInterfaces: [] }));
    expect(problems).toHaveLength(102);
    expect(problems[0].code).toBe("no-endpoint");
    expect(problems.at(-1)).toMatchObject({
      code: "too-many-problems",
      message: expect.stringContaining("4900"),
    });
  });

  test.each([{ maxBytes: 0 }, { maxBytes: Number.NaN }, { maxDepth: 0 }, { maxDepth: 257 }])(
    "%o is a misuse",
    (options) => {
      expect(() => readCard(text, options)).toThrow(expect.objectContaining({ code: "invalid-argument" }));
    },
  );
});

test("a card's text cannot steer a terminal through a message", () => {
  const hostile = "\u001b[2J\u009b\u202e\n";
  const supportedInterfaces = [
    { url: hostile.repeat(500), protocolBinding: hostile, protocolVersion: hostile },
  ];
  const problems = [hostile, card({ supportedInterfaces })].flatMap((source) => readCard(source).problems);
  expect(problems).toHaveLength(5);
  for (const { message } of problems) expect(message).toMatch(/^[ -~…]{1,500}$/);
});
