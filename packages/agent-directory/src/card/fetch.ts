import { hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type IncomingHttpHeaders, STATUS_CODES } from "node:http";
import { type CardReading, type CardSource, readCard } from "@earshot/agent-card";
import { quote, realSignal, redact, type Signal } from "@earshot/async-primitives";
import { AgentError, errnoOf, messageOf, type Problem, problemOf } from "../errors.ts";
import { dialable, dialableAmong } from "../http/addresses.ts";
import { collect, type DownloadOptions, download } from "../http/download.ts";
import { decodersFor } from "../http/exchange.ts";
import { conditionsFrom } from "../http/freshness.ts";
import { type Route, routeByName, routeVia } from "../http/route.ts";
import { CARD_PATH, cardUrlOf, OLD_CARD_PATH } from "../location.ts";
import type { Settings } from "../settings.ts";
import type { Hit, UrlHit } from "../sources/hit.ts";
import { cardHeadersFor, trustedUrl } from "./credentials.ts";
import type { LinkAddresses } from "./endpoints.ts";
import { firstCard } from "./places.ts";
import { fromAnyReplica } from "./replicas.ts";
import { verify } from "./verify.ts";

/** What a hit led to. It may still be no usable card. */
export interface Fetched {
  readonly reading: CardReading;
  readonly warnings: readonly Problem[];
  /** Its size as received; 0 for an embedded card. */
  readonly bytes: number;
  readonly bodyHash?: string;
  readonly onLink?: LinkAddresses;
  /** Absent for a file and for an embedded card. */
  readonly served?: {
    readonly url: URL;
    /** The URL after any redirects. */
    readonly base: URL;
    readonly address: string;
    readonly headers: IncomingHttpHeaders;
    readonly isSpare: boolean;
    /** By the calendar, for `Expires`. */
    readonly at: number;
  };
}

export interface Attempt {
  readonly signal: Signal;
  /** What the last fetch brought, to be revalidated. */
  readonly held: Fetched | undefined;
  readonly spares: DownloadOptions["spares"];
  /** Its last card had a signature that we trust. */
  readonly wasVerified: boolean;
  onConnect(address: string): void;
}

/** Without the version, an SDK server answers with a 0.3 rewrite of its card, whose signature can fail. */
const CARD_HEADERS = { accept: "application/json", "a2a-version": "1.0" };

/** The host whose turn a fetch must wait for; none if it needs no connection. */
export function hostToAsk(hit: Hit, { network }: Settings): string | undefined {
  if (!("url" in hit) || hit.origin?.fault) return undefined;
  if (!hit.addresses) return URL.parse(hit.url)?.hostname;
  // An address that may not be dialled must not buy its advertiser more turns.
  return dialableAmong(hit.addresses, network.scopes, hit.direct === true)[0];
}

/** Gets and reads the card behind a hit, or says at which hop that failed. */
export async function fetchCard(hit: Hit, settings: Settings, attempt: Attempt): Promise<Fetched | Problem> {
  try {
    if ("card" in hit) return { reading: read(hit.card, settings), bytes: 0, warnings: [] };
    if ("file" in hit) return await readFile(hit.file, settings, attempt.signal);
    return hit.origin?.fault ?? (await fetchUrl(hit, settings, attempt));
  } catch (error) {
    // All that can be wrong with an argument here is the hit's URL.
    const isMisdirected = error instanceof AgentError && error.code === "invalid-argument";
    return problemOf(isMisdirected ? error.message : error, "bad-advertisement");
  }
}

export function read(source: CardSource, { dialect, limits }: Settings): CardReading {
  return readCard(source, { dialect, maxBytes: limits.maxCardBytes, maxDepth: limits.maxCardDepth });
}

async function readFile(path: string, settings: Settings, signal: Signal): Promise<Fetched> {
  try {
    const body = await collect(
      createReadStream(path, { signal: realSignal(signal) }),
      quote(path),
      settings.limits.maxCardBytes,
    );
    return { reading: read(body, settings), bytes: body.length, warnings: [] };
  } catch (cause) {
    if (cause instanceof AgentError) throw cause;
    const why = errnoOf(cause) ?? messageOf(cause);
    const message = `Cannot read the file ${quote(path)} (${why}). A URL begins with http:// or https://.`;
    throw new AgentError("unreadable-file", message, { cause });
  }
}

