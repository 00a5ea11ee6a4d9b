import { randomUUID } from "node:crypto";
import { AGENT_TYPE } from "@earshot/a2a-profile";
import { Name } from "@earshot/dns-wire";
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

  /** Asks until `listening` ends, and resolves to the agents' instance names. */
  async listen(mdns: Mdns, listening: Promise<void>): Promise<Name[]> {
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
    const pointers = mdns.watch(`${AGENT_TYPE}.local`, "PTR");
    await listening;
    for (const stop of stops) stop();
    const targets = pointers
      .snapshot()
      .flatMap(({ record }) => (record.type === "PTR" ? [record.target] : []));
    return [...new Map(targets.map((target) => [target.key, target])).values()];
  }

  #see({ address, link, bytes }: IncomingDatagram): void {
    if (!isOwn(address, this.links)) {
      if (this.neighbours.size < MOST_NEIGHBOURS) this.neighbours.add(address);
    } else if (Buffer.from(bytes).includes(this.#marker)) this.echoed.add(link);
  }
}
