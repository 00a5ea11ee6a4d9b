import type { Message, Name, ResourceRecord } from "@earshot/dns-wire";
import type { Claim } from "../claim.ts";
import type { Context } from "../context.ts";
import { type IncomingDatagram, type Link, MDNS_PORT } from "../link.ts";
import type { OneShots } from "../one-shots.ts";
import { TIE_BREAK_PAUSE } from "../timing.ts";
import type { ConflictRate } from "./conflict-rate.ts";
import type { Echoes } from "./echoes.ts";
import { Goodbyes } from "./goodbyes.ts";
import { type OwnedName, OwnedRecords, type OwnedSet, Registration } from "./owned.ts";
import { Prober, proposalFor } from "./prober.ts";
import { Responder } from "./responder.ts";
import { losesTieBreak } from "./tie-break.ts";

const placements = new WeakMap<Claim, Map<Registrar, Registration>>();

/** What a claim holds on each link where it is made. */
export function registrationsOf(claim: Claim): Map<Registrar, Registration> {
  const registrations = placements.get(claim) ?? new Map();
  placements.set(claim, registrations);
  return registrations;
}

function twinRegistrars({ spec }: Claim): Registrar[] {
  return spec.twins?.().flatMap((twin) => [...registrationsOf(twin).keys()]) ?? [];
}

function isSiblings(record: ResourceRecord, from: IncomingDatagram, { spec }: Claim): boolean {
  const told = record.type === "A" || record.type === "AAAA" ? [record.address] : [];
  return spec.isOfMachine !== undefined && [from.address, ...told].some(spec.isOfMachine);
}

/** Takes claims through their life on one link: probe, announce, defend, goodbye (RFC 6762 8 to 10.1). */
export class Registrar {
  readonly #context: Context;
  readonly #echoes: Echoes;
  readonly #conflicts: ConflictRate;
  readonly #owned: OwnedRecords;
  readonly #prober: Prober;
  readonly #responder: Responder;
  readonly #goodbyes = new Goodbyes();
  /** RFC 6762 8.4: announcements wait for the goodbyes, which may take several bursts. */
  readonly #unannounced: (readonly OwnedSet[])[] = [];

  constructor(link: Link, oneShots: OneShots, context: Context, echoes: Echoes, conflicts: ConflictRate) {
    this.#context = context;
    this.#echoes = echoes;
    this.#conflicts = conflicts;
    this.#owned = new OwnedRecords(context.interest);
    this.#prober = new Prober(this.#owned, oneShots, context.random);
    this.#responder = new Responder(link, this.#owned, context);
  }

  get link(): Link {
    return this.#responder.link;
  }

  set link(link: Link) {
    this.#responder.link = link;
  }

  get owesGoodbyes(): boolean {
    return !this.#goodbyes.isEmpty;
  }

