import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { pipeline, Readable } from "node:stream";
import { onAbort } from "@earshot/async-primitives";
import { AgentError, messageOf, quote } from "../errors.ts";
import { redact } from "../location.ts";

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Outgoing {
  readonly url: URL;
  readonly method: string;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array | Readable | undefined;
}

/** Sends one request on a connection that the caller provides. The signal also ends the response's body. */
export function exchange(
  { url, method, headers, body }: Outgoing,
  connection: RequestOptions,
  signal: AbortSignal | undefined,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const path = url.pathname + url.search;
    const outgoing = request({ ...connection, method, path, headers: { ...headers, host: url.host } });
    let response: IncomingMessage | undefined;
    const stop = onAbort(signal, () => {
      reject(signal?.reason);
      (response ?? outgoing).destroy(new Error("aborted"));
    });
    outgoing.on("response", (incoming) => {
      // Whoever reads the body gets its error; until then it must not be an uncaught one.
      response = incoming.on("error", () => {});
      resolve(incoming);
    });
    outgoing.on("error", (cause) => reject(broken(url, cause)));
    outgoing.on("close", () => {
      stop();
      if (!response) reject(broken(url, new Error("it closed without an answer")));
    });
    if (body instanceof Readable) pipeline(body, outgoing, () => {});
    else outgoing.end(body);
  });
}

export function broken(url: URL, cause: unknown): AgentError {
  if (cause instanceof AgentError) return cause;
  const message = `The connection to ${url.host} broke: ${messageOf(cause)}.`;
  const advice = url.protocol === "http:" ? " Does it expect https?" : "";
  return new AgentError("connection", message + advice, { cause });
}

export function isRedirect({ statusCode = 0, headers }: IncomingMessage): boolean {
  return REDIRECTS.includes(statusCode) && headers.location !== undefined;
}

/** The request that a redirect asks for. Never at another origin: that would steer us, and our credentials. */
export function redirected(previous: Outgoing, response: IncomingMessage, count: number): Outgoing {
  const location = response.headers.location ?? "";
  const refuse = (why: string): AgentError =>
    new AgentError("redirect", `${redact(previous.url)} redirects ${why}.`);
  const url = URL.parse(location, previous.url.href);
  if (url?.origin !== previous.url.origin || url.protocol !== previous.url.protocol) {
    throw refuse(`to another origin, ${quote(redact(location))}, which is never followed`);
  }
  if (count >= MOST_REDIRECTS) throw refuse(`more than ${MOST_REDIRECTS} times`);
  const { statusCode = 0 } = response;
  // RFC 9110 15.4: after these, fetch asks with a GET.
  const becomesGet =
    statusCode === 303 ? previous.method !== "HEAD" : statusCode < 303 && previous.method === "POST";
  if (becomesGet) {
    const headers = Object.entries(previous.headers).filter(([name]) => !name.startsWith("content-"));
    return { url, method: "GET", headers: Object.fromEntries(headers) };
  }
  if (previous.body instanceof Readable) throw refuse("a request whose streamed body cannot be sent twice");
  return { ...previous, url };
}
