import { ProcessHold, systemClock } from "@earshot/async-primitives";
import { type Family, type Link, MDNS_PORT, type OutgoingDatagram } from "../core/link.ts";
import { MdnsError } from "../errors.ts";
import type { LinkSelection, Transport, TransportListener } from "../platform.ts";
import { InterfaceScanner } from "./interface-scanner.ts";
import { checkNames, type Interface, isReplacement } from "./interfaces.ts";
import { SendHealth } from "./send-health.ts";
import { planSockets } from "./socket-plan.ts";
import { SocketSet } from "./socket-set.ts";
import { bindingError, codeOf, type RouteFailure, WILDCARD } from "./sockets.ts";
import { type System, zoneOf } from "./system.ts";
import { LastingTrouble, noUsableInterface, openingError, reasonOf } from "./trouble.ts";
import { planWitnesses } from "./witnesses.ts";

/** Node has no event for a change of interfaces. */
const POLL_INTERVAL = 2000;
/** Long enough for the rest of a burst to fail too. */
const POLL_AFTER_ERROR = 50;
/** A poll that is this late by the wall clock, which runs on through sleep, means that the machine slept. */
const SLEEP_THRESHOLD = 5000;
/** A header and nothing else: it shows whether sending works, and asks nothing of those who hear it. */
const EMPTY_QUERY = new Uint8Array(12);

/** Keeps sockets open on the selected interfaces as they come, go and change. */
export class NodeTransport implements Transport {
  readonly ready: Promise<void>;
  readonly #system: System;
  readonly #families: readonly Family[];
  readonly #isSelected: (candidate: Interface) => boolean;
  readonly #listener: TransportListener;
  readonly #scanner: InterfaceScanner;
  readonly #sockets: SocketSet;
  readonly #hold: ProcessHold;
  readonly #health = new SendHealth();
  readonly #trouble = new LastingTrouble();
  readonly #portWasFree = new Set<Family>();
  /** Links on which sending has just begun to fail: their sockets may belong to an interface that is gone. */
  #suspects = new Set<string>();
  #interfaces: readonly Interface[] = [];
  #links: readonly Link[] | undefined;
  #sendProblems: readonly MdnsError[] = [];
  #polledAt = Date.now();
  #readFailedAt = 0;
  #polling: Promise<void>;
  #timer: NodeJS.Timeout | undefined;
  #closed: Promise<void> | undefined;

  constructor(system: System, { interfaces, families }: LinkSelection, listener: TransportListener) {
    this.#scanner = new InterfaceScanner(system);
    if (interfaces) {
      const listed = this.#scanner.list();
      if (!this.#scanner.failure) checkNames(interfaces, listed);
    }
    const names = interfaces && new Set(interfaces);
    this.#isSelected = (candidate) => names?.has(candidate.name) ?? !system.isPrivate(candidate);
    this.#families = (["IPv4", "IPv6"] as const).filter((family) => families?.includes(family) ?? true);
    this.#system = system;
    this.#listener = listener;
    this.#sockets = new SocketSet(system, {
      datagram: (datagram) => {
        if (this.#links && !this.#closed) listener.datagram(datagram);
      },
      error: () => {
        // A socket that fails as soon as it is replaced waits for the regular poll.
        if (Date.now() - this.#readFailedAt > POLL_INTERVAL * 2) this.#pollIn(POLL_AFTER_ERROR);
        this.#readFailedAt = Date.now();
      },
    });
    this.#hold = new ProcessHold(systemClock);
    this.ready = this.#start();
    this.#polling = this.ready.catch(() => this.#hold.until(this.#sockets.close()));
  }

  send(datagram: OutgoingDatagram): void {
    if (this.#closed) return;
    this.#sockets.send(datagram, (error) => {
      const { to, link } = datagram;
      if (!to && this.#health.record(datagram, error)) {
        this.#suspects.add(link);
        this.#pollIn(POLL_AFTER_ERROR);
      } else if (to && this.#health.recordUnicast(datagram, to.address, error) && !this.#closed) {
        const message = `Cannot reply to ${to.address} on ${link} (${reasonOf(error)}).`;
        this.#listener.trouble(new MdnsError("send-failed", message, { cause: error }));
      }
    });
  }

