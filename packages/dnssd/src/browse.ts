import type { Name } from "@earshot/dns-wire";
import type { ListEvent, LiveList, RecordEvent, RemovalReason } from "@earshot/mdns";
import { Assembler } from "./assembly/assembler.ts";
import { domainName, subtypeName, typeName } from "./names.ts";
import { checkOptions } from "./network.ts";
import { LOOK_OPTIONS, type LookOptions, openSource } from "./open-source.ts";
import { PointerList } from "./pointer-list.ts";
import type { Service, ServiceDetails, UnresolvedService } from "./service.ts";

/** The options of `browse`. */
export interface BrowseOptions extends LookOptions {
  /** Lists only the instances that were published with this subtype, such as `_color`. */
  readonly subtype?: string;
}

/** A service was added, updated or removed. */
export type ServiceEvent = ListEvent<"service", Service, RemovalReason>;

/** The live list that `browse` returns. */
export interface ServiceList extends LiveList<"service", Service, RemovalReason> {
  /** Reports that a service did not answer. It is asked for, and removed if 10 s pass in silence. */
  reconfirm(service: Service): void;
  /** Asks for instances now, not at the next step of the back-off. At most one query a second goes out. */
  askAgain(): void;
  /** Who sent a listed service, when, and with what subtypes and raw TXT. Undefined once it is not listed. */
  detailsOf(service: Service): ServiceDetails | undefined;
  /** The instances that are heard of and cannot be listed, each with the record that it lacks. */
  unresolved(): UnresolvedService[];
}

/**
 * Lists the instances of a service type as they come, change and go. Each is listed once it has an address.
 *
 * @example
 * for await (const { type, service } of browse("_ipp._tcp")) console.log(type, service.name, service.port);
 */
export function browse(type: string, options: BrowseOptions = {}): ServiceList {
  checkOptions("browse", options, { ...LOOK_OPTIONS, subtype: "other" });
  const domain = domainName(options.domain);
  const name = typeName(type, domain);
  const listName = options.subtype === undefined ? name : subtypeName(options.subtype, name);
  return new Browser("service", openSource(domain, options), options.signal).start(listName);
}

export class Browser extends PointerList<"service", Service> implements ServiceList {
  readonly #assembler = new Assembler(this.source, {
    put: (service) => this.put(service.id, service),
    remove: (service, reason) => this.remove(service.id, reason),
  });

  reconfirm(service: Service): void {
    if (!this.isClosed) this.#assembler.reconfirm(service);
  }

  detailsOf(service: Service): ServiceDetails | undefined {
    return this.isClosed ? undefined : this.#assembler.detailsOf(service);
  }

  unresolved(): UnresolvedService[] {
    return this.#assembler.unresolved();
  }

  protected hear(instance: Name, event: RecordEvent): void {
    if (event.type === "added") this.#assembler.follow(instance, event.interface);
    else this.#assembler.unfollow(instance, event.interface, event.reason);
  }

  protected override release(): Promise<void> {
    this.#assembler.stop();
    return super.release();
  }
}
