import { isDeepStrictEqual } from "node:util";
import type { Name, ResourceRecord } from "@earshot/dns-wire";
import type { RemovalReason } from "@earshot/mdns";
import { splitInstanceName, typeText } from "../names.ts";
import type { RecordSource } from "../record-source.ts";
import type { Service, ServiceAddress, ServiceDetails } from "../service.ts";
import { decodeTxt } from "../txt.ts";
import type { Sighting, Target } from "./sighting.ts";
import type { Strings } from "./txt-set.ts";

export interface Listing {
  put(service: Service, instance: Instance): void;
  remove(service: Service, reason: RemovalReason): void;
  newId(): string;
}

interface Resolved {
  readonly sighting: Sighting;
  readonly target: Target;
  readonly txts: readonly Strings[];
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

function rank({ family, address }: ServiceAddress): number {
  return family === "IPv4" ? 0 : address.includes("%") ? 2 : 1;
}

/** Not copied for one link: a host with many services and many addresses would cost their product. */
function addressesOf(group: Group): readonly ServiceAddress[] {
  if (group.length === 1) return group[0].target.host.addresses;
  return Object.freeze(
    group.flatMap(({ target }) => target.host.addresses).sort((a, b) => rank(a) - rank(b)),
  );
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

  targetsOf({ id }: Service): Target[] {
    return this.#listed.find(({ service }) => service.id === id)?.group.map(({ target }) => target) ?? [];
  }

  detailsOf({ id }: Service, source: RecordSource): ServiceDetails | undefined {
    const group = this.#listed.find(({ service }) => service.id === id)?.group;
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

  /** Brings `listing` in line with the sightings. */
  relist(listing: Listing): void {
    const unmatched = new Set(this.#listed);
    this.#listed = this.#groups().map((group) => {
      const before = [...unmatched].find((entry) =>
        entry.group.some(({ sighting: old }) =>
          group.some(({ sighting }) => sighting === old || isSameHost(sighting, old)),
        ),
      );
      if (before !== undefined) unmatched.delete(before);
      const service = this.#describe(before?.service.id ?? listing.newId(), group);
      if (before !== undefined && isDeepStrictEqual(before.service, service)) return { ...before, group };
      listing.put(service, this);
      return { service, group };
    });
    for (const { service } of unmatched) listing.remove(service, this.reason);
  }

  #groups(): Group[] {
    const groups: Group[] = [];
    for (const sighting of this.sightings) {
      const resolved = sighting.resolve();
      if (resolved === undefined) continue;
      const group = groups.find((members) => members.some((member) => isSameHost(member.sighting, sighting)));
      if (group === undefined) groups.push([{ sighting, ...resolved }]);
      else group.push({ sighting, ...resolved });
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
