// From a key, a domain and its servers to what is needed for working on that zone.
import type { Name } from "@earshot/dns-wire";
import { invalid, LOCAL, parseName } from "../names.ts";
import { Lookout } from "../outward.ts";
import type { PublishOptions, TsigKey, TsigSource } from "../publication.ts";
import { describeServer, parseServer } from "../unicast/servers.ts";
import { readKey } from "./key-file.ts";
import { Primary } from "./primary.ts";
import { ServerQueue } from "./server-queue.ts";
import type { SharedSecret } from "./tsig.ts";
import { realWorld, type World } from "./world.ts";

export interface Zone {
  readonly domain: Name;
  readonly key: SharedSecret;
  readonly primary: Primary;
  readonly lookout: Lookout;
  readonly world: World;
}

/** What a process's zones share, whichever keys they have. */
const shared = new WeakMap<World, { queues: Map<string, ServerQueue>; lookouts: Map<string, Lookout> }>();

function ensure<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export class ZoneKey implements TsigKey {
  readonly name: string;
  readonly algorithm: string;
  readonly #key: SharedSecret;
  readonly #world: World;
  /** Services of one domain share what is known of its zone and its servers. */
  readonly #zones = new Map<string, Zone>();

  constructor(key: SharedSecret, world: World) {
    this.name = key.name.toString();
    this.algorithm = key.algorithm;
    this.#key = key;
    this.#world = world;
  }

  zoneAt(domain: Name, texts: readonly string[]): Zone {
    return ensure(this.#zones, `${domain.key} ${texts}`, () => {
      const [key, world] = [this.#key, this.#world];
      const { queues, lookouts } = ensure(shared, world, () => ({ queues: new Map(), lookouts: new Map() }));
      const servers = texts.map(parseServer).map((server) => ({
        ...server,
        queue: ensure(queues, describeServer(server), () => new ServerQueue(world.clock)),
      }));
      const addresses = servers.map(({ address }) => address);
      const lookout = ensure(
        lookouts,
        `${addresses}`,
        () => new Lookout(world.machine, addresses, world.clock),
      );
      return { domain, key, world, lookout, primary: new Primary(domain, servers, key, world) };
    });
  }
}

function zoneKey(key: TsigKey | TsigSource): ZoneKey {
  return key instanceof ZoneKey ? key : new ZoneKey(readKey(key as TsigSource), realWorld);
}

export function zoneOf({
  domain: text,
  servers,
  tsig,
}: Pick<PublishOptions, "domain" | "servers" | "tsig">): Zone {
  if (tsig === undefined) throw invalid('A DNS zone needs "domain", "servers" and "tsig".');
  const key = zoneKey(tsig);
  const domain = text === undefined ? LOCAL : parseName("domain", text);
  if (domain.endsWith(LOCAL)) throw invalid('"tsig" needs a "domain" outside .local.');
  if (!servers?.length) {
    throw invalid(`"tsig" needs "servers": a list with the address of the primary server of ${domain}.`);
  }
  return key.zoneAt(domain, servers);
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
