import { type Limits, REPLACEMENT_HEADROOM } from "../limits.ts";
import type { CachedName, CachedRecord } from "./cached-record.ts";

interface Evictor {
  evict(node: CachedName): void;
}

function recordsUnder({ sets }: CachedName): number {
  return sets.reduce((count, { members }) => count + members.size, 0);
}

/** The space that the caches of all links share. Only names that nobody watches are ever pushed out. */
export class CacheRoom {
  readonly limits: Limits;
  #records = 0;
  #bytes = 0;
  #unwatchedRecords = 0;
  /** Oldest first. Whole names go, since half an RRset would pass for all of it. */
  readonly #unwatched = new Map<CachedName, Evictor>();

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** Evicts what it must, and says whether a record of this size now fits. */
  makeRoom(bytes: number, isReplacement: boolean): boolean {
    const fits = (stretch: number): boolean =>
      this.#records < this.limits.cachedRecords * stretch &&
      this.#bytes + bytes <= this.limits.cachedBytes * stretch;
    this.#evictUntil(() => fits(1));
    return fits(isReplacement ? REPLACEMENT_HEADROOM : 1);
  }

  trim(): void {
    this.#evictUntil(() => this.#unwatchedRecords <= this.limits.unwatchedRecords);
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

  #evictUntil(isEnough: () => boolean): void {
    if (isEnough()) return;
    for (const [node, cache] of this.#unwatched) {
      cache.evict(node);
      if (isEnough()) return;
    }
  }
}
