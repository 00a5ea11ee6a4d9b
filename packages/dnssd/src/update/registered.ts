// What a zone holds, for whoever clears up after crashes.
import { optionChecks } from "@earshot/async-primitives";
import type { Name } from "@earshot/dns-wire";
import { addressesIn } from "@earshot/mdns";
import { invalid, typeName, typeText } from "../names.ts";
import type { PublishOptions } from "../publication.ts";
import type { Service } from "../service.ts";
import { decodeTxt } from "../txt.ts";
import { drive } from "./driver.ts";
import { domainOf, erase, type Holding, readAddresses, readHolding, readSrv, tidyAfter } from "./entries.ts";
import { marksOf } from "./owner.ts";
import { all, ask, type Steps } from "./steps.ts";
import { instancesOf, type PruneFinding, Sweep } from "./sweep.ts";
import { LAST_CALL } from "./timing.ts";
import { zoneOf } from "./tsig-key.ts";

/** The options of `registeredServices`. */
export interface RegisteredOptions extends Required<Pick<PublishOptions, "domain" | "servers" | "tsig">> {
  readonly signal?: AbortSignal;
}

/** A service in a zone. It has `addresses` only if its host is in the domain. */
export interface RegisteredService extends Service {
  /**
   * Takes it out of the zone. Resolves to false if it has gone, or its owner has shown itself, since it was read.
   * Undefined for records that `publish` did not make.
   */
  readonly remove: (() => Promise<boolean>) | undefined;
}

/** The options of `pruneZone`. */
export interface PruneOptions extends RegisteredOptions {
  /** Finds the same, and removes nothing. */
  readonly dryRun?: boolean;
  /** Told of each finding as it is made, so that a failure hides no removal. */
  readonly onFinding?: (finding: PruneFinding) => void;
  /** Leases have lapsed, and their owners now get this long to renew them. */
  readonly onWait?: (wait: { readonly owners: number; readonly milliseconds: number }) => void;
}

/** What `pruneZone` found. */
export interface PruneReport {
  readonly findings: readonly PruneFinding[];
  /** False if the server allowed no zone transfer, so that hosts without a service could not be looked for. */
  readonly sawWholeZone: boolean;
}

const ZONE_OPTIONS = { domain: "string", servers: "strings", tsig: "other" } as const;

/**
 * Removes from a zone the services of any type whose owners have gone, with stray hosts and empty types.
 *
 * @example
 * const { findings } = await pruneZone({ domain: "example.com", servers: ["192.0.2.53"], tsig });
 */
export async function pruneZone(options: PruneOptions): Promise<PruneReport> {
  const kinds = { ...ZONE_OPTIONS, dryRun: "boolean", onFinding: "callback", onWait: "callback" } as const;
  // Ignoring a misspelt `dryRun` would remove records.
  optionChecks(invalid).checkEveryOption("pruneZone", options, kinds, () => "refuse");
  const { dryRun = false, onFinding, onWait, signal } = options;
  const zone = zoneOf(options);
  const { machine } = zone.world;
  const own = machine.addresses();
  const marks = marksOf(machine.name(), own, zone.key);
  const sweep = new Sweep({
    domain: zone.domain,
    dryRun,
    marks,
    addresses: own.map(({ address }) => address),
  });
  const told = { findings: 0, awaited: 0 };
  const onStep = (): void => {
    while (told.findings < sweep.findings.length) {
      const finding = sweep.findings[told.findings++] as PruneFinding;
      onFinding?.(finding);
    }
    if (sweep.awaited > told.awaited) onWait?.({ owners: sweep.awaited, milliseconds: LAST_CALL });
    told.awaited = sweep.awaited;
  };
  await drive(sweep.run(), zone, { signal, onStep });
  return { findings: sweep.findings, sawWholeZone: sweep.sawWholeZone };
}

/**
 * Reads the services of one type from a zone's primary server, each with a way to remove it.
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
  optionChecks(invalid).checkEveryOption("registeredServices", options, ZONE_OPTIONS);
  const zone = zoneOf(options);
  const run = <Result>(steps: Steps<Result>): Promise<Result> =>
    drive(steps, zone, { signal: options.signal });
  const instances = await run(instancesOf(typeName(type, zone.domain)));
  const found = (await run(all(instances.map(readService)))).flat();
  return found.map(({ service, held }) => ({ ...service, remove: held && (() => run(removal(held))) }));
}

function* removal(held: Holding): Steps<boolean> {
  const isErased = yield* erase(held);
  yield* tidyAfter(held);
  return isErased;
}

function* readService(instance: Name): Steps<{ service: Service; held: Holding | undefined }[]> {
  // The owner comes first, so that a removal never rests on records older than the owner that it names.
  const read = yield* readHolding(instance);
  const srv = yield* readSrv(instance);
  if (srv === undefined) return [];
  const txtRecords = (yield* ask("read", instance, "TXT")).flatMap((record) =>
    record.type === "TXT" ? [decodeTxt(record.strings)] : [],
  );
  const domain = domainOf(instance);
  const hostRecords = srv.target.endsWith(domain) ? yield* readAddresses(srv.target) : [];
  const service = {
    id: instance.key,
    name: instance.labelText(0),
    type: typeText(instance.parent()),
    domain: domain.toString(),
    host: srv.target.toString(),
    port: srv.port,
    addresses: addressesIn(hostRecords.map((record) => ({ record, interface: null }))),
    txt: txtRecords[0] ?? decodeTxt([]),
    txtRecords,
  };
  return [{ service, held: read.owner && read }];
}
