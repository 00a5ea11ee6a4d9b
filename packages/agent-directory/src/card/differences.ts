import { isDeepStrictEqual } from "node:util";
import type { Json, JsonObject } from "@earshot/agent-card";

/** One place at which a card differs from the one that was approved. */
export interface Difference {
  /** Members from the top down. A list's item goes by its `id`, `url` or `uri` if all have their own, else by index. */
  readonly path: readonly (string | number)[];
  /** For `order`, the path is a list's, and the values name the items that it has kept. */
  readonly kind: "value" | "order";
  /** Absent if it was added. */
  readonly before?: Json;
  /** Absent if it was removed. */
  readonly after?: Json;
  /** Where an added item is in its list. */
  readonly index?: number;
}

type Path = Difference["path"];
type Parts = Map<Path[number], Json>;

/** All that it takes to turn one card into the other, signatures aside. */
export function differencesBetween(before: object, after: object): Difference[] {
  return compare([], before as Json, after as Json).filter(({ path }) => path[0] !== "signatures");
}

function compare(path: Path, before: Json, after: Json): Difference[] {
  if (before === after || isDeepStrictEqual(before, after)) return [];
  const [then, now] = partsOf(before, after) ?? [];
  if (!then || !now) return [{ path, kind: "value", before, after }];
  const isList = Array.isArray(after);
  const kept = [...then].flatMap(([name, value]): Difference[] =>
    now.has(name)
      ? compare([...path, name], value, now.get(name) as Json)
      : [{ path: [...path, name], kind: "value", before: value }],
  );
  const added = [...now].flatMap(([name, value], index): Difference[] =>
    then.has(name) ? [] : [{ path: [...path, name], kind: "value", after: value, ...(isList && { index }) }],
  );
  const was = [...then.keys()].filter((name) => now.has(name));
  const is = [...now.keys()].filter((name) => then.has(name));
  if (isList && !isDeepStrictEqual(was, is)) kept.push({ path, kind: "order", before: was, after: is });
  return [...kept, ...added];
}

/** The named parts of two objects, or of two lists of objects. Anything else is compared whole. */
function partsOf(...values: Json[]): Parts[] | undefined {
  if (values.every(isObject)) return values.map((value) => new Map(Object.entries(value)));
  if (!values.every((value): value is JsonObject[] => Array.isArray(value) && value.every(isObject))) return;
  const nameOf = ({ id, url, uri }: JsonObject) => [id, url, uri].find((name) => typeof name === "string");
  const areNamed = values.every(
    (list) => new Set(list.flatMap((item) => nameOf(item) ?? [])).size === list.length,
  );
  return values.map(
    (list) => new Map(list.map((item, index) => [(areNamed ? nameOf(item) : null) ?? index, item])),
  );
}

function isObject(value: Json): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
