import { createHash } from "node:crypto";
import type { AgentRemovalReason } from "../agent.ts";
import { keysOf, slotOf } from "./identity.ts";
import type { Prospect } from "./prospect.ts";

/** Every change goes over all of an entry's doors, and a catalog can list one URL thousands of times. */
const MOST_DOORS = 16;

/** The prospects that are one agent, oldest first. */
export interface Group {
  readonly id: string;
  readonly birth: number;
  members: Prospect[];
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

/** Puts together the prospects that have the same card URL or the same bound endpoint. Names play no part. */
export class Groups {
  readonly #listener: GroupListener;
  readonly #byId = new Map<string, Group>();
  readonly #places = new Map<Prospect, Place>();
  /** By key, and then by slot, so that a thousand advertisements of one URL are passed over in one step. */
  readonly #index = new Map<string, Map<object, Set<Place>>>();
  #births = 0;

  constructor(listener: GroupListener) {
    this.#listener = listener;
  }

  get(id: string): Group | undefined {
    return this.#byId.get(id);
  }

  of(prospect: Prospect): Group | undefined {
    return this.#places.get(prospect)?.group;
  }

  /** Places a prospect whose finding is new or has changed. */
  put(prospect: Prospect): void {
    const group = this.#forget(prospect)?.group ?? this.#found([prospect]);
    const place = { group, keys: new Set(keysOf(prospect)), slot: slotOf(prospect) };
    this.#remember(prospect, place);
    const touched = new Set(this.#split(group, prospect));
    for (let partner = this.#partnerOf(place); partner; partner = this.#partnerOf(place)) {
      touched.delete(this.#merge(place.group, partner));
    }
    for (const each of touched.add(place.group)) this.#listener.changed(each);
  }

  remove(prospect: Prospect, reason: AgentRemovalReason): void {
    const group = this.#forget(prospect)?.group;
    if (!group) return;
    group.members.splice(group.members.indexOf(prospect), 1);
    if (group.members.length === 0) this.#dissolve(group, reason);
    else for (const each of this.#split(group, prospect)) this.#listener.changed(each);
  }

  #found(members: Prospect[]): Group {
    const { source, hit } = members[0] as Prospect;
    const hash = createHash("sha256").update(JSON.stringify([source.strategy, source.name, hit.id]));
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
  #split(group: Group, changed: Prospect): Group[] {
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

  /** The older entry keeps its id, so that nothing can displace one by joining it. Returns the other. */
  #merge(one: Group, other: Group): Group {
    const [stays, goes] = one.birth < other.birth ? [one, other] : [other, one];
    stays.members.push(...goes.members);
    this.#assign(goes.members, stays);
    this.#dissolve(goes, "merged");
    return goes;
  }

  #assign(members: readonly Prospect[], group: Group): Group {
    for (const member of members) this.#placeOf(member).group = group;
    return group;
  }

  #placeOf(member: Prospect): Place {
    return this.#places.get(member) as Place;
  }

  #remember(prospect: Prospect, place: Place): void {
    this.#places.set(prospect, place);
    for (const key of place.keys) {
      const slots = this.#index.get(key) ?? new Map<object, Set<Place>>();
      const places = slots.get(place.slot) ?? new Set();
      this.#index.set(key, slots.set(place.slot, places.add(place)));
    }
  }

  #forget(prospect: Prospect): Place | undefined {
    const place = this.#places.get(prospect);
    if (!place) return undefined;
    this.#places.delete(prospect);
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
