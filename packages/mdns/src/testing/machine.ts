import type { Clock } from "@earshot/async-primitives";
import { type IncomingDatagram, type Link, MDNS_PORT, type OutgoingDatagram } from "../core/link.ts";
import { MdnsError } from "../errors.ts";
import type { LinkSelection, Platform, Transport, TransportListener } from "../platform.ts";

interface Wiring {
  links(): readonly Link[];
  send(datagram: OutgoingDatagram, port: number): void;
}

const FIRST_ONE_SHOT_PORT = 61_000;

/** What a stack sees of a virtual host: its clock and its transports, which stop while the host does. */
export class VirtualMachine implements Platform {
  readonly hostname: string;
  readonly clock: Clock;
  readonly #wiring: Wiring;
  readonly #open = new Map<TransportListener, LinkSelection & { readonly oneShotPort: number }>();
  #nextPort = FIRST_ONE_SHOT_PORT;
  /** Timers that have not fired, each with the way to take it off the network's clock. */
  readonly #timers = new Map<() => void, () => void>();
  #overdue: (() => void)[] = [];
  #state: "running" | "asleep" | "crashed" = "running";

  constructor(hostname: string, clock: Clock, wiring: Wiring) {
    this.hostname = hostname;
    this.#wiring = wiring;
    const after = (milliseconds: number, callback: () => void): (() => void) => {
      const fire = (): void => {
        if (this.#state === "asleep") this.#overdue.push(fire);
        else if (this.#timers.delete(fire)) callback();
      };
      if (this.#state !== "crashed") this.#timers.set(fire, clock.after(milliseconds, fire));
      return () => {
        this.#timers.get(fire)?.();
        this.#timers.delete(fire);
      };
    };
    this.clock = { now: clock.now, random: clock.random, after };
  }

  get isRunning(): boolean {
    return this.#state === "running";
  }

  interfaces(): readonly Link[] {
    return this.#wiring.links();
  }

  open(selection: LinkSelection, listener: TransportListener): Transport {
    const names = this.#wiring.links().map(({ name }) => name);
    const unknown = selection.interfaces?.find((name) => !names.includes(name));
    if (unknown !== undefined) {
      const message = `${this.hostname} has no interface ${JSON.stringify(unknown)}. It has: ${names.join(", ")}.`;
      throw new MdnsError("unknown-interface", message);
    }
    const oneShotPort = this.#nextPort++;
    this.#open.set(listener, { ...selection, oneShotPort });
    const sendFrom = (port: number) => (datagram: OutgoingDatagram) => {
      if (this.isRunning && this.#open.has(listener)) this.#wiring.send(datagram, port);
    };
    return {
      ready: Promise.resolve().then(() => this.#tellLinks(listener)),
      send: sendFrom(MDNS_PORT),
      sendOneShot: sendFrom(oneShotPort),
      drained: async () => {},
      close: async () => void this.#open.delete(listener),
    };
  }

  deliver(datagram: IncomingDatagram, port: number): void {
    for (const [listener, { interfaces, families, oneShotPort }] of this.#open) {
      if (interfaces?.includes(datagram.link) === false || families?.includes(datagram.family) === false)
        continue;
      if (port === MDNS_PORT) listener.datagram(datagram);
      else if (port === oneShotPort) listener.datagram({ ...datagram, oneShot: true });
    }
  }

  linksChanged(): void {
    if (this.isRunning) for (const listener of this.#open.keys()) this.#tellLinks(listener);
  }

  sleep(): void {
    if (this.isRunning) this.#state = "asleep";
  }

  wake(): void {
    if (this.#state !== "asleep") return;
    this.#state = "running";
    for (const listener of this.#open.keys()) listener.woke();
    this.linksChanged();
    for (const fire of this.#overdue.splice(0)) fire();
  }

  crash(): void {
    this.#state = "crashed";
    for (const cancel of this.#timers.values()) cancel();
    this.#timers.clear();
  }

  #tellLinks(listener: TransportListener): void {
    const selection = this.#open.get(listener);
    if (selection === undefined) return;
    const links = this.#wiring
      .links()
      .filter(({ name }) => selection.interfaces?.includes(name) ?? true)
      .map((link) => ({
        ...link,
        families: link.families.filter((family) => selection.families?.includes(family) ?? true),
      }));
    listener.links(links.filter(({ families }) => families.length > 0));
  }
}
