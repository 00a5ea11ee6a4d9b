// Reads, writes and removes one service's records. A read only suggests what to try: whatever is decided on it is a
// prerequisite of the update, or is confirmed by one.
import type { Name, ResourceRecord, SrvRecord } from "@earshot/dns-wire";
import { subtypeName, typeListName } from "../names.ts";
import { isNearOnly } from "../near-only.ts";
import { pointer } from "../service-records.ts";
import { add, remove, removeSet, setExists, setHolds, setIs, setIsAbsent } from "./changes.ts";
import {
  hasLease,
  isOn,
  leaseName,
  leaseRecord,
  type Owner,
  ownerName,
  ownerRecord,
  readOwner,
  type Self,
  vacatedRecord,
} from "./owner.ts";
import { all, ask, commit, type Steps, unsettled } from "./steps.ts";
import { SETTLING } from "./timing.ts";

/** An instance in someone's hands. */
export interface Holding {
  readonly instance: Name;
  readonly owner: Owner;
  /** The prerequisites that hold for as long as it is so. */
  readonly terms: readonly ResourceRecord[];
}

export interface Entry {
  readonly instance: Name;
  readonly owner: Owner;
  /** The service's own, and the addresses of `owner.host`. */
  readonly records: readonly ResourceRecord[];
  readonly ttl: number;
}

export const ADDRESS_TYPES = ["A", "AAAA"] as const;

export const domainOf = (instance: Name): Name => instance.parent().parent().parent();
const typePointer = (type: Name, ttl?: number): ResourceRecord =>
  pointer(typeListName(type.parent().parent()), type, ttl);

export const targetsIn = (records: readonly ResourceRecord[]): Name[] =>
  records.flatMap((record) => (record.type === "PTR" ? [record.target] : []));

/** As the server's answers have it, which may be out of date. There is no owner of what was made by hand. */
export function* readHolding(
  instance: Name,
): Steps<Holding | (Pick<Holding, "terms"> & { owner: undefined })> {
  const ownerSet = yield* ask("read", ownerName(instance), "TXT");
  const terms = setIs(ownerName(instance), "TXT", ownerSet);
  const leaseSet = hasLease(ownerSet) ? yield* ask("read", leaseName(instance), "TXT") : undefined;
  if (leaseSet !== undefined) terms.push(...setIs(leaseName(instance), "TXT", leaseSet));
  const owner = readOwner(ownerSet, leaseSet ?? []);
  return owner ? { instance, owner, terms } : { owner, terms };
}

/** As the primary has it now. */
export function* holderOf(instance: Name): Steps<Holding | undefined> {
  for (const pause of SETTLING) {
    yield* ask("wait", pause);
    const read = yield* readHolding(instance);
    if (yield* commit(read.terms)) return read.owner && read;
    // What was read has gone since, or came from a wildcard.
    if (yield* commit([setIsAbsent(ownerName(instance), "TXT")])) return undefined;
  }
  throw unsettled(instance);
}

/** The changes that put an entry in the place of whatever `before` had there. */
export function changesFor(
  { instance, owner, records, ttl }: Entry,
  before: Owner | undefined,
): ResourceRecord[] {
  const { host } = owner;
  const additions = [
    ...records,
    ownerRecord(instance, owner.run, ttl),
    leaseRecord(instance, owner, ttl),
    typePointer(instance.parent(), ttl),
    ...(host ? [pointer(ownerName(host), instance, ttl)] : []),
  ];
  return [...removalsOf(instance, before), ...(host ? hostRemovals(host) : []), ...additions.map(add)];
}

/** False if the entry is not there as it was written. Otherwise its lease is now that of `renewed`. */
export function* renew(entry: Entry, renewed: Owner): Steps<boolean> {
  const { instance, owner, records, ttl } = entry;
  const terms = [
    setHolds(ownerRecord(instance, owner.run)),
    setHolds(leaseRecord(instance, owner, ttl)),
    ...records.map(({ name, type }) => setExists(name, type)),
  ];
  const changes = [removeSet(leaseName(instance), "TXT"), leaseRecord(instance, renewed, ttl)];
  return yield* commit(terms, renewed === owner ? [] : changes);
}

/**
 * The prerequisites under which an instance may give `host` its addresses, unless the host is another machine's or
 * was made by hand. A name that `isDerived` from the key was not.
 */
