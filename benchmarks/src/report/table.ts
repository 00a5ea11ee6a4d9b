import { amount, type Figure, type Reading, rounded } from "../figure.ts";

/** Such as "40 µs (2.1×, drops 3%)", where the ratio is to Earshot's figure. */
function describe({ value, note }: Reading, unit: string, own?: number): string {
  if (value === undefined) return note ?? "no figure";
  const remarks = [own !== undefined && own > 0 && `${rounded(value / own)}×`, note].filter(Boolean);
  return remarks.length > 0 ? `${amount(value, unit)} (${remarks.join(", ")})` : amount(value, unit);
}

function cellsOf({ work, unit, earshot, peers, target }: Figure) {
  return {
    work,
    own: describe(earshot, unit),
    peers: peers.map((peer) => `${peer.name} ${describe(peer, unit, earshot.value)}`),
    target: target ? `${target.text}: ${target.isMet ? "met" : "MISSED"}` : "",
  };
}

export function plainText(figure: Figure): string {
  const { work, own, peers, target } = cellsOf(figure);
  return [`${work}${target && `  [${target}]`}`, `Earshot ${own}`, ...peers].join("\n    ");
}

/** Without the targets, which are for whoever runs the benchmark. */
export function markdownTable(figures: readonly Figure[]): string {
  const lines = figures.map(cellsOf).map(({ work, own, peers }) => [work, own, peers.join("<br>")]);
  return [["Work", "Earshot", "Others (× Earshot's figure)"], Array(3).fill("---"), ...lines]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
