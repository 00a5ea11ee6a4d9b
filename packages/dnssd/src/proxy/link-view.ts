// What the link has to show for a question, and whether it is time to say so. Names here are still in `.local`.
import type { Clock } from "@earshot/async-primitives";
import type { AddressRecord, Name, ResourceRecord } from "@earshot/dns-wire";
import { LOCAL, typeListName } from "../names.ts";
import { isNearOnly } from "../near-only.ts";
import { type Asked, LONGEST_ALIAS_CHAIN } from "../unicast/reply.ts";
import type { FarAddresses, HeardAddress } from "./far-addresses.ts";
import { GATHERING, LONGEST_GATHERING, LULL, PATIENCE, SURE_SILENCE } from "./limits.ts";
import { isLocalInstance, type LinkWatches, leadsOf, type Watch } from "./link-watches.ts";

export interface Found {
  /** Any aliases come first. There may be none. */
  readonly records: readonly ResourceRecord[];
  /** The link may yet answer what it has not. */
  readonly isEarly: boolean;
}

/** What to answer with; or that it is too soon to say; or that the link cannot be asked now. */
export type Finding = Found | "waiting" | "overloaded";

const NOTHING: Found = { records: [], isEarly: false };
const ADDRESS_TYPES = ["A", "AAAA"] as const;
const isAddressType = (type: Asked["type"]): boolean => type === "A" || type === "AAAA";
const TYPE_LIST = typeListName(LOCAL);

/** The service type that a name is or lies under: `_ipp._tcp.local`, or the bare `_tcp.local`. */
function typeIn(name: Name): Name | undefined {
  let type = name;
  while (type.labelCount > 3) type = type.parent();
  return type.labelCount > 1 && /^_(tcp|udp)$/i.test(type.labelText(type.labelCount - 2)) ? type : undefined;
}

export class LinkView {
  readonly #watches: LinkWatches;
  readonly #types: readonly Name[] | undefined;
  readonly #far: FarAddresses;
  readonly #clock: Clock;
  readonly #reachable = new WeakMap<ResourceRecord, boolean>();

  /** With `types`, only their instances and those instances' hosts are shown. */
  constructor(watches: LinkWatches, types: readonly Name[] | undefined, far: FarAddresses, clock: Clock) {
    this.#far = far;
    this.#watches = watches;
    this.#types = types;
    this.#clock = clock;
  }

