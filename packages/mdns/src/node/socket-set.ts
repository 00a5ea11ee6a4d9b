import { setImmediate, setTimeout } from "node:timers/promises";
import { type Family, type IncomingDatagram, MDNS_PORT, type OutgoingDatagram } from "../core/link.ts";
import { isLinkLocal } from "../core/subnet.ts";
import { addressesOf, type Interface } from "./interfaces.ts";
import { MdnsSocket } from "./mdns-socket.ts";
import { OneShotSockets } from "./one-shot-sockets.ts";
import type { SocketPlan } from "./socket-plan.ts";
import { codeOf, GROUP, type Route, type RouteFailure } from "./sockets.ts";
import { type System, withZone } from "./system.ts";

/** A reply follows its query within half a second, so few need remembering. */
const REMEMBERED_ASKERS = 256;
/** Stacks test whether the port is free by holding it alone for an instant, so one refusal proves nothing. */
const BIND_RETRY_DELAYS = [20, 60, 200];
/** Node reads 32 datagrams from a socket in each turn of the event loop, so this empties a full buffer. */
const MOST_CATCH_UP_TURNS = 100;

export interface SocketListener {
  datagram(datagram: IncomingDatagram): void;
  /** A socket failed to read, and is replaced at the next renewal. */
  error(): void;
}

interface Outlet {
  readonly socket: MdnsSocket;
  readonly on: Interface;
  readonly selector: string;
}

/** The open sockets of one transport, and which of them sends what. */
export class SocketSet {
  readonly #system: System;
  readonly #listener: SocketListener;
  readonly #closing = new Set<Promise<void>>();
  /** The socket on which each recent unicast arrived: a resolver accepts a reply only from the address it asked. */
  readonly #asked = new Map<string, MdnsSocket>();
  readonly #oneShots: OneShotSockets;
  #sockets = new Map<string, MdnsSocket>();
  #outlets: Record<Family, Map<string, Outlet>> = { IPv4: new Map(), IPv6: new Map() };

  constructor(system: System, listener: SocketListener) {
    this.#system = system;
    this.#listener = listener;
    this.#oneShots = new OneShotSockets(listener.datagram);
  }

  /** Opens what is newly planned or touches a stale link, and only then closes what it replaces. */
  async renew(
    plans: readonly SocketPlan[],
    interfaces: readonly Interface[],
    stale: ReadonlySet<string>,
  ): Promise<RouteFailure[]> {
    const next = new Map<string, MdnsSocket>();
    for (const plan of plans) {
      const kept = this.#sockets.get(keyOf(plan));
      const isStale = [...plan.members, ...plan.shutOut].some(({ name }) => stale.has(name));
      if (kept && !isStale && !kept.isBroken) next.set(keyOf(plan), kept);
    }
    let failures = await this.#open(plans, next);
    for (const delay of BIND_RETRY_DELAYS) {
      if (!failures.some(({ error }) => this.#system.portHeld.includes(codeOf(error)))) break;
      await setTimeout(delay);
      failures = await this.#open(plans, next);
    }
    await this.#catchUp(
      [...this.#sockets].filter(([key, old]) => next.get(key) !== old).map(([, old]) => old),
    );
    this.#switchTo(next, interfaces);
    return failures;
  }

  has({ link, family }: Route): boolean {
    return this.#outlets[family].has(link);
  }

  /** A datagram for a link that has gone is dropped. */
  send({ bytes, link, family, to }: OutgoingDatagram, done: (error: Error | null) => void): void {
    const outlet = this.#outlets[family].get(link);
    if (!outlet) return;
    const { socket, on, selector } = outlet;
    if (to) {
      const sender = this.#asked.get(`${link} ${to.address} ${to.port}`) ?? socket;
      sender.queue.push({ bytes, address: withZone(to.address, on, this.#system), port: to.port, done });
    } else {
      socket.queue.push({ bytes, address: GROUP[family], port: MDNS_PORT, selector, done });
    }
  }

  sendOneShot(datagram: OutgoingDatagram): void {
    const outlet = this.#outlets[datagram.family].get(datagram.link);
    if (!outlet) return;
    const own = addressesOf(outlet.on, datagram.family);
    const source =
      datagram.family === "IPv4" ? outlet.selector : (own.find(isLinkLocal) ?? (own[0] as string));
    this.#oneShots.send(datagram, withZone(source, outlet.on, this.#system), outlet.selector);
  }

  hurry(): void {
    for (const { queue } of this.#sockets.values()) queue.hurry();
  }

  async drained(): Promise<void> {
    await Promise.all([...this.#closing, ...[...this.#sockets.values()].map(({ queue }) => queue.drained())]);
  }

  async close(): Promise<void> {
    this.#switchTo(new Map(), []);
    await Promise.all([this.#oneShots.close(), this.drained()]);
  }

  async #open(plans: readonly SocketPlan[], sockets: Map<string, MdnsSocket>): Promise<RouteFailure[]> {
    const failures: RouteFailure[] = [];
    for (const plan of plans) {
      let errors: Iterable<[string, unknown]>;
      try {
        const key = keyOf(plan);
        const followsStall = this.#sockets.get(key)?.queue.hasStalled ?? false;
        const socket = sockets.get(key) ?? (await MdnsSocket.open(plan, this.#listener.error, followsStall));
        sockets.set(key, socket);
        errors = await socket.join();
      } catch (error) {
        errors = plan.members.map(({ name }) => [name, error]);
      }
      // Multicast DNS works without direct unicast.
      if (plan.receives === "unicast") continue;
      for (const [link, error] of errors) failures.push({ link, family: plan.family, error });
    }
    return failures;
  }

  /** Lets sockets that are about to close deliver their backlog, and new ones discard what came before their filters. */
  async #catchUp(leaving: readonly MdnsSocket[]): Promise<void> {
    const received = (): number => leaving.reduce((sum, socket) => sum + socket.received, 0);
    // Only from here on does each turn span a poll for I/O.
    await setImmediate();
    for (let turn = 0; turn < MOST_CATCH_UP_TURNS; turn++) {
      const before = received();
      await setImmediate();
      if (received() === before) return;
    }
  }

  #switchTo(next: Map<string, MdnsSocket>, interfaces: readonly Interface[]): void {
    for (const [key, socket] of this.#sockets) if (next.get(key) !== socket) this.#retire(socket);
    this.#outlets = { IPv4: new Map(), IPv6: new Map() };
    const witnesses = [...next.values()].flatMap(({ witness }) => witness ?? []);
    for (const [key, socket] of next) {
      const { family, receives, members } = socket.plan;
      socket.orient(interfaces, witnesses);
      if (this.#sockets.get(key) !== socket) this.#listen(socket);
      for (const { name, selector } of receives === "unicast" ? [] : members) {
        const on = interfaces.find((candidate) => candidate.name === name);
        if (on && socket.serves(name)) this.#outlets[family].set(name, { socket, on, selector });
      }
    }
    this.#sockets = next;
  }

  #listen(socket: MdnsSocket): void {
    const remembering = (datagram: IncomingDatagram): void => {
      if (this.#asked.size >= REMEMBERED_ASKERS) this.#asked.clear();
      this.#asked.set(`${datagram.link} ${datagram.address} ${datagram.port}`, socket);
      this.#listener.datagram(datagram);
    };
    socket.listen(socket.plan.receives === "unicast" ? remembering : this.#listener.datagram);
  }

  #retire(socket: MdnsSocket): void {
    this.#asked.clear();
    const closing = socket.close().then(() => void this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}

function keyOf(plan: SocketPlan): string {
  return JSON.stringify(plan);
}
