// Which of a host's addresses to give a distant client. Resolvers shuffle a set, so a poor one cannot just come last.
import { BlockList } from "node:net";
import type { AddressRecord } from "@earshot/dns-wire";
import type { Link, Mdns } from "@earshot/mdns";
import { isGuestNetwork } from "../outward.ts";
import { GATHERING, PATIENCE } from "./limits.ts";

export interface HeardAddress {
  readonly record: AddressRecord;
  readonly links: readonly (string | null)[];
}

/** A gateway has a few links beside those that lead to its clients. More are bridges, whatever their names. */
const MOST_SIDE_LINKS = 3;
const [GUEST, DOUBTFUL, OUTWARD] = [0, 1, 2];

const subnetsByLink = new WeakMap<Link, BlockList>();

function isInSubnet({ type, address }: AddressRecord, link: Link): boolean {
  let subnets = subnetsByLink.get(link);
  if (subnets === undefined) {
    subnets = new BlockList();
    for (const own of link.addresses)
      subnets.addSubnet(own.address, own.prefixLength, own.family === "IPv4" ? "ipv4" : "ipv6");
    subnetsByLink.set(link, subnets);
  }
  return subnets.check(address, type === "A" ? "ipv4" : "ipv6");
}

export class FarAddresses {
  /** The interfaces that lead to the clients, or away from this machine. */
  routed: readonly string[] = [];
  readonly #mdns: Pick<Mdns, "links">;

  constructor(mdns: Pick<Mdns, "links">) {
    this.#mdns = mdns;
  }

  /**
   * Those heard on the most outward link, as this machine's own services are heard on each of its bridges. Of these,
   * in each family, those in that link's subnet, as some hosts tell the addresses of all their bridges.
   */
  best(heard: readonly HeardAddress[]): AddressRecord[] {
    if (heard.length < 2) return heard.map(({ record }) => record);
    const hearings = heard.flatMap(({ record, links }) =>
      links.map((name) => {
        const link = this.#mdns.links.find((each) => each.name === name);
        return {
          record,
          reach: link ? this.#reachOf(link) : GUEST,
          isNear: link !== undefined && isInSubnet(record, link),
        };
      }),
    );
    const farthest = Math.max(...hearings.map(({ reach }) => reach));
    const outermost = hearings.filter(({ reach }) => reach === farthest);
    const nearTypes = new Set(outermost.filter(({ isNear }) => isNear).map(({ record }) => record.type));
    const chosen = outermost.filter(({ record, isNear }) => isNear || !nearTypes.has(record.type));
    return [...new Set(chosen.map(({ record }) => record))];
  }

  /** How long after a first question other links may still have a say. */
  gatheringFor(heard: readonly HeardAddress[]): number {
    const outward = this.#mdns.links.filter((link) => this.#reachOf(link) === OUTWARD);
    const answered = outward.filter(({ name }) => heard.some(({ links }) => links.includes(name)));
    if (answered.length === outward.length) return 0;
    return answered.length > 0 ? GATHERING : PATIENCE;
  }

  #reachOf({ name, loopback }: Link): number {
    if (loopback) return GUEST;
    if (this.routed.includes(name)) return OUTWARD;
    if (isGuestNetwork(name)) return GUEST;
    const sideLinks = this.#mdns.links.filter(
      (each) => !each.loopback && !this.routed.includes(each.name) && !isGuestNetwork(each.name),
    );
    return sideLinks.length > MOST_SIDE_LINKS ? DOUBTFUL : OUTWARD;
  }
}
