import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { hostOf, portOf, quote, redact, withoutZone } from "@earshot/async-primitives";
import { AgentError } from "../errors.ts";
import type { Outgoing } from "./exchange.ts";
import type { Route } from "./route.ts";

const MOST_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
/** Any other header may hold a credential. */
const HARMLESS_HEADER =
  /^(accept(-.*)?|content-(type|length|encoding)|connection|(x-)?a2a-(version|extensions))$/;

/** A request, and how it reaches its server. */
export interface Leg {
  readonly outgoing: Outgoing;
  readonly route: Route;
  readonly redirects: number;
}

/** An answer whose body is still to be read, and the address that gave it. */
export interface Answer {
  readonly response: IncomingMessage;
  readonly address: string | undefined;
}

/** `server` follows a redirect to another origin on the same server, and `origin` only within the origin. */
export type Following = "origin" | "server" | "manual" | "error";

/** Sends a request, and then each that a redirect asks for. */
export async function throughRedirects<Answered extends Answer>(
  outgoing: Outgoing,
  route: Route,
  following: Following,
  send: (leg: Leg) => Promise<Answered>,
): Promise<Answered & { readonly leg: Leg }> {
  for (let leg: Leg = { outgoing, route, redirects: 0 }; ; ) {
    const answer = await send(leg);
    const { response, address } = answer;
    const isRedirect =
      REDIRECTS.includes(response.statusCode ?? 0) && response.headers.location !== undefined;
    if (!isRedirect || following === "manual") return { ...answer, leg };
    response.destroy();
    if (following === "error") throw new AgentError("redirect", `${redact(leg.outgoing.url)} redirects.`);
    leg = redirected(leg, response, following === "server" ? address : undefined);
  }
}

/**
 * The request that a redirect asks for. It never leads to another machine: that would steer us. Given the `address`
 * that answered, it may lead to that under another origin, but takes no credential there.
 */
function redirected(
  leg: Leg,
  { statusCode = 0, headers: { location = "" } }: IncomingMessage,
  address?: string,
): Leg {
  const { outgoing: previous, redirects } = leg;
  const refuse = (why: string): AgentError =>
    new AgentError("redirect", `${redact(previous.url)} redirects ${why}.`);
  const url = URL.parse(location, previous.url.href);
  const isSameOrigin = url?.origin === previous.url.origin && url.protocol === previous.url.protocol;
  if (!url || !(isSameOrigin || (address && isSameServer(previous.url, url, address)))) {
    throw refuse(`to another origin, ${quote(redact(location))}, which is not followed`);
  }
  if (redirects >= MOST_REDIRECTS) throw refuse(`more than ${MOST_REDIRECTS} times`);
  // RFC 9110 15.4: after these, fetch asks with a GET.
  const becomesGet =
    statusCode === 303 ? previous.method !== "HEAD" : statusCode < 303 && previous.method === "POST";
  if (!becomesGet && previous.body instanceof Readable)
    throw refuse("a request whose streamed body cannot be sent twice");

  const goesAlong = (name: string): boolean =>
    (isSameOrigin || HARMLESS_HEADER.test(name)) && !(becomesGet && name.startsWith("content-"));
  const headers = Object.fromEntries(Object.entries(previous.headers).filter(([name]) => goesAlong(name)));
  const outgoing = {
    ...(becomesGet ? { method: "GET" } : { method: previous.method, body: previous.body }),
    ...(isSameOrigin && { host: previous.host, hasWorked: true }),
    url,
    headers,
  };
  const route: Route = isSameOrigin
    ? leg.route
    : {
        ...leg.route,
        addresses: async () => [address as string],
        port: portOf(url) === portOf(previous.url) ? leg.route.port : undefined,
        certificateName: leg.route.certificateName ?? hostOf(previous.url),
      };
  return { outgoing, route, redirects: redirects + 1 };
}

/** The address and port that are being dialled anyway, or https on the same host. */
function isSameServer(from: URL, to: URL, address: string): boolean {
  const namesAddress = hostOf(to) === withoutZone(address);
  if (from.protocol === "http:" && to.protocol === "https:")
    return namesAddress || hostOf(to) === hostOf(from);
  return namesAddress && to.protocol === from.protocol && portOf(to) === portOf(from);
}
