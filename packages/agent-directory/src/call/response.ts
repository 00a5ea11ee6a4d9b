import { PassThrough, pipeline, type Readable } from "node:stream";
import type { UnderlyingSource } from "node:stream/web";
import type { FetchResponse } from "@earshot/a2a-client";
import { AgentError } from "../errors.ts";
import { decoded } from "../http/exchange.ts";
import type { Answer } from "./line.ts";

const WITHOUT_BODY = [204, 205, 304];
/** A body of this size is read ahead, so that one which is never asked for frees its connection. */
const READ_AHEAD = 64 * 1024;
/** How long the end of a body is waited for once its reader has had enough, so that the connection can be kept. */
const END_PATIENCE = 100;

/** A longer body that is dropped unread gives up its connection when it is collected. */
const dropped = new FinalizationRegistry<Readable>((body) => body.destroy());

/** As `fetch` gives it. */
export function responseFrom(
  { response: incoming, url, redirected, failed }: Answer,
  method: string,
): Response {
  const { statusCode: status = 0, statusMessage: statusText } = incoming;
  try {
    const empty = method === "HEAD" || WITHOUT_BODY.includes(status);
    const body = empty ? incoming.resume() : decoded(incoming);
    const headers = Object.entries(incoming.headersDistinct)
      .filter(([name]) => body === incoming || !["content-encoding", "content-length"].includes(name))
      .flatMap(([name, values = []]) => values.map((value): [string, string] => [name, value]));
    const response = new Response(empty ? null : bodyFrom(readAhead(body), failed), {
      status,
      statusText,
      headers,
    });
    return Object.defineProperties(response, { url: { value: url.href }, redirected: { value: redirected } });
  } catch (cause) {
    incoming.destroy();
    throw new AgentError("http-status", `The agent's answer, with status ${status}, is not valid HTTP.`, {
      cause,
    });
  }
}

function readAhead(body: Readable): Readable {
  return pipeline(body, new PassThrough({ highWaterMark: READ_AHEAD }), () => {});
}

/** Reads only when the caller does, so that nothing but the caller holds it. Cancelling it closes the connection. */
function bodyFrom(incoming: Readable, failed: Answer["failed"]): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Buffer> = incoming[Symbol.asyncIterator]();
  let cancelled = false;
  const source: UnderlyingSource<Uint8Array> = {
    start: (controller) => dropped.register(controller, incoming),
    async pull(controller) {
      try {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      } catch (error) {
        if (!cancelled) controller.error(failed(error));
      }
    },
    cancel() {
      cancelled = true;
      incoming.destroy();
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}

/** As much of that as our own client needs, at a fraction of the cost. */
export function plainResponseFrom({ response, failed }: Answer): FetchResponse {
  async function* chunks(): AsyncGenerator<Uint8Array, void> {
    const body = decoded(response);
    try {
      yield* body.iterator({ destroyOnReturn: false });
    } catch (error) {
      throw failed(error);
    } finally {
      body.on("error", () => {}).resume();
      if (!response.complete) setTimeout(() => response.complete || body.destroy(), END_PATIENCE).unref();
    }
  }
  return {
    status: response.statusCode ?? 0,
    headers: { get: (name) => response.headers[name]?.toString() },
    body: chunks(),
  };
}
