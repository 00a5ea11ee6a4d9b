import { earshot, PEERS } from "../peers/index.ts";
import { CELLS, type Cell, type Outcome } from "./cells.ts";
import { SCENARIOS } from "./scenarios.ts";

/** The matrix as two Markdown tables, one for each direction. A cell that was played has an outcome or `null`. */
export function formatMatrix(outcomes: ReadonlyMap<Cell, Outcome | null>): string {
  const headings = PEERS.map((peer) => {
    const version = CELLS.map((cell) => cell.peer === peer && outcomes.get(cell)?.peerVersion).find(Boolean);
    return version ? `${peer.name} ${version}` : peer.name;
  });
  const verdict = (cell: Cell): string => {
    if (!cell.applies) return "n/a";
    return outcomes.has(cell) ? (outcomes.get(cell)?.verdict ?? "FAIL") : "not run";
  };
  const table = (corner: string, role: "publisher" | "browser"): string => {
    const rows = SCENARIOS.map((scenario) => [
      scenario.title,
      ...CELLS.filter((cell) => cell.scenario === scenario && cell[role] === earshot).map(verdict),
    ]);
    const rule = [corner, ...headings].map(() => "---");
    return [[corner, ...headings], rule, ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
  };
  return `${table("Earshot publishes", "publisher")}\n\n${table("Earshot browses", "browser")}`;
}
