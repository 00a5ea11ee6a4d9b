import { isObject, type Json, type JsonObject, pointerTo } from "../json.ts";
import { type Field, hasShape, isEmpty, type Message, presentFields, type Shape } from "../shape.ts";
import type { Sparse } from "./canonical.ts";

/**
 * The part of a value that a signer covers: known fields, less plain defaults (A2A 8.4.1). With `prune`,
 * also less every null and empty value, from the leaves up, as in the SDKs. No shape means free JSON.
 */
export function cover(value: Json, shape: Shape | undefined, prune: boolean): Sparse {
  if (shape === undefined && !prune) return value;
  // What breaks the schema stays as it is: coercing it, or choosing a member, would let two cards share a payload.
  if (shape !== undefined && !hasShape(value, shape)) return prune && value === null ? undefined : value;
  if (shape?.kind === "message" && shape.oneOf && presentFields(value as JsonObject, shape).length > 1)
    return value;
  if (typeof value !== "object" || value === null) {
    return prune && (value === null || value === "") ? undefined : value;
  }

  const coverChild = (child: Json, name: string): Sparse => {
    if (shape?.kind !== "message") return cover(child, elementShape(shape), prune);
    const field = shape.fields.get(name);
    return field === undefined || isUnset(child, field) ? undefined : cover(child, field.shape, prune);
  };
  const covered = Array.isArray(value)
    ? value.map((element) => coverChild(element, ""))
    : Object.fromEntries(Object.entries(value).map(([name, member]) => [name, coverChild(member, name)]));
  return prune && Object.values(covered).every((child) => child === undefined) ? undefined : covered;
}

/** Pointers to the topmost parts of `value` that `covered` lacks, but for known fields that say nothing. */
export function uncovered(value: Json, covered: Sparse, shape: Shape | undefined, pointer = ""): string[] {
  if (covered === undefined) return [pointer];
  if (covered === value || typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, child]) => {
    const coveredChild = (covered as Record<string, Sparse>)[name];
    if (shape?.kind !== "message")
      return uncovered(child, coveredChild, elementShape(shape), pointerTo(pointer, name));
    const field = shape.fields.get(name);
    if (coveredChild === undefined && field !== undefined && saysNothing(child, field, shape)) return [];
    return uncovered(child, coveredChild, field?.shape, pointerTo(pointer, name));
  });
}

/** Pointers to the topmost parts that `wider` covers and `narrower` does not. Both come from one value. */
export function difference(wider: Sparse, narrower: Sparse, pointer = ""): string[] {
  if (wider === undefined) return [];
  if (narrower === undefined) return [pointer];
  if (typeof wider !== "object" || wider === null) return [];
  return Object.entries(wider).flatMap(([name, child]) =>
    difference(child, (narrower as Record<string, Sparse>)[name], pointerTo(pointer, name)),
  );
}

function elementShape(shape: Shape | undefined): Shape | undefined {
  return shape !== undefined && "of" in shape ? shape.of : undefined;
}

function isUnset(value: Json, { shape, presence }: Field): boolean {
  return (
    value === null || (presence === "plain" && hasShape(value, shape) && (value === false || isEmpty(value)))
  );
}

function saysNothing(value: Json, { shape }: Field, parent: Message): boolean {
  // Choosing a member of a oneof says something, even if that member is empty.
  if (parent.oneOf) return value === null;
  if (value === null || value === false || isEmpty(value)) return true;
  if (shape.kind !== "message" || !isObject(value)) return false;
  return Object.entries(value).every(([name, member]) => {
    const field = shape.fields.get(name);
    return field !== undefined && saysNothing(member, field, shape);
  });
}
