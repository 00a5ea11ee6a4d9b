import { setImmediate } from "node:timers/promises";
import type { Clock } from "@earshot/async-primitives";
import { invalid } from "../arguments.ts";
import { VirtualClock } from "./clock.ts";
import {
  type LinkOptions,
  VirtualHost,
  type VirtualHostOptions,
  VirtualLink,
  type VirtualPacket,
} from "./host.ts";
import { type RecordedDatagram, type ReplayOptions, replay } from "./replay.ts";

/** Hosts count up from 1 and spare addresses down from here, in one /24. */
const LAST_HOST_NUMBER = 254;

const LONGEST_RUN = 3_600_000;

/** A tick that is asked for from a microtask comes only when no microtask is left. */
async function promisesSettled(): Promise<void> {
  await undefined;
  await new Promise((resolve) => process.nextTick(resolve));
}

/**
 * Hosts and links on virtual time, where mDNS and DNS-SD on the link run without a socket or a real timer. The
 * same seed gives the same run.
 *
 * @example
 * const network = new VirtualNetwork();
 * const { mdns } = network.addHost();
 * await network.run(publish({ name: "Printer", type: "_ipp._tcp", port: 631, mdns }));
 * await network.advance(3_600_000);
 */
export class VirtualNetwork {
  /** The link that hosts are on unless they are given others. */
  readonly link: VirtualLink;
  /** Everything sent so far, oldest first. It may be emptied. */
  readonly packets: VirtualPacket[] = [];
  readonly #clock: VirtualClock;
  #links = 0;
  #hosts = 0;
  #spares = 0;

  /** The link options are those of `link`. */
  constructor({ seed = 1, ...link }: LinkOptions & { readonly seed?: number } = {}) {
    this.#clock = new VirtualClock(seed);
    this.link = this.addLink(link);
  }

  get clock(): Clock {
    return this.#clock;
  }

  /** In milliseconds, from 0. */
  get now(): number {
    return this.#clock.now();
  }

  /** Timers and packets in flight. None is left once everything is closed and the last packet has landed. */
  get pendingTimers(): number {
    return this.#clock.pendingTimers;
  }

  addLink(options: LinkOptions = {}): VirtualLink {
    return new VirtualLink(this.#clock, this.#links++, options);
  }

  addHost({ links = [this.link], ...options }: VirtualHostOptions = {}): VirtualHost {
    const unused = (number: number): number => {
      if (this.#hosts + this.#spares <= LAST_HOST_NUMBER) return number;
      throw invalid(`A virtual network has room for ${LAST_HOST_NUMBER} hosts and changes of address.`);
    };
    return new VirtualHost(
      {
        clock: this.#clock,
        number: unused(++this.#hosts),
        spareNumber: () => unused(LAST_HOST_NUMBER - this.#spares++),
        record: (packet) => this.packets.push(packet),
      },
      { ...options, links },
    );
  }

  /** Lets this much time pass. Promises settle between timers, as they would in real time. */
  async advance(milliseconds: number): Promise<void> {
    if (!Number.isFinite(milliseconds) || milliseconds < 0) {
      throw invalid("Time advances by a number of milliseconds, 0 or more.");
    }
    const end = this.now + milliseconds;
    do await promisesSettled();
    while (this.#clock.step(end));
  }

  /**
   * Plays datagrams on a link with their own timing, the first at once, and lets time pass until the last has
   * landed. They come from addresses that count as on that link.
   *
   * @example
   * await network.replay(readCapture("office.pcapng"));
   */
  async replay(
    datagrams: Iterable<RecordedDatagram> | AsyncIterable<RecordedDatagram>,
    { link = this.link, overhear = false }: ReplayOptions = {},
  ): Promise<void> {
    const record = (packet: VirtualPacket): void => void this.packets.push(packet);
    const surroundings = { clock: this.#clock, number: 0, spareNumber: () => 0, record };
    const player = new VirtualHost(surroundings, { name: "replay", links: [link] });
    await replay(datagrams, player, { link, overhear }, (milliseconds) => this.advance(milliseconds));
  }

  /** Lets time pass until `promise` settles, for at most an hour. Real I/O gets one turn between two timers. */
  async run<Value>(promise: PromiseLike<Value>): Promise<Value> {
    let isSettled = false;
    const settle = (): boolean => (isSettled = true);
    promise.then(settle, settle);
    const end = this.now + LONGEST_RUN;
    for (await setImmediate(); !isSettled; await setImmediate()) {
      if (this.#clock.nextDeadline > end)
        throw new Error("The promise did not settle in an hour of virtual time.");
      this.#clock.step(end);
    }
    return promise;
  }
}