  find(asked: Asked, client: string): Finding {
    const { name, type } = asked;
    if (typeIn(name) === undefined) {
      if (!this.#showsHost(name)) return this.#areTypesKnown() ? { records: [], isEarly: true } : "waiting";
    } else if (
      isAddressType(type) ||
      name.labelCount === 2 ||
      !(name.equals(TYPE_LIST) || this.#showsType(name))
    ) {
      // A resolver that minimises names asks for the address of each label on the way (RFC 9156), and must not wait.
      return NOTHING;
    }
    const watch = this.#watches.ask(asked, client) ?? this.#watchIfListed(asked);
    return typeof watch === "string" ? watch : this.#answer(asked, watch, 0);
  }

  /** A type that the link lists can be browsed, however many stray questions have been asked. */
  #watchIfListed(asked: Asked): Watch | "waiting" | "overloaded" {
    const types = asked.type === "PTR" ? this.#watches.follow({ name: TYPE_LIST, type: "PTR" }) : undefined;
    if (types === undefined) return "overloaded";
    const isListed = types.records.some(
      (record) => record.type === "PTR" && record.target.equals(asked.name),
    );
    if (isListed || asked.name.equals(TYPE_LIST)) return this.#watches.follow(asked) ?? "overloaded";
    return this.#ageOf(types) < PATIENCE ? "waiting" : "overloaded";
  }

  #answer(asked: Asked, watch: Watch, aliases: number): Finding {
    const { name, type } = asked;
    const { records } = watch;
    const age = this.#ageOf(watch);
    const isEarly = age < SURE_SILENCE;
    const alias =
      type === "CNAME" || type === "ANY" ? undefined : records.find((each) => each.type === "CNAME");
    if (alias?.type === "CNAME") {
      // RFC 1034 4.3.2: a stub resolver does not follow an alias itself.
      const next = aliases < LONGEST_ALIAS_CHAIN ? this.#followAlias(name, alias.target, type) : undefined;
      const rest = next ? this.#answer({ name: alias.target, type }, next, aliases + 1) : NOTHING;
      return typeof rest === "string"
        ? rest
        : { ...rest, records: [alias, ...rest.records.filter((each) => !each.name.equals(name))] };
    }
    const twin = isAddressType(type)
      ? this.#watches.follow({ name, type: type === "A" ? "AAAA" : "A" })
      : undefined;
    if (records.length === 0) {
      if (this.#watches.isDenied(asked)) return NOTHING;
      // Avahi sends no NSEC. A host that has told one kind of address would have told the other (RFC 6762 6.2).
      const hasOtherKind = twin !== undefined && twin.records.length > 0;
      return age >= (hasOtherKind ? GATHERING : PATIENCE) ? { records, isEarly } : "waiting";
    }
    const usable = this.#shown(name, records);
    const isShared = type === "ANY" || records.some(({ cacheFlush }) => !cacheFlush);
    const isGrowing = isShared && this.#clock.now() - watch.changedAt < LULL;
    // The rest may yet get an address.
    const lacksParts = type !== "ANY" && !isAddressType(type) && usable.length < records.length;
    const forHosts = isShared ? (type === "PTR" ? PATIENCE : GATHERING) : 0;
    const least = Math.max(
      forHosts,
      isAddressType(type) ? this.#far.gatheringFor(this.#addressesOf(name)) : 0,
    );
    const isRipe = age >= LONGEST_GATHERING || (age >= least && !isGrowing && !lacksParts);
    return isRipe ? { records: usable, isEarly } : "waiting";
  }

  #followAlias(alias: Name, name: Name, type: Asked["type"]): Watch | undefined {
    if (!name.endsWith(LOCAL)) return undefined;
    Object.assign(this.#watches.follow({ name, type: "A" }) ?? {}, { alias });
    return this.#watches.follow({ name, type });
  }

  /** Those of one name's records that a client gets. */
  #shown(name: Name, records: readonly ResourceRecord[]): ResourceRecord[] {
    const usable = records.filter((record) => this.#isUsable(record));
    if (!usable.some(({ type }) => isAddressType(type))) return usable;
    const best = this.#far.best(this.#addressesOf(name)).map(({ address }) => address);
    return usable.filter(
      (record) => !isAddressType(record.type) || best.includes((record as AddressRecord).address),
    );
  }

  #addressesOf(name: Name): HeardAddress[] {
    return ADDRESS_TYPES.flatMap((type) => [
      ...(this.#watches.follow({ name, type })?.heard.values() ?? []),
    ]).filter(
      (each): each is typeof each & HeardAddress =>
        isAddressType(each.record.type) && this.#isUsable(each.record),
    );
  }

  /** The sets that a browser would ask for next (RFC 6763 12), each whole. */
  *related(records: readonly ResourceRecord[]): Generator<readonly ResourceRecord[]> {
    const seen = new Set<Watch | undefined>();
    const waiting = records.toReversed();
    for (let record = waiting.pop(); record; record = waiting.pop()) {
      for (const next of leadsOf(record)) {
        const watch = this.#watches.follow(next);
        if (seen.has(watch)) continue;
        seen.add(watch);
        const set = this.#shown(next.name, watch?.records.filter((each) => each.type === next.type) ?? []);
        if (set.length > 0) yield set;
        waiting.push(...set);
      }
    }
  }

  /** RFC 8766 5.5.2: a service needs an address that can be reached from elsewhere. */
  #isUsable(record: ResourceRecord): boolean {
    switch (record.type) {
      case "A":
      case "AAAA": {
        const isReachable = this.#reachable.get(record) ?? !isNearOnly(record.address);
        this.#reachable.set(record, isReachable);
        return isReachable;
      }
      case "SRV":
        return this.#hasAddress(record.target, 0);
      case "PTR":
        if (!this.#showsType(record.target)) return false;
        return !isLocalInstance(record.target) || this.#has(record.target, "SRV");
      default:
        // RFC 8766 5.5.3
        return record.type !== "NSEC";
    }
  }

  #has(name: Name, type: "A" | "AAAA" | "SRV"): boolean {
    const records = this.#watches.follow({ name, type })?.records ?? [];
    return records.some((record) => record.type === type && this.#isUsable(record));
  }

  /** A host outside the link is taken to have one. */
  #hasAddress(host: Name, aliases: number): boolean {
    if (!host.endsWith(LOCAL) || ADDRESS_TYPES.some((type) => this.#has(host, type))) return true;
    const alias = this.#watches
      .follow({ name: host, type: "A" })
      ?.records.find(({ type }) => type === "CNAME");
    if (alias?.type !== "CNAME" || aliases === LONGEST_ALIAS_CHAIN) return false;
    this.#followAlias(host, alias.target, "A");
    return this.#hasAddress(alias.target, aliases + 1);
  }

  #showsType(name: Name): boolean {
    return this.#types?.some((type) => name.endsWith(type)) ?? true;
  }

  #showsHost(host: Name): boolean {
    if (this.#types === undefined) return true;
    for (const name of this.#types) this.#watches.follow({ name, type: "PTR" });
    return this.#watches.instancesOn(host).some((instance) => this.#showsType(instance));
  }

  #areTypesKnown(): boolean {
    return (this.#types ?? []).every((name) => {
      const watch = this.#watches.follow({ name, type: "PTR" });
      return watch === undefined || this.#ageOf(watch) >= PATIENCE;
    });
  }

  #ageOf({ openedAt }: Watch): number {
    return this.#clock.now() - openedAt;
  }
}
