import { encodeRdata, type Message, type Name, type Question, type ResourceRecord } from "@earshot/dns-wire";
import type { Context } from "../context.ts";
import { PACKET_BYTES } from "../limits.ts";
import type { Family, Link, Sender } from "../link.ts";
import type { OneShots } from "../one-shots.ts";
import { type Asking, packQueries } from "../packer.ts";
import { INTERNET_CLASS, isAddressType, isPseudoType, type QuestionType, typeAnswers } from "../records.ts";
import { LEGACY_TTL, LINK_CHANGE_GRACE, RECONFIRM_GRACE } from "../timing.ts";
import type { Overhearer, RecalledRecord, RecordEvent, RemovalReason, Watch } from "../watch.ts";
import { Cache } from "./cache.ts";
import type { CacheRoom } from "./cache-room.ts";
import { type CachedRecord, type CachedSet, FAMILY_BIT } from "./cached-record.ts";
import { takeTurns } from "./leading.ts";
import { overhearQuery } from "./peer-queries.ts";
import { Questions, type Series } from "./questions.ts";

/** A header, and a record's type, class, TTL and length. */
const RECORD_OVERHEAD_BYTES = 22;

function fitsAPacket({ record, bytes }: CachedRecord): boolean {
  if (bytes < PACKET_BYTES / 2) return true;
  return RECORD_OVERHEAD_BYTES + record.name.byteLength + encodeRdata(record).length <= PACKET_BYTES;
}

/** Never QU: a unicast reply reaches only one of the programs that share the port (RFC 6762 15.1). */
function questionOf({ name, type }: Series): Question {
  return { name, type, class: INTERNET_CLASS, unicastResponse: false };
}

const isWholeAnswer = (entry: CachedRecord): boolean => entry.isUnique && entry.state === "sound";
const hasWatches = (series: Series): boolean => series.watches.length > 0;

type Audience = (watch: Watch) => boolean;
const ANY_WATCH: Audience = () => true;
const TAKES_HINTS: Audience = ({ hints }) => hints !== undefined;
const REFUSES_HINTS: Audience = ({ hints }) => hints === undefined;
const audienceOf = (entry: CachedRecord): Audience => (entry.isConfirmed ? ANY_WATCH : TAKES_HINTS);

/** Asks the questions that are watched on one link, and tells the watches what it hears (RFC 6762 5, 7). */
export class Querier {
  link: Link;
  readonly #context: Context;
  readonly #cache: Cache;
  readonly #questions: Questions;
  readonly #oneShots: OneShots;

  constructor(link: Link, oneShots: OneShots, context: Context, room: CacheRoom) {
    this.link = link;
    this.#context = context;
    this.#cache = new Cache(context, room);
    this.#questions = new Questions(context);
    this.#oneShots = oneShots;
  }

