import { isIP, SocketAddress } from "node:net";
import type { AddressRecord, Name, ResourceRecord, SrvRecord } from "@earshot/dns-wire";
import {
  addressesIn,
  followAliases,
  type HeardRecord,
  type HostAddress,
  latestFirst,
  type RecordEvent,
  type RemovalReason,
} from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";
import { type Addresses, ordersOf, rank } from "./namesakes.ts";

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

/** The addresses of one host on one link. */
export class HostWatch {
  readonly key: string;
  readonly heard = new Map<ResourceRecord, HeardRecord>();
  /** Each with the number of its SRV records that point here. */
  readonly followers = new Map<HostFollower, number>();
  /** The address that the host's name spells, if it does. It serves while no other is heard. */
  readonly literal: string | undefined;
  readonly #source: RecordSource;
  readonly #spelt: readonly HeardRecord[];
  readonly #stops: (() => void)[];
  #addresses: Addresses | undefined;
  #orderFor: ReturnType<typeof ordersOf>;
  #lastMerge: { readonly lists: readonly Addresses[]; readonly merged: Addresses } | undefined;

  constructor(source: RecordSource, key: string, name: Name, link: string | null) {
    this.key = key;
    this.#source = source;
    const spelt = addressSpeltBy(name);
    this.literal = spelt?.address;
    this.#spelt = spelt === undefined ? [] : [{ record: spelt, interface: link }];
    const hear = (event: RecordEvent): void => {
      if (event.type === "added") this.heard.set(event.record, event);
      else this.heard.delete(event.record);
      this.#change(event.type === "removed" ? event.reason : undefined);
    };
    const options = { ...onLink(link), onReorder: () => this.#change() };
    this.#stops = (["A", "AAAA"] as const).map((type) =>
      followAliases((asked, listener) => source.listen(asked, type, listener, options), name, hear),
    );
  }

  /** Frozen, since every service of this host is given the same list. */
  get addresses(): Addresses {
    this.#addresses ??= Object.freeze(this.#order());
    return this.#addresses;
  }

  addressesFor(srv: SrvRecord): Addresses {
    const { addresses } = this;
    return this.#orderFor?.(srv) ?? addresses;
  }

  /** Merges this host's lists from several links. Its services share the result, as they do `addresses`. */
  merge(lists: readonly Addresses[]): Addresses {
    const last = this.#lastMerge;
    if (last?.lists.length === lists.length && lists.every((list, at) => list === last.lists[at]))
      return last.merged;
    const merged = Object.freeze(lists.flat().sort((a, b) => rank(a) - rank(b)));
    this.#lastMerge = { lists, merged };
    return merged;
  }

  /** An SRV record points here that did not before. */
  noteService(): void {
    if (this.#orderFor !== undefined && this.#addresses !== undefined) this.#change();
  }

  stop(): void {
    for (const stop of this.#stops) stop();
  }

  #change(reason?: RemovalReason): void {
    this.#addresses = undefined;
    for (const follower of this.followers.keys()) follower.changed(reason);
  }

  #order(): HostAddress[] {
    const [first, second] = this.heard.values();
    this.#orderFor = undefined;
    if (first === undefined || second === undefined) return addressesIn(first ? [first] : this.#spelt);
    const held = this.#source.recall(first.record.name, onLink(first.interface));
    const addresses = addressesIn(latestFirst(this.heard.values(), held), this.#source.links?.());
    this.#orderFor = ordersOf(addresses, held);
    return addresses;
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
    watch.noteService();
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
