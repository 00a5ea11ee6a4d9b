// What the link has to show for a question, and whether it is time to say so. Names here are still in `.local`.
import type { Clock } from "@earshot/async-primitives";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { LOCAL, typeListName } from "../names.ts";
import { isNearOnly } from "../near-only.ts";
import type { Asked } from "../unicast/reply.ts";
import { GATHERING, LONGEST_GATHERING, LULL, PATIENCE, STRAGGLING } from "./limits.ts";
import { isLocalInstance, type LinkWatches, leadsOf, type Watch } from "./link-watches.ts";

/** The records to answer with, which may be none; or that it is too early; or that the link cannot be asked now. */
export type Finding = readonly ResourceRecord[] | "waiting" | "overloaded";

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
  readonly #clock: Clock;
  readonly #reachable = new WeakMap<ResourceRecord, boolean>();

  /** With `types`, only their instances and those instances' hosts are shown. */
  constructor(watches: LinkWatches, types: readonly Name[] | undefined, clock: Clock) {
    this.#watches = watches;
    this.#types = types;
    this.#clock = clock;
  }

  find(asked: Asked): Finding {
    const { name, type } = asked;
    const isAddress = type === "A" || type === "AAAA";
    if (typeIn(name) === undefined) {
      if (!this.#showsHost(name)) return this.#areTypesKnown() ? [] : "waiting";
    } else if (isAddress || name.labelCount === 2 || !(name.equals(TYPE_LIST) || this.#showsType(name))) {
      // A resolver that minimises names asks for the address of each label on the way (RFC 9156), and must not wait.
      return [];
    }
    const watch = this.#watches.ask(asked);
    if (watch === undefined) return "overloaded";
    const twin = isAddress ? this.#watches.follow({ name, type: type === "A" ? "AAAA" : "A" }) : undefined;
    const { records } = watch;
    const usable = records.filter((record) => this.#isUsable(record));
    const age = this.#ageOf(watch);
    if (age >= PATIENCE) return usable;
    if (records.length === 0) {
      // Avahi sends no NSEC. A host that has told one kind of address would have told the other (RFC 6762 6.2).
      const hasOtherKind = twin !== undefined && twin.records.length > 0 && age >= GATHERING;
      return hasOtherKind || this.#watches.isDenied(asked) ? [] : "waiting";
    }
    const isShared = type === "ANY" || records.some(({ cacheFlush }) => !cacheFlush);
    const isGrowing = age < LONGEST_GATHERING && this.#clock.now() - watch.changedAt < LULL;
    if (isShared && (age < GATHERING || isGrowing)) return "waiting";
    // The rest may yet get an address.
    const isWhole = isAddress || usable.length === records.length;
    return isWhole || (usable.length > 0 && age >= STRAGGLING) ? usable : "waiting";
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
        const set = watch?.records.filter((each) => each.type === next.type && this.#isUsable(each)) ?? [];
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
        return (
          !record.target.endsWith(LOCAL) || this.#has(record.target, "A") || this.#has(record.target, "AAAA")
        );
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
