import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { quote, redact } from "@earshot/async-primitives";
import { invalid } from "./arguments.ts";

/** Where A2A says that a card is. */
export const CARD_PATH = "/.well-known/agent-card.json";
/** Where cards lived up to A2A 0.2. */
export const OLD_CARD_PATH = "/.well-known/agent.json";

/** Tells a URL from the path of a file. */
export function targetOf(location: string | URL): { url: string } | { file: string } {
  const text = typeof location === "string" || location instanceof URL ? String(location).trim() : "";
  if (text === "") throw invalid("Give an agent's URL or the path of a card file.");
  // Taken for a file, it would be shown in full.
  if (/^[^/\\:]+:[^/\\]*@/.test(text)) throw invalid("A URL with a login begins with http:// or https://.");
  if (!/^(file:|[a-z][a-z\d+.-]+:\/\/)/i.test(text)) return { file: resolve(text) };
  if (!/^file:/i.test(text)) return { url: cardUrlOf(text).href };
  try {
    return { file: fileURLToPath(text) };
  } catch (cause) {
    throw invalid(`${quote(text)} names no file on this machine.`, { cause });
  }
}

/** An origin stands for the card at its well-known path. */
export function cardUrlOf(location: string | URL): URL {
  const url = URL.parse(String(location));
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw invalid(`${quote(redact(location))} is not an http or https URL.`);
  }
  if (url.pathname === "/") url.pathname = CARD_PATH;
  url.hash = "";
  return url;
}
