import { type IncomingHttpHeaders, type IncomingMessage, type RequestOptions, request } from "node:http";
import { request as secureRequest } from "node:https";
import { pipeline, Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { onAbort, portOf, type Signal } from "@earshot/async-primitives";
import { AgentError, errnoOf, messageOf } from "../errors.ts";
import { clientCertificateRefusal } from "./tls.ts";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);
/** Each layer multiplies what a small body can grow to. */
const MOST_CODINGS = 2;
/** SETTINGS and GOAWAY (RFC 9113 6.5, 6.8), with which an HTTP/2 server begins. */
const HTTP2_OPENINGS: readonly unknown[] = [4, 7];

export interface Outgoing {
  readonly url: URL;
  readonly method: string;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array | Readable | undefined;
  /** The `Host` header, where it is not the URL's. */
  readonly host?: string | undefined;
  /** This server has answered before, so a broken connection says nothing of what it expects. */
  readonly hasWorked?: boolean | undefined;
}

/** Sends one request on a connection that the caller provides. The signal also ends the response's body. */
export function exchange(
  { url, method, headers, body, host = url.host, hasWorked }: Outgoing,
  connection: RequestOptions,
  signal: Signal | undefined,
  onRequest?: (outgoing: ReturnType<typeof request>) => void,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const path = url.pathname + url.search;
    // The connection is not made by these. They are for those who observe `node:http`.
    const server = { host: url.hostname, port: portOf(url) };
    const send = url.protocol === "https:" ? secureRequest : request;
    const outgoing = send({ ...connection, ...server, method, path, headers: { ...headers, host } });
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
    const fail = (cause: Error): void => reject(unanswered(url, cause, hasWorked || outgoing.reusedSocket));
    outgoing.on("error", fail);
    outgoing.on("close", () => {
      stop();
      if (!response) fail(new Error("it closed without an answer"));
    });
    onRequest?.(outgoing);
    // A stream is left untouched until there is a connection, so that it can still be sent elsewhere.
    if (body instanceof Readable) outgoing.once("socket", () => pipeline(body, outgoing, () => {}));
    else outgoing.end(body);
  });
}

function unanswered(url: URL, cause: Error & { rawPacket?: Uint8Array }, hasWorked: boolean): AgentError {
  if (cause instanceof AgentError) return cause;
  if (cause.rawPacket?.[0] === 0 && HTTP2_OPENINGS.includes(cause.rawPacket[3])) {
    const message = `${url.host} speaks only HTTP/2, as a gRPC port does. Cards and calls need HTTP/1.1.`;
    return new AgentError("connection", message, { cause });
  }
  const advice = url.protocol === "http:" ? "Does it expect https?" : "Does it expect a client certificate?";
  const message = `The connection to ${url.host} broke: ${messageOf(cause)}.${hasWorked ? "" : ` ${advice}`}`;
  return clientCertificateRefusal(url.host, cause) ?? new AgentError("connection", message, { cause });
}

/** The error for a body that could not be read to its end. */
export function cutOff(url: URL, cause: unknown): AgentError {
  if (cause instanceof AgentError) return cause;
  const isCompression = /^(Z_|ERR_(_ERROR|BROTLI))/.test(errnoOf(cause) ?? "");
  const fault = isCompression ? "cannot be decompressed" : "broke off before its end";
  return new AgentError("connection", `The answer from ${url.host} ${fault}: ${messageOf(cause)}.`, {
    cause,
  });
}

/** What undoes a body's content codings, in the order of their use; undefined if we cannot. */
export function decodersFor(headers: IncomingHttpHeaders): (() => Transform)[] | undefined {
  const codings = headers["content-encoding"]?.toLowerCase().match(/[^\s,]+/g) ?? [];
  const decoders = codings.filter((coding) => coding !== "identity").map((coding) => DECODERS.get(coding));
  return decoders.length <= MOST_CODINGS && decoders.every((each) => each !== undefined)
    ? decoders
    : undefined;
}

/** The body without its content codings, piece by piece as it arrives. With one that we do not know, it is as sent. */
export function decoded(response: IncomingMessage): Readable {
  const decoders = decodersFor(response.headers) ?? [];
  return decoders.reduceRight<Readable>((body, decoder) => pipeline(body, decoder(), () => {}), response);
}
