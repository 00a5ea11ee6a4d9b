import type { ResourceRecord } from "@earshot/dns-wire";
import { MdnsError } from "../../errors.ts";
import type { Context } from "../context.ts";
import { type Limits, RECORDS_PER_SET, REPLACEMENT_HEADROOM, TYPES_PER_NAME } from "../limits.ts";
import type { CachedName, CachedRecord } from "./cached-record.ts";

const FIXED_LIMITS = {
  recordsPerSet: `the limit of ${RECORDS_PER_SET} records of one type`,
  typesPerName: `the limit of ${TYPES_PER_NAME} types`,
};

type CacheLimit = keyof Limits | keyof typeof FIXED_LIMITS;

interface Evictor {
  evict(node: CachedName): void;
}

function recordsUnder({ sets }: CachedName): number {
  return sets.reduce((count, { members }) => count + members.size, 0);
}

/** The space that the caches of all links share. Only names that nobody watches are ever pushed out. */
export class CacheRoom {
  readonly limits: Limits;
  readonly #context: Context;
  readonly #reported = new Set<CacheLimit>();
  #records = 0;
  #bytes = 0;
  #unwatchedRecords = 0;
  /** Oldest first. Whole names go, since half an RRset would pass for all of it. */
  readonly #unwatched = new Map<CachedName, Evictor>();

  constructor(limits: Limits, context: Context) {
    this.#context = context;
    this.limits = limits;
  }

  /** Evicts what it must. Returns the limit that still keeps out a record of this size, if one does. */
  makeRoom(bytes: number, isReplacement: boolean): CacheLimit | undefined {
    if (this.#limitAgainst(bytes, 1) === undefined) return undefined;
    this.#evictUntil(() => this.#limitAgainst(bytes, 1) === undefined);
    return this.#limitAgainst(bytes, isReplacement ? REPLACEMENT_HEADROOM : 1);
  }

  /** Counts a record that was turned away, and reports the first that each limit turns away. */
  refuse({ name, type }: ResourceRecord, limit: CacheLimit): undefined {
    this.#context.counters.refusedRecords++;
    if (this.#reported.has(limit)) return;
    this.#reported.add(limit);
    const cause =
      limit === "recordsPerSet" || limit === "typesPerName"
        ? `${FIXED_LIMITS[limit]} for one name, which cannot be raised`
        : `"limits.${limit}", which is ${this.limits[limit]}. Raise it if the records are real`;
    const message = `The cache refuses new records, the first being the ${type} of "${name}". It has reached ${cause}.`;
    this.#context.events.push({ kind: "trouble", error: new MdnsError("limit-reached", message) });
  }

  trim(): void {
    const most = this.limits.unwatchedRecords;
    if (this.#unwatchedRecords > most) this.#evictUntil(() => this.#unwatchedRecords <= most);
  }

  count(entry: CachedRecord, change: 1 | -1): void {
    this.#records += change;
    this.#bytes += change * entry.bytes;
    if (!entry.set.node.isWatched) this.#unwatchedRecords += change;
  }

  markUnwatched(node: CachedName, cache: Evictor): void {
    this.#unwatched.set(node, cache);
    this.#unwatchedRecords += recordsUnder(node);
  }

  unmark(node: CachedName): void {
    if (this.#unwatched.delete(node)) this.#unwatchedRecords -= recordsUnder(node);
  }

  #limitAgainst(bytes: number, stretch: number): CacheLimit | undefined {
    if (this.#records >= this.limits.cachedRecords * stretch) return "cachedRecords";
    return this.#bytes + bytes > this.limits.cachedBytes * stretch ? "cachedBytes" : undefined;
  }

  #evictUntil(isEnough: () => boolean): void {
    for (const [node, cache] of this.#unwatched) {
      cache.evict(node);
      if (isEnough()) return;
    }
  }
}
