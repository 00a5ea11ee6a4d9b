import { readFileSync, writeFileSync } from "node:fs";
import { readCommandLine } from "./command-line.ts";
import { readDeclarations } from "./declarations.ts";

type Part = "released" | "added";

const fileOf = (part: Part): URL => new URL(`../../api/${part}.txt`, import.meta.url);

export const readSnapshot = (part: Part): string[] => readFileSync(fileOf(part), "utf8").match(/.+/g) ?? [];

export function writeSnapshot(part: Part, lines: readonly string[]): void {
  writeFileSync(fileOf(part), lines.map((line) => `${line}\n`).join(""));
}

/** How the built package at `root` differs from the lines of a release. */
export async function compareApi(
  root: string,
  released: readonly string[],
): Promise<{ removed: string[]; added: string[]; withoutSummary: readonly string[] }> {
  const names = released.flatMap((line) => / exports (?:type )?(\w+)$/.exec(line)?.[1] ?? []);
  const { lines, withoutSummary } = readDeclarations(root, names.length > 0 ? new Set(names) : undefined);
  const present = new Set([...lines, ...(await readCommandLine(root))]);
  const before = new Set(released);
  return {
    removed: released.filter((line) => !present.has(line)),
    added: [...present].filter((line) => !before.has(line)).sort(),
    withoutSummary,
  };
}
