import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import type { Endpoint } from "../agent.ts";
import { AgentError, quote } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { broken, exchange, isRedirect, type Outgoing, redirected } from "../http/exchange.ts";
import { redact } from "../location.ts";
import type { Settings } from "../settings.ts";
import { withDeadline } from "../waiting.ts";
import type { Callee } from "./callee.ts";
import { routeTo } from "./route.ts";

type Input = Parameters<typeof fetch>[0];

const WITHOUT_BODY = [204, 205, 304];
/** What a proxy says when the agent behind it is gone. */
const GATEWAY_ERRORS = [502, 503, 504];

/** `fetch`, for the admitted endpoints of one agent. */
export async function fetchFrom(callee: Callee, settings: Settings, input: Input, init: RequestInit = {}) {
  const signal = init.signal ?? (input instanceof Request ? input.signal : undefined);
  const { agent, direct } = await callee.admitted(signal);
  const { url, endpoint } = locate(input instanceof Request ? input.url : String(input), agent.endpoints);
  // A Request reads every kind of body and header as fetch does.
  const request = new Request(input instanceof Request ? input : url, {
    duplex: "half",
    ...init,
    signal: null,
  });
  let outgoing = await outgoingFrom(url, request, init, endpoint);

  const route = routeTo(endpoint, agent, direct, settings);
  const key = [url.origin, endpoint.address, route.certificateName, agent.address, direct].join(" ");
  const connection = settings.pool.connection(key, () =>
    withDeadline(settings.limits.fetchTimeout, url.host, signal, async (deadline) => {
      return (await dial(url, route, deadline)).socket;
    }),
  );
  const failed = (error: unknown): unknown => {
    if (signal?.aborted) return signal.reason;
    callee.failed();
    return broken(url, error);
  };

  for (let redirects = 0; ; redirects++) {
    const incoming = await exchange(outgoing, connection, signal).catch((error) =>
      Promise.reject(failed(error)),
    );
    if (GATEWAY_ERRORS.includes(incoming.statusCode ?? 0)) callee.failed();
    if (!isRedirect(incoming) || request.redirect === "manual") {
      const facts = { url: { value: outgoing.url.href }, redirected: { value: redirects > 0 } };
      return Object.defineProperties(responseFrom(incoming, outgoing.method, failed), facts);
    }
    incoming.destroy();
    if (request.redirect === "error") throw new AgentError("redirect", `${redact(outgoing.url)} redirects.`);
    outgoing = redirected(outgoing, incoming, redirects);
  }
}

function locate(reference: string, endpoints: readonly Endpoint[]): { url: URL; endpoint: Endpoint } {
  const overHttp = endpoints.filter(({ url }) => /^https?:\/\//i.test(url));
  const base = overHttp[0]?.url;
  if (base === undefined) {
    throw new AgentError(
      "no-shared-binding",
      "The agent has no HTTP endpoint. Dial `endpoint.target` yourself.",
    );
  }
  const url = new URL(reference, base);
  const atOrigin = overHttp.filter((each) => new URL(each.url).origin === url.origin);
  const endpoint = atOrigin.find((each) => url.href.startsWith(each.url)) ?? atOrigin[0];
  if (endpoint) return { url, endpoint };
  const message = `${quote(redact(url))} is not at an admitted endpoint of this agent. If its card has changed, connect again.`;
  throw new AgentError("foreign-url", message);
}

async function outgoingFrom(
  url: URL,
  request: Request,
  init: RequestInit,
  endpoint: Endpoint,
): Promise<Outgoing> {
  const headers: Record<string, string> = {
    accept: "*/*",
    "a2a-version": endpoint.protocolVersion,
    ...Object.fromEntries(request.headers),
    "accept-encoding": "identity",
  };
  const { method } = request;
  if (!request.body) return { url, method, headers };
  const streamed = typeof init.body === "object" && init.body !== null && Symbol.asyncIterator in init.body;
  if (streamed) return { url, method, headers, body: Readable.from(request.body) };
  const body = new Uint8Array(await request.arrayBuffer());
  return { url, method, headers: { ...headers, "content-length": String(body.length) }, body };
}

function responseFrom(
  incoming: IncomingMessage,
  method: string,
  failed: (error: unknown) => unknown,
): Response {
  const { statusCode: status = 0, statusMessage: statusText } = incoming;
  try {
    const headers = Object.entries(incoming.headersDistinct).flatMap(([name, values = []]) =>
      values.map((value): [string, string] => [name, value]),
    );
    const empty = method === "HEAD" || WITHOUT_BODY.includes(status);
    if (empty) incoming.resume();
    return new Response(empty ? null : bodyFrom(incoming, failed), { status, statusText, headers });
  } catch (cause) {
    incoming.destroy();
    throw new AgentError("http-status", `The agent's answer, with status ${status}, is not valid HTTP.`, {
      cause,
    });
  }
}

/** Reads only as fast as the caller does. Cancelling it closes the connection. */
function bodyFrom(
  incoming: IncomingMessage,
  failed: (error: unknown) => unknown,
): ReadableStream<Uint8Array> {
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
