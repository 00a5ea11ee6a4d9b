import type { AgentCard, Dialect } from "../card.ts";
import { isAbsent, isObject, type Json, type JsonObject, pointerTo, quote } from "../json.ts";
import type { Report } from "../problems.ts";

/** Members of one dialect that turn up in the other, each with the member that does its job there. */
const STRAYS: Record<Dialect, Record<string, string>> = {
  "1.0": { security: "securityRequirements", authentication: "securitySchemes" },
  "0.3": { securityRequirements: "security", authentication: "securitySchemes" },
};

/** Warns of what no single value shows: members that disagree, or that the author wrongly relies on. */
export function checkConsistency(json: JsonObject, dialect: Dialect, card: AgentCard, report: Report): void {
  for (const [stray, proper] of Object.entries(STRAYS[dialect])) {
    if (isAbsent(json[stray]) || !isAbsent(json[proper])) continue;
    report.warn("ignored", `/${stray}`, `"${stray}" is ignored: A2A ${dialect} uses "${proper}".`);
  }
  if (dialect === "0.3" && !isAbsent(json.supportedInterfaces)) {
    const message = 'No entry has a protocol version, so the card is read as 0.3 and its "url" is used.';
    report.warn("ignored", "/supportedInterfaces", message);
  }
  if (
    dialect === "1.0" &&
    !isAbsent(json.url) &&
    !card.supportedInterfaces.some(({ url }) => url === json.url)
  ) {
    report.warn("ignored", "/url", 'A top-level "url" is ignored: A2A 1.0 uses "supportedInterfaces".');
  }

  const ids = new Set<string>();
  checkRequirements(json, "", json, dialect, report);
  for (const [skill, pointer] of objectsIn(json.skills, "/skills")) {
    checkRequirements(skill, pointer, json, dialect, report);
    if (typeof skill.id !== "string") continue;
    if (ids.has(skill.id))
      report.warn("duplicate", `${pointer}/id`, `Another skill has the id ${quote(skill.id)}.`);
    ids.add(skill.id);
  }
}

function checkRequirements(
  owner: JsonObject,
  ownerPointer: string,
  { securitySchemes: declared }: JsonObject,
  dialect: Dialect,
  report: Report,
): void {
  const member = dialect === "1.0" ? "securityRequirements" : "security";
  for (const [requirement, pointer] of objectsIn(owner[member], `${ownerPointer}/${member}`)) {
    const [schemes, at] =
      dialect === "1.0" ? [requirement.schemes, `${pointer}/schemes`] : [requirement, pointer];
    for (const name of isObject(schemes) ? Object.keys(schemes) : []) {
      if (isObject(declared) && Object.hasOwn(declared, name)) continue;
      report.warn("bad-value", pointerTo(at, name), `The scheme ${quote(name)} is not in "securitySchemes".`);
    }
  }
}

function* objectsIn(list: Json | undefined, pointer: string): Generator<[JsonObject, string]> {
  if (!Array.isArray(list)) return;
  for (const [index, element] of list.entries()) {
    if (isObject(element)) yield [element, pointerTo(pointer, index)];
  }
}
