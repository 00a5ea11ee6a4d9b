// AI Catalog 1.0, and the search API of Agentic Resource Discovery (ARD) v0.9. Both are drafts.
import { unescape as percentDecode } from "node:querystring";
import { quote, redact, withoutUser } from "@earshot/async-primitives";
import { checkEveryOption, invalid } from "../arguments.ts";
import { AgentError, evidenceIn, messageOf } from "../errors.ts";
import { basicAuthorization } from "../http/download.ts";
import { routeByName } from "../http/route.ts";
import { type Ca, secureContextOf } from "../http/tls.ts";
import { CARD_TYPE, type Entry, entriesOf, readEntries } from "./ai-catalog-entries.ts";
import type { Catalog, CatalogHit, CatalogQuery, SearchOptions } from "./catalog.ts";
import { PAGE_SIZE, type PageRequest, readPages, Tally } from "./catalog-pages.ts";
import { type Fields, textOf } from "./fields.ts";

/** Where an AI Catalog, or a registry of them, is. */
export interface AiCatalogOptions {
  /** A site, a catalog's own URL, or a registry's. A user and password in it are sent as Basic credentials. */
  readonly url: string | URL;
  /** Certificates to trust for the catalog and those that it nests, as PEM. */
  readonly ca?: Ca;
}

/** The entries of one catalog, and the URL that theirs are relative to. */
interface Document {
  readonly entries: readonly Fields[];
  readonly url: URL;
}

const WELL_KNOWN_PATH = "/.well-known/ai-catalog.json";
/** As AI Catalog recommends. */
const MOST_NESTING = 4;
const MOST_AT_ONCE = 8;
const ABSENCES: readonly unknown[] = [404, 405, 410];

/**
 * The A2A agents in an `ai-catalog.json` and the catalogs that it nests, or those that an ARD registry finds.
 *
 * @example
 * discover({ sources: [catalog(aiCatalog({ url: "https://example.com" }))] });
 */
export function aiCatalog(options: AiCatalogOptions): Catalog {
  checkEveryOption("aiCatalog", options, { url: "location", ca: "other" });
  const root = URL.parse(String(options.url));
  if (root === null || !/^https?:$/.test(root.protocol))
    throw invalid("The URL of an AI Catalog starts with https:// or http://.");
  const secureContext = secureContextOf({ ca: options.ca });
  const own = {
    headers: basicAuthorization(root),
    secrets: [percentDecode(root.password || root.username), ...root.searchParams.values()],
    route: routeByName({ secureContext }, true),
  };
  // Any other origin is the catalog's choice, and not the caller's.
  const foreign = { route: routeByName({ secureContext }, false) };
  /** The nested catalogs of the last search, for when one of them is down. */
  let known = new Map<string, Document>();
  return {
    name: `ai-catalog ${redact(root)}`,
    async search(query, { signal, report } = {}) {
      const requestFor = (url: URL): PageRequest => ({
        url,
        signal,
        ...(url.origin === root.origin ? own : foreign),
      });
      const walk = new Walk(requestFor, known, { signal, report });
      const hits = await walk.hitsFrom(await walk.root(new URL(withoutUser(root)), query));
      known = walk.documents;
      return hits;
    },
  };
}

/** One search. All that it reads counts towards one set of limits. */
class Walk {
  readonly documents = new Map<string, Document>();
  readonly #requestFor: (url: URL) => PageRequest;
  readonly #known: ReadonlyMap<string, Document>;
  readonly #options: SearchOptions;
  readonly #tally = new Tally();
  readonly #visited = new Set<string>();

  constructor(
    requestFor: (url: URL) => PageRequest,
    known: ReadonlyMap<string, Document>,
    options: SearchOptions,
  ) {
    this.#requestFor = requestFor;
    this.#known = known;
    this.#options = options;
  }

