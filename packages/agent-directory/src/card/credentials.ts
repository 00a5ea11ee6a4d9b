// A card is fetched before admission, so its server may be anybody.
import { TLSSocket } from "node:tls";
import { joinHostPort, portOf, redact, type Signal } from "@earshot/async-primitives";
import { askForHeaders, type HeadersFunction } from "../call/options.ts";
import { AgentError } from "../errors.ts";
import { type Connection, certifiedHost } from "../http/dial.ts";
import type { Leg } from "../http/redirects.ts";
import type { Settings } from "../settings.ts";
import type { Hit } from "../sources/hit.ts";

/** The URL for which the caller's credentials may be asked, if this connection is to no stranger. */
export function trustedUrl(
  { socket, address }: Connection,
  { outgoing: { url }, route }: Leg,
  hit: Hit,
  settings: Settings,
): URL | undefined {
  const isGiven = "url" in hit && hit.direct && !hit.addresses && url.origin === new URL(hit.url).origin;
  if (isGiven) return url;
  if (!settings.hasOwnCa || !(socket instanceof TLSSocket)) return undefined;
  // The URL's own host is an advertiser's word, where the certificate was checked against another.
  const host = certifiedHost(url, address, route, socket.getPeerCertificate());
  return Object.assign(new URL(url), { host: joinHostPort(host, portOf(url)) });
}

export function cardHeadersFor(
  url: URL,
  cardHeaders: HeadersFunction,
  signal: Signal | undefined,
): Promise<Record<string, string>> {
  // What the function throws may quote a credential, and a problem is shown to anyone.
  return askForHeaders(cardHeaders, url, signal).catch((cause) => {
    throw new AgentError("credentials", `cardHeaders gave no usable headers for ${redact(url)}.`, { cause });
  });
}
