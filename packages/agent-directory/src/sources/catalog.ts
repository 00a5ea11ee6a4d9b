import type { CardSource } from "@earshot/agent-card";
import { checkEveryOption, invalid, positive } from "../arguments.ts";
import type { AgentError } from "../errors.ts";
import type { Hit, HitDetails } from "./hit.ts";
import type { Source } from "./source.ts";

/** Narrows what is fetched. A catalog may return more, as skills are matched on the cards. */
export interface CatalogQuery {
  readonly tags?: readonly string[];
  readonly text?: string;
}

/** A pointer to a card, or the card itself. */
export type CatalogHit = Pick<HitDetails, "id" | "name" | "indexed"> &
  ({ readonly url: string } | { readonly card: CardSource });

/** What an adapter is given for one search. */
export interface SearchOptions {
  readonly signal?: AbortSignal;
  /** Told of entries that had to be left out. */
  readonly report?: (error: AgentError) => void;
}

/** An adapter for one catalog's API. */
export interface Catalog {
  /** It goes into traces, so it holds no credential. */
  readonly name: string;
  /** Every page of hits, or a rejection: a hit that is missing counts as withdrawn. */
  search(query: CatalogQuery, options?: SearchOptions): Promise<readonly CatalogHit[]>;
}

/** What to ask a catalog, and how often. */
export interface CatalogOptions {
  /** The default asks for every agent. */
  readonly query?: CatalogQuery;
  /** Milliseconds between searches. Default five minutes. */
  readonly refresh?: number;
}

const SEARCH_TIMEOUT = 60_000;

/**
 * The agents that a catalog lists. They stay listed while the catalog is down.
 *
 * @example
 * const registry = a2aRegistry({ url: "https://registry.example.com" });
 * discover({ sources: [catalog(registry, { query: { tags: ["returns"] } })] });
 */
export function catalog(adapter: Catalog, options: CatalogOptions = {}): Source {
  if (typeof adapter?.search !== "function") {
    throw invalid("A catalog needs an adapter with `search`. Call a factory, as in a2aRegistry({ url }).");
  }
  checkEveryOption("catalog", options, { query: "object", refresh: "other" });
  const { query = {}, refresh = 300_000 } = options;
  checkEveryOption("search", query, { tags: "strings", text: "string" });
  return {
    strategy: "catalog",
    name: adapter.name,
    refresh: positive("refresh", refresh),
    timeout: SEARCH_TIMEOUT,
    async run({ list, signal, report }) {
      list((await adapter.search(query, { signal, report })).map(asThirdPartyHit));
    },
  };
}

/** Copies field by field, so that an adapter that passes a reply through cannot hand on `direct` or `file`. */
function asThirdPartyHit(hit: CatalogHit): Hit<never> {
  const { id, name, indexed } = hit;
  return { id, name, indexed, ...("url" in hit ? { url: hit.url } : { card: hit.card }) };
}
