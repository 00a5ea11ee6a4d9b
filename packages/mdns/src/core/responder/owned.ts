import { type Name, type RecordType, type ResourceRecord, typeCode } from "@earshot/dns-wire";
import type { Claim } from "../claim.ts";
import { Scheduled } from "../deadlines.ts";
import type { Interest } from "../interest.ts";
import type { Family } from "../link.ts";
import { INTERNET_CLASS, rdataKey } from "../records.ts";
import { HOST_TTL, MULTICAST_GAP } from "../timing.ts";

/** What is sent as one: a whole unique RRset (RFC 6762 10.2), or a single shared record. */
export class OwnedSet {
  readonly node: OwnedName;
  readonly key: string;
  readonly type: RecordType;
  readonly class: number;
  readonly unique: boolean;
  records: readonly ResourceRecord[];
  /** Registrations that include this set, and how many of them are past probing. */
  holders = 0;
  activeHolders = 0;
  /** Whether any cache may hold it. */
  wasActive = false;
  readonly multicastAt: Record<Family, number> = {
    IPv4: Number.NEGATIVE_INFINITY,
    IPv6: Number.NEGATIVE_INFINITY,
  };

  constructor(node: OwnedName, first: ResourceRecord) {
    this.node = node;
    this.key = setKey(first);
    this.type = first.type;
    this.class = first.class;
    this.unique = first.cacheFlush;
    this.records = [first];
  }

  get isActive(): boolean {
    return this.type === "NSEC" ? this.node.owner?.isActive === true : this.activeHolders > 0;
  }

  /** In seconds. */
  get ttl(): number {
    return (this.records[0] as ResourceRecord).ttl;
  }

  includes(record: ResourceRecord): boolean {
    const key = rdataKey(record);
    return this.records.some((each) => rdataKey(each) === key);
  }
}

function setKey(record: ResourceRecord, unique = record.cacheFlush): string {
  return unique ? `${record.type} ${record.class}` : `${record.type} ${record.class} ${rdataKey(record)}`;
}

/** Our records under one name on one link. */
export class OwnedName {
  readonly name: Name;
  readonly sets = new Map<string, OwnedSet>();
  /** The registration that holds the name for itself alone, if any does. */
  owner: Registration | undefined;
  #denial: OwnedSet | undefined;

  constructor(name: Name) {
    this.name = name;
  }

  setFor(record: ResourceRecord): OwnedSet {
    let set = this.sets.get(setKey(record));
    if (set === undefined) {
      set = new OwnedSet(this, record);
      this.sets.set(set.key, set);
    }
    return set;
  }

  /** Our unique set with the type and class of a heard record, whatever its data. */
  rivalOf(record: ResourceRecord): OwnedSet | undefined {
    return this.sets.get(setKey(record, true));
  }

  /** The set that holds the very same data as a heard record. */
  holderOf(record: ResourceRecord): OwnedSet | undefined {
    const unique = record.type === "NSEC" ? this.denial() : this.rivalOf(record);
    return unique?.includes(record) ? unique : this.sets.get(setKey(record, false));
  }

  /** The NSEC that lists this name's types, where we may send one (RFC 6762 6.1). */
  denial(): OwnedSet | undefined {
    if (this.owner === undefined) return undefined;
    const sets = [...this.sets.values()].filter((set) => set.class === INTERNET_CLASS);
    const types = [...new Set(sets.map((set) => set.type))].sort((a, b) => typeCode(a) - typeCode(b));
    if (types.length === 0 || types.some((type) => typeCode(type) > 255)) return undefined;
    const { name } = this;
    const record: ResourceRecord = {
      name,
      type: "NSEC",
      class: INTERNET_CLASS,
      cacheFlush: true,
      ttl: HOST_TTL,
      next: name,
      types,
    };
    this.#denial ??= new OwnedSet(this, record);
    this.#denial.records = [record];
    return this.#denial;
  }

  /** The NSEC last handed out, which may be on its way back to us. */
  get lastDenial(): readonly ResourceRecord[] {
    return this.#denial?.records ?? [];
  }
}

/** The members that a known-answer list has named so far, for each set that has several. */
export type Tally = Map<OwnedSet, Set<string>>;

/** Our records on one link, by name. */
export class OwnedRecords {
  readonly #names = new Map<string, OwnedName>();
  /** Sets that went a moment ago, oldest first: one that comes back must still keep its distance (RFC 6762 6). */
  readonly #justRemoved = new Map<string, Pick<OwnedSet, "multicastAt"> & { readonly at: number }>();
  readonly #interest: Interest;

  constructor(interest: Interest) {
    this.#interest = interest;
  }

  get isEmpty(): boolean {
    return this.#names.size === 0;
  }

  get(name: Name): OwnedName | undefined {
    return this.#names.get(name.key);
  }

