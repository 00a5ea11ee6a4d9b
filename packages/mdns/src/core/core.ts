import { decode, type Message, WireError } from "@earshot/dns-wire";
import { MdnsError } from "../errors.ts";
import { Claims } from "./claims.ts";
import { Context, type CoreEvent } from "./context.ts";
import type { Counters } from "./counters.ts";
import type { Limits } from "./limits.ts";
import { type IncomingDatagram, type Link, MDNS_PORT, type OutgoingDatagram, senderOf } from "./link.ts";
import { hintsIn, OneShots } from "./one-shots.ts";
import type { Querier } from "./querier/querier.ts";
import type { Queriers } from "./querier/queriers.ts";
import type { Registrar } from "./responder/registrar.ts";
import { SentPackets } from "./sent-packets.ts";
import { isOnLink, subnetOf } from "./subnet.ts";

interface LinkState {
  readonly registrar: Registrar;
  querier: Querier | undefined;
  readonly oneShots: OneShots;
  readonly sent: SentPackets;
}

/** Changes when a link may lead to other hosts, but not when it gains another address on the same network. */
function networkOf({ families, addresses }: Link): string {
  return [...new Set([...families, ...addresses.map(subnetOf)])].sort().join();
}

/** Many networks use the same private subnet, so a new lease may be all that shows a move. */
function hasNewLease(before: Link, now: Link): boolean {
  const leased = before.addresses.filter(({ family }) => family === "IPv4");
  return (
    leased.length > 0 && !leased.some((old) => now.addresses.some(({ address }) => address === old.address))
  );
}

/**
 * The whole protocol as a state machine with no sockets, timers, promises or callbacks. Datagrams and the time
 * go in; datagrams, events and the next deadline come out.
 */
export class Core {
  readonly claims: Claims;
  readonly #context: Context;
  readonly #limits: Limits;
  readonly #links = new Map<string, LinkState>();
  readonly #sendsOneShots: boolean;
  #queriers: Queriers | undefined;
  #isOpening = true;

