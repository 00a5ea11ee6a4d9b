import { isIP, SocketAddress } from "node:net";
import type { AddressRecord, Name, ResourceRecord } from "@earshot/dns-wire";
import {
  addressesIn,
  type HeardRecord,
  type HostAddress,
  type RecordEvent,
  type RemovalReason,
} from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";

export interface HostFollower {
  changed(reason?: RemovalReason): void;
}

export function onLink(link: string | null): { interfaces: string[] } | undefined {
  return link === null ? undefined : { interfaces: [link] };
}

/** RFC 2782 wants a name as the target, but some devices spell out their address, in one label or in several. */
function addressSpeltBy(name: Name): AddressRecord | undefined {
  const text = Array.from({ length: name.labelCount }, (_, index) => name.labelText(index)).join(".");
  // A zone would name one of the sender's interfaces, not one of ours.
  if (!/^[\da-f:.]+$/i.test(text) || isIP(text) === 0) return undefined;
  const isIPv6 = text.includes(":");
  const { address } = new SocketAddress({ address: text, family: isIPv6 ? "ipv6" : "ipv4" });
  return { name, type: isIPv6 ? "AAAA" : "A", class: 1, cacheFlush: false, ttl: 0, address };
}

function rank({ family, address }: HostAddress): number {
  return family === "IPv4" ? 0 : address.includes("%") ? 2 : 1;
}

/** The addresses of one host on one link. */
export class HostWatch {
  readonly key: string;
  readonly heard = new Map<ResourceRecord, HeardRecord>();
  /** Each with the number of its SRV records that point here. */
  readonly followers = new Map<HostFollower, number>();
  /** The address that the host's name spells, if it does. It serves while no other is heard. */
  readonly literal: string | undefined;
  readonly #spelt: readonly HeardRecord[];
  readonly #stops: (() => void)[];
  #addresses: readonly HostAddress[] | undefined;
  #lastMerge:
    | { readonly lists: readonly (readonly HostAddress[])[]; readonly merged: readonly HostAddress[] }
    | undefined;

  constructor(source: RecordSource, key: string, name: Name, link: string | null) {
    this.key = key;
    const spelt = addressSpeltBy(name);
    this.literal = spelt?.address;
    this.#spelt = spelt === undefined ? [] : [{ record: spelt, interface: link }];
    const hear = (event: RecordEvent): void => {
      if (event.type === "added") this.heard.set(event.record, event);
      else this.heard.delete(event.record);
      this.#addresses = undefined;
      const reason = event.type === "removed" ? event.reason : undefined;
      for (const follower of this.followers.keys()) follower.changed(reason);
    };
    this.#stops = (["A", "AAAA"] as const).map((type) => source.listen(name, type, hear, onLink(link)));
  }

  /** Frozen, since every service of this host is given the same list. */
  get addresses(): readonly HostAddress[] {
    this.#addresses ??= Object.freeze(addressesIn(this.heard.size > 0 ? this.heard.values() : this.#spelt));
    return this.#addresses;
  }

  /** The addresses of all `hosts`: this one on several links. Its services share the list, as they do `addresses`. */
  addressesAcross(hosts: readonly HostWatch[]): readonly HostAddress[] {
    const lists = hosts.map((host) => host.addresses);
    const last = this.#lastMerge;
    if (last?.lists.length === lists.length && lists.every((list, at) => list === last.lists[at]))
      return last.merged;
    const merged = Object.freeze(lists.flat().sort((a, b) => rank(a) - rank(b)));
    this.#lastMerge = { lists, merged };
    return merged;
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }
}

/** One watch for each host, however many services point at it. */
export class HostWatches {
  readonly #source: RecordSource;
  readonly #watches = new Map<string, HostWatch>();

  constructor(source: RecordSource) {
    this.#source = source;
  }

  follow(name: Name, link: string | null, follower: HostFollower): HostWatch {
    const key = `${link} ${name.key}`;
    const watch = this.#watches.get(key) ?? new HostWatch(this.#source, key, name, link);
    this.#watches.set(key, watch);
    watch.followers.set(follower, (watch.followers.get(follower) ?? 0) + 1);
    return watch;
  }

  unfollow(watch: HostWatch, follower: HostFollower): void {
    const left = (watch.followers.get(follower) ?? 0) - 1;
    if (left > 0) watch.followers.set(follower, left);
    else watch.followers.delete(follower);
    if (watch.followers.size > 0) return;
    this.#watches.delete(watch.key);
    watch.stop();
  }
}
