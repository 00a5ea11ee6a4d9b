import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { invalid } from "./arguments.ts";
import { quote } from "./errors.ts";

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

export function withoutUser(url: string | URL): string {
  return String(url).replace(/^([^/?#]*\/\/)?[^/?#]*@/, "$1");
}

/** A URL fit for a message, a trace or a file: a user, a query and a fragment can all hold credentials. */
export function redact(url: string | URL): string {
  const text = String(url);
  // An unescaped "/" or "#" in a password leaves a URL unreadable, and the end of its login unknown.
  const unreadable = text.includes("://") && !URL.canParse(text);
  return (unreadable ? text.replace(/\/\/.*@/s, "//") : withoutUser(text)).replace(/[?#].*/s, "");
}

/** A URL's host as sockets and certificates spell it: no brackets, no final dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

export function joinHostPort(host: string, port: number): string {
  return host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`;
}
