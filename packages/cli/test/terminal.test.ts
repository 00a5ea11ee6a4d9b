import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { definitions, table } from "../src/terminal/layout.ts";
import { Terminal } from "../src/terminal/terminal.ts";
import { printableJson, spansOf, styled, textOf, truncate, widthOf, wrap } from "../src/terminal/text.ts";
import { screenOf, stream } from "./harness.ts";

const plain = (lines) => lines.map((line) => spansOf(line).map(textOf).join(""));
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;
const hostile = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."\x1b\x07\r\n\t\x7f\x9b\u202e\u2066\u2028"),
    fc.constantFrom("a", " ", "語", "👩‍👩‍👧", "e\u0301"),
  ),
  maxLength: 40,
});

function terminalOn(size, environment = {}) {
  const [stdout, stderr] = [stream(size), stream(size)];
  return { stdout, stderr, terminal: new Terminal(stdout, stderr, environment) };
}

describe("text", () => {
  test.each([
    ["plain", 5],
    ["日本語", 6],
    ["👩‍👩‍👧", 2],
    ["❤️", 2],
    ["e\u0301", 1],
    ["\x1b", 6],
  ])("%j takes %i columns", (text, width) => expect(widthOf(text)).toBe(width));

  test("is cut between whole characters", () => {
    expect(truncate("ab👩‍👩‍👧cd", 5)).toBe("ab👩‍👩‍👧…");
    expect(truncate("ab👩‍👩‍👧cd", 4)).toBe("ab…");
    expect(truncate("abcd", 4)).toBe("abcd");
  });

  test("wraps between words and keeps a long one whole", () => {
    expect(wrap("one two\nthree http://example.com/card", 9)).toEqual([
      "one two",
      "three",
      "http://example.com/card",
    ]);
  });

  test("reaches no stream with a control or bidi character", () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const { terminal, stdout, stderr } = terminalOn();
        terminal.print([[text, styled("red", text)]]);
        terminal.warn(text);
        expect(stdout.text.slice(0, -1)).not.toMatch(UNSAFE);
        expect(stderr.text.slice(0, -1)).not.toMatch(UNSAFE);
      }),
      { seed: 1 },
    );
  });

  test("is made safe in JSON without changing its value", () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const json = printableJson({ [text]: text });
        expect(json).not.toMatch(UNSAFE);
        expect(JSON.parse(json)).toEqual({ [text]: text });
      }),
      { seed: 2 },
    );
  });
});

describe("tables", () => {
  const columns = ["NAME", "PORT", "URL"].map((title, index) => ({ title, cell: (row) => row[index] }));
  const rows = [
    ["日本語", "80", "http://printer.local/a/long/path"],
    ["Returns", "8080", ""],
  ];

  test("line up by columns on the screen, with nothing cut in a pipe", () => {
    expect(plain(table(columns, rows, Number.POSITIVE_INFINITY))).toEqual([
      "NAME     PORT  URL",
      "日本語   80    http://printer.local/a/long/path",
      "Returns  8080",
    ]);
  });

  test("cut the widest column first, then drop the last", () => {
    expect(plain(table(columns, rows, 30))[1]).toBe("日本語   80    http://printer…");
    expect(plain(table(columns, rows, 15))[1]).toBe("日本語   80");
  });

  test("favour the name", () => {
    expect(plain(table(columns, [["Returns v1.2 (2)", "80", "http://printer.local"]], 32))[1]).toBe(
      "Returns v1.2 (2)  80    http://…",
    );
  });

  test("never pass the edge", () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(hostile, hostile, hostile)),
        fc.integer({ min: 1, max: 100 }),
        (cells, width) => table(columns, cells, width).every((line) => widthOf(line) <= width),
      ),
      { seed: 3, numRuns: 50 },
    );
  });

  test("definitions wrap under themselves and skip an empty term", () => {
    const entries = [["Key", "one two three four five six seven", "more"], ["Absent and long"]];
    expect(plain(definitions(entries, 30))).toEqual([
      "Key  one two three four five",
      "     six seven",
      "     more",
    ]);
  });
});

describe("colour", () => {
  test.each([
    ["a terminal", { columns: 80 }, {}, "\x1b[31mno\x1b[0m\n"],
    ["an empty NO_COLOR", { columns: 80 }, { NO_COLOR: "" }, "\x1b[31mno\x1b[0m\n"],
    ["NO_COLOR", { columns: 80 }, { NO_COLOR: "1" }, "no\n"],
    ["a dumb terminal", { columns: 80 }, { TERM: "dumb" }, "no\n"],
    ["a pipe", undefined, {}, "no\n"],
  ])("with %s", (_, size, environment, expected) => {
    const { terminal, stdout } = terminalOn(size, environment);
    terminal.print([styled("red", "no")]);
    expect(stdout.text).toBe(expected);
  });
});

test("a warning that repeats is given once", () => {
  const { terminal, stderr } = terminalOn();
  for (const message of ["one", "two", "one", "two"]) terminal.warn(message);
  expect(stderr.text).toBe("warning: one\nwarning: two\n");
});

describe("progress", () => {
  afterEach(() => vi.useRealTimers());
  const second = () => new Promise((resolve) => setTimeout(resolve, 1000, "result"));

  test("spins on stderr, stays below a warning, and leaves no trace or timer", async () => {
    vi.useFakeTimers();
    const { terminal, stdout, stderr } = terminalOn({ columns: 40 }, { NO_COLOR: "1" });
    const waiting = terminal.progress(() => "Looking", second());
    await vi.advanceTimersByTimeAsync(250);
    terminal.warn("careful");
    expect(screenOf(stderr.text)).toEqual(["warning: careful", "⠹ Looking"]);
    await vi.advanceTimersByTimeAsync(750);
    expect(await waiting).toBe("result");
    expect([screenOf(stderr.text), stdout.text, vi.getTimerCount()]).toEqual([["warning: careful"], "", 0]);
  });

  test("is silent in a pipe", async () => {
    const { terminal, stderr } = terminalOn();
    await terminal.progress(() => "Looking", Promise.resolve());
    expect(stderr.text).toBe("");
  });
});
