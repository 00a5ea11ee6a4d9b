import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { Context } from "../context.ts";
import { Deadlines } from "../deadlines.ts";
import { RECORDS_PER_SET, REPLACEMENT_HEADROOM, TYPES_PER_NAME } from "../limits.ts";
import type { Sender } from "../link.ts";
import { claimsWholeSet, isAddressType, type QuestionType, rdataKey, typeAnswers } from "../records.ts";
import { pickFrom, REFRESH_JITTER, RESCUE_TIME } from "../timing.ts";
import type { CacheRoom } from "./cache-room.ts";
import { type CachedName, CachedRecord, type CachedSet } from "./cached-record.ts";

const NEVER = Number.NEGATIVE_INFINITY;

function targetOf(record: ResourceRecord): string | undefined {
  return record.type === "PTR" || record.type === "SRV" ? record.target.key : undefined;
}

export interface Hearing {
  readonly entry: CachedRecord;
  /** `confirmed` is for what had been a hint. */
  readonly news: "new" | "confirmed" | "repeated";
}

/** What one link has told us (RFC 6762 10). */
export class Cache {
  readonly #context: Context;
  readonly #room: CacheRoom;
  readonly #names = new Map<string, CachedName>();
  /** PTR and SRV records, by the key of their target. */
  readonly #byTarget = new Map<string, Set<CachedRecord>>();
  readonly #deadlines = new Deadlines<CachedRecord>();
  #jitter = 0;
  #jitterDrawnAt = NEVER;

  constructor(context: Context, room: CacheRoom) {
    this.#context = context;
    this.#room = room;
  }

  get nextDeadline(): number {
    return this.#deadlines.next;
  }

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  has(name: Name): boolean {
    return this.#names.has(name.key);
  }

  setsAnswering(name: Name, type: QuestionType): CachedSet[] {
    return this.#names.get(name.key)?.sets.filter((set) => typeAnswers(set.type, type)) ?? [];
  }

  answering(name: Name, type: QuestionType): CachedRecord[] {
    const entries: CachedRecord[] = [];
    for (const set of this.#names.get(name.key)?.sets ?? []) {
      if (typeAnswers(set.type, type)) for (const entry of set.members.values()) entries.push(entry);
    }
    return entries;
  }

  pointingAt(name: Name): Iterable<CachedRecord> {
    return this.#byTarget.get(name.key) ?? [];
  }

  find(record: ResourceRecord): CachedRecord | undefined {
    return this.#setOf(record)?.members.get(rdataKey(record));
  }

  all(): CachedRecord[] {
    return [...this.#names.values()].flatMap(({ sets }) =>
      sets.flatMap(({ members }) => [...members.values()]),
    );
  }

