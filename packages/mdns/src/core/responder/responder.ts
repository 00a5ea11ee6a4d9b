import { Budget } from "@earshot/async-primitives";
import type { Message, Question, ResourceRecord } from "@earshot/dns-wire";
import type { Context } from "../context.ts";
import { ANSWER_WORK_PER_SECOND } from "../limits.ts";
import { type Family, type IncomingDatagram, type Link, MDNS_PORT } from "../link.ts";
import { classAnswers, typeAnswers } from "../records.ts";
import { isOnLink } from "../subnet.ts";
import { MULTICAST_GAP, pickFrom, SHARED_ANSWER_DELAY, TRUNCATED_QUERY_DELAY } from "../timing.ts";
import { answersTo } from "./answers.ts";
import type { OwnedRecords, OwnedSet } from "./owned.ts";
import { ResponseQueue } from "./response-queue.ts";
import { type Asker, TruncatedQueries, type Wanted, want } from "./truncated-queries.ts";
import { UnicastReplies } from "./unicast-replies.ts";

/** Names with no more sets than this are always answered, so that a flood cannot stop a defence. */
const CHEAP_SETS = 16;

/** RFC 6762 6: a probe proposes, in its Authority section, an answer to its own question. */
function isProbeFor(question: Question, { authorities }: Message): boolean {
  return authorities.some(
    (record) =>
      record.name.equals(question.name) &&
      typeAnswers(record.type, question.type) &&
      classAnswers(record.class, question.class),
  );
}

/** Decides whether, when and by which route our records on one link are sent. */
export class Responder {
  link: Link;
  readonly #owned: OwnedRecords;
  readonly #context: Context;
  readonly #multicast: Record<Family, ResponseQueue>;
  readonly #unicast: UnicastReplies;
  readonly #truncated = new TruncatedQueries();
  readonly #work = new Budget(ANSWER_WORK_PER_SECOND);

