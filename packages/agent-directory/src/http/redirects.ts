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

export function isRedirect({ statusCode = 0, headers }: IncomingMessage): boolean {
  return REDIRECTS.includes(statusCode) && headers.location !== undefined;
}

/**
 * The request that a redirect asks for. It never leads to another machine: that would steer us. Given the `address`
 * that answered, it may lead to that under another origin, but takes no credential there.
 */
export function redirected(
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
  const outgoing = becomesGet ? { url, method: "GET", headers } : { ...previous, url, headers };
  const route: Route = isSameOrigin
    ? leg.route
    : {
        ...leg.route,
        addresses: async () => [address as string],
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