  /** The set for a record of ours, made if need be. */
  setFor(record: ResourceRecord): OwnedSet {
    const set = this.#ensure(record.name).setFor(record);
    const former = set.holders === 0 ? this.#justRemoved.get(record.name.key + set.key) : undefined;
    if (former !== undefined) Object.assign(set.multicastAt, former.multicastAt);
    return set;
  }

  #ensure(name: Name): OwnedName {
    let node = this.get(name);
    if (node === undefined) {
      node = new OwnedName(name);
      this.#names.set(name.key, node);
      this.#interest.add(name);
    }
    return node;
  }

  remove({ node, key, multicastAt }: OwnedSet, now: number): void {
    for (const [id, { at }] of this.#justRemoved) {
      if (now - at < MULTICAST_GAP) break;
      this.#justRemoved.delete(id);
    }
    if (now - Math.max(multicastAt.IPv4, multicastAt.IPv6) < MULTICAST_GAP) {
      this.#justRemoved.set(node.name.key + key, { multicastAt, at: now });
    }
    node.sets.delete(key);
    if (node.sets.size > 0) return;
    this.#names.delete(node.name.key);
    this.#interest.remove(node.name);
  }

  /** The sets of which `records` lists every member with at least `fraction` of our TTL. */
  coveredBy(records: readonly ResourceRecord[], fraction: number, tally: Tally = new Map()): Set<OwnedSet> {
    const covered = new Set<OwnedSet>();
    for (const record of records) {
      const set = this.get(record.name)?.holderOf(record);
      if (set === undefined || record.ttl < set.ttl * fraction) continue;
      if (set.records.length > 1) {
        const members = (tally.get(set) ?? new Set<string>()).add(rdataKey(record));
        tally.set(set, members);
        if (members.size < set.records.length) continue;
      }
      covered.add(set);
    }
    return covered;
  }
}

export interface Change {
  /** Sets that are new to this registration, or whose records differ. */
  readonly fresh: readonly OwnedSet[];
  /** Records that caches must be told to drop. */
  readonly goodbyes: readonly ResourceRecord[];
  /** Everything we no longer stand for. */
  readonly retired: readonly ResourceRecord[];
}

/** One claim on one link: the sets it holds there, and how far probing has come. */
export class Registration extends Scheduled {
  readonly claim: Claim;
  readonly #owned: OwnedRecords;
  sets: readonly OwnedSet[] = [];
  /** The names it holds alone. */
  names: readonly OwnedName[] = [];
  /** Whether its records may be sent: false until probing has succeeded. */
  isActive = false;
  probesSent = 0;

  constructor(claim: Claim, owned: OwnedRecords) {
    super();
    this.claim = claim;
    this.#owned = owned;
  }

  setActive(active: boolean): void {
    if (active === this.isActive) return;
    this.isActive = active;
    for (const set of this.sets) {
      set.activeHolders += active ? 1 : -1;
      set.wasActive ||= active;
    }
  }

  /** Makes `records`, which has no duplicates, all that this registration holds. */
  hold(records: readonly ResourceRecord[], now: number): Change {
    const wasActive = this.isActive;
    const retired = this.names.flatMap((node) => node.lastDenial);
    const goodbyes: ResourceRecord[] = [];
    const fresh: OwnedSet[] = [];
    this.setActive(false);

    const wanted = new Map<OwnedSet, ResourceRecord[]>();
    for (const record of records) {
      const set = this.#owned.setFor(record);
      wanted.set(set, [...(wanted.get(set) ?? []), record]);
    }
    const before = new Set(this.sets);
    for (const [set, members] of wanted) {
      const isHeld = before.delete(set);
      if (isHeld && isUnchanged(set, members)) continue;
      // RFC 6762 8.4: the cache-flush bit replaces a unique set, so it needs no goodbye.
      if (isHeld) retired.push(...set.records);
      else set.holders++;
      set.records = members;
      fresh.push(set);
    }
    for (const set of before) {
      if (--set.holders > 0) continue;
      this.#owned.remove(set, now);
      retired.push(...set.records);
      if (set.wasActive) goodbyes.push(...set.records);
    }

    for (const node of this.names) node.owner = undefined;
    this.sets = [...wanted.keys()];
    this.names = [...new Set(this.sets.filter((set) => set.unique).map((set) => set.node))];
    for (const node of this.names) {
      node.owner = this;
      // A denial that is waiting to be sent must list the types as they are now.
      if (node.lastDenial.length > 0) node.denial();
    }
    this.setActive(wasActive);
    return { fresh, goodbyes, retired };
  }
}

function isUnchanged(set: OwnedSet, members: readonly ResourceRecord[]): boolean {
  return (
    members.length === set.records.length &&
    members.every((record) => record.ttl === set.ttl && set.includes(record))
  );
}
