import type { Clock } from "@earshot/async-primitives";
import { invalid } from "../arguments.ts";
import type { VirtualHost } from "./host.ts";
import type { VirtualPacket } from "./packet.ts";

/** The faults of a virtual link. */
export interface LinkOptions {
  /** The chance, from 0 to 1, that a receiver misses a packet. */
  readonly loss?: number;
  /** The chance that a receiver gets a packet twice. */
  readonly duplication?: number;
  /** In milliseconds, drawn for each receiver, so a range reorders packets. The default is none. */
  readonly delay?: readonly [least: number, most: number];
}

/** One broadcast domain. Its conditions may be changed at any time. */
export class VirtualLink {
  loss: number;
  duplication: number;
  delay: readonly [least: number, most: number];
  /** @internal */
  readonly index: number;
  /** @internal */
  readonly hosts = new Set<VirtualHost>();
  readonly #clock: Clock;
  #apart = new Set<VirtualHost>();

  /** @internal */
  constructor(clock: Clock, index: number, { loss = 0, duplication = 0, delay = [0, 0] }: LinkOptions) {
    if (![loss, duplication].every((chance) => chance >= 0 && chance <= 1)) {
      throw invalid('"loss" and "duplication" are chances from 0 to 1.');
    }
    if (!Array.isArray(delay) || delay.length !== 2)
      throw invalid('"delay" is [least, most], in milliseconds.');
    this.#clock = clock;
    this.index = index;
    this.loss = loss;
    this.duplication = duplication;
    this.delay = delay;
  }

  /** Cuts `hosts` off from the rest. They still hear each other, and no interface notices. */
  partition(hosts: readonly VirtualHost[]): void {
    this.#apart = new Set(hosts);
  }

  heal(): void {
    this.#apart.clear();
  }

  /** @internal */
  carry(packet: VirtualPacket): void {
    const { random, after } = this.#clock;
    const [least, most] = this.delay;
    for (const host of this.hosts) {
      if (this.#apart.has(host) !== this.#apart.has(packet.sender)) continue;
      const deliver = (): void => host.deliver(packet);
      // The sender's own copy never leaves the machine.
      if (host === packet.sender) {
        after(0, deliver);
      } else if (random() >= this.loss) {
        after(least + random() * (most - least), deliver);
        if (random() < this.duplication) after(least + random() * (most - least), deliver);
      }
    }
  }
}