  get nextDeadline(): number {
    return Math.min(this.#cache.nextDeadline, this.#questions.nextDeadline);
  }

  /** It asks nothing and remembers nothing, so no packet can change it. */
  get isIdle(): boolean {
    return this.#questions.isEmpty && this.#cache.isEmpty && this.#context.interest.overhearers.size === 0;
  }

  /** `isStarting` is false when it is the link that is new: all hosts may see that together, and ask at once. */
  watch(watch: Watch, isStarting: boolean, now: number): void {
    const { name, type, hints } = watch;
    const series = this.#questions.ensure(name, type);
    series.watches = series.watches.concat(watch);
    this.#cache.setWatched(name, true);
    const entries = this.#cache.answering(name, type);
    for (const entry of entries) {
      if (series.watches.length === 1 && entry.resumeRefresh()) this.#cache.reschedule(entry);
      if (!entry.isConfirmed && hints === undefined) continue;
      this.#context.events.push({ kind: "record", watch, event: this.#added(entry) });
    }
    if (series.watches.length > 1 || this.#isSettled(series, entries)) return;
    // What a hint has led to is not asked for just yet: the answer that confirms the hint will bring it.
    const [pointer] = this.#cache.pointingAt(name);
    const isHinted = hints === "accept" && pointer?.isConfirmed === false;
    this.#questions.startBackOff(series, now, pointer && (isHinted ? this.#oneShots.confirmedBy : now));
    if (hints === "ask" && isStarting && entries.length === 0)
      this.#oneShots.ask(questionOf(series), series.backOffAt);
  }

  unwatch(watch: Watch): void {
    const series = this.#questions.find(watch.name, watch.type);
    if (series === undefined) return;
    series.watches = series.watches.filter((each) => each !== watch);
    if (series.watches.length > 0) return;
    this.#questions.remove(series);
    this.#cache.setWatched(watch.name, this.#isWatched(watch.name));
  }

  replayTo(overhearer: Overhearer): void {
    for (const entry of this.#cache.all()) if (entry.stands) this.#mention(entry, overhearer);
  }

  reconfirm(record: ResourceRecord, now: number): void {
    const entry = this.#cache.find(record);
    if (entry !== undefined) this.#cache.condemn(entry, "disputed", RECONFIRM_GRACE, now);
  }

  askAgain(name: Name, type: QuestionType, now: number): void {
    const series = this.#questions.find(name, type);
    if (series !== undefined) this.#questions.askOnceMore(series, now);
  }

  recall(name: Name): RecalledRecord[] {
    const entries = new Set([...this.#cache.answering(name, "ANY"), ...this.#cache.pointingAt(name)]);
    return [...entries].map((entry) => {
      const { type: _, ...heard } = this.#added(entry);
      return { ...heard, sender: entry.sender, ttl: entry.ttl, heardAt: entry.heardAt };
    });
  }

  /** RFC 6762 10.3: the link may lead elsewhere now, so all that we know must be heard again. */
  restart(now: number): void {
    for (const entry of this.#cache.all()) {
      // The back-off, which starts again, asks for those that are wanted.
      if (!entry.set.node.isWatched) this.#cache.remove(entry);
      else
        this.#cache.condemn(
          entry,
          "doubted",
          this.#questions.openingTime(now) - now + LINK_CHANGE_GRACE,
          now,
        );
    }
    for (const series of this.#questions.all()) this.#questions.startBackOff(series, now);
  }

  close(): void {
    for (const entry of this.#cache.all()) this.#remove(entry, "link-down");
    for (const series of this.#questions.all()) this.#questions.remove(series);
  }

  hearQuery(query: Message, family: Family, now: number): void {
    overhearQuery(query, family, this.#cache, this.#questions, now);
  }

  hearResponse(
    records: readonly ResourceRecord[],
    state: "hinted" | "sound",
    sender: Sender,
    now: number,
  ): void {
    // What comes with a wanted record is often wanted next. Anything else would only fill the cache.
    const overhearers = [...this.#context.interest.overhearers];
    const takesAll = records.some(
      (record) => this.#isWatched(record.name) || overhearers.some((each) => this.#overhears(each, record)),
    );
    /** The sets that have several members, each with whether this packet flushes it. */
    const crowded = new Map<CachedSet, boolean>();
    for (const record of records) {
      if (record.class !== INTERNET_CLASS || isPseudoType(record.type)) continue;
      if (!takesAll && !this.#cache.has(record.name)) continue;
      const isWatched = this.#isWatched(record.name);
      const heard = this.#cache.hear(record, state, sender, isWatched, now);
      if (heard !== undefined) {
        const { set, isUnique } = heard.entry;
        if (set.members.size > 1 && (isUnique || set.type !== "PTR")) crowded.set(set, isUnique);
        for (const each of overhearers) this.#mention(heard.entry, each);
      }
      if (!isWatched) continue;
      if (record.ttl === 0 && record.type === "PTR" && this.#isWatched(record.target))
        this.#questions.holdBack(record.name, "PTR", now);
      if (heard?.news === "new") this.#tell(this.#added(heard.entry), audienceOf(heard.entry));
      else if (heard?.news === "confirmed") this.#tell(this.#added(heard.entry), REFUSES_HINTS);
      if (!record.cacheFlush) continue;
      for (const series of this.#questions.about(record.name)) {
        if (series.backOffAt < Infinity && this.#isSettled(series)) this.#questions.stopBackOff(series);
      }
    }
    for (const [set, isFlushed] of crowded) {
      if (isFlushed) this.#cache.flush(set, sender, now);
      this.#tellOfOrder(set, sender);
    }
  }

  hasten({ name, type }: Question, now: number): void {
    this.#questions.hasten(name, type, now);
  }

  advance(now: number): void {
    for (let entry = this.#cache.takeDue(now); entry; entry = this.#cache.takeDue(now)) {
      if (entry.expiresAt <= now) this.#expire(entry, now);
      else this.#askFor(entry, now);
    }
    if (this.#questions.nextDeadline <= now) this.#sendQueries(now);
  }

  #expire(entry: CachedRecord, now: number): void {
    this.#remove(entry, entry.ending);
    for (const series of this.#questions.about(entry.record.name)) {
      if (series.backOffAt === Infinity && !this.#isSettled(series))
        this.#questions.startBackOff(series, now);
    }
  }

  #askFor(entry: CachedRecord, now: number): void {
    const { name, type } = entry.record;
    const watched = this.#questions.about(name).find((series) => typeAnswers(type, series.type));
    const series = watched ?? (entry.state === "disputed" ? this.#questions.ensure(name, type) : undefined);
    if (series !== undefined && this.#isWorthAsking(entry)) {
      // The last query may not have been read to its end.
      series.mustLead ||= !entry.awaitsFirstRefresh && series.lastAskedAt > entry.heardAt;
      this.#questions.askOnceMore(series, now, entry.queryFamilies);
      const twin = this.#twinOf(series);
      if (twin !== undefined && !this.#isSettled(twin))
        this.#questions.askOnceMore(twin, now, entry.queryFamilies);
    }
    entry.noteQuery(now);
    this.#cache.reschedule(entry);
  }

  #isWorthAsking(entry: CachedRecord): boolean {
    if (entry.state === "withdrawn") return this.#isStillNeeded(entry);
    const { record, ttl, heardAt } = entry;
    if (entry.state === "replaced") {
      // A service still speaks from that address, so another device may have taken its host's name.
      return record.type === "A" && this.#cache.serversNamed(record.name).has(record.address);
    }
    if (!isAddressType(record.type) || !entry.awaitsFirstRefresh || ttl <= LEGACY_TTL) return true;
    // RFC 6763 12.2: the answer for an SRV that is being refreshed too should bring it. If not, the next refresh asks.
    for (const srv of this.#cache.pointingAt(record.name)) {
      if (srv.set.node.isWatched && srv.state === "sound" && srv.ttl === ttl && srv.heardAt === heardAt)
        return false;
    }
    return true;
  }

  /** RFC 6762 10.1: a host may withdraw its address along with one service, and go on offering another. */
  #isStillNeeded({ record }: CachedRecord): boolean {
    const pointersTo = ({ name }: ResourceRecord): CachedRecord[] => [...this.#cache.pointingAt(name)];
    const isNeeded = ({ stands, state, record }: CachedRecord): boolean =>
      stands ||
      (state === "withdrawn" && record.type === "SRV" && pointersTo(record).some((ptr) => ptr.stands));
    return record.type !== "PTR" && pointersTo(record).some(isNeeded);
  }

  /** The question for the other kind of address, when both are watched. */
  #twinOf({ name, type }: Series): Series | undefined {
    return isAddressType(type) ? this.#questions.find(name, type === "A" ? "AAAA" : "A") : undefined;
  }

  #sendQueries(now: number): void {
    const due = this.#questions.takeDue(now).map(({ series, skipFamilies }) => {
      // Many hosts with one kind of address never deny the other. It is asked for again when theirs is refreshed.
      const twin = this.#twinOf(series);
      if (twin !== undefined && this.#holdsWholeAnswer(twin)) this.#questions.stopBackOff(series);
      return { ...this.#askingFor(series, now), series, skipFamilies };
    });
    const { name, families } = this.link;
    // Some small devices go silent when a question for addresses shares a query with one for SRV or TXT.
    const groups = [false, true].map((forAddresses) =>
      takeTurns(
        due.filter(({ series }) => isAddressType(series.type) === forAddresses),
        FAMILY_BIT[families[0] as Family],
        now,
      ),
    );
    for (const family of families) {
      for (const query of groups.flatMap((queriesOn) => queriesOn(FAMILY_BIT[family]))) {
        this.#context.send(packQueries(query), name, family);
      }
    }
  }

  #askingFor(series: Series, now: number): Asking {
    return {
      question: questionOf(series),
      knownAnswers: this.#cache
        .answering(series.name, series.type)
        .filter((entry) => entry.isKnownAnswer(now) && fitsAPacket(entry))
        .map((entry) => ({ ...entry.record, cacheFlush: false, ttl: Math.floor(entry.ttlLeft(now)) })),
    };
  }

  /** RFC 6762 5.2, 6.1: the name's owner has given the whole answer, or said that there is none. */
  #isSettled({ name, type }: Series, answers = this.#cache.answering(name, type)): boolean {
    if (type === "ANY") return false;
    if (answers.some(isWholeAnswer)) return true;
    return this.#cache.answering(name, "NSEC").some(({ record, state }) => {
      if (record.type !== "NSEC" || state !== "sound" || record.types.includes(type)) return false;
      // python-zeroconf files an NSEC about its addresses under the service's name. It says nothing of SRV or TXT.
      return isAddressType(type) || !record.types.every(isAddressType);
    });
  }

  #holdsWholeAnswer({ name, type }: Series): boolean {
    return this.#cache.answering(name, type).some(isWholeAnswer);
  }

  #isWatched(name: Name): boolean {
    return this.#questions.about(name).some(hasWatches);
  }

  #overhears({ type, interfaces }: Overhearer, record: ResourceRecord): boolean {
    return (type === "ANY" || type === record.type) && (interfaces?.includes(this.link.name) ?? true);
  }

  #mention(entry: CachedRecord, watch: Overhearer): void {
    if (!entry.isConfirmed || !this.#overhears(watch, entry.record)) return;
    this.#context.events.push({ kind: "record", watch, event: this.#added(entry) });
  }

  #remove(entry: CachedRecord, reason: RemovalReason): void {
    this.#cache.remove(entry);
    this.#tell({ ...this.#added(entry), type: "removed", reason }, audienceOf(entry));
  }

  #added({ record }: CachedRecord): RecordEvent {
    const { name, zone } = this.link;
    const event = { type: "added", record, interface: name } as const;
    return zone === undefined ? event : { ...event, zone };
  }

  /** Members that are always heard together have no order to change. */
  #tellOfOrder(set: CachedSet, sender: Sender): void {
    const wasUneven = set.isUneven;
    set.isUneven = [...set.members.values()].some((entry) => entry.sender !== sender);
    if (!wasUneven && !set.isUneven) return;
    for (const watch of this.#questions.find(set.node.name, set.type)?.watches ?? []) {
      this.#context.events.push({ kind: "reordered", watch });
    }
  }

  #tell(event: RecordEvent, audience: Audience): void {
    for (const { type, watches } of this.#questions.about(event.record.name)) {
      if (!typeAnswers(event.record.type, type)) continue;
      for (const watch of watches) {
        if (audience(watch)) this.#context.events.push({ kind: "record", watch, event });
      }
    }
  }
}
