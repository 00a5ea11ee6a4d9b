import { isInAny, isLinkLocal } from "../core/subnet.ts";
import type { Interface } from "./interfaces.ts";

/** More senders than a busy link has, and a bound on what forged ones can cost. */
const REMEMBERED_SOURCES = 4096;

/** What one socket can hear. Node does not tell on which interface a datagram arrived. */
export interface Hearing {
  /** The interfaces for which this socket is the reader. */
  readonly served: readonly Interface[];
  /** Others whose traffic reaches it too, once any socket on the machine has joined the group there. */
  readonly overheard: readonly Interface[];
  /** Unicast arrives looking like multicast, so a source in no subnet of ours may be routers away. */
  readonly mixed: boolean;
}

export interface Origin {
  readonly link: string;
  /** Without a zone. */
  readonly address: string;
}

/** Finds the link of a source by its zone, else by its subnet, else as the only one it could be. */
export function originOf(source: string, { served, overheard, mixed }: Hearing): Origin | null {
  const [address = source, zone] = source.split("%");
  const on = (link: Interface | undefined): Origin | null => (link ? { link: link.name, address } : null);
  if (zone !== undefined) {
    // Node reads the bytes of a sender's zone as Latin-1, and those of an interface's name as UTF-8.
    const spellings = [zone, Buffer.from(zone, "latin1").toString()];
    return on(served.find(({ name, index }) => spellings.includes(name) || zone === `${index}`));
  }

  const isNeighbour = ({ addresses }: Interface): boolean => isInAny(addresses, address);
  // Subnets may overlap, and what we sent ourselves has one of our own addresses.
  const isOwn = ({ addresses }: Interface): boolean => addresses.some((own) => own.address === address);
  for (const matches of [isOwn, isNeighbour]) {
    const link = served.find(matches);
    if (link || overheard.some(matches)) return on(link);
  }

  // RFC 6762 section 11: what was sent to the group is on-link, whatever its source.
  if (mixed && !isLinkLocal(address)) return null;
  const candidates = served.filter(({ loopback }) => !loopback);
  return candidates.length === 1 ? on(candidates[0]) : null;
}

/** `originOf` at the cost of one map look-up for a source that was seen before. */
export class Attribution {
  readonly #hearing: Hearing;
  readonly #known = new Map<string, Origin | null>();

  constructor(hearing: Hearing) {
    this.#hearing = hearing;
  }

  originOf(source: string): Origin | null {
    let origin = this.#known.get(source);
    if (origin === undefined) {
      if (this.#known.size >= REMEMBERED_SOURCES) this.#known.clear();
      origin = originOf(source, this.#hearing);
      this.#known.set(source, origin);
    }
    return origin;
  }
}
