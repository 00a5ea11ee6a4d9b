// Hosts, the links that join them, and the packets on those. Each refers to the other two.
import type { Clock } from "@earshot/async-primitives";
import { decode, encode, type Message, type MessageInit } from "@earshot/dns-wire";
import { invalid } from "../arguments.ts";
import type { Limits } from "../core/limits.ts";
import { type Endpoint, type Family, type Link, type LinkAddress, MDNS_PORT } from "../core/link.ts";
import type { Mdns } from "../mdns.ts";
import { createMdns } from "../open.ts";
import type { Platform } from "../platform.ts";
import { addressesOn, LOOPBACK_ADDRESSES } from "./addresses.ts";
import { VirtualMachine } from "./machine.ts";

/** The options of `addHost`. */
export interface VirtualHostOptions {
  /** The default is `h1` for the first host, and so on. */
  readonly name?: string;
  /** They become `eth0`, `eth1` and so on; a link listed twice gets two. The default is the network's first link. */
  readonly links?: readonly VirtualLink[];
  readonly families?: readonly Family[];
  /** Whether it also has `lo`. */
  readonly loopback?: boolean;
  readonly limits?: Partial<Limits>;
}

/** How a packet made by hand is addressed. */
export interface SendOptions {
  /** The default is the link of the first interface. */
  readonly link?: VirtualLink;
  /** The default is that of `to` or `source`, and else the host's first. */
  readonly family?: Family;
  /** An address, at port 5353 unless one is given. The default is the mDNS group. */
  readonly to?: string | Endpoint;
  /** The source port. The default is 5353. */
  readonly port?: number;
  /** A source address other than the host's own. */
  readonly source?: string;
}

/** @internal */
export interface Surroundings {
  readonly clock: Clock;
  readonly number: number;
  /** A host number that nobody has. */
  spareNumber(): number;
  record(packet: VirtualPacket): void;
}

interface Port {
  readonly medium: VirtualLink;
  link: Link;
  isUp: boolean;
}

/** A machine on a virtual network. It runs a stack once `mdns` is read, and can also send and receive by hand. */
export class VirtualHost {
  readonly name: string;
  /** What has reached this host from others, oldest first. */
  readonly received: VirtualPacket[] = [];
  readonly #surroundings: Surroundings;
  readonly #options: VirtualHostOptions;
  readonly #machine: VirtualMachine;
  readonly #ports: Port[] = [];
  #mdns: Mdns | undefined;

