// `fetch` in two sizes: the whole of it, for callers and the SDK, and the little that our own client needs.
import { A2AClient, type Fetch } from "@earshot/a2a-client";
import { type AgentCard, capabilitiesOf } from "@earshot/agent-card";
import type { Endpoint } from "../agent.ts";
import { checkOptions } from "../arguments.ts";
import type { Outgoing } from "../http/exchange.ts";
import type { Listing } from "../list/listings.ts";
import type { Directory } from "./callee.ts";
import { type Candidate, failOver, liveFirst, placesAt } from "./dispatch.ts";
import type { Line } from "./line.ts";
import { type AgentRequestInit, askForHeaders, type CallOptions } from "./options.ts";
import { outgoingFrom, requestFrom, urlsFor } from "./request.ts";
import { plainResponseFrom, responseFrom } from "./response.ts";

type Input = Parameters<typeof fetch>[0];

/** A proxy that is invited to compress may hold a stream's events back. */
const USUAL_HEADERS = { accept: "*/*", "accept-encoding": "identity" };

/** A request that is read once, however many places are tried. */
class Fetching {
  readonly reference: string;
  readonly signal: AbortSignal | undefined;
  readonly #input: Input;
  readonly #init: AgentRequestInit;
  #read: { readonly redirect: Request["redirect"]; readonly outgoing: Omit<Outgoing, "url"> } | undefined;

  constructor(input: Input, init: AgentRequestInit | undefined) {
    checkOptions(init ?? {});
    this.#input = input;
    this.#init = init ?? {};
    this.reference = input instanceof Request ? input.url : String(input);
    this.signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
  }

  /** `usual` are sent unless the request sets them itself. */
  async send(line: Line, url: URL, usual?: CallOptions["headers"]): Promise<Response> {
    const { signal } = this;
    const { headers, ...init } = this.#init;
    const isAsked = typeof headers === "function";
    if (!this.#read) {
      const request = requestFrom(this.#input instanceof Request ? this.#input : url, {
        ...init,
        headers: isAsked ? undefined : headers,
      });
      this.#read = { redirect: request.redirect, outgoing: await outgoingFrom(request, init) };
    }
    const { outgoing, redirect } = this.#read;
    const all = {
      ...(await usualHeaders(line, url, usual, signal)),
      ...outgoing.headers,
      ...(isAsked && (await askForHeaders(headers, url, signal))),
    };
    return responseFrom(
      await line.request({ ...outgoing, url, headers: all }, signal, redirect),
      outgoing.method,
    );
  }
}

async function usualHeaders(
  line: Line,
  url: URL,
  given: CallOptions["headers"],
  signal: AbortSignal | undefined,
): Promise<Record<string, string>> {
  return {
    ...USUAL_HEADERS,
    "a2a-version": line.place.endpoint.protocolVersion,
    ...(await askForHeaders(given, url, signal)),
  };
}

/** The place that last answered. */
const favourites = new WeakMap<Listing, string>();

/** `agent.fetch`. It is told no ids, so it keeps to one replica for as long as that answers. */
export async function fetchFrom(
  held: Listing,
  directory: Directory,
  input: Input,
  init: AgentRequestInit | undefined,
): Promise<Response> {
  const fetching = new Fetching(input, init);
  let urls = new Map<string, URL>();
  const choose = ({ endpoints }: { endpoints: readonly Endpoint[] }): Endpoint[] => {
    const byEndpoint = urlsFor(fetching.reference, endpoints);
    urls = new Map([...byEndpoint].map(([endpoint, url]) => [endpoint.url, url]));
    return [...byEndpoint.keys()];
  };
  async function* places(): AsyncGenerator<Candidate, void> {
    const favourite = favourites.get(held);
    const isFavourite = (each: Candidate): boolean => "key" in each && each.key === favourite;
    if (favourite)
      for await (const each of placesAt(held, directory, choose, fetching.signal)) {
        if (!isFavourite(each)) continue;
        yield each;
        break;
      }
    for await (const each of placesAt(held, directory, choose, fetching.signal, true))
      if (!isFavourite(each)) yield each;
  }
  return await failOver(
    () => liveFirst(places(), directory),
    (line) => {
      const { key, endpoint } = line.place;
      // An endpoint's only replica needs no remembering, and a spare endpoint is not to be kept to.
      if (key !== "" && !key.includes("/")) favourites.set(held, key);
      return fetching.send(line, urls.get(endpoint.url) as URL);
    },
  );
}

/** For the SDK, which has been given that place's endpoint alone. */
export function fetchOn(line: Line, headers: CallOptions["headers"]): typeof fetch {
  return async (input, init) => {
    const fetching = new Fetching(input, init);
    const [url] = urlsFor(fetching.reference, [line.place.endpoint]).values();
    return await fetching.send(line, url as URL, headers);
  };
}

export function plainFetchOn(line: Line, usual: CallOptions["headers"]): Fetch {
  return async (url, { method, headers, body, signal }) => {
    const length = body !== undefined && { "content-length": String(Buffer.byteLength(body)) };
    const all = { ...(await usualHeaders(line, url, usual, signal)), ...headers, ...length };
    return plainResponseFrom(await line.request({ url, method, headers: all, body }, signal));
  };
}

export function clientOn(line: Line, fetch: Fetch): A2AClient {
  const { endpoint, door, listing } = line.place;
  const { streaming } = capabilitiesOf(listing.facts.card as AgentCard);
  return new A2AClient(endpoint, { fetch, streaming, clock: door.context.settings.wireClock });
}