  constructor(limits: Limits, random: () => number, sendsOneShots: boolean) {
    this.#context = new Context(random);
    this.#sendsOneShots = sendsOneShots;
    this.#limits = limits;
    this.claims = new Claims(this.#context);
  }

  get counters(): Counters {
    return this.#context.counters;
  }

  get links(): Link[] {
    return [...this.#links.values()].map(({ registrar }) => registrar.link);
  }

  hasLink(name: string): boolean {
    return this.#links.has(name);
  }

  get owesGoodbyes(): boolean {
    return [...this.#links.values()].some(({ registrar }) => registrar.owesGoodbyes);
  }

  get nextDeadline(): number {
    let next = this.claims.nextDeadline;
    for (const { registrar, querier } of this.#links.values()) {
      next = Math.min(next, registrar.nextDeadline, querier?.nextDeadline ?? next);
    }
    return next;
  }

  takeOutput(): { datagrams: OutgoingDatagram[]; events: CoreEvent[] } {
    const { datagrams, events } = this.#context;
    this.#context.datagrams = [];
    this.#context.events = [];
    for (const { bytes, link, family, to, oneShot } of datagrams) {
      if (to === undefined && !oneShot) this.#links.get(link)?.sent.add(bytes, family);
    }
    return { datagrams, events };
  }

  setLinks(links: readonly Link[], now: number): void {
    for (const [name, { registrar }] of this.#links) {
      if (links.some((link) => link.name === name)) continue;
      this.#links.delete(name);
      this.claims.removeLink(registrar, now);
      this.#queriers?.removeLink(name);
    }
    for (const link of links) {
      const state = this.#links.get(link.name) ?? this.#addLink(link, now);
      const before = state.registrar.link;
      state.registrar.link = link;
      if (state.querier !== undefined) state.querier.link = link;
      if (networkOf(link) !== networkOf(before)) this.#restart(state, now);
      else if (hasNewLease(before, link)) state.querier?.restart(now);
    }
    this.#context.ownAddresses = new Set(
      links.flatMap((link) => link.addresses.map(({ address }) => address)),
    );
    this.claims.placeAll(now);
    this.#isOpening = false;
  }

  woke(now: number): void {
    for (const state of this.#links.values()) this.#restart(state, now);
  }

  /** The asking half, made at the first call. The caller brings its class, so a publisher's bundle can lack it. */
  queriers(Kind: typeof Queriers, now: number): Queriers {
    if (this.#queriers === undefined) {
      this.#queriers = new Kind(this.#limits, this.#context);
      for (const state of this.#links.values()) {
        state.querier = this.#queriers.addLink(state.registrar.link, state.oneShots, this.#isOpening, now);
      }
    }
    return this.#queriers;
  }

  /** Counts a datagram, and decodes it if it is about any name of ours. Most are not, and cost no more than this. */
  screen(datagram: IncomingDatagram): Message | undefined {
    const { bytes, address, link } = datagram;
    const { counters, interest, events } = this.#context;
    counters.packetsReceived++;
    try {
      if (!interest.isTouchedBy(bytes) || this.#isNeedlessEcho(datagram)) return undefined;
      const message = decode(bytes);
      counters.badRecords += message.skipped.length;
      return message;
    } catch (cause) {
      if (!(cause instanceof WireError)) throw cause;
      counters.badPackets++;
      const error = new MdnsError("bad-packet", `Unreadable packet from ${address} on ${link}`, { cause });
      events.push({ kind: "trouble", error });
      return undefined;
    }
  }

  get hasEvents(): boolean {
    return this.#context.events.length > 0;
  }

  receive(message: Message, from: IncomingDatagram, now: number): void {
    const state = this.#links.get(from.link);
    // RFC 6762 18.3, 18.11
    if (state === undefined || message.opcode !== 0 || message.rcode !== 0) return;
    if (from.oneShot) this.#hearOneShotReply(message, from, state, now);
    else if (message.response) this.#hearResponse(message, from, state, now);
    else this.#hearQuery(message, from, state, now);
  }

  advance(now: number): void {
    this.claims.advance(now);
    for (const { registrar, querier, oneShots } of this.#links.values()) {
      for (const claim of registrar.advance(now)) this.claims.reportIfAnnounced(claim);
      oneShots.advance(registrar.link, now);
      querier?.advance(now);
    }
  }

  /** The next burst of the goodbyes that are owed, and nothing else. */
  sayGoodbyes(now: number): void {
    for (const { registrar } of this.#links.values()) registrar.sayGoodbyes(now);
  }

  /** Our own packets matter only to our own querier. Reading them back took a third of the CPU of publishing. */
  #isNeedlessEcho(datagram: IncomingDatagram): boolean {
    const { link, address, port, unicast } = datagram;
    if (unicast || port !== MDNS_PORT || !this.#context.ownAddresses.has(address)) return false;
    const state = this.#links.get(link);
    return state?.sent.take(datagram) === true && (state.querier?.isIdle ?? true);
  }

  #hearResponse(response: Message, from: IncomingDatagram, state: LinkState, now: number): void {
    // RFC 6762 6: we never ask for unicast, so a unicast response answers no question of ours.
    if (from.port !== MDNS_PORT || from.unicast) return;
    const records = [...response.answers, ...response.authorities, ...response.additionals];
    for (const claim of state.registrar.hearResponse(records, from, now)) this.claims.lose(claim, now);
    state.querier?.hearResponse(records, "sound", senderOf(from), now);
  }

  #hearOneShotReply(reply: Message, from: IncomingDatagram, state: LinkState, now: number): void {
    const { registrar, querier, oneShots } = state;
    if (!oneShots.isReply(reply, from, registrar.link, now)) return;
    const rivals = reply.answers.filter(({ name }) => registrar.isProbingFor(name));
    for (const claim of registrar.hearResponse(rivals, from, now)) this.claims.lose(claim, now);
    // A part would only make us ask, piece by piece, for what the normal query brings whole. So that goes now.
    if (reply.truncated) for (const question of reply.questions) querier?.hasten(question, now);
    else querier?.hearResponse(hintsIn(reply), "hinted", senderOf(from), now);
  }

  #hearQuery(query: Message, from: IncomingDatagram, { registrar, querier }: LinkState, now: number): void {
    // RFC 6762 5.5
    if (from.unicast && !isOnLink(registrar.link, from.address)) return;
    registrar.hearQuery(query, from, now);
    const isPeerMulticast =
      from.port === MDNS_PORT && !from.unicast && !this.#context.ownAddresses.has(from.address);
    if (isPeerMulticast) querier?.hearQuery(query, from.family, now);
  }

  #addLink(link: Link, now: number): LinkState {
    const oneShots = new OneShots(this.#context, this.#sendsOneShots);
    const state = {
      oneShots,
      registrar: this.claims.addLink(link, oneShots),
      querier: this.#queriers?.addLink(link, oneShots, this.#isOpening, now),
      sent: new SentPackets(),
    };
    this.#links.set(link.name, state);
    return state;
  }

  #restart({ registrar, querier }: LinkState, now: number): void {
    this.claims.restartLink(registrar, now);
    querier?.restart(now);
  }
}