  get nextDeadline(): number {
    return Math.min(this.#goodbyes.nextDeadline, this.#prober.nextDeadline, this.#responder.nextDeadline);
  }

  /** Makes `records` what the claim has on this link. False if another claim of ours holds one of the names. */
  register(claim: Claim, records: readonly ResourceRecord[], now: number): boolean {
    const unique = records.filter((record) => record.cacheFlush);
    const owners = unique.map((record) => this.#owned.get(record.name)?.owner);
    if (owners.some((owner) => owner !== undefined && owner.claim !== claim)) return false;

    const existing = registrationsOf(claim).get(this);
    const registration = existing ?? new Registration(claim, this.#owned);
    registrationsOf(claim).set(this, registration);
    const fresh = this.#hold(registration, records, now);
    if (existing === undefined || owners.includes(undefined)) this.restart(registration, now);
    else if (registration.isActive) this.announce(fresh);
    return true;
  }

  unregister(claim: Claim, now: number, saysGoodbye = true): void {
    const registration = registrationsOf(claim).get(this);
    if (registration === undefined) return;
    registrationsOf(claim).delete(this);
    this.#prober.stop(registration);
    this.#hold(registration, [], now, saysGoodbye);
  }

  restart(registration: Registration, now: number): void {
    if (registration.claim.spec.probe && registration.names.length > 0) {
      this.#prober.start(registration, this.#conflicts.pause(now), now);
    } else {
      this.#prober.stop(registration);
      this.#activate(registration);
    }
  }

  announce(sets: readonly OwnedSet[]): void {
    for (const set of sets) this.#goodbyes.cancel(set.records);
    this.#unannounced.push(sets);
  }

  hearQuery(query: Message, from: IncomingDatagram, now: number): void {
    if (this.#owned.isEmpty) return;
    if (from.port === MDNS_PORT) this.#breakTies(query.authorities, now);
    this.#responder.hearQuery(query, from, now);
  }

  /** Returns the claims that have lost a name. */
  hearResponse(records: readonly ResourceRecord[], from: IncomingDatagram, now: number): Claim[] {
    if (this.#owned.isEmpty) return [];
    const lost = new Set<Claim>();
    for (const record of records) {
      const node = this.#owned.get(record.name);
      const owner = node?.owner;
      if (node === undefined || owner === undefined || record.ttl === 0 || node.holderOf(record)) continue;
      const rival = node.rivalOf(record);
      if (this.#isOurs(record, owner.claim, now) || isSiblings(record, from, owner.claim)) {
        if (rival?.isActive && record.cacheFlush) this.#responder.reassert(rival, from.family, now);
      } else if (!owner.isActive) {
        // 8.1: while probing any type counts, but only once our first probe has left.
        if (owner.probesSent > 0) lost.add(owner.claim);
      } else if (rival !== undefined) {
        // 9: probing again settles who keeps the name.
        this.#noteConflict(now);
        this.#prober.start(owner, this.#conflicts.pause(now), now);
      }
    }
    for (const _ of lost) this.#noteConflict(now);
    this.#responder.hearResponse(records, from.family, now);
    return [...lost];
  }

  isProbingFor(name: Name): boolean {
    return this.#owned.get(name)?.owner?.isActive === false;
  }

  /** Returns the claims that have just won their names here. */
  advance(now: number): Claim[] {
    if (this.#goodbyes.nextDeadline <= now) this.sayGoodbyes(now);
    let winners: Claim[] = [];
    if (this.#prober.nextDeadline <= now) {
      const { probes, won } = this.#prober.advance(now);
      this.#multicast(probes);
      for (const registration of won) this.#activate(registration);
      winners = won.map(({ claim }) => claim);
    }
    if (this.#goodbyes.isEmpty) {
      for (const sets of this.#unannounced.splice(0)) this.#responder.announce(sets, now);
    }
    this.#responder.advance(now);
    return winners;
  }

  sayGoodbyes(now: number): void {
    this.#multicast(this.#goodbyes.advance(now));
  }

  #breakTies(authorities: readonly ResourceRecord[], now: number): void {
    const contested = new Map<OwnedName, ResourceRecord[]>();
    for (const record of authorities) {
      const node = this.#owned.get(record.name);
      if (node?.owner?.isActive !== false) continue;
      const theirs = contested.get(node);
      if (theirs === undefined) contested.set(node, [record]);
      else theirs.push(record);
    }
    for (const [node, theirs] of contested) {
      const owner = node.owner as Registration;
      // Ours from another interface or an earlier time. A mere part of what we propose here is a rival's list.
      const isEcho =
        theirs.every((record) => this.#isOurs(record, owner.claim, now)) &&
        theirs.some((record) => node.holderOf(record) === undefined);
      if (isEcho || !losesTieBreak(proposalFor(node), theirs)) continue;
      // 8.2: the probe may be a stale one, so the loser only waits and tries the same name again.
      this.#prober.start(owner, Math.max(TIE_BREAK_PAUSE, owner.dueAt - now), now);
    }
  }

  /** Whether we stand for this record on any link, or did a moment ago. */
  #isOurs(record: ResourceRecord, claim: Claim, now: number): boolean {
    const registrars = [this, ...registrationsOf(claim).keys(), ...twinRegistrars(claim)];
    return registrars.some((each) => each.#holds(record) || each.#echoes.includes(record, now));
  }

  #holds(record: ResourceRecord): boolean {
    return this.#owned.get(record.name)?.holderOf(record) !== undefined;
  }

  #hold(
    registration: Registration,
    records: readonly ResourceRecord[],
    now: number,
    saysGoodbye = true,
  ): readonly OwnedSet[] {
    const { fresh, goodbyes, retired } = registration.hold(records, now);
    const twins = twinRegistrars(registration.claim).filter(({ link }) => link.name === this.link.name);
    if (saysGoodbye)
      this.#goodbyes.add(goodbyes.filter((record) => !twins.some((twin) => twin.#holds(record))));
    this.#echoes.expect(retired, now);
    return fresh;
  }

  #activate(registration: Registration): void {
    registration.setActive(true);
    this.announce(registration.sets);
  }

  #noteConflict(now: number): void {
    this.#context.counters.conflicts++;
    this.#conflicts.note(now);
  }

  #multicast(packets: readonly Uint8Array[]): void {
    for (const family of this.link.families) this.#context.send(packets, this.link.name, family);
  }
}
