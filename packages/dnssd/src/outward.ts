// Which of this machine's interfaces lead to distant clients, and which only to its own containers and guests.
import { createSocket } from "node:dgram";
import { readFileSync } from "node:fs";
import { hostname, networkInterfaces, uptime } from "node:os";
import { type Clock, inBackground } from "@earshot/async-primitives";
import { guard } from "@earshot/mdns";

export interface OwnAddress {
  /** Of its interface. */
  readonly name: string;
  readonly address: string;
  readonly mac: string;
  readonly internal: boolean;
  /** Not 0 for a link-local IPv6 address. */
  readonly scopeid?: number | undefined;
}

/** This start of the kernel, which its containers share. `uptime` is in seconds. */
export interface Boot {
  readonly id: string;
  readonly uptime: number;
}

export interface Machine {
  name(): string;
  /** Only Linux tells it. */
  boot(): Boot | undefined;
  addresses(): readonly OwnAddress[];
  /** The address from which a packet to `destination` would leave, if there is a route. */
  sourceFor(destination: string): Promise<string | undefined>;
}

export interface Outlook {
  readonly addresses: readonly OwnAddress[];
  /** The interfaces of the default routes, and those that lead to the destinations that were named. */
  readonly routed: readonly string[];
}

/** Each is reserved for documentation, so only a default route leads there. */
const FAR_AWAY = ["203.0.113.254", "2001:db8:ffff::1"];
const LOOK_EVERY = 1000;
const GUEST_NETWORK =
  /^(docker|br-[\da-f]{12}$|veth|virbr|lx[cd]br|incusbr|podman|cni|flannel|cali|cilium|kube-|vboxnet|vmnet|bridge1\d\d$|VMware|VirtualBox)/i;

/** Whether an interface is named as those are that Docker and its like make. */
export const isGuestNetwork = (name: string): boolean => GUEST_NETWORK.test(name);

/** `eth0:1` is another address of `eth0`. */
export const deviceOf = (name: string): string => name.replace(/:\w+$/, "");

export const thisMachine: Machine = {
  name: () => hostname().replace(/\..*/, ""),
  boot() {
    try {
      return { id: readFileSync("/proc/sys/kernel/random/boot_id", "latin1").slice(0, 8), uptime: uptime() };
    } catch {
      return undefined;
    }
  },
  addresses: () =>
    Object.entries(networkInterfaces()).flatMap(([name, all = []]) => all.map((each) => ({ ...each, name }))),
  sourceFor(destination) {
    // Connecting a datagram socket looks the route up, and sends nothing.
    const socket = createSocket(destination.includes(":") ? "udp6" : "udp4");
    return new Promise<string | undefined>((resolve) => {
      socket.on("error", () => resolve(undefined)).on("connect", () => resolve(socket.address().address));
      socket.bind({ exclusive: true }, () => socket.connect(9, destination));
    }).finally(() => socket.close());
  },
};

export async function outlookOf(machine: Machine, destinations: readonly string[]): Promise<Outlook> {
  const sources = await Promise.all([...FAR_AWAY, ...destinations].map((each) => machine.sourceFor(each)));
  const addresses = machine.addresses();
  const routed = sources.flatMap((source, index) => {
    const own = addresses.find(({ address }) => address === source?.replace(/%.*/, ""));
    // A DNS server may well run in one of this machine's containers.
    return own === undefined || (index >= FAR_AWAY.length && isGuestNetwork(own.name))
      ? []
      : deviceOf(own.name);
  });
  return { addresses, routed };
}

/** Follows the outlook while anyone listens. Node tells of no change, so it polls, once for all listeners. */
export class Lookout {
  readonly #look: () => Promise<Outlook>;
  readonly #clock: Clock;
  readonly #listeners = new Set<(outlook: Outlook) => void>();
  #latest: Outlook | undefined;
  #cancel: (() => void) | undefined;

  constructor(machine: Machine, destinations: readonly string[], clock: Clock) {
    this.#look = () => outlookOf(machine, destinations);
    this.#clock = inBackground(clock);
  }

  /** Calls back as soon as the outlook is known, and at each change. Returns the way to stop. */
  listen(listener: (outlook: Outlook) => void): () => void {
    this.#listeners.add(listener);
    if (this.#latest !== undefined) listener(this.#latest);
    if (this.#cancel === undefined) void this.#poll();
    return () => {
      if (!this.#listeners.delete(listener) || this.#listeners.size > 0) return;
      this.#cancel?.();
      this.#cancel = this.#latest = undefined;
    };
  }

  async #poll(): Promise<void> {
    let isCancelled = false;
    this.#cancel = () => {
      isCancelled = true;
    };
    // Android refuses to list its interfaces, and any system may when it is short of descriptors.
    const outlook = await this.#look().catch(() => this.#latest ?? { addresses: [], routed: [] });
    if (isCancelled) return;
    this.#cancel = this.#clock.after(LOOK_EVERY, () => void this.#poll());
    if (JSON.stringify(outlook) === JSON.stringify(this.#latest)) return;
    this.#latest = outlook;
    for (const listener of [...this.#listeners]) guard(() => listener(outlook));
  }
}
