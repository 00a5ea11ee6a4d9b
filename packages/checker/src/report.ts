// A run as JSON and as a pcap, which number the packets alike.

import { toPcap } from "@earshot/capture";
import type { Question, ResourceRecord } from "@earshot/dns-wire";
import type { CheckSummary, Scenario } from "./check.ts";
import { breaksMust, type Run, type Verdict } from "./run.ts";
import type { Packet } from "./wire.ts";

export type Result = "pass" | "fail" | "warn" | "skip";

export type Role = "responder" | "querier";

/** A broken MUST fails, and any other broken rule warns. */
export function resultOf(verdict: Verdict): Result {
  if (verdict.outcome === "fail") return breaksMust(verdict) ? "fail" : "warn";
  return verdict.outcome === "pass" ? "pass" : "skip";
}

export function totalsOf({ verdicts }: Run): Record<Result, number> {
  const count = (result: Result): number => verdicts.filter((verdict) => resultOf(verdict) === result).length;
  return { pass: count("pass"), fail: count("fail"), warn: count("warn"), skip: count("skip") };
}

/** Those of a verdict's packets, rising. */
export function numbersOf({ packets }: Run, verdict: Verdict): number[] {
  return [...new Set(verdict.packets.map((packet) => packets.indexOf(packet) + 1))].sort((a, b) => a - b);
}

function summaryOf({ message }: Packet): string {
  const entry = (each: Question | ResourceRecord): string =>
    `${each.name} ${each.type}${"ttl" in each ? ` ${each.ttl}` : ""}`;
  const sections = (["questions", "answers", "authorities", "additionals"] as const)
    .filter((section) => message[section].length > 0)
    .map((section) => `${section}: ${message[section].map(entry).join(", ")}`);
  return [message.response ? "response" : "query", ...sections].join("; ");
}

/** A verdict gives its packets by number. */
export function toJson(run: Run, role: Role = "responder"): object {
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

export type Catalogue = readonly (CheckSummary & { readonly scenario: string })[];

export function catalogueOf(scenarios: readonly Scenario[]): Catalogue {
  return scenarios.flatMap(({ name, checks }) =>
    checks
      .filter(({ isUnasked }) => !isUnasked)
      .map(({ id, rule, level, expected }) => ({ id, rule, level, expected, scenario: name })),
  );
}
