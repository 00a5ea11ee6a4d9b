// The way into a zone. It hangs on the key, so a publisher that makes no key bundles none of it.
import { optionChecks, systemClock } from "@earshot/async-primitives";
import { instanceName, invalid, LOCAL, parseName, typeName } from "../names.ts";
import type { PublishOptions, TsigKey } from "../publication.ts";
import type { Service } from "../service.ts";
import { parseServer } from "../unicast/servers.ts";
import { readKeyFile } from "./key-file.ts";
import { type Machine, thisMachine } from "./owner.ts";
import { overTcp, Primary, type Surroundings } from "./primary.ts";
import { Registration, type Registry } from "./registration.ts";
import type { SharedSecret } from "./tsig.ts";
import { ZoneEntries } from "./zone-entries.ts";

type Place = Pick<PublishOptions, "domain" | "servers">;

export class ZoneKey implements TsigKey {
  readonly name: string;
  readonly algorithm: string;
  readonly #key: SharedSecret;
  readonly #surroundings: Surroundings;
  readonly #machine: Machine;

  constructor(key: SharedSecret, surroundings: Surroundings, machine: Machine) {
    this.name = key.name.toString();
    this.algorithm = key.algorithm;
    this.#key = key;
    this.#surroundings = surroundings;
    this.#machine = machine;
  }

  register(options: PublishOptions): Registration {
    return new Registration(options, this.registryAt(options));
  }

  registryAt({ domain: text, servers }: Place): Registry {
    const domain = text === undefined ? LOCAL : parseName("domain", text);
    if (domain.endsWith(LOCAL)) throw invalid('"tsig" needs a "domain" outside .local.');
    if (!Array.isArray(servers) || servers.length === 0) {
      throw invalid(`"tsig" needs "servers": a list with the address of the primary server of ${domain}.`);
    }
    const entries = new ZoneEntries(
      new Primary(domain, servers.map(parseServer), this.#key, this.#surroundings),
    );
    return { domain, entries, key: this.#key, clock: this.#surroundings.clock, machine: this.#machine };
  }
}

/**
 * Reads the text of a key file, as `tsig-keygen` or `keymgr -t` writes it, for the `tsig` option of `publish`.
 *
 * @example
 * const tsig = tsigKey(await readFile("agents.key", "utf8"));
 * await publish({ name: "Wiki", type: "_http._tcp", port: 80, domain: "example.com", servers: ["192.0.2.53"], tsig });
 */
export function tsigKey(text: string): TsigKey {
  return new ZoneKey(
    readKeyFile(text),
    { clock: systemClock, date: Date.now, connection: overTcp },
    thisMachine(),
  );
}

/** The options of `unregister`. */
export interface UnregisterOptions {
  readonly servers: readonly string[];
  readonly tsig: TsigKey;
  readonly signal?: AbortSignal;
}

/**
 * Removes a service that `publish` registered in a zone, whoever did. Resolves to false if there is none: records
 * that were written by hand stay, and so does a service that has moved from `port`.
 *
 * @example
 * await unregister({ name: "Wiki", type: "_http._tcp", domain: "example.com" }, { servers: ["192.0.2.53"], tsig });
 */
export async function unregister(
  service: Pick<Service, "name" | "type" | "domain"> & { readonly port?: number },
  options: UnregisterOptions,
): Promise<boolean> {
  optionChecks(invalid).checkEveryOption("unregister", options, { servers: "strings", tsig: "other" });
  const { servers, tsig, signal } = options;
  if (!(tsig instanceof ZoneKey)) throw invalid('"tsig" must be a key that tsigKey() has read.');
  const { domain, entries } = tsig.registryAt({ domain: service?.domain, servers });
  const instance = instanceName(service.name, typeName(service.type, domain));
  const held = await entries.holderOf(instance, signal);
  if (held === undefined || held.owner.port !== (service.port ?? held.owner.port)) return false;
  return entries.erase(instance, held, signal);
}
