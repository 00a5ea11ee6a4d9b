import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type IncomingHttpHeaders, STATUS_CODES } from "node:http";
import { pathToFileURL } from "node:url";
import { type CardReading, type CardSource, readCard } from "@earshot/agent-card";
import type { Service } from "@earshot/dnssd";
import { AgentError, messageOf, type Problem, quote } from "../errors.ts";
import { objectionToAdvertised } from "../http/addresses.ts";
import { collect, download } from "../http/download.ts";
import { conditionsFrom } from "../http/freshness.ts";
import { allowed, type Route, routeByName } from "../http/route.ts";
import { CARD_PATH, cardUrlOf, OLD_CARD_PATH, redact, withoutUser } from "../location.ts";
import type { Settings } from "../settings.ts";
import type { Hit } from "../sources/source.ts";
import { type CardPlace, cardPlaceOf, dialectWarning } from "./advertisement.ts";

/** What a hit led to. It may still be no usable card. */
export interface Loaded {
  readonly reading: CardReading;
  readonly warnings: readonly Problem[];
  /** Its size as received; 0 for an embedded card. */
  readonly bytes: number;
  readonly bodyHash?: string;
  /** Absent for a file and for an embedded card. */
  readonly served?: { readonly url: URL; readonly address: string; readonly headers: IncomingHttpHeaders };
}

/** Without the version, an SDK server answers with a 0.3 rewrite of its card, whose signature can fail. */
const CARD_HEADERS = { accept: "application/json", "a2a-version": "1.0" };

/** Gets and reads the card behind a hit. Throws an `AgentError` that names the hop. */
export async function loadCard(
  hit: Hit,
  settings: Settings,
  signal: AbortSignal,
  previous?: Loaded,
): Promise<Loaded> {
  if ("card" in hit) return { reading: read(hit.card, settings), bytes: 0, warnings: [] };
  if ("file" in hit) {
    const body = await readFile(hit.file, settings, signal);
    return { reading: read(body, settings), bytes: body.length, warnings: [] };
  }

  const direct = hit.direct === true;
  const place = "url" in hit ? placeOfUrl(hit.url) : cardPlaceOf(hit.service);
  const { host, route } =
    "url" in hit
      ? { host: place.url.hostname, route: routeByName(settings.network, direct) }
      : advertisedRoute(hit.service, direct, settings, previous?.served?.address);
  return await settings.queue.run(host, signal, () => {
    return firstCard(place, (url) => fetchCard(url, route, settings, signal, previous));
  });
}

/** Where a hit's card is expected, before anything is fetched. */
export function expectedCardUrl(hit: Hit): string | null {
  if ("card" in hit) return null;
  if ("file" in hit) return pathToFileURL(hit.file).href;
  try {
    return withoutUser("url" in hit ? cardUrlOf(hit.url) : cardPlaceOf(hit.service).url);
  } catch {
    return null;
  }
}

export function read(source: CardSource, { dialect, limits }: Settings): CardReading {
  return readCard(source, { dialect, maxBytes: limits.maxCardBytes, maxDepth: limits.maxCardDepth });
}

async function readFile(path: string, { limits }: Settings, signal: AbortSignal): Promise<Buffer> {
  try {
    return await collect(createReadStream(path, { signal }), quote(path), limits.maxCardBytes);
  } catch (cause) {
    signal.throwIfAborted();
    if (cause instanceof AgentError) throw cause;
    const why = (cause as NodeJS.ErrnoException).code ?? messageOf(cause);
    const message = `Cannot read the file ${quote(path)} (${why}). A URL begins with http:// or https://.`;
    throw new AgentError("unreadable-file", message, { cause });
  }
}

function placeOfUrl(url: string): CardPlace {
  try {
    return { url: cardUrlOf(url), guessed: false, warnings: [] };
  } catch (cause) {
    throw new AgentError("bad-advertisement", messageOf(cause), { cause });
  }
}

function advertisedRoute(
  service: Service,
  direct: boolean,
  settings: Settings,
  lastGood?: string,
): { host: string; route: Route } {
  const links = settings.links();
  const addresses = allowed(
    service.addresses,
    ({ address }) => address,
    (heard) => objectionToAdvertised(heard, links, direct),
  );
  const host = addresses[0] ?? "";
  addresses.sort((a, b) => Number(b === lastGood) - Number(a === lastGood));
  const route: Route = {
    addresses: async () => addresses,
    authorities: settings.network.authorities,
    certificateName: settings.servername,
  };
  return { host, route };
}

/** Tries the named path, then those that other dialects use. If none has a card, the first one's fault counts. */
async function firstCard(place: CardPlace, fetchAt: (url: URL) => Promise<Loaded>): Promise<Loaded> {
  const { url, guessed } = place;
  const withWarnings = (loaded: Loaded): Loaded => ({
    ...loaded,
    warnings: [...place.warnings, ...loaded.warnings],
  });

  const named = fetchAt(url).then(withWarnings);
  const lookFurther = await named.then(
    ({ reading }) => guessed && !reading.card,
    (error) => error instanceof StatusError && (guessed || error.status === 404),
  );
  for (const path of lookFurther ? otherPaths(place) : []) {
    const other = Object.assign(new URL(url), { pathname: path });
    const loaded = await fetchAt(other).catch(() => undefined);
    if (loaded?.reading.card) return withWarnings(loaded);
  }
  return named;
}

/** A path that was named in full is meant, so it has no others. */
function otherPaths({ url, guessed }: CardPlace): string[] {
  if (!guessed && url.pathname !== CARD_PATH) return [];
  return [CARD_PATH, OLD_CARD_PATH].filter((path) => path !== url.pathname);
}

class StatusError extends AgentError {
  readonly status: number;

  constructor(url: URL, status: number) {
    const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
    super("http-status", `${redact(url)} answered ${answer} instead of a card.`);
    this.status = status;
  }
}

async function fetchCard(
  url: URL,
  route: Route,
  settings: Settings,
  signal: AbortSignal,
  previous: Loaded | undefined,
): Promise<Loaded> {
  const cached = previous?.served?.url.href === url.href ? previous : undefined;
  const { status, headers, body, address } = await download(url, {
    route,
    headers: { ...CARD_HEADERS, ...conditionsFrom(cached?.served?.headers ?? {}) },
    maxBytes: settings.limits.maxCardBytes,
    timeout: settings.limits.fetchTimeout,
    signal,
  });
  const warnings =
    url.pathname === OLD_CARD_PATH
      ? [dialectWarning(`The card is at the old path. Serve it at ${CARD_PATH}.`)]
      : [];
  if (status === 304 && cached) {
    const served = { url, address, headers: { ...cached.served?.headers, age: undefined, ...headers } };
    return { ...cached, warnings, served };
  }
  if (status !== 200 && status !== 203) throw new StatusError(url, status);
  // A server without validators sends the same bytes again, and a large card is slow to read.
  const bodyHash = createHash("sha256").update(body).digest("base64");
  const reading = cached?.bodyHash === bodyHash ? cached.reading : read(body, settings);
  return { reading, bytes: body.length, bodyHash, warnings, served: { url, address, headers } };
}
