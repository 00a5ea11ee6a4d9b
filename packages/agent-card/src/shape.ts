import { isAbsent, isObject, type Json, type JsonObject } from "./json.ts";

/** What a JSON value should look like. One description drives both validation and signature payloads. */
export type Shape = { kind: "string" | "boolean" | "struct" } | Collection | Message;

interface Collection {
  kind: "list" | "map";
  of: Shape;
}

export interface Message {
  kind: "message";
  fields: ReadonlyMap<string, Field>;
  /** At most one of the fields may be present. */
  oneOf: boolean;
}

/** As in protobuf: a `plain` field that is empty or false equals an absent one, an `optional` one does not. */
type Presence = "required" | "optional" | "plain";

export interface Field {
  shape: Shape;
  presence: Presence;
}

export const string: Shape = { kind: "string" };
export const boolean: Shape = { kind: "boolean" };
/** An object with any members. */
export const struct: Shape = { kind: "struct" };
export const list = (of: Shape): Shape => ({ kind: "list", of });
export const map = (of: Shape): Shape => ({ kind: "map", of });

export function message(groups: Partial<Record<Presence, Record<string, Shape>>>): Message {
  const fields = new Map<string, Field>();
  for (const presence of ["required", "optional", "plain"] as const) {
    for (const [name, shape] of Object.entries(groups[presence] ?? {})) fields.set(name, { shape, presence });
  }
  return { kind: "message", fields, oneOf: false };
}

export function oneOf(members: Record<string, Shape>): Message {
  return { ...message({ optional: members }), oneOf: true };
}

/** The value of this shape that says nothing. */
export function emptyValue({ kind }: Shape): Json {
  if (kind === "string") return "";
  if (kind === "boolean") return false;
  return kind === "list" ? [] : {};
}

export function hasShape(value: Json, { kind }: Shape): boolean {
  if (kind === "string" || kind === "boolean") return typeof value === kind;
  return kind === "list" ? Array.isArray(value) : isObject(value);
}

/** Whether the value is `""`, `[]` or `{}`. */
export function isEmpty(value: Json): boolean {
  if (typeof value !== "object" || value === null) return value === "";
  return (Array.isArray(value) ? value : Object.keys(value)).length === 0;
}

export function presentFields(value: JsonObject, shape: Message): string[] {
  return [...shape.fields.keys()].filter((name) => !isAbsent(value[name]));
}
