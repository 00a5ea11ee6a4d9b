import { type Evidence, MOST_ROWS, type Report } from "@earshot/checker";
import { hostAndPort } from "../network.ts";
import { type Column, table } from "../terminal/layout.ts";
import { count, type Line, ranges, styled } from "../terminal/text.ts";

const NOISIEST = 10;

const LOAD: Column<Pick<Report, "packets" | "bytes">>[] = [
  { title: "PACKETS", cell: ({ packets }) => String(packets) },
  { title: "BYTES", cell: ({ bytes }) => String(bytes) },
];

const SERVICES: Column<Report["services"][number]>[] = [
  { title: "NAME", cell: ({ name }) => name },
  { title: "TYPE", cell: ({ type }) => type },
  { title: "AT", cell: ({ host, port }) => (host === null || port === null ? "" : hostAndPort(host, port)) },
  { title: "", cell: ({ withdrawn }) => (withdrawn ? "withdrawn" : "") },
];

const HOSTS: Column<Report["hosts"][number]>[] = [
  { title: "ADDRESS", cell: ({ address }) => address },
  { title: "NAME", cell: ({ name }) => name ?? "" },
  ...LOAD,
  { title: "QUERIES", cell: ({ queries }) => String(queries) },
];

const TYPES: Column<Report["types"][number]>[] = [{ title: "TYPE", cell: ({ type }) => type }, ...LOAD];

function evidenceText({ count: times, packets }: Evidence): string {
  return `packets ${ranges(packets)}${times > packets.length ? ` and more, ${times} times in all` : ""}`;
}

export function summaryLines(report: Report, width: number): Line[] {
  const { packets, bytes, start, end, services, hosts, types, fights, broken } = report;
  const section = (title: string, rows: readonly unknown[], lines: readonly Line[]): Line[] => [
    "",
    ...(rows.length > 0 ? [styled("bold", `${title}:`), ...lines] : [[styled("bold", `${title}:`), " none"]]),
  ];
  const seconds = (((end ?? 0) - (start ?? 0)) / 1000).toFixed(1);
  return [
    `${count(packets, "packet")} of ${count(bytes, "byte")} in ${seconds} s, from ${count(hosts.length, "source")}.`,
    ...(report.partial ? [`A list is incomplete: each holds only its first ${MOST_ROWS} entries.`] : []),
    ...section("Services", services, table(SERVICES, services, width)),
    ...section("Noisiest hosts", hosts, table(HOSTS, hosts.slice(0, NOISIEST), width)),
    ...section("Noisiest types", types, table(TYPES, types.slice(0, NOISIEST), width)),
    ...section(
      "Name fights",
      fights,
      fights.map((fight) => `${fight.name} is claimed by ${fight.hosts.join(", ")}; ${evidenceText(fight)}`),
    ),
    ...section(
      "Broken rules",
      broken,
      broken.flatMap(({ host, id, rule, level, expected, seen, ...evidence }): Line[] => [
        [`${host}  `, styled(level === "MUST" ? "red" : "yellow", `${id}  ${rule}  ${level}`)],
        `  expected: ${expected}`,
        `  seen:     ${seen.join("; ")}; ${evidenceText(evidence)}`,
      ]),
    ),
  ];
}