export function* hostTerms(
  host: Name,
  { instance, self, isDerived }: { instance: Name; self: Self; isDerived: boolean },
): Steps<ResourceRecord[] | "taken" | "by-hand"> {
  const users = yield* ask("read", ownerName(host), "PTR");
  for (const user of targetsIn(users).filter((each) => !each.equals(instance))) {
    const held = yield* holderOf(user);
    if (held?.owner.host?.equals(host)) return isOn(held.owner, self) ? [...held.terms] : "taken";
  }
  const unchanged = setIs(ownerName(host), "PTR", users);
  if (users.length > 0 || isDerived) return unchanged;
  if (yield* commit(vacancyOf(host))) return vacancyOf(host);
  const types = [...ADDRESS_TYPES, "CNAME" as const];
  const unmarked = [...unchanged, setIsAbsent(ownerName(host), "TXT")];
  for (const type of types) if (yield* commit([...unmarked, setExists(host, type)])) return "by-hand";
  return [...unchanged, ...types.map((type) => setIsAbsent(host, type))];
}

/** False if the holding has ended. `tidyAfter` comes next either way, since a reply may have been lost. */
export function* erase({ instance, owner, terms }: Holding): Steps<boolean> {
  const removals = removalsOf(instance, owner);
  if (owner.host !== undefined) {
    // A host's only service takes it along in one update, which no crash can cut in two.
    const isAlone = setHolds(pointer(ownerName(owner.host), instance));
    if (yield* commit([...terms, isAlone], [...removals, ...hostRemovals(owner.host)])) return true;
  }
  return yield* commit(terms, removals);
}

export function* tidyAfter({ instance, owner }: Holding): Steps {
  if (owner.host !== undefined) yield* releaseHost(owner.host);
  yield* commit(...typeRelease(instance.parent()));
}

/** A host's addresses go with its last service. */
export function* releaseHost(host: Name): Steps {
  yield* commit(vacancyOf(host), hostRemovals(host));
}

/** The prerequisites and changes that take a type off the list of types once it has no instance. */
export function typeRelease(type: Name): [ResourceRecord[], ResourceRecord[]] {
  return [[setIsAbsent(type, "PTR")], [remove(typePointer(type))]];
}

export function vacancyOf(host: Name): ResourceRecord[] {
  return [setIsAbsent(ownerName(host), "PTR"), setHolds(vacatedRecord(host))];
}

export function hostRemovals(host: Name): ResourceRecord[] {
  return [...ADDRESS_TYPES.map((type) => removeSet(host, type)), removeSet(ownerName(host), "TXT")];
}

function removalsOf(instance: Name, owner: Owner | undefined): ResourceRecord[] {
  const papers = [removeSet(ownerName(instance), "TXT"), removeSet(leaseName(instance), "TXT")];
  if (owner === undefined) return papers;
  const type = instance.parent();
  const lists = [type, ...owner.subtypes.map((subtype) => subtypeName(subtype, type))];
  return [
    ...papers,
    removeSet(instance, "SRV"),
    removeSet(instance, "TXT"),
    ...lists.map((list) => remove(pointer(list, instance))),
    ...(owner.host ? [remove(pointer(ownerName(owner.host), instance)), vacatedRecord(owner.host)] : []),
  ];
}

export function* readSrv(instance: Name): Steps<SrvRecord | undefined> {
  return (yield* ask("read", instance, "SRV")).find((record) => record.type === "SRV");
}

export function* readAddresses(host: Name): Steps<ResourceRecord[]> {
  return (yield* all(ADDRESS_TYPES.map((type) => ask("read", host, type)))).flat();
}

/**
 * The only evidence against a service that has no lease: each of its addresses says that nothing listens there.
 * `misleading` are addresses that would lead to some other machine than the service's, such as the asker's own.
 */
export function* isRefused({ name, target, port }: SrvRecord, misleading: readonly string[]): Steps<boolean> {
  const inZone = target.endsWith(domainOf(name)) ? yield* readAddresses(target) : [];
  const found = inZone.flatMap((record) => ("address" in record ? [record.address] : []));
  const addresses = (found.length > 0 ? found : yield* ask("lookUp", target)).filter(
    (address) => !isNearOnly(address) && !misleading.includes(address),
  );
  if (addresses.length === 0 || port === 0) return false;
  const transport = name.labelText(2).toLowerCase() === "_udp" ? "udp" : "tcp";
  const refusals = yield* all(addresses.map((address) => ask("refuses", { address, port, transport })));
  return refusals.every(Boolean);
}
