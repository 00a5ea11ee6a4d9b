/** Any JSON value. */
export type Json = null | boolean | number | string | Json[] | JsonObject;
/** A JSON object. */
export type JsonObject = { [member: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Protobuf's JSON mapping, which A2A uses, reads null as absence. */
export function isAbsent(value: Json | undefined): value is null | undefined {
  return value === undefined || value === null;
}

/** Maps an object's members and leaves out the undefined. A member named `__proto__` stays a member. */
export function mapMembers(
  value: JsonObject,
  change: (member: Json, name: string) => Json | undefined,
): JsonObject {
  const entries = Object.entries(value).map(([name, member]) => [name, change(member, name)]);
  return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
}

/** The JSON pointer (RFC 6901) of a member or an element of what `parent` points at. */
export function pointerTo(parent: string, step: string | number): string {
  const text = String(step);
  return `${parent}/${/[~/]/.test(text) ? text.replaceAll("~", "~0").replaceAll("/", "~1") : text}`;
}

/** "a list", "text" and so on, for messages. */
export function kindOf(value: Json): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "an object";
  if (typeof value === "string") return "text";
  return typeof value === "number" ? "a number" : "true or false";
}

/** Writes each UTF-16 unit as a JSON `\u` escape. */
export function unicodeEscape(text: string): string {
  return text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A stranger's text made fit for a message: short, quoted, and with nothing that a terminal would obey. */
export function quote(text: string, length = 80): string {
  const short = text.length > length ? `${text.slice(0, length)}…` : text;
  return JSON.stringify(short).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, unicodeEscape);
}
