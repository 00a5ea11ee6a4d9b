import { systemClock } from "@earshot/async-primitives";
import { invalid, LOCAL, parseName } from "../names.ts";
import type { PublishOptions, TsigKey, TsigSource } from "../publication.ts";
import { parseServer } from "../unicast/servers.ts";
import { readKey } from "./key-file.ts";
import { type Machine, thisMachine } from "./owner.ts";
import { overTcp, Primary, type Surroundings } from "./primary.ts";
import type { Registry } from "./registration.ts";
import type { SharedSecret } from "./tsig.ts";
import { ZoneEntries } from "./zone-entries.ts";

export class ZoneKey implements TsigKey {
  readonly name: string;
  readonly algorithm: string;
  readonly #key: SharedSecret;
  readonly #surroundings: Surroundings;
  readonly #machine: Machine;
  /** Services of one domain share what is known of its zone and its servers. */
  readonly #primaries = new Map<string, Primary>();

  constructor(key: SharedSecret, surroundings: Surroundings, machine: Machine) {
    this.name = key.name.toString();
    this.algorithm = key.algorithm;
    this.#key = key;
    this.#surroundings = surroundings;
    this.#machine = machine;
  }

  registryAt({ domain: text, servers }: Pick<PublishOptions, "domain" | "servers">): Registry {
    const domain = text === undefined ? LOCAL : parseName("domain", text);
    if (domain.endsWith(LOCAL)) throw invalid('"tsig" needs a "domain" outside .local.');
    if (!servers?.length) {
      throw invalid(`"tsig" needs "servers": a list with the address of the primary server of ${domain}.`);
    }
    const place = `${domain.key} ${servers}`;
    const primary =
      this.#primaries.get(place) ??
      new Primary(domain, servers.map(parseServer), this.#key, this.#surroundings);
    this.#primaries.set(place, primary);
    const entries = new ZoneEntries(primary);
    return {
      domain,
      primary,
      entries,
      key: this.#key,
      clock: this.#surroundings.clock,
      machine: this.#machine,
    };
  }
}

export function zoneKey(key: TsigKey | TsigSource): ZoneKey {
  if (key instanceof ZoneKey) return key;
  const surroundings = { clock: systemClock, date: Date.now, connection: overTcp };
  return new ZoneKey(readKey(key as TsigSource), surroundings, thisMachine());
}

/**
 * Checks a key for the `tsig` option of `publish`, and hides its secret. It takes the key's fields, or a file's
 * text as `tsig-keygen` or `keymgr -t` writes it.
 *
 * @example
 * const tsig = tsigKey(await readFile("agents.key"));
 * await publish({ name: "Wiki", type: "_http._tcp", port: 80, domain: "example.com", servers: ["192.0.2.53"], tsig });
 */
export function tsigKey(key: TsigSource): TsigKey {
  return zoneKey(key);
}
