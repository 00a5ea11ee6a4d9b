// The names that a release's manual shows, as the built package has them: one to a line, with the way to it.
import { readCommandLine } from "./command-line.ts";
import { type Declarations, readDeclarations } from "./declarations.ts";

export const RELEASED = new URL("../../api/released.txt", import.meta.url);

export const wordsIn = (text: string): string[] => text.match(/\w[\w-]*/g) ?? [];

/** The words of a page's code spans and code blocks. */
export const namesShownIn = (page: string): string[] =>
  (page.match(/^```.*?^```|`[^`]+`/gms) ?? []).flatMap(wordsIn);

/** What the built package at `root` has under these names. */
export async function readApi(
  root: string,
  names: readonly string[],
  { once = false } = {},
): Promise<Declarations> {
  const words = new Set(names);
  const { lines, withoutSummary } = readDeclarations(root, words, once);
  return { lines: [...new Set([...lines, ...(await readCommandLine(root, words))])].sort(), withoutSummary };
}

/** The released lines that are gone, though the changelog's upgrade steps for the next release do not name them. */
export function unannounced(
  released: readonly string[],
  present: readonly string[],
  changelog: string,
): string[] {
  const [, unreleased = ""] = /^## Unreleased$(.*?)(?=^## |(?!.))/ms.exec(changelog) ?? [];
  const [, steps = ""] = /^### Upgrading$(.*?)(?=^### |(?!.))/ms.exec(unreleased) ?? [];
  const announced = new Set(namesShownIn(steps));
  const kept = new Set(present);
  const gone = released.filter((line) => !kept.has(line));
  const isPartOf = (line: string, whole: string): boolean =>
    line.startsWith(whole) && /^[ .([]/.test(line.slice(whole.length));
  return gone.filter(
    (line) => !announced.has(wordsIn(line).at(-1) ?? "") && !gone.some((whole) => isPartOf(line, whole)),
  );
}
