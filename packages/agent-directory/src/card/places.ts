import type { AgentCard } from "@earshot/agent-card";
import {
  hostOf,
  isThisHost,
  joinHostPort,
  portOf,
  quote,
  redact,
  withoutZone,
} from "@earshot/async-primitives";
import { AgentError, type Problem } from "../errors.ts";
import { CARD_PATH, OLD_CARD_PATH } from "../location.ts";
import { isVouched, type UrlHit } from "../sources/hit.ts";
import { isLinkName } from "./endpoints.ts";

interface Place {
  readonly url: URL;
  /** An origin's card may be another agent's, so it counts only if it lists this endpoint. */
  readonly mustList?: URL;
}

interface Page {
  readonly reading: { readonly card: AgentCard | null };
  readonly warnings: readonly Problem[];
}

/** Where else a hit's card may be, when it is not at the hit's URL. A path that was named in full is meant. */
function otherPlaces(url: URL, { origin, addresses }: UrlHit): Place[] {
  const at = (pathname: string): URL => Object.assign(new URL(url), { pathname });
  if (origin?.guessed || url.pathname === CARD_PATH) {
    return [CARD_PATH, OLD_CARD_PATH]
      .filter((path) => path !== url.pathname)
      .map((path) => ({ url: at(path) }));
  }
  if (addresses || url.pathname.endsWith(".json")) return [];
  return [{ url: at(url.pathname.replace(/\/+$/, "") + CARD_PATH) }, { url: at(CARD_PATH), mustList: url }];
}

/** What a server says to a host name that it does not know. A 401 only asks for credentials. */
const UNKNOWN_HOST_STATUSES: readonly unknown[] = [400, 403, 404, 421];

function mayBeForTheName({ code, status, errno }: AgentError): boolean {
  return code === "certificate" || UNKNOWN_HOST_STATUSES.includes(status) || /^ERR_SSL_/.test(errno ?? "");
}

type Get<Found> = (url: URL, onConnect: (address: string) => void) => Promise<Found>;

/**
 * Asks under the URL's host. If that is turned away, it asks as on the host's own link, or under the other names that
 * the caller's source gives, and then over http by the address (step 3 of the draft). The last name to work is first.
 */
export async function firstCard<Found extends Page>(
  url: URL,
  hit: UrlHit,
  last: URL | undefined,
  get: Get<Found>,
): Promise<Found> {
  const named = (host: string): URL => Object.assign(new URL(url), { host: joinHostPort(host, portOf(url)) });
  const names = isVouched(hit)
    ? (hit.aliases ?? []).filter((name) => !name.endsWith("."))
    : [hit.origin?.linkName ?? []].flat();
  const mayUseAddress = url.protocol === "http:" && (hit.addresses !== undefined || isLinkName(hostOf(url)));
  const urls = [url, ...names.filter((name) => name !== hostOf(url)).map(named)];
  urls.sort((a, b) => Number(b.host === last?.host) - Number(a.host === last?.host));
  let answering: string | undefined;
  const under = (each: URL): Promise<Found> =>
    firstCardUnder(each, hit, last, (place) => get(place, (address) => (answering = withoutZone(address))));
  const [first, ...others] = urls as [URL, ...URL[]];
  return await under(first).catch(async (error: AgentError) => {
    if (!mayBeForTheName(error)) throw error;
    for (const other of others) {
      const byName = await under(other).catch(() => undefined);
      if (byName) return byName;
    }
    if (!mayUseAddress || answering === undefined || answering === hostOf(url)) throw error;
    const found = await under(named(answering)).catch(() => undefined);
    if (!found?.reading.card) throw error;
    const message = `Its server answers ${error.status} to the name ${quote(hostOf(url))}, so it is asked by its address. Other clients may not find the card.`;
    const warning = { severity: "warning", code: "http-status", message, status: error.status } as const;
    return { ...found, warnings: [...found.warnings.filter(({ code }) => code !== "http-status"), warning] };
  });
}

/** Tries a hit's URL and then the other places, beginning with where the card was last time. */
async function firstCardUnder<Found extends Page>(
  url: URL,
  hit: UrlHit,
  last: URL | undefined,
  get: (url: URL) => Promise<Found>,
): Promise<Found> {
  const isLast = (place: Place): number => Number(place.url.href === last?.href);
  const places: Place[] = [{ url }, ...otherPlaces(url, hit)].sort((a, b) => isLast(b) - isLast(a));
  // The well-known path is the card's own, so only its absence is a reason to look on.
  const isSure = !hit.origin?.guessed && url.pathname === CARD_PATH;
  const faults: (Found | AgentError)[] = [];
  for (const place of places) {
    const found = await get(place.url).catch((error: AgentError) => error);
    if (!(found instanceof Error) && found.reading.card) {
      if (!place.mustList || lists(found.reading.card, place.mustList, place.url)) return found;
      const message = `There is no card at ${redact(url)}, and the one at ${redact(place.url)} does not list that URL.`;
      faults.unshift(new AgentError("http-status", message, { status: 404 }));
      continue;
    }
    faults.push(found);
    const isAbsent = found instanceof AgentError && found.status === 404;
    const hasAnswered = !(found instanceof Error) || ["http-status", "redirect"].includes(found.code);
    if (isSure ? !isAbsent : !hasAnswered) break;
  }
  // A card that is there but protected says more than a page that is no card.
  const telling = faults.find(
    (each, index) => index > 0 && each instanceof AgentError && [401, 403].includes(each.status ?? 0),
  );
  const fault = telling ?? faults[0];
  if (fault instanceof Error) throw fault;
  return fault as Found;
}

function lists({ supportedInterfaces }: AgentCard, endpoint: URL, cardUrl: URL): boolean {
  const pathOf = (url: URL): string => `${url.protocol}${portOf(url)}${url.pathname.replace(/\/+$/, "")}`;
  return supportedInterfaces.some((offered) => {
    const url = URL.parse(offered.url, cardUrl.href);
    // A card that says localhost means whoever serves it.
    return (
      url &&
      pathOf(url) === pathOf(endpoint) &&
      (url.hostname === endpoint.hostname || isThisHost(hostOf(url)))
    );
  });
}
