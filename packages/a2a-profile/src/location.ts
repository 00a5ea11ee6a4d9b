import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { AgentError, quote } from "./errors.ts";

export const CARD_PATH = "/.well-known/agent-card.json";
/** Where cards lived up to A2A 0.2. */
export const OLD_CARD_PATH = "/.well-known/agent.json";

/** Tells a URL from the path of a file. */
export function targetOf(location: string | URL): { url: string } | { file: string } {
  const text = String(location).trim();
  if (text === "")
    throw new AgentError("invalid-argument", "Give an agent's URL or the path of a card file.");
  if (!/^(file:|[a-z][a-z\d+.-]+:\/\/)/i.test(text)) return { file: resolve(text) };
  if (!/^file:/i.test(text)) return { url: cardUrlOf(text).href };
  try {
    return { file: fileURLToPath(text) };
  } catch (cause) {
    throw new AgentError("invalid-argument", `${quote(text)} names no file on this machine.`, { cause });
  }
}

/** An origin stands for the card at its well-known path. */
export function cardUrlOf(location: string | URL): URL {
  const url = URL.canParse(String(location)) ? new URL(location) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new AgentError("invalid-argument", `${quote(redact(location))} is not an http or https URL.`);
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
  return withoutUser(url).replace(/[?#].*/s, "");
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
