import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";

/** A request holds an id and a revision. */
const MOST_BODY_BYTES = 4096;

/** The page may load its own files and call its own server. Trusted types leave it no way to parse HTML. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

/** Sent with every response. */
export const SECURITY_HEADERS = new Map([
  ["content-security-policy", CONTENT_SECURITY_POLICY],
  ["cross-origin-opener-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  ["referrer-policy", "same-origin"],
  ["x-content-type-options", "nosniff"],
  ["cache-control", "no-store"],
]);

/** A request that is turned down, with its HTTP status. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** Another site can point its own name at 127.0.0.1, or post a form there. Its name then shows in a header. */
export function checkSite({ headers: { host, origin }, method, socket }: IncomingMessage): void {
  const own = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (host === undefined || !own.includes(host)) {
    throw new Refusal(403, "wrong-host", `The console answers only as ${own.join(" or ")}.`);
  }
  const mayOmitOrigin = method === "GET" || method === "HEAD";
  if (origin === undefined ? !mayOmitOrigin : origin !== `http://${host}`) {
    throw new Refusal(403, "wrong-origin", "The console answers only its own page.");
  }
}

/** Every user of the machine can reach loopback. Only the one who started the console has seen the token. */
export function checkToken({ headers }: IncomingMessage, token: string): void {
  const given = Buffer.from(headers.authorization ?? "");
  const expected = Buffer.from(`Bearer ${token}`);
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
    throw new Refusal(403, "wrong-token", 'Open the whole link that "earshot console" printed.');
  }
}

/** The JSON object in a request. Its size is checked before any of it is read. */
export async function readBody(request: IncomingMessage): Promise<Record<string, unknown>> {
  const { "content-type": type, "content-length": length } = request.headers;
  if (type !== "application/json") throw new Refusal(415, "not-json", "Send application/json.");
  if (length === undefined) throw new Refusal(411, "no-length", "Send a Content-Length.");
  if (Number(length) > MOST_BODY_BYTES) {
    throw new Refusal(413, "too-large", `A request may have ${MOST_BODY_BYTES} bytes.`);
  }
  const body = await json(request).catch(() => null);
  if (typeof body !== "object" || body === null) throw new Refusal(400, "not-json", "Send a JSON object.");
  return { ...body };
}
