import { type Jwks, type KeySource, readKeys } from "@earshot/agent-card";
import { quote, redact, systemClock } from "@earshot/async-primitives";
import { check, checkEveryOption, invalid } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import { download } from "../http/download.ts";
import { type Route, routeByName } from "../http/route.ts";
import { type Ca, secureContextOf } from "../http/tls.ts";

/** Cards choose the URLs, so their number is bounded. */
const MOST_KEY_SETS = 64;

/** A key that is dropped must stop calls within 5 s, of which a verdict takes up to four. */
const KEY_SET_LIFE = 1000;

interface KeySet {
  readonly keys: Promise<Jwks>;
  staleAt: number;
}

/**
 * Takes keys from a signature's `jku`, but only at these HTTPS origins. Whoever can put a file on one of them
 * can sign as you.
 *
 * @example
 * const agents = discover({ admit: signedBy(followJku(["https://keys.example.com"])) });
 */
export function followJku(origins: readonly (string | URL)[], options: { readonly ca?: Ca } = {}): KeySource {
  check("The origins", origins, "locations");
  checkEveryOption("followJku", options, { ca: "other" }, () => "refuse");
  const trusted = new Set(origins.map(httpsOrigin));
  const route = routeByName({ secureContext: secureContextOf({ ca: options.ca }) }, true);
  const cache = new Map<string, KeySet>();
  return ({ jku }) => {
    if (jku === undefined) return undefined;
    const url = URL.parse(jku);
    if (url?.protocol !== "https:" || !trusted.has(url.origin) || url.username || url.password) {
      throw new AgentError("foreign-url", `The jku ${quote(redact(jku))} is not at a listed HTTPS origin.`);
    }
    const cached = cache.get(url.href);
    if (cached && cached.staleAt > systemClock.now()) return cached.keys;
    cache.delete(url.href);
    const [oldest] = cache.keys();
    if (oldest && cache.size >= MOST_KEY_SETS) cache.delete(oldest);
    const fresh = fetchKeySet(url, route);
    cache.set(url.href, fresh);
    return fresh.keys;
  };
}

function httpsOrigin(origin: string | URL): string {
  const url = URL.parse(String(origin));
  if (url?.protocol === "https:" && url.href === `${url.origin}/`) return url.origin;
  const message = `${quote(redact(origin))} is not an HTTPS origin such as https://keys.example.com.`;
  throw invalid(message);
}

/** Many cards wait for one fetch, so no one of them may abort it. A failure is remembered as long. */
function fetchKeySet(url: URL, route: Route): KeySet {
  const keys = download(url, { route, headers: { accept: "application/json" } })
    .then(({ status, body }) => {
      if (status !== 200)
        throw new AgentError("http-status", `${redact(url)} answered ${status} instead of keys.`, { status });
      return readKeys(body);
    })
    .finally(() => {
      keySet.staleAt = systemClock.now() + KEY_SET_LIFE;
    });
  const keySet: KeySet = { keys, staleAt: Number.POSITIVE_INFINITY };
  return keySet;
}
