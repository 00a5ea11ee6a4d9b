import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { atMost } from "../src/figure.ts";
import { drawChart } from "../src/report/chart.ts";
import { withResults } from "../src/report/page.ts";
import { markdownTable, plainText } from "../src/report/table.ts";

const PEERS = [
  { name: "Slow", value: 10 },
  { name: "Broken", value: undefined, note: "only 125 in <8 s" },
];

test("the table gives each peer's ratio, and only the benchmark's own output the target", () => {
  const figure = atMost(2, "s", "Publish", 2.5, PEERS);
  expect(markdownTable([figure]).split("\n")[2]).toBe(
    "| Publish | 2.5 s | Slow 10 s (4×)<br>Broken only 125 in <8 s |",
  );
  expect(plainText(figure)).toContain("[≤ 2 s: MISSED]");
});

test("a target is met only by a figure within it", () => {
  const isMet = (value) => atMost(2, "s", "Publish", { name: "Earshot", value }).target.isMet;
  expect([2, 2.001, undefined, Number.NaN].map(isMet)).toEqual([true, false, false, false]);
});

test("the chart draws bars to scale, and words for a stack without a figure", () => {
  const chart = drawChart([atMost(2, "s", "Publish", 2, PEERS), atMost(2, "s", "Alone", 1)]);
  const widths = [...chart.matchAll(/class="(?:own|peer)".* width="(\d+)"/g)].map(([, width]) =>
    Number(width),
  );
  expect(widths).toEqual([38, 190]);
  expect(chart).toContain("only 125 in &#60;8 s");
  expect(chart).not.toContain("Alone");
});

test("writing results replaces the last ones and keeps the rest of the page", () => {
  const page = readFileSync(new URL("../../docs/performance.md", import.meta.url), "utf8");
  const rewritten = withResults(withResults(page, "first run"), "second run");
  expect(rewritten).toContain("second run");
  expect(rewritten).not.toContain("first run");
  expect(rewritten.match(/^#.*/gm)).toEqual(page.match(/^#.*/gm));
  expect(() => withResults("# Performance", "results")).toThrow("The page needs the lines");
});
