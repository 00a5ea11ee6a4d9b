import type { IndexEntry } from "./source.ts";

// Readers for a catalog's JSON, in which a value of the wrong type counts as absent.

export type Fields = Readonly<Record<string, unknown>>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Both catalogs keep A2A's own shape for skills. */
export function skillsOf(value: unknown): IndexEntry["skills"] {
  if (!Array.isArray(value)) return undefined;
  return value.map(fieldsOf).flatMap(({ id, tags }) => {
    return typeof id === "string"
      ? [{ id, tags: listOf(tags).filter((tag) => typeof tag === "string") }]
      : [];
  });
}