  /** Takes in a heard record, unless there is no room. A hint can add to the cache, but never change it. */
  hear(
    record: ResourceRecord,
    state: "hinted" | "sound",
    sender: Sender,
    isWatched: boolean,
    now: number,
  ): Hearing | undefined {
    const key = rdataKey(record);
    const members = this.#setOf(record)?.members;
    const known = members?.get(key);
    if (state === "hinted" && members !== undefined) {
      if (known || (record.type !== "PTR" && [...members.values()].some(({ isUnique }) => isUnique))) return;
    }
    if (record.ttl === 0) {
      if (known !== undefined) this.condemn(known, "withdrawn", RESCUE_TIME, now);
      return undefined;
    }
    const entry = known ?? this.#admit(record, key, members?.size ?? 0, isWatched);
    if (entry === undefined) return undefined;
    const news = known === undefined ? "new" : known.isConfirmed ? "repeated" : "confirmed";
    // The hint is our own copy, and a removal must carry the object that was added.
    if (news === "confirmed") Object.assign(entry.record, { ttl: record.ttl, cacheFlush: record.cacheFlush });
    entry.renew(state, record.ttl, sender, this.#sharedJitter(now), now);
    entry.isUnique = claimsWholeSet(record);
    this.reschedule(entry);
    if (!isWatched) this.#room.trim();
    return { entry, news };
  }

  /** RFC 6762 10.2: members from the last second may belong to the same burst, so they stay. */
  flush(set: CachedSet, by: Sender, now: number): void {
    if (set.flushedAt === now) return;
    set.flushedAt = now;
    let servers: Set<string> | undefined;
    // Devices of one make may share a host name and never notice. Each then speaks only for itself.
    const isNamesake = ({ family, address }: Sender): boolean => {
      if (!isAddressType(set.type) || family !== by.family || address === by.address) return false;
      servers ??= this.serversNamed(set.node.name, by);
      return servers.has(address) && servers.has(by.address);
    };
    for (const entry of set.members.values()) {
      const isStale = now - entry.heardAt > RESCUE_TIME || !entry.isConfirmed;
      if (isStale && !isNamesake(entry.sender as Sender)) this.condemn(entry, "replaced", RESCUE_TIME, now);
    }
  }

  /** Where the SRV records that point at a host last came from: those that are watched, or came in `packet`. */
  serversNamed(host: Name, packet?: Sender): Set<string> {
    const servers = new Set<string>();
    for (const { set, stands, sender } of this.pointingAt(host)) {
      if (set.type === "SRV" && stands && (set.node.isWatched || sender === packet))
        servers.add((sender as Sender).address);
    }
    return servers;
  }

  condemn(entry: CachedRecord, ...sentence: Parameters<CachedRecord["condemn"]>): void {
    entry.condemn(...sentence);
    this.reschedule(entry);
  }

  setWatched(name: Name, isWatched: boolean): void {
    const node = this.#names.get(name.key);
    if (node === undefined || node.isWatched === isWatched) return;
    node.isWatched = isWatched;
    for (const { members } of node.sets) for (const entry of members.values()) this.reschedule(entry);
    if (isWatched) {
      this.#room.unmark(node);
    } else {
      this.#room.markUnwatched(node, this);
      this.#room.trim();
    }
  }

  reschedule(entry: CachedRecord): void {
    this.#deadlines.set(entry, Math.min(entry.nextQueryAt, entry.expiresAt));
  }

  /** An entry that has expired or is due a query. The caller removes or reschedules it. */
  takeDue(now: number): CachedRecord | undefined {
    return this.#deadlines.takeDue(now);
  }

  remove(entry: CachedRecord): void {
    const { set } = entry;
    const { node } = set;
    this.#deadlines.delete(entry);
    this.#room.count(entry, -1);
    set.members.delete(entry.key);
    const target = targetOf(entry.record);
    if (target !== undefined) {
      const pointers = this.#byTarget.get(target);
      pointers?.delete(entry);
      if (pointers?.size === 0) this.#byTarget.delete(target);
    }
    if (set.members.size === 0) node.sets = node.sets.filter((each) => each !== set);
    if (node.sets.length > 0) return;
    this.#names.delete(node.name.key);
    this.#room.unmark(node);
    this.#context.interest.remove(node.name);
  }

  evict(node: CachedName): void {
    for (const { members } of node.sets) for (const entry of members.values()) this.remove(entry);
  }

  #setOf({ name, type }: ResourceRecord): CachedSet | undefined {
    return this.#names.get(name.key)?.sets.find((set) => set.type === type);
  }

  #admit(
    record: ResourceRecord,
    key: string,
    siblings: number,
    isWatched: boolean,
  ): CachedRecord | undefined {
    const isReplacement = isWatched && siblings > 0 && claimsWholeSet(record);
    const isPointer = record.type === "PTR";
    const most = isPointer ? this.#room.limits.pointersPerName : RECORDS_PER_SET;
    if (siblings >= most * (isReplacement ? REPLACEMENT_HEADROOM : 1)) {
      return this.#room.refuse(record, isPointer ? "pointersPerName" : "recordsPerSet");
    }
    const limit = this.#room.makeRoom(record.name.byteLength + key.length, isReplacement);
    if (limit !== undefined) return this.#room.refuse(record, limit);

    // Looked up only now, since making room may have evicted this very name.
    const node = this.#names.get(record.name.key) ?? this.#addName(record.name, isWatched);
    let set = node.sets.find(({ type }) => type === record.type);
    if (set === undefined) {
      if (node.sets.length >= TYPES_PER_NAME) return this.#room.refuse(record, "typesPerName");
      set = {
        node,
        type: record.type,
        members: new Map(),
        flushedAt: NEVER,
        isUneven: false,
        doubtedAt: undefined,
      };
      // Unlike `push` and a spread, `concat` leaves no spare room in a list that is kept.
      node.sets = node.sets.concat(set);
    }
    const entry = new CachedRecord(record, key, set);
    set.members.set(key, entry);
    const target = targetOf(record);
    if (target !== undefined)
      this.#byTarget.set(target, (this.#byTarget.get(target) ?? new Set()).add(entry));
    this.#room.count(entry, 1);
    return entry;
  }

  #addName(name: Name, isWatched: boolean): CachedName {
    const node: CachedName = { name, sets: [], isWatched };
    this.#names.set(name.key, node);
    this.#context.interest.add(name);
    if (!isWatched) this.#room.markUnwatched(node, this);
    return node;
  }

  /** Records heard together get one jitter, so that they are refreshed by one query. */
  #sharedJitter(now: number): number {
    if (now - this.#jitterDrawnAt > 1000) {
      this.#jitter = pickFrom(REFRESH_JITTER, this.#context.random);
      this.#jitterDrawnAt = now;
    }
    return this.#jitter;
  }
}
