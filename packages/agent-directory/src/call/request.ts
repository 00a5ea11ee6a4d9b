import { Readable } from "node:stream";
import { quote, redact } from "@earshot/async-primitives";
import type { Endpoint } from "../agent.ts";
import { headersFrom, invalid } from "../arguments.ts";
import { AgentError, messageOf } from "../errors.ts";
import type { Outgoing } from "../http/exchange.ts";
import { isNoWeaker, isOverHttp } from "./endpoint-route.ts";

interface Place {
  readonly url: URL;
  readonly endpoint: Endpoint;
}

/** The URL that a reference means, at its admitted endpoint, and then the same at each replica of that endpoint. */
export function placesFor(reference: string, endpoints: readonly Endpoint[]): [Place, ...Place[]] {
  const overHttp = endpoints.filter(isOverHttp);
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
  if (endpoint)
    return [{ url, endpoint }, ...overHttp.flatMap((other) => atReplica({ url, endpoint }, other) ?? [])];
  const message = `${quote(redact(url))} is not at an admitted endpoint of this agent. If its card has changed, connect again.`;
  throw new AgentError("foreign-url", message);
}

function atReplica({ url, endpoint }: Place, other: Endpoint): Place | undefined {
  const isAlike = (["protocolBinding", "protocolVersion", "tenant"] as const).every(
    (key) => other[key] === endpoint[key],
  );
  if (!isAlike || other.target === endpoint.target || !isNoWeaker(other, endpoint)) return undefined;
  const [from, to] = [new URL(endpoint.url), new URL(other.url)];
  const prefix = from.pathname.replace(/\/$/, "");
  if (url.href === from.href) return { url: to, endpoint: other };
  if (to.pathname === from.pathname) to.pathname = url.pathname;
  else if (url.pathname.startsWith(`${prefix}/`))
    to.pathname = to.pathname.replace(/\/$/, "") + url.pathname.slice(prefix.length);
  else return undefined;
  return { url: Object.assign(to, { search: url.search }), endpoint: other };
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
  // A proxy that is invited to compress may hold a stream's events back.
  const headers = { accept: "*/*", "accept-encoding": "identity", ...Object.fromEntries(request.headers) };
  const { method } = request;
  if (!request.body) return { method, headers };
  const streamed = typeof init.body === "object" && init.body !== null && Symbol.asyncIterator in init.body;
  if (streamed) return { method, headers, body: Readable.from(request.body) };
  const body = new Uint8Array(await request.arrayBuffer());
  return { method, headers: { ...headers, "content-length": String(body.length) }, body };
}
