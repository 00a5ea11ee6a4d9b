import { setTimeout } from "node:timers/promises";
import { quote, type WaitOptions } from "@earshot/async-primitives";
import { AgentError } from "../errors.ts";
import { type DownloadOptions, download } from "../http/download.ts";
import { type Fields, fieldsOf, jsonIn, textOf } from "./fields.ts";

export type PageRequest = DownloadOptions &
  WaitOptions & {
    readonly url: URL;
    /** Beside the `authorization` header: what an error must not repeat. */
    readonly secrets?: readonly string[];
  };

export interface Paging {
  /** Asks for the first page, or for the one after `previous`; undefined after the last. */
  request(previous: Fields | undefined, entriesSoFar: number): PageRequest | undefined;
  /** Throws when the page is not of this API. */
  entries(page: Fields, url: URL): readonly unknown[];
  /** For a search that reads more than these pages. */
  readonly tally?: Tally;
}

export const PAGE_SIZE = 100;
const MOST_PAGES = 100;
/** A page may embed a hundred cards. */
const MOST_PAGE_BYTES = 16 * 2 ** 20;
const MOST_BYTES = 64 * 2 ** 20;
const MOST_ENTRIES = MOST_PAGES * PAGE_SIZE;
const PAGE_TIMEOUT = 15_000;
const BUSY_STATUSES = [429, 503];
/** The retry policy that Google's definition gives; the community registry states none. */
const RETRY = { attempts: 5, firstDelay: 1000, growth: 1.3, longestDelay: 10_000 };

const pause = (milliseconds: number, signal?: AbortSignal): Promise<void> =>
  setTimeout(milliseconds, undefined, { signal });

/** What one search has read. */
export class Tally {
  #pages = 0;
  #bytes = 0;
  #entries = 0;

  add({ pages = 0, bytes = 0, entries = 0 }): void {
    this.#pages += pages;
    this.#bytes += bytes;
    this.#entries += entries;
    this.check();
  }

  /** Throws if it is past a limit. */
  check(): void {
    if (this.#pages > MOST_PAGES) throw moreThan(`${MOST_PAGES} pages`);
    if (this.#bytes > MOST_BYTES) throw moreThan(`${MOST_BYTES / 2 ** 20} MiB of entries`);
    if (this.#entries > MOST_ENTRIES) throw moreThan(`${MOST_ENTRIES} entries`);
  }
}

/** The entries of all pages. */
export async function readPages(paging: Paging, wait = pause): Promise<Fields[]> {
  const entries: Fields[] = [];
  const { tally = new Tally() } = paging;
  let request = paging.request(undefined, 0);
  for (let count = 0; request !== undefined; count++) {
    tally.add({ pages: 1 });
    // A busy first page is reported at once. Giving up later would throw pages away, and meet the same limit again.
    const { page, length, url } = await readPage(request, count === 0 ? 1 : RETRY.attempts, wait);
    tally.add({ bytes: length });
    const more = paging.entries(page, url);
    tally.add({ entries: more.length });
    entries.push(...more.map(fieldsOf));
    request = paging.request(page, entries.length);
  }
  return entries;
}

function moreThan(limit: string): AgentError {
  return new AgentError("too-large", `The catalog has more than ${limit}. Narrow it with a query.`);
}

async function readPage(
  request: PageRequest,
  attempts: number,
  wait: typeof pause,
): Promise<{ page: Fields; length: number; url: URL }> {
  const { url, ...options } = request;
  for (let attempt = 1; ; attempt++) {
    const reply = await download(url, { ...options, maxBytes: MOST_PAGE_BYTES, timeout: PAGE_TIMEOUT });
    const page = jsonIn(reply.body);
    if (reply.status === 200) {
      if (page !== undefined) return { page, length: reply.body.length, url: reply.url };
      throw new AgentError(
        "not-json",
        `The catalog at ${url.origin} did not send a JSON object. Check its URL.`,
      );
    }
    const retryAfter = readRetryAfter(reply.headers["retry-after"]);
    const delay = retryAfter ?? RETRY.firstDelay * RETRY.growth ** (attempt - 1);
    if (!BUSY_STATUSES.includes(reply.status) || attempt === attempts || delay > RETRY.longestDelay) {
      const message = `The catalog at ${url.origin} answered ${reply.status}${explanation(page, request)}.`;
      throw Object.assign(new AgentError("http-status", message, { status: reply.status }), { retryAfter });
    }
    await wait(delay, options.signal);
  }
}

/** RFC 9110 10.2.3: seconds or a date. */
export function readRetryAfter(header = ""): number | undefined {
  const delay = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(delay, 0);
}

/** The server's own words, from a `google.rpc.Status`, FastAPI's error or ARD's, less any credential that they repeat. */
function explanation(page: Fields = {}, { headers, secrets = [] }: PageRequest): string {
  const words =
    textOf(fieldsOf(page.error).message) ?? textOf(page.error) ?? textOf(page.detail) ?? textOf(page.message);
  if (words === undefined) return "";
  const credentials = [headers?.authorization?.split(" ")[1] ?? "", ...secrets].filter(Boolean);
  return `: ${quote(credentials.reduce((text, credential) => text.replaceAll(credential, "…"), words))}`;
}
