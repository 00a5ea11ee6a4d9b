import type { Name, RecordType, ResourceRecord } from "@earshot/dns-wire";
import { Scheduled } from "../deadlines.ts";
import type { Family, Sender } from "../link.ts";
import {
  LEAST_TTL,
  LEGACY_TTL,
  RECONFIRM_GRACE,
  RECONFIRM_QUERIES,
  REFRESH_POINTS,
  RESCUE_QUERY_DELAY,
  RESCUE_TIME,
  UNANSWERED_QUERY_COUNT,
} from "../timing.ts";
import type { RemovalReason } from "../watch.ts";

export const FAMILY_BIT: Readonly<Record<Family, number>> = { IPv4: 1, IPv6: 2 };
export const BOTH_FAMILIES = 3;

/** What one link has said about one name. */
export interface CachedName {
  readonly name: Name;
  sets: readonly CachedSet[];
  isWatched: boolean;
}

export interface CachedSet {
  readonly node: CachedName;
  readonly type: RecordType;
  /** By `rdataKey`, oldest first. */
  readonly members: Map<string, CachedRecord>;
  /** When all members were last looked through, which a flood must not make us do for every record. */
  flushedAt: number;
  doubtedAt: Record<Family, number> | undefined;
}

/** The life of one heard record: when to ask for it again, and when and why it ends. */
export class CachedRecord extends Scheduled {
  readonly record: ResourceRecord;
  readonly key: string;
  readonly set: CachedSet;
  sender: Sender | null = null;
  /** In seconds, as last sent. */
  ttl = 0;
  heardAt = 0;
  expiresAt = 0;
  /** Why it will go at `expiresAt`, unless it is heard again. */
  fate: RemovalReason = "expired";
  isUnique = false;
  /** Only a reply to a one-shot query has told of it. */
  isHint = false;
  /** A sum of `FAMILY_BIT`s. */
  heardOn = 0;
  #lifetime = 0;
  #jitter = 0;
  #queriesMade = 0;
  #disputedAt: number | undefined;
  #unansweredQueries = 0;
  #lastUnansweredAt = 0;

  constructor(record: ResourceRecord, key: string, set: CachedSet) {
    super();
    this.record = record;
    this.key = key;
    this.set = set;
  }

  get bytes(): number {
    return this.record.name.byteLength + this.key.length;
  }

  /** Nothing has cast doubt on it since it was last heard. */
  get isSound(): boolean {
    return this.fate === "expired";
  }

  get isDisputed(): boolean {
    return this.#disputedAt !== undefined;
  }

  /** RFC 6762 5.2, 10.4 */
  get nextQueryAt(): number {
    const never = Number.POSITIVE_INFINITY;
    if (this.fate === "goodbye" && this.#queriesMade === 0)
      return this.expiresAt - RESCUE_TIME + RESCUE_QUERY_DELAY;
    if (this.#disputedAt !== undefined)
      return this.#disputedAt + (RECONFIRM_QUERIES[this.#queriesMade] ?? never);
    if (!this.set.node.isWatched || !this.isSound) return never;
    return this.heardAt + this.#lifetime * ((REFRESH_POINTS[this.#queriesMade] ?? never) + this.#jitter);
  }

  /** Its next query is the first of its refreshes. */
  get awaitsFirstRefresh(): boolean {
    return this.isSound && !this.isDisputed && this.#queriesMade === 0;
  }

  /** Where its next query goes, as a sum of `FAMILY_BIT`s. Frequent refreshes first try one family that has worked. */
  get queryFamilies(): number {
    const isFrequent = this.ttl <= LEGACY_TTL && this.awaitsFirstRefresh;
    return isFrequent ? this.heardOn & -this.heardOn : BOTH_FAMILIES;
  }

  renew(ttl: number, jitter: number, now: number): void {
    this.ttl = ttl;
    this.heardAt = now;
    this.#lifetime = Math.max(ttl, LEAST_TTL) * 1000;
    this.expiresAt = now + this.#lifetime;
    this.fate = "expired";
    this.#jitter = jitter;
    this.#queriesMade = 0;
    this.#disputedAt = undefined;
    this.#unansweredQueries = 0;
  }

  noteQuery(now: number): void {
    while (this.nextQueryAt <= now) this.#queriesMade++;
  }

  /** Makes up for the refreshes that passed while nobody wanted it. False if there were none. */
  resumeRefresh(): boolean {
    if (this.isDisputed || !this.isSound || this.#queriesMade === 0) return false;
    this.#queriesMade = 0;
    return true;
  }

  condemn(fate: RemovalReason, at: number): void {
    if (at >= this.expiresAt) return;
    this.expiresAt = at;
    this.fate = fate;
    if (fate !== "goodbye") return;
    this.#disputedAt = undefined;
    this.#queriesMade = 0;
  }

  /** RFC 6762 10.4: asks for it from now on, and ends it if that goes unanswered. */
  dispute(now: number): void {
    if (this.isDisputed || this.fate === "goodbye" || this.fate === "replaced") return;
    this.#disputedAt = now;
    this.#queriesMade = 0;
    this.condemn("unanswered", now + RECONFIRM_GRACE);
  }

  /** RFC 6762 10.5: a peer asked for it. The same query on the other family, or through a reflector, counts once. */
  noteUnanswered(now: number): void {
    if (this.#unansweredQueries > 0 && now - this.#lastUnansweredAt < SAME_QUERY_TIME) return;
    this.#lastUnansweredAt = now;
    if (++this.#unansweredQueries >= UNANSWERED_QUERY_COUNT)
      this.condemn("unanswered", now + RECONFIRM_GRACE);
  }

  /** RFC 6762 7.1: worth listing in a query, which tells its owner not to send it. */
  isKnownAnswer(now: number): boolean {
    if (!this.isSound || this.isDisputed || this.isHint) return false;
    return this.ttlLeft(now) >= Math.max(this.ttl / 2, 1);
  }

  /** In seconds. */
  ttlLeft(now: number): number {
    return this.ttl - (now - this.heardAt) / 1000;
  }
}

/** Repeats of a question are at least a second apart; anything much closer is a copy. */
export const SAME_QUERY_TIME = 500;
