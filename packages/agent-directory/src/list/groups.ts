import { createHash } from "node:crypto";
import type { AgentRemovalReason } from "../agent.ts";
import type { Entry } from "./entry.ts";
import { keysOf, slotOf } from "./identity.ts";

/** Every change goes over all of an agent's doors, and a catalog can list one URL thousands of times. */
const MOST_DOORS = 16;

/** The entries that are one agent, oldest first. */
export interface Group {
  readonly id: string;
  readonly birth: number;
  members: Entry[];
}

interface GroupListener {
  changed(group: Group): void;
  removed(group: Group, reason: AgentRemovalReason): void;
}

interface Place {
  group: Group;
  readonly keys: ReadonlySet<string>;
  readonly slot: object;
}

/** Puts together the entries that have the same card URL or the same bound endpoint. Names play no part. */
export class Groups {
  readonly #listener: GroupListener;
  readonly #byId = new Map<string, Group>();
  readonly #places = new Map<Entry, Place>();
  /** By key, and then by slot, so that a thousand advertisements of one URL are passed over in one step. */
  readonly #index = new Map<string, Map<object, Set<Place>>>();
  #births = 0;

  constructor(listener: GroupListener) {
    this.#listener = listener;
  }

  get(id: string): Group | undefined {
    return this.#byId.get(id);
  }

  of(entry: Entry): Group | undefined {
    return this.#places.get(entry)?.group;
  }

  /** Places an entry whose finding is new or has changed. */
  put(entry: Entry): void {
    const group = this.#forget(entry)?.group ?? this.#found([entry]);
    const place = { group, keys: new Set(keysOf(entry)), slot: slotOf(entry) };
    this.#remember(entry, place);
    const touched = new Set(this.#split(group, entry));
    for (let partner = this.#partnerOf(place); partner; partner = this.#partnerOf(place)) {
      touched.delete(this.#merge(place.group, partner));
    }
    for (const each of touched.add(place.group)) this.#listener.changed(each);
  }

  remove(entry: Entry, reason: AgentRemovalReason): void {
    const group = this.#forget(entry)?.group;
    if (!group) return;
    group.members.splice(group.members.indexOf(entry), 1);
    if (group.members.length === 0) this.#dissolve(group, reason);
    else for (const each of this.#split(group, entry)) this.#listener.changed(each);
  }

  #found(members: Entry[]): Group {
    const [{ context, machine }] = members as [Entry];
    const hash = createHash("sha256").update(
      JSON.stringify([context.source.strategy, context.source.name, machine.hit.id]),
    );
    let id = hash.copy().digest("hex").slice(0, 12);
    while (this.#byId.has(id)) id = hash.update("+").copy().digest("hex").slice(0, 12);
    const group = { id, birth: this.#births++, members };
    this.#byId.set(id, group);
    return group;
  }

  #dissolve(group: Group, reason: AgentRemovalReason): void {
    this.#byId.delete(group.id);
    this.#listener.removed(group, reason);
  }

  /** Returns a group for each part that hangs together. The id stays with the oldest member that did not change. */
  #split(group: Group, changed: Entry): Group[] {
    const stays = group.members.find((member) => member !== changed) ?? changed;
    const parts = connectedParts(group.members, (a, b) => {
      const { keys } = this.#placeOf(b);
      return [...this.#placeOf(a).keys].some((key) => keys.has(key));
    });
    return parts.map((members) => {
      if (members.includes(stays)) group.members = members;
      return this.#assign(members, members.includes(stays) ? group : this.#found(members));
    });
  }

  #partnerOf({ group: own, keys }: Place): Group | undefined {
    const taken = new Set(own.members.map((member) => this.#placeOf(member).slot));
    const fits = ({ members }: Group): boolean =>
      own.members.length + members.length <= MOST_DOORS &&
      members.every((member) => !taken.has(this.#placeOf(member).slot));
    for (const key of keys) {
      for (const [slot, places] of this.#index.get(key) ?? []) {
        if (taken.has(slot)) continue;
        for (const { group } of places) if (fits(group)) return group;
      }
    }
    return undefined;
  }

  /** The older agent keeps its id, so that nothing can displace one by joining it. Returns the other. */
  #merge(one: Group, other: Group): Group {
    const [stays, goes] = one.birth < other.birth ? [one, other] : [other, one];
    stays.members.push(...goes.members);
    this.#assign(goes.members, stays);
    this.#dissolve(goes, "merged");
    return goes;
  }

  #assign(members: readonly Entry[], group: Group): Group {
    for (const member of members) this.#placeOf(member).group = group;
    return group;
  }

  #placeOf(member: Entry): Place {
    return this.#places.get(member) as Place;
  }

  #remember(entry: Entry, place: Place): void {
    this.#places.set(entry, place);
    for (const key of place.keys) {
      const slots = this.#index.get(key) ?? new Map<object, Set<Place>>();
      const places = slots.get(place.slot) ?? new Set();
      this.#index.set(key, slots.set(place.slot, places.add(place)));
    }
  }

  #forget(entry: Entry): Place | undefined {
    const place = this.#places.get(entry);
    if (!place) return undefined;
    this.#places.delete(entry);
    for (const key of place.keys) {
      const slots = this.#index.get(key);
      const places = slots?.get(place.slot);
      places?.delete(place);
      if (places?.size === 0) slots?.delete(place.slot);
      if (slots?.size === 0) this.#index.delete(key);
    }
    return place;
  }
}

/** Splits items into the sets that are linked, directly or through others. Each keeps the order given. */
function connectedParts<T>(items: readonly T[], areLinked: (a: T, b: T) => boolean): T[][] {
  const rest = new Set(items);
  const parts: T[][] = [];
  for (const first of rest) {
    rest.delete(first);
    // A Set's iterator also visits what is added meanwhile.
    const part = new Set([first]);
    for (const item of part) {
      for (const other of rest) if (areLinked(item, other) && rest.delete(other)) part.add(other);
    }
    parts.push(items.filter((item) => part.has(item)));
  }
  return parts;
}
