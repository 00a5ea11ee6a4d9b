// What a zone holds, for whoever clears up after crashes.
import { optionChecks } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { addressesIn } from "@earshot/mdns";
import { invalid, typeName, typeText } from "../names.ts";
import type { PublishOptions } from "../publication.ts";
import type { Service } from "../service.ts";
import { decodeTxt } from "../txt.ts";
import type { Registry } from "./registration.ts";
import { zoneKey } from "./tsig-key.ts";

/** The options of `registeredServices`. */
export interface RegisteredOptions extends Required<Pick<PublishOptions, "domain" | "servers" | "tsig">> {
  readonly signal?: AbortSignal;
}

/** A service in a zone. It has `addresses` only if its host is in the domain. */
export interface RegisteredService extends Service {
  /**
   * Takes it out of the zone. Resolves to false if it has gone or been registered anew since it was read.
   * Undefined for records that `publish` did not make.
   */
  readonly remove: (() => Promise<boolean>) | undefined;
}

/** Services that are read at once. Each listens to the caller's signal, and Node warns past ten. */
const BATCH = 8;

/**
 * Reads the services of one type from a zone's primary server, so that those of crashed owners can be removed.
 *
 * @example
 * for (const service of await registeredServices("_http._tcp", { domain, servers, tsig })) {
 *   if (await isDead(service)) await service.remove?.();
 * }
 */
export async function registeredServices(
  type: string,
  options: RegisteredOptions,
): Promise<RegisteredService[]> {
  const kinds = { domain: "string", servers: "strings", tsig: "other" } as const;
  optionChecks(invalid).checkEveryOption("registeredServices", options, kinds);
  const { tsig, signal } = options;
  const registry = zoneKey(tsig).registryAt(options);
  const list = typeName(type, registry.domain);
  const instances = (await registry.primary.read(list, "PTR", signal)).flatMap((record) =>
    record.type === "PTR" && record.target.labelCount > 0 && record.target.parent().equals(list)
      ? record.target
      : [],
  );
  const services: RegisteredService[] = [];
  while (instances.length > 0) {
    const batch = instances.splice(0, BATCH).map((instance) => readService(instance, registry, signal));
    services.push(...(await Promise.all(batch)).filter((service) => service !== undefined));
  }
  return services;
}

async function readService(
  instance: Name,
  { primary, entries, domain }: Registry,
  signal: AbortSignal | undefined,
): Promise<RegisteredService | undefined> {
  // The owner comes first, so that a removal never rests on records older than the owner that it names.
  const held = await entries.holderOf(instance, signal);
  const [srv] = await primary.read(instance, "SRV", signal);
  if (srv?.type !== "SRV") return undefined;
  const txtRecords = (await primary.read(instance, "TXT", signal)).flatMap((record) =>
    record.type === "TXT" ? [decodeTxt(record.strings)] : [],
  );
  const hostRecords = [];
  for (const type of srv.target.endsWith(domain) ? (["A", "AAAA"] as const) : []) {
    hostRecords.push(...(await primary.read(srv.target, type, signal)));
  }
  return {
    id: instance.key,
    name: instance.labelText(0),
    type: typeText(instance.parent()),
    domain: domain.toString(),
    host: srv.target.toString(),
    port: srv.port,
    addresses: addressesIn(hostRecords.map((record) => ({ record, interface: null }))),
    txt: txtRecords[0] ?? decodeTxt([]),
    txtRecords,
    remove: held && (() => entries.erase(instance, held, signal)),
  };
}
