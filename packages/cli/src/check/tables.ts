// A run, and the list of checks, for a terminal.
import { type Catalogue, numbersOf, type Run, resultOf, totalsOf, type Verdict } from "@earshot/checker";
import { table } from "../terminal/layout.ts";
import { type Line, printable, ranges } from "../terminal/text.ts";

/** The numbers of a verdict's packets, as in `3,7-9`. */
export function packetsOf(run: Run, verdict: Verdict): string {
  return ranges(numbersOf(run, verdict)) || "none";
}

export function toTable(run: Run): string {
  const width = Math.max(...run.verdicts.map(({ id }) => id.length));
  const row = (result: string, id: string, rule: string, level: string, text: string): string =>
    `${result.padEnd(6)}  ${id.padEnd(width)}  ${rule.padEnd(12)}  ${level.padEnd(6)}  ${text}`;
  const rows = run.verdicts.flatMap((verdict) => {
    const { id, rule, level, expected, outcome } = verdict;
    const result = resultOf(verdict);
    const seen = printable(verdict.seen.replaceAll("\n", " "));
    const first = row(outcome === "fail" ? result.toUpperCase() : result, id, rule, level, seen);
    if (outcome !== "fail") return [first];
    return [first, `        expected: ${expected}`, `        packets:  ${packetsOf(run, verdict)}`];
  });
  const { pass, fail, warn, skip } = totalsOf(run);
  const totals = `${pass} passed, ${fail} failed, ${warn} warned, ${skip} skipped`;
  return [row("RESULT", "CHECK", "RULE", "LEVEL", "SEEN"), ...rows, "", totals].join("\n");
}

export function catalogueTable(catalogue: Catalogue): Line[] {
  const columns = Object.entries({
    SCENARIO: "scenario",
    CHECK: "id",
    RULE: "rule",
    LEVEL: "level",
    EXPECTED: "expected",
  } as const);
  return table(
    columns.map(([title, field]) => ({ title, cell: (check: Catalogue[number]) => check[field] })),
    catalogue,
    Number.POSITIVE_INFINITY,
  );
}
