import { isAbsent, type Json, type JsonObject, kindOf, mapMembers, pointerTo, quote } from "../json.ts";
import type { Report } from "../problems.ts";
import { emptyValue, hasShape, isEmpty, type Message, presentFields, type Shape } from "../shape.ts";

/**
 * A copy of the value that has exactly the given shape, or undefined if it cannot have it.
 * Unknown members are left out, absent required ones are filled with empty values, and nothing is coerced.
 */
export function conform(value: Json, shape: Shape, pointer: string, report: Report): Json | undefined {
  if (!hasShape(value, shape)) {
    report.warn("wrong-type", pointer, `${wrongType(value, shape)} It is ignored.`);
    return undefined;
  }
  switch (shape.kind) {
    case "list":
      return definedIn(
        (value as Json[]).map((element, index) => conform(element, shape.of, `${pointer}/${index}`, report)),
      );
    case "map":
      return mapMembers(value as JsonObject, (member, name) =>
        conform(member, shape.of, pointerTo(pointer, name), report),
      );
    case "message":
      if (shape.oneOf && !hasOneField(value as JsonObject, shape, pointer, report)) return undefined;
      return conformFields(value as JsonObject, shape, pointer, report);
    default:
      return typeof value === "object" ? structuredClone(value) : value;
  }
}

/** `handled` names the fields that the caller reads and reports on by itself. */
export function conformFields(
  value: JsonObject,
  shape: Message,
  pointer: string,
  report: Report,
  handled: readonly string[] = [],
): JsonObject {
  const result: JsonObject = {};
  for (const [name, field] of shape.fields) {
    const member = value[name];
    if (isAbsent(member)) reportSnakeCase(value, name, pointer, report);
    if (handled.includes(name)) continue;
    const required = field.presence === "required";
    const conformed = isAbsent(member)
      ? undefined
      : conform(member, field.shape, `${pointer}/${name}`, report);
    if (conformed !== undefined) result[name] = conformed;
    else if (required) result[name] = emptyValue(field.shape);

    if (!required) continue;
    if (isAbsent(member)) {
      report.warn("missing", `${pointer}/${name}`, `The required "${name}" is missing.`);
    } else if (conformed !== undefined && ["string", "list"].includes(field.shape.kind) && isEmpty(member)) {
      report.warn("empty", `${pointer}/${name}`, `The required "${name}" is empty.`);
    }
  }
  return result;
}

/** What `filter` returns has room for 17, and a card has many short lists. */
function definedIn(elements: (Json | undefined)[]): Json[] {
  return elements.includes(undefined)
    ? elements.filter((element) => element !== undefined)
    : (elements as Json[]);
}

export function wrongType(value: Json, shape: Shape): string {
  return `This should be ${kindOf(emptyValue(shape))}, but it is ${kindOf(value)}.`;
}

function hasOneField(value: JsonObject, shape: Message, pointer: string, report: Report): boolean {
  const present = presentFields(value, shape);
  if (present.length === 1) return true;
  const message =
    present.length > 1
      ? `This holds ${present.join(" and ")}, but may hold only one. It is ignored.`
      : `This should hold one of ${[...shape.fields.keys()].join(", ")}. It is ignored.${typedCardHint(value)}`;
  report.warn("bad-value", pointer, message);
  return false;
}

function typedCardHint({ scheme }: JsonObject): string {
  const isTyped = typeof scheme === "object" && scheme !== null && "$case" in scheme;
  return isTyped
    ? " It is in the in-memory form of @a2a-js/sdk: pass the card through AgentCard.toJSON."
    : "";
}

/** Of the schema's own names, so there are few. */
const snakeCases = new Map<string, string>();

/** Protobuf parsers accept snake_case, but A2A forbids it and signatures do not cover it. */
function reportSnakeCase(value: JsonObject, name: string, pointer: string, report: Report): void {
  if (!snakeCases.has(name))
    snakeCases.set(
      name,
      name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    );
  const alias = snakeCases.get(name) as string;
  if (isAbsent(value[alias])) return;
  report.warn("ignored", `${pointer}/${alias}`, `${quote(alias)} is ignored: A2A spells it "${name}".`);
}
