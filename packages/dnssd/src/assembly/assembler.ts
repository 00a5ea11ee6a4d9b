import type { Name } from "@earshot/dns-wire";
import type { RemovalReason } from "@earshot/mdns";
import type { RecordSource } from "../record-source.ts";
import type { Service, ServiceDetails, UnresolvedService } from "../service.ts";
import { HostWatches } from "./host-watches.ts";
import { Instance, type Listing } from "./instance.ts";
import { Sighting } from "./sighting.ts";
import type { Strings } from "./txt-set.ts";

/** An instance, a service and a transport. */
const LEAST_LABELS = 3;

/** Turns instance names into services, and keeps those current. */
export class Assembler {
  readonly #source: RecordSource;
  readonly #hosts: HostWatches;
  readonly #listing: Listing;
  readonly #instances = new Map<string, Instance>();
  readonly #byId = new Map<string, Instance>();
  readonly #changed = new Set<Instance>();
  #ids = 0;

  constructor(source: RecordSource, list: Pick<Listing, "remove"> & { put(service: Service): void }) {
    this.#source = source;
    this.#hosts = new HostWatches(source);
    this.#listing = {
      newId: () => String(++this.#ids),
      put: (service, instance) => {
        this.#byId.set(service.id, instance);
        list.put(service);
      },
      remove: (service, reason) => {
        this.#byId.delete(service.id);
        list.remove(service, reason);
      },
    };
  }

  follow(name: Name, link: string | null): void {
    if (name.labelCount < LEAST_LABELS) return;
    const instance = this.#instances.get(name.key) ?? new Instance(name);
    this.#instances.set(name.key, instance);
    if (instance.sightings.some((sighting) => sighting.link === link)) return;
    const changed = (reason?: RemovalReason): void => this.#noteChange(instance, reason);
    instance.sightings = instance.sightings.concat(
      new Sighting(name, link, this.#source, this.#hosts, changed),
    );
  }

  unfollow(name: Name, link: string | null, reason: RemovalReason): void {
    const instance = this.#instances.get(name.key);
    if (instance === undefined) return;
    instance.sightings.find((sighting) => sighting.link === link)?.stop();
    instance.sightings = instance.sightings.filter((sighting) => sighting.link !== link);
    this.#noteChange(instance, reason);
  }

  reconfirm(service: Service): void {
    for (const { srv, host } of this.#byId.get(service.id)?.targetsOf(service) ?? []) {
      for (const record of [srv, ...host.heard.keys()]) this.#source.reconfirm(record);
    }
  }

  detailsOf(service: Service): ServiceDetails | undefined {
    return this.#byId.get(service.id)?.detailsOf(service, this.#source);
  }

  txtsOf(service: Service): readonly Strings[] {
    return this.#byId.get(service.id)?.txtsOf(service) ?? [];
  }

  unresolved(): UnresolvedService[] {
    return [...this.#instances.values()].flatMap((instance) => instance.unresolved() ?? []);
  }

  stop(): void {
    for (const { sightings } of this.#instances.values()) for (const sighting of sightings) sighting.stop();
    this.#instances.clear();
    this.#changed.clear();
  }

  /** The records of one packet make one change, not one each. */
  #noteChange(instance: Instance, reason: RemovalReason | undefined): void {
    instance.reason = reason ?? instance.reason;
    if (this.#changed.size === 0) queueMicrotask(() => this.#relist());
    this.#changed.add(instance);
  }

  #relist(): void {
    for (const instance of this.#changed) {
      instance.relist(this.#listing);
      if (instance.sightings.length === 0) this.#instances.delete(instance.name.key);
    }
    this.#changed.clear();
  }
}