  /** A registry's base URL looks like any other, so it is searched where there is no catalog. */
  async root(url: URL, query: CatalogQuery): Promise<Document> {
    const path = url.pathname.replace(/\/+$/, "");
    const at = (pathname: string): URL => Object.assign(new URL(url), { pathname });
    if (path.endsWith("/search")) return await this.#search(url, query);
    if (path.endsWith(".json")) return await this.#fetch(url);
    return await this.#fetch(path === "" ? at(WELL_KNOWN_PATH) : url).catch((first: AgentError) => {
      if (!isAbsent(first) && first.code !== "not-json") throw first;
      return this.#search(at(`${path}/search`), query).catch((second: AgentError) =>
        // A plain file server answers a POST with 501.
        Promise.reject(
          isAbsent(second) || second.status === 501 || second.code === "not-json" ? first : second,
        ),
      );
    });
  }

  /** Level by level, so that a catalog which two others nest is read where it is least deep. */
  async hitsFrom(root: Document): Promise<CatalogHit[]> {
    const hits: CatalogHit[] = [];
    let level = readEntries(root.entries, root.url, "");
    for (let depth = 0; level.length > 0; depth++) {
      const nested: Extract<Entry, { catalog: unknown }>[] = [];
      for (const entry of level) {
        if ("hit" in entry) hits.push(entry.hit);
        else if ("fault" in entry) this.#options.report?.(new AgentError("bad-advertisement", entry.fault));
        else if (entry.catalog instanceof URL && this.#visited.has(entry.catalog.href)) continue;
        else if (depth === MOST_NESTING) {
          const message = `The catalog ${quote(entry.name)} is left out: it is nested more than ${MOST_NESTING} deep.`;
          this.#options.report?.(new AgentError("too-large", message));
        } else {
          if (entry.catalog instanceof URL) this.#visited.add(entry.catalog.href);
          nested.push(entry);
        }
      }
      const opened: Entry[][] = [];
      const waiting = nested.entries();
      const work = async (): Promise<void> => {
        for (const [index, entry] of waiting) opened[index] = await this.#open(entry);
      };
      await Promise.all(Array.from({ length: MOST_AT_ONCE }, work));
      level = opened.flat();
    }
    return hits;
  }

  /** Another's catalog that fails does not fail ours, and withdraws nothing unless it is gone. */
  async #open({ id, name, catalog, base }: Extract<Entry, { catalog: unknown }>): Promise<Entry[]> {
    let document: Document | undefined;
    try {
      document =
        catalog instanceof URL ? await this.#fetch(catalog) : { entries: entriesOf(catalog), url: base };
      if (!(catalog instanceof URL)) this.#tally.add({ entries: document.entries.length });
    } catch (cause) {
      this.#options.signal?.throwIfAborted();
      this.#tally.check();
      if (!(cause instanceof AgentError)) throw cause;
      const message = `The nested catalog ${quote(name)} cannot be read: ${messageOf(cause)}`;
      this.#options.report?.(new AgentError(cause.code, message, { cause, ...evidenceIn(cause) }));
      document = catalog instanceof URL && !isAbsent(cause) ? this.#known.get(catalog.href) : undefined;
      this.#tally.add({ entries: document?.entries.length });
    }
    if (document && catalog instanceof URL) this.documents.set(catalog.href, document);
    return document ? readEntries(document.entries, document.url, id) : [];
  }

  async #fetch(url: URL): Promise<Document> {
    this.#visited.add(url.href);
    let base = url;
    const entries = await readPages({
      tally: this.#tally,
      request: (previous) => (previous ? undefined : this.#requestFor(url)),
      entries(page, answering) {
        base = answering;
        return entriesOf(page);
      },
    });
    return { entries, url: base };
  }

  /** ARD 7.2, which demands a text. */
  async #search(url: URL, { tags = [], text }: CatalogQuery): Promise<Document> {
    const query = {
      text: text || tags.join(" ") || "*",
      filter: { type: [CARD_TYPE], ...(tags.length > 0 && { tags }) },
    };
    const request = this.#requestFor(url);
    const headers = { ...request.headers, "content-type": "application/json" };
    const entries = await readPages({
      tally: this.#tally,
      request(previous) {
        const pageToken = textOf(previous?.pageToken);
        if (previous && pageToken === undefined) return;
        return {
          ...request,
          method: "POST",
          headers,
          body: JSON.stringify({ query, pageSize: PAGE_SIZE, pageToken }),
        };
      },
      entries({ results }) {
        if (Array.isArray(results)) return results;
        throw new AgentError("not-json", `${redact(url)} sent no \`results\`. Is it an ARD registry?`);
      },
    });
    return { entries, url };
  }
}

function isAbsent({ status }: AgentError): boolean {
  return ABSENCES.includes(status);
}
