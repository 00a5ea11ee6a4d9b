import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { AgentError } from "../errors.ts";
import { decoded } from "../http/exchange.ts";

const WITHOUT_BODY = [204, 205, 304];

/** `failed` hears of a body that breaks off, and gives the error for its reader. */
export function responseFrom(
  incoming: IncomingMessage,
  method: string,
  failed: (error: unknown) => unknown,
): Response {
  const { statusCode: status = 0, statusMessage: statusText } = incoming;
  try {
    const empty = method === "HEAD" || WITHOUT_BODY.includes(status);
    const body = empty ? incoming.resume() : decoded(incoming);
    const headers = Object.entries(incoming.headersDistinct)
      .filter(([name]) => body === incoming || !["content-encoding", "content-length"].includes(name))
      .flatMap(([name, values = []]) => values.map((value): [string, string] => [name, value]));
    return new Response(empty ? null : bodyFrom(body, failed), { status, statusText, headers });
  } catch (cause) {
    incoming.destroy();
    throw new AgentError("http-status", `The agent's answer, with status ${status}, is not valid HTTP.`, {
      cause,
    });
  }
}

/** Reads only as fast as the caller does. Cancelling it closes the connection. */
function bodyFrom(incoming: Readable, failed: (error: unknown) => unknown): ReadableStream<Uint8Array> {
  const chunks: AsyncIterator<Buffer> = incoming[Symbol.asyncIterator]();
  let cancelled = false;
  return new ReadableStream({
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
  });
}
