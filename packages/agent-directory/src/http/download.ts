import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { unescape as decodePercent } from "node:querystring";
import { finished, type Readable } from "node:stream";
import { abortable, hostOf, redact, type Signal } from "@earshot/async-primitives";
import { AgentError } from "../errors.ts";
import { DEFAULT_LIMITS } from "../limits.ts";
import { withTimeout } from "../timeouts.ts";
import { type Connection, dialAmong } from "./dial.ts";
import { cutOff, decoded, exchange } from "./exchange.ts";
import { type Leg, throughRedirects } from "./redirects.ts";
import { type Route, routeByName } from "./route.ts";
import type { Spares } from "./spares.ts";
import { type Ca, secureContextOf } from "./tls.ts";

export interface DownloadOptions {
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  /** The default resolves the URL's host, trusts `ca` and allows loopback. */
  readonly route?: Route;
  readonly ca?: Ca;
  readonly maxBytes?: number;
  readonly timeout?: number;
  readonly signal?: Signal;
  /** Follows a redirect to another origin on the same server. */
  readonly staysWithServer?: boolean;
  readonly hasWorked?: boolean;
  readonly spares?: Spares | undefined;
  /** Called with each connection, before its request. May give more headers for that request alone. */
  onConnect?(connection: Connection, leg: Leg): Promise<Record<string, string>> | undefined;
}

interface Download {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
  /** The URL and the address that answered. */
  readonly url: URL;
  readonly address: string;
  /** It came over a spare connection, and so does not show who listens there now. */
  readonly isSpare: boolean;
}

/** One request, bounded in time and bytes. Any status is a result. */
export async function download(url: URL, options: DownloadOptions = {}): Promise<Download> {
  const { timeout = DEFAULT_LIMITS.fetchTimeout, maxBytes = DEFAULT_LIMITS.maxCardBytes } = options;
  const spares = options.spares?.noteRequest(url) ? options.spares : undefined;
  const route = options.route ?? routeByName({ secureContext: secureContextOf(options) }, true);
  const headers = {
    ...basicAuthorization(url),
    ...options.headers,
    connection: spares ? "keep-alive" : "close",
  };
  const { method = "GET", body, hasWorked, staysWithServer } = options;
  const outgoing = { url, method, headers, body, hasWorked };
  return await withTimeout(timeout, redact(url), options.signal, async (signal) => {
    const sockets = new Set<Socket>();
    const sendOn = async (leg: Leg, connection: Connection, isSpare: boolean) => {
      const { socket, address } = connection;
      sockets.add(socket);
      const asking = options.onConnect?.(connection, leg);
      const more = asking && (await abortable(asking, signal));
      const request = more
        ? { ...leg.outgoing, headers: { ...leg.outgoing.headers, ...more } }
        : leg.outgoing;
      const response = await exchange(request, { createConnection: () => socket }, signal);
      return { response, address, connection, isSpare };
    };
    const send = async (leg: Leg) => {
      const { url } = leg.outgoing;
      const addresses = await leg.route.addresses(hostOf(url), signal);
      const spare = spares?.take(leg, addresses[0]);
      // Its server may be closing it.
      const answer = spare && (await sendOn(leg, spare, true).catch(() => signal.throwIfAborted()));
      return answer || (await sendOn(leg, await dialAmong(addresses, url, leg.route, signal), false));
    };
    try {
      const following = staysWithServer ? "server" : "origin";
      const { response, address, connection, isSpare, leg } = await throughRedirects(
        outgoing,
        route,
        following,
        send,
      );
      const { statusCode: status = 0, headers } = response;
      const body = await readBody(url, response, maxBytes, signal);
      if (spares && sockets.delete(connection.socket)) spares.give(leg, connection);
      return { status, headers, body, url: leg.outgoing.url, address, isSpare };
    } finally {
      for (const socket of sockets) socket.destroy();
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
  signal: Signal,
): Promise<Buffer> {
  try {
    if (Number(response.headers["content-length"]) > maxBytes) throw tooLarge(redact(url), maxBytes);
    return await collect(response.statusCode === 304 ? response : decoded(response), redact(url), maxBytes);
  } catch (error) {
    throw signal.aborted ? signal.reason : cutOff(url, error);
  }
}

/** Reads a stream to its end, or refuses it as soon as it is too long. */
export function collect(stream: Readable, subject: string, maxBytes: number): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let length = 0;
  return new Promise((resolve, reject) => {
    finished(stream, (error) => (error ? reject(error) : resolve(Buffer.concat(kept))));
    stream.on("data", (chunk: Uint8Array) => {
      length += chunk.length;
      if (length <= maxBytes) return void kept.push(chunk);
      reject(tooLarge(subject, maxBytes));
      stream.destroy();
    });
  });
}

function tooLarge(subject: string, maxBytes: number): AgentError {
  return new AgentError("too-large", `${subject} is longer than the limit of ${maxBytes} bytes.`);
}
