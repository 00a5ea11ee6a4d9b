// Where an admitted agent answers now, and on whose word.
import { abortable, hostOf, isAddress, isThisHost, joinHostPort, quote } from "@earshot/async-primitives";
import type { Endpoint } from "../agent.ts";
import { isLinkName, isUnresolved } from "../card/endpoints.ts";
import { isVouchedFor } from "../card/facts.ts";
import { AgentError } from "../errors.ts";
import type { Entry } from "../list/entry.ts";
import type { Listing } from "../list/listings.ts";
import type { Settings } from "../settings.ts";
import { isTimeout, withTimeout } from "../timeouts.ts";
import type { Present } from "./callee.ts";
import { portIn, routeTo } from "./endpoint-route.ts";

/** With the time that a lookup takes, a withdrawn address gets no new call after 5 s. */
const LOOKUP_LIFE = 3000;
const MOST_LOOKUPS = 4096;

/** One replica of one of an agent's endpoints. */
export interface Place {
  /** Tells it from the agent's other places, in any process, and stays when the agent moves to another port. Empty for its only one. */
  readonly key: string;
  readonly listing: Listing;
  /** The door whose verdict covers it. */
  readonly door: Entry;
  readonly endpoint: Endpoint;
  /** All lead to the one replica. Undefined for a name on the link, which is resolved for each connection. */
  readonly addresses: readonly string[] | undefined;
  /** It may be one of the others, so it is tried only after them. */
  readonly isSpare?: boolean;
}

/** It is withdrawn, and serves only the conversations that it has. */
export function isDraining({ door }: Place): boolean {
  return door.finding.hit.draining === true;
}

/** As `host:port`. */
export function targetOf({ addresses, endpoint }: Place): string {
  return addresses?.[0] ? joinHostPort(addresses[0], portIn(endpoint)) : endpoint.target;
}

/** The replicas of one endpoint. `first` is the endpoint that the caller would rather use. */
export async function placesOf(
  present: Present,
  endpoint: Endpoint,
  first: Endpoint,
  signal: AbortSignal | undefined,
): Promise<readonly Place[]> {
  const { listing, door } = present;
  const url = new URL(endpoint.url);
  const server = endpoint.target === first.target ? "" : `${url.host}/`;
  const at = (addresses: Place["addresses"], replica = ""): Place => ({
    key: server + replica,
    listing,
    door,
    endpoint,
    addresses,
  });
  const vouched = vouchedPlaces(listing, endpoint, server);
  if (vouched.length > 0) return vouched;
  // Any door may say where to look for a certificate.
  if (endpoint.address !== null)
    return [at(endpoint.bound && endpoint.tls ? addressesAtDoors(listing, endpoint) : [endpoint.address])];
  if (isUnresolved(endpoint)) {
    door.send({ type: "call-failed" });
    throw new AgentError("name-resolution", `Nobody on the link answers for ${quote(hostOf(url))}.`);
  }
  if (isAddress(hostOf(url)) || isThisHost(hostOf(url)) || isLinkName(hostOf(url))) return [at(undefined)];

  const addresses = await lookUp(hostOf(url), present, endpoint, signal);
  if (!endpoint.bound) return [at(addresses)];
  // A replica's two families cannot be paired, so only one of them counts.
  const inIPv4 = addresses.filter((address) => !address.includes(":"));
  const replicas = inIPv4.length > 0 ? inIPv4 : addresses;
  const inIPv6 = addresses.filter((address) => !replicas.includes(address));
  if (replicas.length === 1) return [at(addresses, replicas[0])];
  const places = replicas.toSorted().map((address) => at([address], address));
  return [...places, ...inIPv6.map((address) => ({ ...at([address], address), isSpare: true }))];
}

function addressesAtDoors({ doors }: Listing, { url, address }: Endpoint): string[] {
  const others = [...doors.values()].flatMap(
    ({ endpoints }) => endpoints.find((each) => each.url === url)?.address ?? [],
  );
  return [...new Set([address as string, ...others])];
}

/** An agent may have thousands, so they are worked out when they change and not for each call. */
const kept = new WeakMap<Listing, { readonly version: number; readonly byUrl: Map<string, Place[]> }>();

function vouchedPlaces(listing: Listing, { url }: Endpoint, server: string): Place[] {
  const { version, doors } = listing;
  if (kept.get(listing)?.version !== version) kept.set(listing, { version, byUrl: new Map() });
  const byUrl = kept.get(listing)?.byUrl as Map<string, Place[]>;
  const known = byUrl.get(`${server} ${url}`);
  if (known) return known;
  const places = new Map<string, Place>();
  for (const [door, { endpoints }] of doors) {
    const endpoint = endpoints.find((each) => each.url === url);
    if (!endpoint?.address || !isVouchedFor(endpoint, door.finding)) continue;
    const key = server + endpoint.target;
    places.set(key, { key, listing, door, endpoint, addresses: [endpoint.address] });
  }
  byUrl.set(`${server} ${url}`, [...places.values()]);
  return [...places.values()];
}

interface Lookup {
  readonly addresses: Promise<readonly string[]>;
  /** When it ended. */
  at: number;
}

const lookups = new WeakMap<Settings, Map<string, Lookup>>();

async function lookUp(
  host: string,
  { agent, door }: Present,
  endpoint: Endpoint,
  signal: AbortSignal | undefined,
): Promise<readonly string[]> {
  const { settings } = door.context;
  const known = lookups.get(settings) ?? new Map<string, Lookup>();
  const direct = door.finding.hit.direct === true;
  // What a name may lead to depends on where the card came from.
  const key = `${host} ${direct} ${agent.address} ${agent.advertisedAddresses !== null}`;
  const last = known.get(key);
  if (last && settings.elapsed() - last.at < LOOKUP_LIFE) return await abortable(last.addresses, signal);

  const route = routeTo(endpoint, agent, direct, settings);
  const addresses = withTimeout(settings.limits.fetchTimeout, host, undefined, (deadline) =>
    route.addresses(host, deadline),
  )
    // A resolver that cannot be reached has withdrawn nothing.
    .catch((error: AgentError) => (last && isPassing(error) ? last.addresses : Promise.reject(error)));
  const lookup = { addresses, at: Number.POSITIVE_INFINITY };
  addresses.then(
    () => (lookup.at = settings.elapsed()),
    () => known.delete(key),
  );
  if (known.size >= MOST_LOOKUPS) known.clear();
  lookups.set(settings, known.set(key, lookup));
  return await abortable(addresses, signal);
}

function isPassing({ errno, cause }: AgentError): boolean {
  return errno === "EAI_AGAIN" || isTimeout(cause);
}
