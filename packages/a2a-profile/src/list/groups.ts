import { createHash } from "node:crypto";
import type { AgentRemovalReason } from "../agent.ts";
import { keysOf, slotOf } from "./identity.ts";
import type { Prospect } from "./prospect.ts";

/** The prospects that are one agent, oldest first. */
export interface Group {
  readonly id: string;
  readonly birth: number;
  readonly members: Prospect[];
}

export interface GroupListener {
  changed(group: Group): void;
  removed(group: Group, reason: AgentRemovalReason): void;
}

/** Puts together the prospects that have the same card URL or the same bound endpoint. Names play no part. */
export class Groups {
  readonly #listener: GroupListener;
  readonly #byId = new Map<string, Group>();
  readonly #places = new Map<Prospect, { group: Group; keys: readonly string[] }>();
  /** By key, and then by slot, so that a thousand advertisements of one URL are passed over in one step. */
  readonly #index = new Map<string, Map<object, Set<Prospect>>>();
  readonly #slots = new Map<Prospect, object>();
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
    const old = this.of(prospect);
    const keys = keysOf(prospect);
    this.#unindex(prospect);
    const group = old ?? this.#found(prospect);
    this.#places.set(prospect, { group, keys });
    const slot = slotOf(prospect);
    this.#slots.set(prospect, slot);
    for (const key of keys) {
      const slots = this.#index.get(key) ?? new Map<object, Set<Prospect>>();
      this.#index.set(key, slots.set(slot, (slots.get(slot) ?? new Set()).add(prospect)));
    }
    this.#split(group);
    const own = this.of(prospect) as Group;
    const other = this.#partnerOf(prospect, own);
    if (other) this.#merge(own, other);
    else if (own === group) this.#listener.changed(own);
    if (own !== group) this.#listener.changed(group);
  }

  remove(prospect: Prospect, reason: AgentRemovalReason): void {
    const group = this.of(prospect);
    if (!group) return;
    this.#unindex(prospect);
    this.#places.delete(prospect);
    group.members.splice(group.members.indexOf(prospect), 1);
    if (group.members.length === 0) {
      this.#byId.delete(group.id);
      this.#listener.removed(group, reason);
      return;
    }
    this.#split(group);
    this.#listener.changed(group);
  }

  #found(prospect: Prospect): Group {
    const { source, hit } = prospect;
    const hash = createHash("sha256").update(JSON.stringify([source.strategy, source.name, hit.id]));
    let id = hash.copy().digest("hex").slice(0, 12);
    while (this.#byId.has(id)) id = hash.update("+").copy().digest("hex").slice(0, 12);
    const group = { id, birth: this.#births++, members: [prospect] };
    this.#byId.set(id, group);
    return group;
  }

  /** Gives an entry of its own to each member that no longer has anything in common with another. */
  #split(group: Group): void {
    for (const member of group.members.toReversed()) {
      const place = this.#places.get(member);
      const shares = (other: Prospect) =>
        other !== member && this.#places.get(other)?.keys.some((key) => place?.keys.includes(key));
      if (!place || group.members.length === 1 || group.members.some(shares)) continue;
      group.members.splice(group.members.indexOf(member), 1);
      place.group = this.#found(member);
      this.#listener.changed(place.group);
    }
  }

  #partnerOf(prospect: Prospect, own: Group): Group | undefined {
    const taken = new Set(own.members.map((member) => this.#slots.get(member)));
    for (const key of this.#places.get(prospect)?.keys ?? []) {
      for (const [slot, candidates] of this.#index.get(key) ?? []) {
        if (taken.has(slot)) continue;
        for (const candidate of candidates) {
          const group = this.of(candidate);
          if (group?.members.every((member) => !taken.has(this.#slots.get(member)))) return group;
        }
      }
    }
    return undefined;
  }

  /** The older entry keeps its id, so that nothing can displace one by joining it. */
  #merge(own: Group, other: Group): void {
    const [stays, goes] = own.birth < other.birth ? [own, other] : [other, own];
    for (const member of goes.members) {
      stays.members.push(member);
      const place = this.#places.get(member);
      if (place) place.group = stays;
    }
    this.#byId.delete(goes.id);
    this.#listener.removed(goes, "merged");
    this.#listener.changed(stays);
  }

  #unindex(prospect: Prospect): void {
    const slot = this.#slots.get(prospect);
    this.#slots.delete(prospect);
    if (!slot) return;
    for (const key of this.#places.get(prospect)?.keys ?? []) {
      const slots = this.#index.get(key);
      slots?.get(slot)?.delete(prospect);
      if (slots?.get(slot)?.size === 0) slots.delete(slot);
      if (slots?.size === 0) this.#index.delete(key);
    }
  }
}
