import { isDeepStrictEqual } from "node:util";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { RemovalReason } from "@earshot/mdns";
import { splitInstanceName, typeText } from "../names.ts";
import type { RecordSource } from "../record-source.ts";
import type { Service, ServiceAddress, ServiceDetails, UnresolvedService } from "../service.ts";
import { decodeTxt } from "../txt.ts";
import type { Resolved, Sighting, Target } from "./sighting.ts";

export interface Listing {
  put(service: Service, instance: Instance): void;
  remove(service: Service, reason: RemovalReason): void;
  newId(): string;
}

/** The sightings of one host's service. */
type Group = [Resolved, ...Resolved[]];

/** An old SRV lingers beside its replacement, so a host that is changing its name stays one host. */
function isSameHost(a: Sighting, b: Sighting): boolean {
  return a.targets.some(({ srv }) => b.targets.some((other) => other.srv.target.equals(srv.target)));
}

function latestOf(group: Group): Resolved {
  return group.reduce((a, b) => (b.sighting.newsAt > a.sighting.newsAt ? b : a));
}

/** RFC 6763 7.1 */
function subtypeIn({ type, name }: ResourceRecord): string[] {
  const isSubtype = type === "PTR" && name.labelCount > 2 && name.labelText(1).toLowerCase() === "_sub";
  return isSubtype ? [name.labelText(0)] : [];
}

/** Never a copy for each service: a host with many services and many addresses would cost their product. */
function addressesOf(group: Group): readonly ServiceAddress[] {
  const { host, srv } = group[0].target;
  if (group.length === 1) return host.addressesFor(srv);
  return host.merge(group.map(({ target }) => target.host.addressesFor(target.srv)));
}

function overlaps(a: Group, b: Group): boolean {
  return a.some(({ sighting: old }) =>
    b.some(({ sighting }) => sighting === old || isSameHost(sighting, old)),
  );
}

function isUnchanged(before: Service, now: Service): boolean {
  return before.addresses.length === now.addresses.length && isDeepStrictEqual(before, now);
}

/**
 * One instance name on all links. It is listed once for each host that uses it: usually once, but two hosts on
 * different links may both own it (RFC 6762 14).
 */
export class Instance {
  readonly name: Name;
  sightings: readonly Sighting[] = [];
  /** Why a record last went, which is why the service goes if it does. */
  reason: RemovalReason = "expired";
  #listed: readonly { service: Service; group: Group }[] = [];

  constructor(name: Name) {
    this.name = name;
  }

  targetsOf(service: Service): Target[] {
    return this.#groupOf(service)?.map(({ target }) => target) ?? [];
  }

  txtsOf(service: Service): Resolved["txts"] {
    const group = this.#groupOf(service);
    return group === undefined ? [] : latestOf(group).txts;
  }

  detailsOf(service: Service, source: RecordSource): ServiceDetails | undefined {
    const group = this.#groupOf(service);
    if (group === undefined) return undefined;
    const { target, txts } = latestOf(group);
    const held = source
      .recall(this.name)
      .filter((each) => group.some(({ sighting }) => sighting.link === each.interface));
    const heard = held.toSorted((a, b) => b.heardAt - a.heardAt);
    const srv = heard.find(({ record }) => record.type === "SRV" && record.target.equals(target.srv.target));
    const now = source.clock.now();
    return {
      sender: srv?.sender ?? null,
      subtypes: [...new Set(held.flatMap(({ record }) => subtypeIn(record)))],
      ttl: srv?.ttl ?? target.srv.ttl,
      age: now - (heard[0]?.heardAt ?? now),
      rawTxt: (txts[0] ?? []).map((string) => new Uint8Array(string)),
    };
  }

  /** What the fullest sighting has and lacks, unless the instance is listed. */
  unresolved(): UnresolvedService | undefined {
    const sighting = this.sightings.find(({ targets }) => targets.length > 0) ?? this.sightings[0];
    if (sighting === undefined || this.#listed.length > 0) return undefined;
    const target = sighting.targets.at(-1);
    const { instance, type } = splitInstanceName(this.name);
    return {
      name: instance,
      type: typeText(type),
      lacks: target === undefined ? "SRV" : target.host.addresses.length === 0 ? "address" : "TXT",
      host: target?.srv.target.toString() ?? null,
      port: target?.srv.port ?? null,
      txt: decodeTxt(sighting.txts[0] ?? []),
    };
  }

  /** Brings `listing` in line with the sightings. */
  relist(listing: Listing): void {
    let unmatched = this.#listed;
    this.#listed = this.#groups().map((group) => {
      const before = unmatched.find((entry) => overlaps(entry.group, group));
      if (before !== undefined) unmatched = unmatched.filter((entry) => entry !== before);
      const service = this.#describe(before?.service.id ?? listing.newId(), group);
      if (before !== undefined && isUnchanged(before.service, service))
        return { service: before.service, group };
      listing.put(service, this);
      return { service, group };
    });
    for (const { service } of unmatched) listing.remove(service, this.reason);
  }

  #groupOf({ id }: Service): Group | undefined {
    return this.#listed.find(({ service }) => service.id === id)?.group;
  }

  #groups(): Group[] {
    const groups: Group[] = [];
    for (const sighting of this.sightings) {
      const resolved = sighting.resolve();
      if (resolved === undefined) continue;
      const group = groups.find((members) => members.some((member) => isSameHost(member.sighting, sighting)));
      if (group === undefined) groups.push([resolved]);
      else group.push(resolved);
    }
    return groups;
  }

  #describe(id: string, group: Group): Service {
    const { target, txts } = latestOf(group);
    const txtRecords = txts.map(decodeTxt);
    const { instance, type } = splitInstanceName(this.name);
    return {
      id,
      name: instance,
      type: typeText(type),
      domain: type.parent().parent().toString(),
      host: target.host.literal ?? target.srv.target.toString(),
      port: target.srv.port,
      addresses: addressesOf(group),
      txt: txtRecords[0] ?? decodeTxt([]),
      txtRecords,
    };
  }
}
