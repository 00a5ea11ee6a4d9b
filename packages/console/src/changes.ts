import { isDeepStrictEqual } from "node:util";
import type { Difference, Standing } from "@earshot/a2a-profile";
import type { Json } from "@earshot/agent-card";

/** A change as people read it: where it is, and the lines that have gone and come. */
export interface ChangeLines {
  readonly field: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export function changeText({ field, removed, added }: ChangeLines): string {
  const parts = [...removed.map((value) => `-${value}`), ...added.map((value) => `+${value}`)];
  return `${field} (${parts.join(", ")})`;
}

/** All that admitting an agent would approve anew. */
export function changesSinceApproval({ changes, differences }: Standing): ChangeLines[] {
  const outsideCard = changes.filter(({ field }) => field === "key" || field === "address");
  const isPartial = changes.some(({ field, added }) => field === "card" && added.includes("other members"));
  const caveat = "may differ: the entry does not record them, so read the card as received";
  const unknown = { field: "other members", removed: [], added: [caveat] };
  return [...outsideCard, ...differences.map(differenceLines), ...(isPartial ? [unknown] : [])];
}

function differenceLines({ path, kind, before, after }: Difference): ChangeLines {
  const field = path.join(" › ") + (kind === "order" ? ", in order" : "");
  if (Array.isArray(before) && Array.isArray(after)) {
    const [then, now] = [before.map(jsonText), after.map(jsonText)];
    const [removed, added] = [without(then, now), without(now, then)];
    const saysAll =
      removed.length + added.length > 0 && isDeepStrictEqual(without(then, removed), without(now, added));
    if (saysAll) return toldApart({ field, removed, added });
  }
  const [removed, added] = [linesOf(before), linesOf(after)];
  // Such as the text "1" and the number.
  const lookAlike = isDeepStrictEqual(removed, added);
  return toldApart(
    lookAlike
      ? { field, removed: [JSON.stringify(before)], added: [JSON.stringify(after)] }
      : { field, removed, added },
  );
}

/** A line that would look like one on the other side, though it differs, is quoted with its oddities spelled out. */
function toldApart({ field, removed, added }: ChangeLines): ChangeLines {
  const looksOf = (line: string): string => line.normalize().replace(/[\s\p{DI}]/gu, "");
  const spell = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const beside = (lines: readonly string[], others: readonly string[]): string[] => {
    const [same, similar] = [new Set(others), new Set(others.map(looksOf))];
    return lines.map((line) =>
      similar.has(looksOf(line)) && !same.has(line)
        ? JSON.stringify(line).replace(/ (?= )|[\p{DI}\p{M}]|(?! )\s/gu, (odd) =>
            odd.split("").map(spell).join(""),
          )
        : line,
    );
  };
  return { field, removed: beside(removed, added), added: beside(added, removed) };
}

function linesOf(value: Json | undefined): string[] {
  if (value === undefined) return [];
  const members = typeof value === "object" && !Array.isArray(value) ? Object.entries(value ?? {}) : [];
  return members.length > 0
    ? members.map(([name, inner]) => `${name}: ${jsonText(inner)}`)
    : [jsonText(value)];
}

function jsonText(value: Json): string {
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return lines.filter((line) => !excluded.has(line));
}
