import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { unescape as decodePercent } from "node:querystring";
import { AgentError } from "../errors.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { redact } from "../location.ts";
import { withTimeout } from "../timeouts.ts";
import { dial } from "./dial.ts";
import { broken, exchange, isRedirect, type Outgoing, redirected } from "./exchange.ts";
import { type Ca, type Route, routeByName, secureContextOf } from "./route.ts";

export interface DownloadOptions {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  /** The default resolves the URL's host, trusts `ca` and allows loopback. */
  readonly route?: Route;
  readonly ca?: Ca;
  readonly maxBytes?: number;
  readonly timeout?: number;
  readonly signal?: AbortSignal;
  onConnect?(): void;
}

interface Download {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
  /** The address that answered. */
  readonly address: string;
}

/** One request, bounded in time and bytes, on a connection of its own. Any status is a result. */
export async function download(url: URL, options: DownloadOptions = {}): Promise<Download> {
  const { timeout = DEFAULT_LIMITS.fetchTimeout, maxBytes = DEFAULT_LIMITS.maxCardBytes } = options;
  const route = options.route ?? routeByName({ secureContext: secureContextOf(options) }, true);
  const headers = { ...basicAuthorization(url), ...options.headers, connection: "close" };
  let outgoing: Outgoing = { url, method: options.method ?? "GET", headers, body: options.body };
  return await withTimeout(timeout, redact(url), options.signal, async (signal) => {
    for (let redirects = 0; ; redirects++) {
      const { socket, address } = await dial(url, route, signal);
      try {
        options.onConnect?.();
        const response = await exchange(outgoing, { createConnection: () => socket }, signal);
        if (!isRedirect(response)) {
          const body = await readBody(url, response, maxBytes, signal);
          return { status: response.statusCode ?? 0, headers: response.headers, body, address };
        }
        outgoing = redirected(outgoing, response, redirects);
      } finally {
        socket.destroy();
      }
    }
  });
}

export function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return {
    authorization: `Basic ${Buffer.from(decodePercent(`${username}:${password}`)).toString("base64")}`,
  };
}

async function readBody(
  url: URL,
  response: IncomingMessage,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Buffer> {
  try {
    if (Number(response.headers["content-length"]) > maxBytes) throw tooLarge(redact(url), maxBytes);
    return await collect(response, redact(url), maxBytes);
  } catch (error) {
    throw signal.aborted ? signal.reason : broken(url, error);
  }
}

/** Reads a stream to its end, or refuses it as soon as it is too long. */
export async function collect(
  chunks: AsyncIterable<Uint8Array>,
  subject: string,
  maxBytes: number,
): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    length += chunk.length;
    if (length > maxBytes) throw tooLarge(subject, maxBytes);
    kept.push(chunk);
  }
  return Buffer.concat(kept, length);
}

function tooLarge(subject: string, maxBytes: number): AgentError {
  return new AgentError("too-large", `${subject} is longer than the limit of ${maxBytes} bytes.`);
}
