import type { TxtRecord } from "@earshot/dns-wire";
import type { RecordSource } from "../record-source.ts";

/** The strings of one TXT record. */
export type Strings = readonly Uint8Array[];

/** RFC 6763 6.1: a service may lack its TXT, but one that is merely late should not be listed without it. */
const TXT_GRACE = 1000;
/** The packets of one response are no further apart than this. */
const ONE_RESPONSE = 20;

/** By their bytes, with one that says nothing last. */
function inStableOrder(a: Strings, b: Strings): number {
  const [left, right] = [Buffer.concat(a), Buffer.concat(b)];
  return Number(left.length === 0) - Number(right.length === 0) || left.compare(right) || a.length - b.length;
}

/**
 * The TXT records of one instance on one link. There may be several (RFC 6763 6.8), and one that has been replaced
 * lingers beside its successor (RFC 6762 10.2). Those count that were heard with the newest, or since. Where
 * cache-flush is never set, old ones stay for their whole TTL, and only the last packet counts.
 */
export class TxtSet {
  readonly #source: RecordSource;
  readonly #changed: () => void;
  /** Oldest first. */
  #heard: readonly { readonly record: TxtRecord; readonly addedAt: number }[] = [];
  #current: readonly Strings[] | undefined;
  #isStale = true;
  #cancelTimer: (() => void) | undefined;

  constructor(source: RecordSource, changed: () => void) {
    this.#source = source;
    this.#changed = changed;
  }

  add(record: TxtRecord, now: number): void {
    this.#heard = this.#heard.concat({ record, addedAt: now });
    this.#isStale = true;
  }

  remove(record: TxtRecord): void {
    this.#heard = this.#heard.filter((each) => each.record !== record);
    this.#isStale = true;
  }

  /** One of the records has been heard again. */
  reconsider(): void {
    this.#isStale ||= this.#heard.length > 1;
  }

  /** Undefined while the first record may still come. */
  current(): readonly Strings[] | undefined {
    if (!this.#isStale) return this.#current;
    this.#isStale = false;
    this.stop();
    if (this.#heard.length > 0) this.#current = this.choose();
    else this.#doWithoutAfter(TXT_GRACE);
    return this.#current;
  }

  stop(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  #doWithoutAfter(milliseconds: number): void {
    this.#cancelTimer = this.#source.clock.after(milliseconds, () => {
      this.#current = [];
      this.#changed();
    });
  }

  choose(): Strings[] {
    const newest = this.#heard.at(-1);
    if (newest === undefined) return [];
    if (this.#heard.length === 1) return [newest.record.strings];
    const heardAt = new Map(
      this.#source.recall(newest.record.name).map((each) => [each.record, each.heardAt]),
    );
    // What came from the cache was heard before it was added here.
    const since = newest.record.cacheFlush
      ? Math.min(newest.addedAt, heardAt.get(newest.record) ?? Infinity) - ONE_RESPONSE
      : Math.max(...this.#heard.map(({ record }) => heardAt.get(record) ?? 0));
    return this.#heard
      .filter(({ record }) => (heardAt.get(record) ?? since) >= since)
      .map(({ record }) => record.strings)
      .sort(inStableOrder);
  }
}
