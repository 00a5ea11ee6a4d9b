import { Readable } from "node:stream";
import type { Endpoint } from "../agent.ts";
import { headersFrom, invalid } from "../arguments.ts";
import { AgentError, messageOf, quote } from "../errors.ts";
import type { Outgoing } from "../http/exchange.ts";
import { redact } from "../location.ts";

/** The URL that a reference means, and the admitted endpoint at which it lies. */
export function locate(reference: string, endpoints: readonly Endpoint[]): { url: URL; endpoint: Endpoint } {
  const overHttp = endpoints.filter(({ url }) => /^https?:\/\//i.test(url));
  const base = overHttp[0]?.url;
  if (base === undefined) {
    throw new AgentError(
      "no-shared-binding",
      "The agent has no HTTP endpoint. Dial `endpoint.target` yourself.",
    );
  }
  const url = URL.parse(reference, base);
  if (!url) throw invalid(`${quote(redact(reference))} is not a URL.`);
  const atOrigin = overHttp.filter((each) => new URL(each.url).origin === url.origin);
  const endpoint = atOrigin.find((each) => url.href.startsWith(each.url)) ?? atOrigin[0];
  if (endpoint) return { url, endpoint };
  const message = `${quote(redact(url))} is not at an admitted endpoint of this agent. If its card has changed, connect again.`;
  throw new AgentError("foreign-url", message);
}

/** A Request reads every kind of body and header as fetch does. */
export function requestFrom(input: Request | URL, init: RequestInit): Request {
  // The errors of Request repeat a login and a header's value.
  if (input instanceof URL && (input.username || input.password)) {
    throw invalid("fetch takes no URL with a login in it. Send credentials as a header.");
  }
  const headers = init.headers && headersFrom(init.headers);
  try {
    return new Request(input, { duplex: "half", ...init, headers, signal: null });
  } catch (cause) {
    throw invalid(messageOf(cause), { cause });
  }
}

export async function outgoingFrom(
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
