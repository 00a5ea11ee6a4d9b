import type { IncomingHttpHeaders } from "node:http";
import type { Limits } from "../limits.ts";

/** How many milliseconds a response stays fresh (RFC 9111 section 4.2), within our own bounds. */
export function lifeOf(headers: IncomingHttpHeaders, limits: Limits, receivedAt = 0): number {
  const life = statedLife(headers, receivedAt) ?? limits.defaultCardLife;
  return Math.min(Math.max(life, limits.minCardLife), limits.maxCardLife);
}

function statedLife(
  { "cache-control": control = "", age, expires, date }: IncomingHttpHeaders,
  receivedAt: number,
): number | undefined {
  if (/(^|,)\s*no-(cache|store)\s*(,|$)/i.test(control)) return 0;
  const spent = Math.max(Number(age) || 0, 0) * 1000;
  const maxAge = /(?:^|,)\s*max-age="?(\d{1,12})/i.exec(control)?.[1];
  if (maxAge !== undefined) return Number(maxAge) * 1000 - spent;
  if (expires === undefined) return undefined;
  // RFC 9111 4.2.1: without a date, it counts from when it arrived.
  return (Date.parse(expires) - (Date.parse(date ?? "") || receivedAt) || 0) - spent;
}

/** The headers that ask for a body only if it has changed. */
export function conditionsFrom(headers: IncomingHttpHeaders): Record<string, string> {
  const { etag, "last-modified": modified, "cache-control": control = "" } = headers;
  if (/\bno-store\b/i.test(control)) return {};
  // A date is too coarse to see two changes in one second, so it is only a fallback.
  if (etag) return { "if-none-match": etag };
  return modified ? { "if-modified-since": modified } : {};
}