  constructor(link: Link, owned: OwnedRecords, context: Context) {
    this.link = link;
    this.#owned = owned;
    this.#context = context;
    this.#multicast = {
      IPv4: new ResponseQueue("IPv4", owned, context.random),
      IPv6: new ResponseQueue("IPv6", owned, context.random),
    };
    this.#unicast = new UnicastReplies(link.name, owned, context);
  }

  get nextDeadline(): number {
    return Math.min(
      this.#truncated.nextDeadline,
      this.#unicast.nextDeadline,
      this.#multicast.IPv4.nextDeadline,
      this.#multicast.IPv6.nextDeadline,
    );
  }

  announce(sets: readonly OwnedSet[], now: number): void {
    for (const family of this.link.families) {
      for (const set of sets) this.#multicast[family].announce(set, now);
    }
  }

  /** RFC 6762 14: our own data from another interface or an earlier time has just flushed `set` from caches. */
  reassert(set: OwnedSet, family: Family, now: number): void {
    if (now >= set.multicastAt[family] + MULTICAST_GAP) this.#multicast[family].answer(set, now);
  }

  hearQuery(query: Message, from: IncomingDatagram, now: number): void {
    if (from.port !== MDNS_PORT) {
      this.#hearLegacyQuery(query, from, now);
      return;
    }
    const tally = this.#truncated.tallyOf(from);
    const known = this.#owned.coveredBy(query.answers, 0.5, tally);
    this.#truncated.dropKnown(from, known);

    const wanted: Wanted = new Map();
    for (const question of query.questions) {
      const answers = this.#answersTo(question, now);
      if (answers.length === 0) continue;
      const unicast = (question.unicastResponse || from.unicast) && this.#takesUnicast(from);
      const isProbe = isProbeFor(question, query);
      if (isProbe) this.#defend(answers, from, unicast, now);
      for (const set of answers) {
        if (!known.has(set) && !(isProbe && set.unique)) want(wanted, set, unicast);
      }
    }

    if (query.truncated) {
      const until = now + pickFrom(TRUNCATED_QUERY_DELAY, this.#context.random);
      if (this.#truncated.hold(from, wanted, tally, until)) return;
      this.#context.counters.refusedQueries++;
      for (const set of wanted.keys()) this.#multicast[from.family].answer(set, until);
    } else if (wanted.size > 0) {
      // RFC 6762 6, 6.3: wait unless nobody else can have anything to say.
      const mustWait = query.questions.length > 1 || [...wanted.keys()].some((set) => !set.unique);
      this.#reply(from, wanted, mustWait, now);
    }
  }

  hearResponse(records: readonly ResourceRecord[], family: Family, now: number): void {
    for (const set of this.#owned.coveredBy(records, 1)) {
      this.#multicast[family].suppress(set);
      this.#truncated.suppress(set, family);
    }
    // RFC 6762 6.6: a peer that shares a record with us has cut its life short.
    const rescued: OwnedSet[] = [];
    for (const record of records) {
      const set = this.#owned.get(record.name)?.holderOf(record);
      if (set?.isActive && record.ttl < set.ttl / 2) rescued.push(set);
    }
    this.#multicast[family].answerShortly(rescued, now);
  }

  advance(now: number): void {
    for (let held = this.#truncated.takeDue(now); held; held = this.#truncated.takeDue(now)) {
      this.#reply(held.asker, held.wanted, false, now);
    }
    for (const { asker, sets } of this.#unicast.advance(now)) {
      for (const set of sets) this.#multicast[asker.family].answer(set, now);
    }
    for (const family of ["IPv4", "IPv6"] as const) {
      const queue = this.#multicast[family];
      if (queue.nextDeadline > now) continue;
      const packets = queue.advance(now);
      if (this.link.families.includes(family)) this.#context.send(packets, this.link.name, family);
    }
  }

  #hearLegacyQuery(query: Message, from: IncomingDatagram, now: number): void {
    const answers = new Set(query.questions.flatMap((question) => this.#answersTo(question, now)));
    if (answers.size > 0 && isOnLink(this.link, from.address)) {
      this.#unicast.replyToLegacy(query, from, [...answers], now);
    }
  }

  #answersTo(question: Question, now: number): OwnedSet[] {
    const node = this.#owned.get(question.name);
    if (node === undefined) return [];
    if (node.sets.size <= CHEAP_SETS || this.#work.spend(node.sets.size, now))
      return answersTo(question, node);
    this.#context.counters.refusedQueries++;
    return [];
  }

  /** RFC 6762 11, 15.1: unicast to this machine reaches only one of the programs that share its port. */
  #takesUnicast({ address }: Asker): boolean {
    return !this.#context.ownAddresses.has(address) && isOnLink(this.link, address);
  }

  /** Always by multicast too: the prober may share its port, and a missed defence splits the name. */
  #defend(answers: readonly OwnedSet[], prober: Asker, unicast: boolean, now: number): void {
    const unique = answers.filter((set) => set.unique);
    if (unicast && unique.length > 0) this.#unicast.schedule(prober, unique, 0, now);
    for (const set of unique) this.#multicast[prober.family].defend(set, now);
  }

  #reply(asker: Asker, wanted: Wanted, mustWait: boolean, now: number): void {
    const byUnicast: OwnedSet[] = [];
    let byMulticast: OwnedSet[] = [];
    for (const [set, unicast] of wanted) {
      // RFC 6762 5.4: multicast anyway when other caches are due a refresh.
      const isFresh = now - set.multicastAt[asker.family] < (set.ttl * 1000) / 4;
      (unicast && isFresh ? byUnicast : byMulticast).push(set);
    }
    if (byUnicast.length > 0) {
      const delay = mustWait ? pickFrom(SHARED_ANSWER_DELAY, this.#context.random) : 0;
      if (!this.#unicast.schedule(asker, byUnicast, delay, now)) byMulticast = [...wanted.keys()];
    }
    const queue = this.#multicast[asker.family];
    if (mustWait) queue.answerShortly(byMulticast, now);
    else for (const set of byMulticast) queue.answer(set, now);
  }
}
