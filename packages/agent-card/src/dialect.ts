import type { Dialect } from "./card.ts";
import { isAbsent, isObject, type JsonObject } from "./json.ts";

/** Other manifests have a name, a URL and capabilities too. These members are A2A's own. */
const CARD_MARKS = [
  "supportedInterfaces",
  "skills",
  "protocolVersion",
  "preferredTransport",
  "defaultInputModes",
  "defaultOutputModes",
];
const LEGACY_MARKS = ["url", "preferredTransport", "additionalInterfaces"];

/** Goes by shape, as published cards claim versions that they do not follow. Null for what is no card. */
export function dialectOf(json: JsonObject): Dialect | null {
  const has = (name: string): boolean => !isAbsent(json[name]);
  if (!CARD_MARKS.some(has)) return null;
  if (!has("supportedInterfaces")) return LEGACY_MARKS.some(has) ? "0.3" : "1.0";
  return has("url") && has("preferredTransport") && hasDraftInterfaces(json) ? "0.3" : "1.0";
}

/** Some 0.3 cards carry a `supportedInterfaces` from drafts of 1.0, in which no entry had a version. */
function hasDraftInterfaces({ supportedInterfaces: entries }: JsonObject): boolean {
  if (!Array.isArray(entries) || entries.length === 0) return false;
  return entries.every((entry) => isObject(entry) && isAbsent(entry.protocolVersion));
}
