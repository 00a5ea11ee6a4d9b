import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism, cpus, loadavg, release, totalmem, type } from "node:os";
import { loadPackets } from "../codec/packets.ts";
import type { Figure } from "../figure.ts";
import { versions } from "../stacks.ts";
import { drawChart } from "./chart.ts";
import { markdownTable } from "./table.ts";

const PAGE = new URL("../../../docs/performance.md", import.meta.url);
const CHART = new URL("../../../docs/performance.svg", import.meta.url);
const START = "<!-- pnpm bench --write replaces from here -->";
const END = "<!-- to here -->";

const [LOAD_AT_START = 0] = loadavg();

function conditions(): string {
  const require = createRequire(import.meta.url);
  const codecs = ["dns-packet", "@homebridge/ciao"].map((name) => [
    name,
    require(`${name}/package.json`).version,
  ]);
  const software = [["Node", process.versions.node], ...versions, ...codecs].map((each) => each.join(" "));
  const kernel = `${type()} ${release().split(".", 2).join(".")}`;
  const { source, responses, queries, leftOut } = loadPackets();
  return [
    `- Hardware: ${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${kernel}. Load average before the run: ${LOAD_AT_START.toFixed(1)}.`,
    `- Versions: ${software.join(", ")}.`,
    `- Captured packets: ${responses.length} responses and ${queries.length} queries of ${source}, without ${leftOut} that dns-packet refuses.`,
  ].join("\n");
}

/** Puts `results` between the page's two marks, and keeps the rest. */
export function withResults(page: string, results: string): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`The page needs the lines ${START} and ${END}`);
  return `${page.slice(0, start)}${START}\n\n${results}\n\n${page.slice(end)}`;
}

export function writePage(figures: readonly Figure[]): void {
  writeFileSync(
    PAGE,
    withResults(readFileSync(PAGE, "utf8"), `${markdownTable(figures)}\n\n${conditions()}`),
  );
  writeFileSync(CHART, drawChart(figures));
}
