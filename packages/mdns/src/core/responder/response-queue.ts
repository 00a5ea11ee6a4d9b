import type { ResourceRecord } from "@earshot/dns-wire";
import { Deadlines, Scheduled } from "../deadlines.ts";
import type { Family } from "../link.ts";
import { ResponsePacker } from "../packer.ts";
import {
  ANNOUNCEMENT_COUNT,
  BURST_GAP,
  DEFENCE_GAP,
  MOST_AGGREGATION_DELAY,
  MULTICAST_GAP,
  pickFrom,
  SHARED_ANSWER_DELAY,
} from "../timing.ts";
import { additionalsFor } from "./answers.ts";
import type { OwnedRecords, OwnedSet } from "./owned.ts";

class Pending extends Scheduled {
  readonly set: OwnedSet;
  announcementsLeft = 0;
  isDefence = false;

  constructor(set: OwnedSet) {
    super();
    this.set = set;
  }
}

/** Delayed answers that will leave together. */
interface Gathering {
  dueAt: number;
  readonly latest: number;
  readonly members: Pending[];
}

/**
 * Everything live that we multicast on one family of one link. It all passes through here, so this is the one
 * place that keeps the sending rates of RFC 6762 6. An answer that comes too soon waits; it is not dropped.
 */
export class ResponseQueue {
  readonly #family: Family;
  readonly #owned: OwnedRecords;
  readonly #random: () => number;
  readonly #pending = new Map<OwnedSet, Pending>();
  readonly #deadlines = new Deadlines<Pending>();
  #gathering: Gathering | undefined;
  #resumeAt = Number.NEGATIVE_INFINITY;

  constructor(family: Family, owned: OwnedRecords, random: () => number) {
    this.#family = family;
    this.#owned = owned;
    this.#random = random;
  }

  get nextDeadline(): number {
    return Math.max(this.#deadlines.next, this.#resumeAt);
  }

  answer(set: OwnedSet, at: number): void {
    this.#bringForward(this.#pendingFor(set), at);
  }

  /** RFC 6762 6, 6.4: after a random delay, with the other answers that are waiting. */
  answerShortly(sets: readonly OwnedSet[], now: number): void {
    if (sets.length === 0) return;
    // An answer that is already on its way must not be held back by asking for it again.
    const isNews = sets.some((set) => !this.#pending.has(set));
    const gathering = this.#gatheringFor(now, isNews);
    for (const set of sets) {
      const pending = this.#pendingFor(set);
      if (this.#bringForward(pending, gathering.dueAt)) gathering.members.push(pending);
    }
  }

  defend(set: OwnedSet, now: number): void {
    const pending = this.#pendingFor(set);
    pending.isDefence = true;
    // Ahead of any backlog, since the prober will not wait.
    this.#bringForward(pending, Math.min(now, this.#deadlines.next) - 1);
  }

  announce(set: OwnedSet, now: number): void {
    const pending = this.#pendingFor(set);
    pending.announcementsLeft = ANNOUNCEMENT_COUNT;
    this.#bringForward(pending, now);
  }

  /** RFC 6762 7.4: the link has just heard this answer. */
  suppress(set: OwnedSet): void {
    const pending = this.#pending.get(set);
    if (pending?.announcementsLeft === 0 && !pending.isDefence) this.#drop(pending);
  }

  advance(now: number): Uint8Array[] {
    const packer = new ResponsePacker();
    while (!packer.isBurstFull) {
      const pending = this.#deadlines.takeDue(now);
      if (pending === undefined) break;
      if (!pending.set.isActive) this.#drop(pending);
      else if (this.#allowedAt(pending) > now) this.#bringForward(pending, now);
      else this.#send(pending, packer, now);
    }
    if (packer.isBurstFull) this.#resumeAt = now + BURST_GAP;
    return packer.finish();
  }

  #send(pending: Pending, packer: ResponsePacker, now: number): void {
    const { set } = pending;
    set.multicastAt[this.#family] = now;
    packer.add(set.records, this.#takeAdditionals(set, now));
    if (pending.isDefence) pending.isDefence = false;
    else pending.announcementsLeft--;
    if (pending.announcementsLeft > 0) this.#bringForward(pending, now);
    else this.#drop(pending);
  }

  #takeAdditionals(answer: OwnedSet, now: number): ResourceRecord[] {
    const records: ResourceRecord[] = [];
    for (const set of additionalsFor(answer, this.#owned)) {
      const pending = this.#pending.get(set);
      const goesAsAnswer = pending !== undefined && (pending.dueAt <= now || pending.announcementsLeft > 0);
      if (goesAsAnswer || now < set.multicastAt[this.#family] + MULTICAST_GAP) continue;
      set.multicastAt[this.#family] = now;
      this.suppress(set);
      records.push(...set.records);
    }
    return records;
  }

  #gatheringFor(now: number, mayHoldBack: boolean): Gathering {
    const current = this.#gathering;
    if (current !== undefined && current.dueAt >= now + SHARED_ANSWER_DELAY[0]) return current;
    const dueAt = now + pickFrom(SHARED_ANSWER_DELAY, this.#random);
    if (current === undefined || current.dueAt <= now || dueAt > current.latest || !mayHoldBack) {
      this.#gathering = { dueAt, latest: dueAt + MOST_AGGREGATION_DELAY, members: [] };
      return this.#gathering;
    }
    for (const pending of current.members) {
      if (pending.dueAt === current.dueAt) this.#deadlines.set(pending, dueAt);
    }
    current.dueAt = dueAt;
    return current;
  }

  #allowedAt({ set, isDefence }: Pending): number {
    return set.multicastAt[this.#family] + (isDefence ? DEFENCE_GAP : MULTICAST_GAP);
  }

  #bringForward(pending: Pending, at: number): boolean {
    const dueAt = Math.max(at, this.#allowedAt(pending));
    if (dueAt >= pending.dueAt) return false;
    this.#deadlines.set(pending, dueAt);
    return true;
  }

  #pendingFor(set: OwnedSet): Pending {
    let pending = this.#pending.get(set);
    if (pending === undefined) {
      pending = new Pending(set);
      this.#pending.set(set, pending);
    }
    return pending;
  }

  #drop(pending: Pending): void {
    this.#pending.delete(pending.set);
    this.#deadlines.delete(pending);
  }
}
