// Puts one service's records into a zone and takes them out, each step conditional on who owns the name.
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import { subtypeName, typeListName } from "../names.ts";
import { pointer } from "../service-records.ts";
import { add, nameIsFree, remove, removeSet, setExists, setIsAbsent, setIsJust } from "./changes.ts";
import { type Owner, ownerName, ownerRecord, readOwner } from "./owner.ts";
import type { Primary } from "./primary.ts";

/** An owner, as the zone has it. */
export interface Holding {
  readonly owner: Owner;
  readonly record: ResourceRecord;
}

export interface Entry {
  readonly instance: Name;
  readonly owner: Owner;
  /** The service's own, and the addresses of `owner.host`. */
  readonly records: readonly ResourceRecord[];
  readonly ttl: number;
}

/** `host-by-hand`: the host has records that no publication made. `raced`: the zone changed since it was read. */
export type WriteOutcome = "written" | "name-taken" | "host-taken" | "host-by-hand" | "raced";

const HOST_TYPES = ["A", "AAAA"] as const;

const typeListOf = (instance: Name): Name => typeListName(instance.parent().parent().parent());

export class ZoneEntries {
  readonly #primary: Primary;

  constructor(primary: Primary) {
    this.#primary = primary;
  }

  async holderOf(instance: Name, signal?: AbortSignal): Promise<Holding | undefined> {
    const [record, another] = await this.#primary.read(ownerName(instance), "TXT", signal);
    const owner = another === undefined ? readOwner(record) : undefined;
    return record && owner && { owner, record };
  }

  /** Writes an entry in place of `held`, or on a name that is free. */
  async write(entry: Entry, held: Holding | undefined, signal: AbortSignal): Promise<WriteOutcome> {
    const { instance, owner, records, ttl } = entry;
    const { host } = owner;
    const prerequisites = [held ? setIsJust(held.record) : nameIsFree(instance)];
    const changes = [
      ...removalsOf(instance, held?.owner),
      ...(host ? HOST_TYPES.map((type) => removeSet(host, type)) : []),
      ...[
        ...records,
        ownerRecord(instance, owner, ttl),
        pointer(typeListOf(instance), instance.parent(), ttl),
      ].map(add),
    ];
    if (host !== undefined) {
      const users = await this.#usersOf(host, signal);
      const other = users.find((user) => !user.equals(instance));
      const marks = other && (await this.holderOf(other, signal))?.owner.machine;
      if (marks && !marks.some((mark) => owner.machine.includes(mark))) return "host-taken";
      if (users.length > 0) prerequisites.push(setExists(ownerName(host), "PTR"));
      else prerequisites.push(...[...HOST_TYPES, "CNAME" as const].map((type) => setIsAbsent(host, type)));
      changes.push(pointer(ownerName(host), instance, ttl));
    }
    const outcome = await this.#primary.update(prerequisites, changes, signal);
    if (outcome === "name-in-use") return "name-taken";
    if (outcome === "set-differs") return "raced";
    if (outcome === "set-exists") {
      return (await this.#usersOf(host as Name, signal)).length > 0 ? "raced" : "host-by-hand";
    }
    if (held?.owner.host && !host?.equals(held.owner.host)) await this.#release(held.owner.host, signal);
    return "written";
  }

  /** False if the name has changed hands since `held` was read. */
  async erase(instance: Name, held: Holding, signal?: AbortSignal): Promise<boolean> {
    const outcome = await this.#primary.update(
      [setIsJust(held.record)],
      removalsOf(instance, held.owner),
      signal,
    );
    if (outcome !== "done") return false;
    if (held.owner.host) await this.#release(held.owner.host, signal);
    const type = instance.parent();
    await this.#primary.update(
      [setIsAbsent(type, "PTR")],
      [remove(pointer(typeListOf(instance), type))],
      signal,
    );
    return true;
  }

  async #usersOf(host: Name, signal: AbortSignal): Promise<Name[]> {
    const records = await this.#primary.read(ownerName(host), "PTR", signal);
    return records.flatMap((record) => (record.type === "PTR" ? [record.target] : []));
  }

  /** A host's addresses go with its last service. */
  async #release(host: Name, signal: AbortSignal | undefined): Promise<void> {
    const removals = HOST_TYPES.map((type) => removeSet(host, type));
    await this.#primary.update([setIsAbsent(ownerName(host), "PTR")], removals, signal);
  }
}

function removalsOf(instance: Name, owner: Owner | undefined): ResourceRecord[] {
  const type = instance.parent();
  const lists = [type, ...(owner?.subtypes ?? []).map((subtype) => subtypeName(subtype, type))];
  if (owner?.host) lists.push(ownerName(owner.host));
  return [
    removeSet(ownerName(instance), "TXT"),
    ...(owner ? [removeSet(instance, "SRV"), removeSet(instance, "TXT")] : []),
    ...(owner ? lists.map((list) => remove(pointer(list, instance))) : []),
  ];
}
