import type { Family } from "@earshot/mdns";
import type { Host } from "./host.ts";
import { Link } from "./link.ts";
import { Sandbox } from "./sandbox.ts";
import type { Subnets } from "./subnets.ts";

export interface HostOptions {
  /** The host name. The default is `h1`, `h2`… */
  name?: string;
  /** The default is the LAN's first link. `[]` leaves the host with loopback alone. */
  links?: readonly Link[];
  families?: readonly Family[];
}

export interface LanOptions {
  /** How many hosts to start with. The default is 2. */
  hosts?: number;
  /** The default for every host: both. */
  families?: readonly Family[];
  /** Those of the first link. */
  subnets?: Subnets;
}

type HostClass<Machine> = new (...args: ConstructorParameters<typeof Host>) => Machine;

/** A private network of Linux namespaces. Nothing joins it to the machine's own interfaces. */
export class Lan<Machine extends Host> {
  readonly hosts: Machine[] = [];
  /** The first link. By default its nth host is 198.51.100.n, fd00:a2a::n and fe80::n. */
  readonly link: Link;
  readonly #switch = new Sandbox("switch");
  readonly #families: readonly Family[];
  readonly #hostClass: HostClass<Machine>;
  #links = 1;

  private constructor(hostClass: HostClass<Machine>, families: readonly Family[], subnets?: Subnets) {
    this.#hostClass = hostClass;
    this.#families = families;
    this.link = new Link(this.#switch, 0, subnets);
  }

  /** Builds a LAN. It ends on `close()` or with this process, however that ends. */
  static async create<Machine extends Host>(
    hostClass: HostClass<Machine>,
    { hosts = 2, families = ["IPv4", "IPv6"], subnets }: LanOptions = {},
  ): Promise<Lan<Machine>> {
    const lan = new Lan(hostClass, families, subnets);
    try {
      await lan.#switch.ready();
      await lan.#addBridge(lan.link);
      await Promise.all(Array.from({ length: hosts }, () => lan.addHost()));
      return lan;
    } catch (error) {
      await lan.close();
      throw error;
    }
  }

  /** The nth host, counted from 1 as its name and addresses are. */
  host(n: number): Machine {
    const host = this.hosts[n - 1];
    if (!host) throw new RangeError(`This LAN has hosts 1 to ${this.hosts.length}, not ${n}`);
    return host;
  }

  async addHost({
    name,
    links = [this.link],
    families = this.#families,
  }: HostOptions = {}): Promise<Machine> {
    const number = this.hosts.length + 1;
    const host = new this.#hostClass(this.#switch, number, name ?? `h${number}`, families);
    this.hosts.push(host);
    await host.ready();
    for (const link of links) await host.connect(link);
    return host;
  }

  /** Another link. The nth host on the kth extra link is 198.18.k.n and fd00:a2a:k::n. */
  async addLink(): Promise<Link> {
    const link = new Link(this.#switch, this.#links++);
    await this.#addBridge(link);
    return link;
  }

  /** Kills every process on the LAN. Nobody gets to say goodbye. */
  async close(): Promise<void> {
    await Promise.all([...this.hosts, this.#switch].map((sandbox) => sandbox.close()));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #addBridge({ bridge }: Link): Promise<void> {
    return this.#switch.ip(
      `link add name ${bridge} type bridge mcast_snooping 0`,
      `link set dev ${bridge} up`,
    );
  }
}
