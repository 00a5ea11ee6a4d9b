// A run as JUnit XML, which CI services show: a suite for each scenario and a case for each check.

import type { Run, Verdict } from "@earshot/checker";
import { type Result, resultOf } from "@earshot/checker";
import { printable } from "../terminal/text.ts";
import { packetsOf } from "./tables.ts";

/** XML cannot hold control characters, U+FFFE, U+FFFF or half a surrogate pair, even as references. */
function xmlText(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function counts(verdicts: readonly Verdict[]): string {
  const of = (result: Result): number => verdicts.filter((verdict) => resultOf(verdict) === result).length;
  return `tests="${verdicts.length}" failures="${of("fail")}" errors="0" skipped="${of("skip")}"`;
}

/** As with the exit status, only a broken MUST fails. A warning is a case that passes and has output. */
function testCase(run: Run, verdict: Verdict): string {
  const { id, rule, level, scenario, expected } = verdict;
  const seen = xmlText(verdict.seen);
  const details = `${rule} (${level})\nexpected: ${xmlText(expected)}\nseen: ${seen}\npackets: ${packetsOf(run, verdict)}`;
  const content = {
    pass: "",
    fail: `<failure type="${rule}" message="${seen}">${details}</failure>`,
    warn: `<system-out>warning: ${details}</system-out>`,
    skip: `<skipped message="${seen}"/>`,
  }[resultOf(verdict)];
  return `    <testcase classname="${scenario}" name="${id}">${content}</testcase>`;
}

export function toJunit(run: Run): string {
  const suites = [...new Set(run.verdicts.map(({ scenario }) => scenario))].flatMap((name) => {
    const verdicts = run.verdicts.filter(({ scenario }) => scenario === name);
    const cases = verdicts.map((verdict) => testCase(run, verdict));
    return [`  <testsuite name="${name}" ${counts(verdicts)}>`, ...cases, "  </testsuite>"];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="earshot check" ${counts(run.verdicts)}>`,
    ...suites,
    "</testsuites>\n",
  ].join("\n");
}
