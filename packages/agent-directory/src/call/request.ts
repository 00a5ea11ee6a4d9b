import { Readable } from "node:stream";
import { quote, redact } from "@earshot/async-primitives";
import type { Endpoint } from "../agent.ts";
import { headersFrom, invalid } from "../arguments.ts";
import { AgentError, messageOf } from "../errors.ts";
import type { Outgoing } from "../http/exchange.ts";
import { isOverHttp } from "./endpoint-route.ts";

/** The URL that a reference means, by the admitted endpoint at which it is, and then the same at each that is alike. */
export function urlsFor(reference: string, endpoints: readonly Endpoint[]): Map<Endpoint, URL> {
  const overHttp = endpoints.filter(isOverHttp);
  const base = overHttp[0]?.url;
  if (base === undefined)
    throw new AgentError(
      "no-shared-binding",
      "The agent has no HTTP endpoint. Dial `endpoint.target` yourself.",
    );
  const url = URL.parse(reference, base);
  if (!url) throw invalid(`${quote(redact(reference))} is not a URL.`);
  const atOrigin = overHttp.filter((each) => new URL(each.url).origin === url.origin);
  const endpoint = atOrigin.find((each) => url.href.startsWith(each.url)) ?? atOrigin[0];
  if (!endpoint) {
    const message = `${quote(redact(url))} is not at an admitted endpoint of this agent. If its card has changed, connect again.`;
    throw new AgentError("foreign-url", message);
  }
  const urls = new Map([[endpoint, url]]);
  for (const other of overHttp) {
    const there = other.target !== endpoint.target && sameAt(other, url, endpoint);
    if (there) urls.set(other, there);
  }
  return urls;
}

/** What a URL at one endpoint is at another; undefined if the same request would not do there. */
export function sameAt(other: Endpoint, url: URL, endpoint: Endpoint): URL | undefined {
  if (
    !(["protocolBinding", "protocolVersion", "tenant"] as const).every((key) => other[key] === endpoint[key])
  )
    return undefined;
  const [from, to] = [new URL(endpoint.url), new URL(other.url)];
  const prefix = from.pathname.replace(/\/$/, "");
  if (url.href === from.href) return to;
  if (to.pathname === from.pathname) to.pathname = url.pathname;
  else if (url.pathname.startsWith(`${prefix}/`))
    to.pathname = to.pathname.replace(/\/$/, "") + url.pathname.slice(prefix.length);
  else return undefined;
  return Object.assign(to, { search: url.search });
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

export async function outgoingFrom(request: Request, init: RequestInit): Promise<Omit<Outgoing, "url">> {
  const headers = Object.fromEntries(request.headers);
  const { method } = request;
  if (!request.body) return { method, headers };
  const streamed = typeof init.body === "object" && init.body !== null && Symbol.asyncIterator in init.body;
  if (streamed) return { method, headers, body: Readable.from(request.body) };
  const body = new Uint8Array(await request.arrayBuffer());
  return { method, headers: { ...headers, "content-length": String(body.length) }, body };
}