function fetchUrl(hit: UrlHit, settings: Settings, attempt: Attempt): Promise<Fetched> {
  const { network, servername } = settings;
  const { held, signal, spares } = attempt;
  const url = hit.origin?.guessed ? new URL(hit.url) : cardUrlOf(hit.url);
  const direct = hit.direct === true;
  const last = held?.served;
  const fetchBy = (route: Route, onAnswer?: (address: string) => void): Promise<Fetched> =>
    firstCard(url, hit, last?.url, (each, onConnect) =>
      fetchAt(each, hit, route, settings, {
        held,
        signal,
        spares,
        onConnect(address) {
          for (const hear of [onConnect, attempt.onConnect, onAnswer]) hear?.(address);
        },
      }),
    );
  if (hit.addresses) {
    const addresses = dialable(hit.addresses, network.scopes, direct);
    addresses.sort((a, b) => Number(b === last?.address) - Number(a === last?.address));
    return fetchBy({
      ...routeVia(network, addresses),
      certificateName: servername,
      acceptsAddress: !servername,
    });
  }
  const isSound = async ({ reading }: Fetched): Promise<boolean> => {
    const mustVerify =
      settings.keys.length > 0 && (attempt.wasVerified || reading.original?.signatures !== undefined);
    return (
      reading.card !== null && (!mustVerify || (await verify(reading, settings, signal)).signers.length > 0)
    );
  };
  return fromAnyReplica(routeByName(network, direct), last?.address, fetchBy, isSound);
}

function refusalOf(url: URL, status: number, wasWithheld: boolean): AgentError {
  let advice = "";
  if (status === 401 || status === 403) {
    advice = wasWithheld
      ? " Your headers go only to a URL that you gave, or to a host that your own CA has certified."
      : " It wants other credentials.";
  }
  // This is how nginx says it.
  if (status === 400 && url.protocol === "https:") advice = " Does it expect a client certificate?";
  const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
  return new AgentError("http-status", `${redact(url)} answered ${answer} instead of a card.${advice}`, {
    status,
  });
}

/** One request for a card, on behalf of a hit. It waits in no queue. */
export async function fetchAt(
  url: URL,
  hit: Hit,
  route: Route,
  settings: Settings,
  attempt: Pick<Attempt, "held" | "onConnect"> & Pick<DownloadOptions, "signal" | "spares">,
): Promise<Fetched> {
  const { held, signal } = attempt;
  const { cardHeaders, limits } = settings;
  const cached = held?.served?.url.href === url.href ? held : undefined;
  let wasWithheld = false;
  const {
    status,
    headers,
    body,
    address,
    isSpare,
    url: base,
  } = await download(url, {
    route,
    headers: { ...CARD_HEADERS, ...conditionsFrom(cached?.served?.headers ?? {}) },
    maxBytes: limits.maxCardBytes,
    timeout: limits.fetchTimeout,
    signal,
    staysWithServer: true,
    spares: attempt.spares,
    hasWorked: held !== undefined,
    onConnect(connection, leg) {
      attempt.onConnect(connection.address);
      if (!cardHeaders) return undefined;
      const trusted = trustedUrl(connection, leg, hit, settings);
      wasWithheld = !trusted;
      return trusted && cardHeadersFor(trusted, cardHeaders, signal);
    },
  });
  const served = { url, base, address, headers, isSpare, at: Date.now() };
  // A server without validators sends the same bytes again, and a large card is slow to read.
  const bodyHash = hash("sha256", body, "base64");
  const isUnchanged = cached !== undefined && (status === 304 || cached.bodyHash === bodyHash);
  // A spare connection may lead to a server that has since lost the port, so it brings no news.
  if (isSpare && held && !(isUnchanged && address === held.served?.address))
    return await fetchAt(url, hit, route, settings, { ...attempt, spares: undefined });
  if (status === 304 && cached) {
    return {
      ...cached,
      served: {
        ...served,
        headers: { ...cached.served?.headers, age: undefined, date: undefined, ...headers },
      },
    };
  }
  if (status !== 200 && status !== 203) throw refusalOf(base, status, wasWithheld);
  const message = `The card is at the old path. Serve it at ${CARD_PATH}.`;
  const warnings: Problem[] =
    url.pathname === OLD_CARD_PATH ? [{ severity: "warning", code: "advertisement-dialect", message }] : [];
  const reading = isUnchanged ? cached.reading : read(body, settings);
  if (!reading.original && !decodersFor(headers)) {
    const coding = quote(headers["content-encoding"] ?? "");
    const message = `${redact(base)} is sent in the coding ${coding}. Only gzip, deflate and br are decoded.`;
    throw new AgentError("not-json", message);
  }
  return { reading, bytes: body.length, bodyHash, warnings, served };
}
