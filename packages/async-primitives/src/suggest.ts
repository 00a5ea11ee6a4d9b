/** Edits from one word to the other, where swapping two neighbours is one edit. */
function distance(from: string, to: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: to.length + 1 }, (_, index) => index);
  const at = (row: number[], index: number): number => row[index] ?? Number.POSITIVE_INFINITY;
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const replaced = at(last, j) + (from[i] === to[j] ? 0 : 1);
      const swapped = from[i] === to[j - 1] && from[i - 1] === to[j] ? at(beforeLast, j - 1) + 1 : replaced;
      row.push(Math.min(replaced, swapped, at(last, j + 1) + 1, at(row, j) + 1));
    }
    [beforeLast, last] = [last, row];
  }
  return at(last, to.length);
}

/** The candidate that `typed` most likely stands for: one that it begins, or one a few slips away. */
export function closest(typed: string, candidates: readonly string[]): string | undefined {
  const word = typed.toLowerCase();
  const begun = candidates.find((candidate) => word.length >= 3 && candidate.toLowerCase().startsWith(word));
  if (begun !== undefined) return begun;
  const mostEdits = Math.min(Math.ceil(word.length / 3), 2);
  return candidates
    .map((candidate) => ({ candidate, edits: distance(word, candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= mostEdits)
    .sort((a, b) => a.edits - b.edits)[0]?.candidate;
}

/** A sentence to append to a message, with its leading space; empty if nothing is close. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  const meant = closest(typed, candidates);
  return meant === undefined ? "" : ` Did you mean "${meant}"?`;
}