  sendOneShot(datagram: OutgoingDatagram): void {
    if (!this.#closed) this.#sockets.sendOneShot(datagram);
  }

  drained(): Promise<void> {
    return this.#sockets.drained();
  }

  hurry(): void {
    this.#sockets.hurry();
  }

  unref(): void {
    this.#hold.unref();
  }

  close(): Promise<void> {
    clearTimeout(this.#timer);
    this.#closed ??= this.#polling.then(() => this.#hold.until(this.#sockets.close()));
    return this.#closed;
  }

  async #start(): Promise<void> {
    for (const family of this.#families) {
      if (!(await bindingError(family, WILDCARD[family], MDNS_PORT))) this.#portWasFree.add(family);
    }
    const failures = await this.#renewSockets(() => false);
    if (this.#closed) return;
    // Going on with the other family alone would look like a network with half its devices missing.
    const taken = failures.find(({ error }) => this.#system.portHeld.includes(codeOf(error)));
    const fatal = taken ?? (this.#currentLinks().length === 0 ? failures[0] : undefined);
    if (fatal) throw openingError(fatal, this.#system);
    this.#announce(this.#currentLinks());
    this.#review(failures);
  }

  #pollIn(milliseconds: number): void {
    if (this.#closed || !this.#links) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#polling = this.#polling.then(() => this.#poll());
    }, milliseconds).unref();
  }

  async #poll(): Promise<void> {
    if (this.#closed) return;
    const slept = Date.now() - this.#polledAt > POLL_INTERVAL + SLEEP_THRESHOLD;
    this.#polledAt = Date.now();
    // At once, so that no name is defended on what may be another network, and again when the sockets are new.
    if (slept) this.#listener.woke();
    const before = this.#interfaces;
    const suspects = this.#suspects;
    this.#suspects = new Set();
    const isReplaced = (name: string): boolean =>
      this.#interfaces.some((now) => now.name === name && before.some((old) => isReplacement(old, now)));

    const failures = await this.#renewSockets((name) => slept || suspects.has(name) || isReplaced(name));
    // Reopening every socket can be slow, and must not pass for another sleep.
    if (slept) this.#polledAt = Date.now();
    const links = this.#currentLinks();
    // An interface made anew is another link, so the old one leaves first.
    this.#announce(links.filter(({ name }) => !isReplaced(name)));
    this.#announce(links);
    if (slept && !this.#closed) this.#listener.woke();
    await this.#checkSending(links);
    this.#review(failures);
  }

  /**
   * Tries the failing routes again. A failure may have come from an address that has since been replaced, and
   * the stack's own next send may be an hour away.
   */
  async #checkSending(links: readonly Link[]): Promise<void> {
    const inDoubt = this.#health.inDoubt(links);
    for (const route of inDoubt) this.send({ ...route, bytes: EMPTY_QUERY });
    if (inDoubt.length > 0) await this.#sockets.drained();
    // What has only just failed is judged at the next poll, with new sockets.
    if (this.#closed || this.#suspects.size > 0) return;
    const { problems, hasRecovered } = this.#health.review(links);
    this.#sendProblems = problems;
    // Nobody heard our probes, announcements and questions while they failed.
    if (hasRecovered) this.#listener.woke();
  }

  async #renewSockets(isStale: (link: string) => boolean): Promise<RouteFailure[]> {
    const interfaces = await this.#scanner.scan(this.#isSelected);
    this.#interfaces = interfaces;
    const situation = { system: this.#system, interfaces, isSelected: this.#isSelected };
    const plans = this.#families.flatMap((family) =>
      planSockets(family, { ...situation, takeUnicast: this.#portWasFree.has(family) }),
    );
    plans.push(...planWitnesses(plans, !interfaces.every(this.#isSelected)));
    const stale = new Set(interfaces.map(({ name }) => name).filter(isStale));
    return this.#sockets.renew(plans, interfaces, stale);
  }

  #currentLinks(): Link[] {
    return this.#interfaces.flatMap((each) => {
      const { name, loopback, addresses, index } = each;
      const isNumbered = this.#system.zones === "index" && index !== undefined;
      const zone = isNumbered ? { zone: zoneOf(each, this.#system) } : undefined;
      const families = this.#families.filter((family) => this.#sockets.has({ link: name, family }));
      return families.length > 0 ? [{ name, loopback, families, addresses, ...zone }] : [];
    });
  }

  #announce(links: readonly Link[]): void {
    if (this.#closed || JSON.stringify(links) === JSON.stringify(this.#links)) return;
    this.#links = links;
    this.#listener.links(links);
  }

  /** Reports what is newly wrong, and sets the next poll. */
  #review(failures: readonly RouteFailure[]): void {
    if (this.#closed) return;
    this.#pollIn(this.#suspects.size > 0 ? POLL_AFTER_ERROR : POLL_INTERVAL);
    const links = this.#currentLinks();
    const problems = [
      ...failures.map((failure) => openingError(failure, this.#system)),
      ...this.#sendProblems,
    ];
    if (this.#scanner.failure) problems.push(this.#scanner.failure);
    else if (links.length === 0 && failures.length === 0) problems.push(noUsableInterface());
    for (const problem of this.#trouble.news(problems)) this.#listener.trouble(problem);
  }
}
