// A run as a table, as JSON and as a pcap. All three number the packets alike.
import type { Question, ResourceRecord } from "@earshot/dns-wire";
import { toPcap } from "../capture/write.ts";
import { table } from "../terminal/layout.ts";
import { type Line, printable, ranges } from "../terminal/text.ts";
import type { CheckSummary, Scenario } from "./check.ts";
import { breaksMust, type Run, type Verdict } from "./run.ts";
import type { Packet } from "./wire.ts";

export type Result = "pass" | "fail" | "warn" | "skip";

export type Role = "responder" | "querier";

/** What --json prints. A verdict gives its packets by number. */
interface RunJson {
  readonly totals: Record<Result, number>;
  readonly verdicts: (Omit<Verdict, "outcome" | "packets"> & { result: Result; packets: number[] })[];
  readonly packets: (Pick<Packet, "time" | "from" | "to" | "hopLimit"> & {
    number: number;
    sender: "checker" | Role;
    summary: string;
    base64: string;
  })[];
}

/** A broken MUST fails, and any other broken rule warns. */
export function resultOf(verdict: Verdict): Result {
  if (verdict.outcome === "fail") return breaksMust(verdict) ? "fail" : "warn";
  return verdict.outcome === "pass" ? "pass" : "skip";
}

export function totalsOf({ verdicts }: Run): Record<Result, number> {
  const count = (result: Result): number => verdicts.filter((verdict) => resultOf(verdict) === result).length;
  return { pass: count("pass"), fail: count("fail"), warn: count("warn"), skip: count("skip") };
}

function numbersOf({ packets }: Run, verdict: Verdict): number[] {
  return [...new Set(verdict.packets.map((packet) => packets.indexOf(packet) + 1))].sort((a, b) => a - b);
}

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

function summaryOf({ message }: Packet): string {
  const entry = (each: Question | ResourceRecord): string =>
    `${each.name} ${each.type}${"ttl" in each ? ` ${each.ttl}` : ""}`;
  const sections = (["questions", "answers", "authorities", "additionals"] as const)
    .filter((section) => message[section].length > 0)
    .map((section) => `${section}: ${message[section].map(entry).join(", ")}`);
  return [message.response ? "response" : "query", ...sections].join("; ");
}

export function toJson(run: Run, role: Role = "responder"): RunJson {
  return {
    totals: totalsOf(run),
    verdicts: run.verdicts.map((verdict) => {
      const { id, rule, level, expected, seen, scenario, plays } = verdict;
      const packets = numbersOf(run, verdict);
      return { id, rule, level, result: resultOf(verdict), expected, seen, scenario, plays, packets };
    }),
    packets: run.packets.map((packet, index) => ({
      number: index + 1,
      time: packet.time,
      sender: packet.ours ? "checker" : role,
      from: packet.from,
      to: packet.to,
      hopLimit: packet.hopLimit,
      summary: summaryOf(packet),
      base64: Buffer.from(packet.bytes).toString("base64"),
    })),
  };
}

export function toCapture({ packets }: Run): Buffer {
  return toPcap(packets.map(({ time, frame = Buffer.alloc(0) }) => ({ time, bytes: frame })));
}

type Catalogue = readonly (CheckSummary & { readonly scenario: string })[];

export function catalogueOf(scenarios: readonly Scenario[]): Catalogue {
  return scenarios.flatMap(({ name, checks }) =>
    checks.map(({ id, rule, level, expected }) => ({ id, rule, level, expected, scenario: name })),
  );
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
