import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type IncomingHttpHeaders, STATUS_CODES } from "node:http";
import { type CardReading, type CardSource, readCard } from "@earshot/agent-card";
import { AgentError, errnoOf, messageOf, type Problem, problemOf, quote } from "../errors.ts";
import { dialable } from "../http/addresses.ts";
import { collect, download } from "../http/download.ts";
import { conditionsFrom } from "../http/freshness.ts";
import { type Route, routeByName } from "../http/route.ts";
import { CARD_PATH, cardUrlOf, OLD_CARD_PATH, redact } from "../location.ts";
import type { Settings } from "../settings.ts";
import type { Hit } from "../sources/hit.ts";

/** What a hit led to. It may still be no usable card. */
export interface Fetched {
  readonly reading: CardReading;
  readonly warnings: readonly Problem[];
  /** Its size as received; 0 for an embedded card. */
  readonly bytes: number;
  readonly bodyHash?: string;
  /** Absent for a file and for an embedded card. */
  readonly served?: { readonly url: URL; readonly address: string; readonly headers: IncomingHttpHeaders };
}

export interface Attempt {
  readonly signal: AbortSignal;
  /** What the last fetch brought, to be revalidated. */
  readonly held: Fetched | undefined;
  /** Its last fetch failed, so others go first. */
  readonly isRetry: boolean;
  onConnect(): void;
}

/** Without the version, an SDK server answers with a 0.3 rewrite of its card, whose signature can fail. */
const CARD_HEADERS = { accept: "application/json", "a2a-version": "1.0" };

/** Gets and reads the card behind a hit, or says at which hop that failed. */
export async function fetchCard(hit: Hit, settings: Settings, attempt: Attempt): Promise<Fetched | Problem> {
  try {
    if ("card" in hit) return { reading: read(hit.card, settings), bytes: 0, warnings: [] };
    if ("file" in hit) return await readFile(hit.file, settings, attempt.signal);
    return hit.fault ?? (await fetchUrl(hit, settings, attempt));
  } catch (error) {
    // All that can be wrong with an argument here is the hit's URL.
    const isMisdirected = error instanceof AgentError && error.code === "invalid-argument";
    return problemOf(isMisdirected ? error.message : error, "bad-advertisement");
  }
}

export function read(source: CardSource, { dialect, limits }: Settings): CardReading {
  return readCard(source, { dialect, maxBytes: limits.maxCardBytes, maxDepth: limits.maxCardDepth });
}

async function readFile(path: string, settings: Settings, signal: AbortSignal): Promise<Fetched> {
  try {
    const body = await collect(createReadStream(path, { signal }), quote(path), settings.limits.maxCardBytes);
    return { reading: read(body, settings), bytes: body.length, warnings: [] };
  } catch (cause) {
    if (cause instanceof AgentError) throw cause;
    const why = errnoOf(cause) ?? messageOf(cause);
    const message = `Cannot read the file ${quote(path)} (${why}). A URL begins with http:// or https://.`;
    throw new AgentError("unreadable-file", message, { cause });
  }
}

function fetchUrl(
  hit: Extract<Hit, { url: string }>,
  settings: Settings,
  attempt: Attempt,
): Promise<Fetched> {
  const { network, servername, queue } = settings;
  const url = hit.guessed ? new URL(hit.url) : cardUrlOf(hit.url);
  const direct = hit.direct === true;
  const addresses = hit.addresses && dialable(hit.addresses, network.scopes, direct);
  const lastGood = attempt.held?.served?.address;
  const route: Route = addresses
    ? {
        addresses: async () => addresses.toSorted((a, b) => Number(b === lastGood) - Number(a === lastGood)),
        secureContext: network.secureContext,
        certificateName: servername,
      }
    : routeByName(network, direct);
  return queue.run({ ...attempt, host: addresses?.[0] ?? url.hostname }, (signal) =>
    firstCard(url, hit.guessed === true, (each) => fetchAt(each, route, settings, { ...attempt, signal })),
  );
}

/** Tries the named path, then those that other dialects use. If none has a card, the first one's fault counts. */
async function firstCard(url: URL, guessed: boolean, get: (url: URL) => Promise<Fetched>): Promise<Fetched> {
  const named = get(url);
  const lookFurther = await named.then(
    ({ reading }) => guessed && !reading.card,
    ({ status }: AgentError) => status !== undefined && (guessed || status === 404),
  );
  // A path that was named in full is meant, so it has no others.
  const paths = lookFurther && (guessed || url.pathname === CARD_PATH) ? [CARD_PATH, OLD_CARD_PATH] : [];
  for (const pathname of paths.filter((path) => path !== url.pathname)) {
    const fetched = await get(Object.assign(new URL(url), { pathname })).catch(() => undefined);
    if (fetched?.reading.card) return fetched;
  }
  return named;
}

async function fetchAt(url: URL, route: Route, settings: Settings, attempt: Attempt): Promise<Fetched> {
  const { held, signal, onConnect } = attempt;
  const cached = held?.served?.url.href === url.href ? held : undefined;
  const { status, headers, body, address } = await download(url, {
    route,
    headers: { ...CARD_HEADERS, ...conditionsFrom(cached?.served?.headers ?? {}) },
    maxBytes: settings.limits.maxCardBytes,
    timeout: settings.limits.fetchTimeout,
    signal,
    onConnect,
  });
  if (status === 304 && cached) {
    return {
      ...cached,
      served: { url, address, headers: { ...cached.served?.headers, age: undefined, ...headers } },
    };
  }
  if (status !== 200 && status !== 203) {
    const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
    throw new AgentError("http-status", `${redact(url)} answered ${answer} instead of a card.`, { status });
  }
  const message = `The card is at the old path. Serve it at ${CARD_PATH}.`;
  const warnings: Problem[] =
    url.pathname === OLD_CARD_PATH ? [{ severity: "warning", code: "advertisement-dialect", message }] : [];
  // A server without validators sends the same bytes again, and a large card is slow to read.
  const bodyHash = createHash("sha256").update(body).digest("base64");
  const reading = cached?.bodyHash === bodyHash ? cached.reading : read(body, settings);
  return { reading, bytes: body.length, bodyHash, warnings, served: { url, address, headers } };
}