  /** @internal */
  constructor(surroundings: Surroundings, options: VirtualHostOptions) {
    const { clock, number } = surroundings;
    this.name = options.name ?? `h${number}`;
    this.#surroundings = surroundings;
    this.#options = options;
    this.#machine = new VirtualMachine(this.name, clock, {
      links: () => this.links,
      send: ({ bytes, link, family, to }, sourcePort) => {
        const port = this.#ports.find((each) => each.link.name === link);
        if (port?.isUp) this.#transmit(port, bytes, { family, to, port: sourcePort });
      },
    });
    for (const medium of options.links ?? []) this.#addPort(medium);
    if (options.loopback) {
      const link: Link = { name: "lo", loopback: true, families: ["IPv4"], addresses: LOOPBACK_ADDRESSES };
      this.#plug({ medium: new VirtualLink(clock, -1, {}), link, isUp: true });
    }
  }

  get mdns(): Mdns {
    this.#mdns ??= createMdns({ platform: this.platform, limits: this.#options.limits });
    return this.#mdns;
  }

  /** For `createMdns({ platform })`, which stands for a second process on this host. */
  get platform(): Platform {
    return this.#machine;
  }

  /** The interfaces that are up. */
  get links(): Link[] {
    return this.#ports.filter(({ isUp }) => isUp).map(({ link }) => link);
  }

  /** Sends a packet made by hand, as another implementation might. */
  send(message: MessageInit | Uint8Array, options: SendOptions = {}): void {
    const port = this.#ports.find(({ medium, isUp }) => isUp && medium === (options.link ?? medium));
    if (port === undefined) throw invalid(`${this.name} is not connected to that link.`);
    this.#transmit(port, message instanceof Uint8Array ? message : encode(message), options);
  }

  /** Brings up the interface on `link`, which is new unless it was disconnected. */
  connect(link: VirtualLink): void {
    if (!this.#ports.some(({ medium }) => medium === link)) this.#addPort(link);
    this.#alter(link, (port) => (port.isUp = true));
  }

  disconnect(link: VirtualLink): void {
    this.#alter(link, (port) => (port.isUp = false));
  }

  /** Gives the interface on `link` other addresses: these, or else unused ones of the same subnet. */
  renumber(link: VirtualLink, addresses?: readonly LinkAddress[]): void {
    this.#alter(link, (port) => {
      const next = addresses ?? addressesOn(link.index, this.#surroundings.spareNumber(), port.link.families);
      port.link = { ...port.link, addresses: next, families: [...new Set(next.map(({ family }) => family))] };
    });
  }

  /** Stops the host's timers and packets until `wake`. */
  sleep(): void {
    this.#machine.sleep();
  }

  wake(): void {
    this.#machine.wake();
  }

  /** Stops the host for good, with no goodbye. */
  crash(): void {
    this.#machine.crash();
  }

  /** @internal */
  deliver(packet: VirtualPacket): void {
    if (!this.#machine.isRunning) return;
    const { bytes, family, from, to } = packet;
    for (const { medium, link, isUp } of this.#ports) {
      if (!isUp || medium !== packet.link || !link.families.includes(family)) continue;
      if (to !== undefined && !link.addresses.some(({ address }) => address === to.address)) continue;
      if (packet.sender !== this) this.received.push(packet);
      const datagram = { ...from, bytes, link: link.name, family, unicast: to !== undefined };
      this.#machine.deliver(datagram, to?.port ?? MDNS_PORT);
    }
  }

  #transmit({ medium, link }: Port, bytes: Uint8Array, options: SendOptions): void {
    const to = typeof options.to === "string" ? { address: options.to, port: MDNS_PORT } : options.to;
    const given = to?.address ?? options.source;
    const family = options.family ?? (given ? (given.includes(":") ? "IPv6" : "IPv4") : link.families[0]);
    // Of IPv6 addresses the link-local one is last, and is the source that a kernel picks for the group.
    const own = link.addresses.findLast((each) => each.family === family);
    if (own === undefined) throw invalid(`${this.name} has no ${family} address on ${link.name}.`);
    const from = { address: options.source ?? own.address, port: options.port ?? MDNS_PORT };
    const time = this.#surroundings.clock.now();
    const packet = packetOf({ time, sender: this, link: medium, family: own.family, from, to, bytes });
    this.#surroundings.record(packet);
    medium.carry(packet);
  }

  #addPort(medium: VirtualLink): void {
    const { families = ["IPv4", "IPv6"] } = this.#options;
    const number = medium.hosts.has(this) ? this.#surroundings.spareNumber() : this.#surroundings.number;
    const name = `eth${this.#ports.filter(({ link }) => !link.loopback).length}`;
    const addresses = addressesOn(medium.index, number, families);
    this.#plug({ medium, link: { name, loopback: false, families, addresses }, isUp: true });
  }

  #plug(port: Port): void {
    this.#ports.push(port);
    port.medium.hosts.add(this);
  }

  #alter(medium: VirtualLink, change: (port: Port) => unknown): void {
    for (const port of this.#ports) if (port.medium === medium) change(port);
    this.#machine.linksChanged();
  }
}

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

/** A datagram as it was sent, whether or not it arrived. */
export interface VirtualPacket {
  readonly time: number;
  readonly sender: VirtualHost;
  readonly link: VirtualLink;
  readonly family: Family;
  readonly from: Endpoint;
  /** Absent for the mDNS group. */
  readonly to: Endpoint | undefined;
  readonly bytes: Uint8Array;
  /** Decoded when first read, which throws if `bytes` are no message. */
  readonly message: Message;
}

function packetOf(fields: Omit<VirtualPacket, "message">): VirtualPacket {
  let message: Message | undefined;
  return {
    ...fields,
    get message() {
      message ??= decode(fields.bytes);
      return message;
    },
  };
}
