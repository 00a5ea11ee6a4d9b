import type { Name, RecordType, ResourceRecord } from "@earshot/dns-wire";
import { Scheduled } from "../deadlines.ts";
import type { Family, Sender } from "../link.ts";
import {
  LEAST_TTL,
  LEGACY_TTL,
  RECONFIRM_GRACE,
  RECONFIRM_QUERIES,
  REFRESH_POINTS,
  RESCUE_QUERIES,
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
  /** Its members were not all last heard in one packet. */
  isUneven: boolean;
  doubtedAt: Record<Family, number> | undefined;
}

/** Each state of a cached record, with the reason for which it goes if nothing more is heard. */
const ENDINGS = {
  /** Only a reply to a one-shot query has told of it. */
  hinted: "expired",
  /** Nothing has cast doubt on it since it was last heard. */
  sound: "expired",
  /** RFC 6762 10.3, 10.5: the link has changed, or peers have asked for it in vain. */
  doubted: "unanswered",
  /** RFC 6762 10.4: a client found it stale, and we are asking for it. */
  disputed: "unanswered",
  /** RFC 6762 10.1 */
  withdrawn: "goodbye",
  /** RFC 6762 10.2 */
  replaced: "replaced",
} as const satisfies Record<string, RemovalReason>;

export type RecordState = keyof typeof ENDINGS;

const NOT_YET = Number.NEGATIVE_INFINITY;
const NEVER = Number.POSITIVE_INFINITY;

/** The life of one heard record: when to ask for it again, and when and why it ends. */
export class CachedRecord extends Scheduled {
  readonly record: ResourceRecord;
  readonly key: string;
  readonly set: CachedSet;
  state: RecordState = "hinted";
  sender: Sender | null = null;
  /** In seconds, as last sent. */
  ttl = 0;
  heardAt = 0;
  expiresAt = 0;
  isUnique = false;
  /** The families on which it has been multicast, as a sum of `FAMILY_BIT`s. */
  heardOn = 0;
  #enteredAt = 0;
  /** When it was last asked for in this state. */
  #askedAt = NOT_YET;
  #jitter = 0;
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

  get ending(): RemovalReason {
    return ENDINGS[this.state];
  }

  /** Whether multicast has ever told of it. Until then it is kept from the watches that take no hints. */
  get isConfirmed(): boolean {
    return this.heardOn !== 0;
  }

  /** Its owner has not taken it back. */
  get stands(): boolean {
    return this.state !== "withdrawn" && this.state !== "replaced";
  }

  /** RFC 6762 5.2, 10.1, 10.2, 10.4 */
  get nextQueryAt(): number {
    if (!this.stands) return this.#nextOf(RESCUE_QUERIES, 1, 0);
    if (this.state === "disputed") return this.#nextOf(RECONFIRM_QUERIES, 1, 0);
    if (this.ending !== "expired" || !this.set.node.isWatched) return NEVER;
    return this.#nextOf(REFRESH_POINTS, this.expiresAt - this.heardAt, this.#jitter);
  }

  get awaitsFirstRefresh(): boolean {
    return this.ending === "expired" && this.#askedAt === NOT_YET;
  }

  /** Where its next query goes, as a sum of `FAMILY_BIT`s. Frequent refreshes first try one family that has worked. */
  get queryFamilies(): number {
    if (this.ttl > LEGACY_TTL || !this.awaitsFirstRefresh) return BOTH_FAMILIES;
    return this.heardOn & -this.heardOn || FAMILY_BIT[(this.sender as Sender).family];
  }

  renew(state: "hinted" | "sound", ttl: number, sender: Sender, jitter: number, now: number): void {
    this.#enter(state, now);
    this.ttl = ttl;
    this.sender = sender;
    this.heardAt = now;
    this.expiresAt = now + Math.max(ttl, LEAST_TTL) * 1000;
    if (state === "sound") this.heardOn |= FAMILY_BIT[sender.family];
    this.#jitter = jitter;
    this.#unansweredQueries = 0;
  }

  noteQuery(now: number): void {
    this.#askedAt = now;
  }

  /** Makes up for the refreshes that passed while nobody wanted it. False if there were none. */
  resumeRefresh(): boolean {
    if (this.ending !== "expired" || this.#askedAt === NOT_YET) return false;
    this.#askedAt = NOT_YET;
    return true;
  }

  /** Ends it after `grace`, unless it is heard again. Nothing here lengthens its life or hides a firmer end. */
  condemn(state: Exclude<RecordState, "hinted" | "sound">, grace: number, now: number): void {
    const isSooner = now + grace < this.expiresAt;
    if (isSooner) this.expiresAt = now + grace;
    if (state === "disputed" ? !this.stands || this.state === state : !isSooner) return;
    if (state !== "doubted" || this.state !== "disputed") this.#enter(state, now);
  }

  /** RFC 6762 10.5: a peer asked for it. The same query on the other family, or through a reflector, counts once. */
  noteUnanswered(now: number): void {
    if (this.#unansweredQueries > 0 && now - this.#lastUnansweredAt < SAME_QUERY_TIME) return;
    this.#lastUnansweredAt = now;
    if (++this.#unansweredQueries >= UNANSWERED_QUERY_COUNT) this.condemn("doubted", RECONFIRM_GRACE, now);
  }

  /** RFC 6762 7.1: worth listing in a query, which tells its owner not to send it. */
  isKnownAnswer(now: number): boolean {
    return this.state === "sound" && this.ttlLeft(now) >= Math.max(this.ttl / 2, 1);
  }

  /** In seconds. */
  ttlLeft(now: number): number {
    return this.ttl - (now - this.heardAt) / 1000;
  }

  #enter(state: RecordState, now: number): void {
    this.state = state;
    this.#enteredAt = now;
    this.#askedAt = NOT_YET;
  }

  /** The first point of this state's schedule that has not been asked at. */
  #nextOf(points: readonly number[], unit: number, jitter: number): number {
    for (const point of points) {
      const at = this.#enteredAt + unit * (point + jitter);
      if (at > this.#askedAt) return at;
    }
    return NEVER;
  }
}

/** Repeats of a question are at least a second apart; anything much closer is a copy. */
export const SAME_QUERY_TIME = 500;
