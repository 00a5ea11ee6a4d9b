import { randomUUID } from "node:crypto";
import { Name } from "@earshot/dns-wire";
import { browse } from "@earshot/dnssd";
import type { HeardRecord, IncomingDatagram, Link, Mdns, MdnsError, Platform } from "@earshot/mdns";
import { isOwn } from "../agents/reach.ts";

/** Anyone can make up source addresses, and a few prove the point. */
const MOST_NEIGHBOURS = 1000;
const MOST_QUESTIONS = 10;
const LOCAL = Name.parse("local");

/** What was seen on the link while listening. */
export interface Sightings {
  readonly links: readonly Link[];
  /** The links on which our own question came back. */
  readonly echoed: ReadonlySet<string>;
  /** Other machines' addresses from which any mDNS packet came. */
  readonly neighbours: ReadonlySet<string>;
  readonly trouble: readonly MdnsError[];
}

/** Looks at every datagram on its way to the stack, which by itself tells nobody who sent what. */
export class Survey implements Sightings {
  links: readonly Link[] = [];
  readonly echoed = new Set<string>();
  readonly neighbours = new Set<string>();
  readonly trouble: MdnsError[] = [];
  /** Open the stack on this. */
  readonly platform: Platform;
  readonly #marker = `earshot-doctor-${randomUUID()}`;

  constructor(machine: Platform) {
    this.platform = {
      clock: machine.clock,
      hostname: machine.hostname,
      interfaces: () => machine.interfaces?.() ?? [],
      open: (selection, listener) =>
        machine.open(selection, {
          woke: () => listener.woke(),
          trouble: (error) => listener.trouble(error),
          links: (links) => {
            this.links = links;
            listener.links(links);
          },
          datagram: (datagram) => {
            this.#see(datagram);
            listener.datagram(datagram);
          },
        }),
    };
  }

  /** Asks until `listening` ends, and resolves to the names of the type's instances. */
  async listen(mdns: Mdns, type: string, listening: () => Promise<void>): Promise<string[]> {
    // A reply to a one-shot query would pass a firewall that keeps all else out.
    const list = browse(type, { mdns, oneShot: false });
    const stops: (() => void)[] = [];
    const ask = (name: Name | string): void => void stops.push(mdns.listen(name, "PTR", () => {}));
    // Nobody answers this one: it only has to come back.
    ask(`${this.#marker}.local`);
    // A neighbour stays silent if this machine has just named the same types (RFC 6762 7.4). Instances differ.
    const followType = ({ record }: HeardRecord): void => {
      const isType = record.type === "PTR" && record.target.endsWith(LOCAL);
      if (isType && this.neighbours.size === 0 && stops.length < MOST_QUESTIONS) ask(record.target);
    };
    stops.push(mdns.listen("_services._dns-sd._udp.local", "PTR", followType));
    await listening();
    for (const stop of stops) stop();
    return [...new Set([...list.snapshot(), ...list.unresolved()].map(({ name }) => name))];
  }

  #see({ address, link, bytes }: IncomingDatagram): void {
    if (!isOwn(address, this.links)) {
      if (this.neighbours.size < MOST_NEIGHBOURS) this.neighbours.add(address);
    } else if (Buffer.from(bytes).includes(this.#marker)) this.echoed.add(link);
  }
}
