// A place is not an agent. Only the card that a place serves says who has its port now.
import { isDeepStrictEqual } from "node:util";
import { hostOf, portOf, quote } from "@earshot/async-primitives";
import type { AgentFacts, CardFacts, Endpoint } from "../agent.ts";
import { asHttpUrl } from "../card/endpoints.ts";
import { type Fetched, fetchAt } from "../card/fetch.ts";
import { verify } from "../card/verify.ts";
import { AgentError } from "../errors.ts";
import type { Route } from "../http/route.ts";
import { isOwnCard, sharesSigner, signersOf } from "../identity.ts";
import type { Listing } from "../list/listings.ts";
import { CARD_PATH } from "../location.ts";
import { unusable } from "./callee.ts";
import { portIn } from "./endpoint-route.ts";
import { type Place, targetOf } from "./places.ts";

const CONFIRMATION_LIFE = 1000;
const NEVER = Number.NEGATIVE_INFINITY;
const MOST_SIGHTINGS = 16_384;

/** What was found at a place. */
interface Sighting {
  /** When the last look ended, in the settings' `elapsed` time. */
  at: number;
  /** When the last look that succeeded began, and when the last connection was made. */
  seenAt: number;
  connectedAt: number;
  /** The last look, which gives the address that answered. */
  look?: Promise<string>;
  /** Whose card was there while the agent's own was this: true for its own, false for none, or another's name. */
  first?: { readonly holder: string | boolean; readonly digest: string | null };
}

const sightings = new WeakMap<Listing, Map<string, Sighting>>();

/** A certificate names a host, and agents on one host share it. So it speaks only for the host's own port, 443. */
export function needsConfirming({ protocol, port }: URL): boolean {
  return protocol === "http:" || port !== "";
}

function sightingOf(place: Place): Sighting {
  const known = sightings.get(place.listing) ?? new Map<string, Sighting>();
  if (known.size >= MOST_SIGHTINGS) known.clear();
  const sighting = known.get(targetOf(place)) ?? { at: NEVER, seenAt: NEVER, connectedAt: NEVER };
  sightings.set(place.listing, known.set(targetOf(place), sighting));
  return sighting;
}

/** When the door's own fetch last found the card at this place. */
function seenByDoorAt(place: Place): number {
  const { address } = place.door.finding.facts;
  const isThere = address !== null && (place.addresses?.includes(address) ?? true) && isCardServer(place);
  return isThere ? place.door.seenAt : NEVER;
}

/** Resolves with the address to dial, once the agent has been seen there in the last second. */
export function confirm(place: Place, route: Route): Promise<string> {
  const { elapsed, peers } = place.door.context.settings;
  const began = elapsed();
  const since = Math.max(began - CONFIRMATION_LIFE, peers.brokeAt(targetOf(place)));
  if (seenByDoorAt(place) > since) return Promise.resolve(place.door.finding.facts.address as string);
  const sighting = sightingOf(place);
  if (sighting.look && sighting.at > since) return sighting.look;
  sighting.at = Number.POSITIVE_INFINITY;
  sighting.look = look(place, route, sighting);
  sighting.look.then(
    () => Object.assign(sighting, { at: elapsed(), seenAt: began }),
    () => Object.assign(sighting, { at: NEVER }),
  );
  return sighting.look;
}

export function noteConnection(place: Place): void {
  sightingOf(place).connectedAt = place.door.context.settings.elapsed();
}

/** The port may have changed hands between a look and a connection. Only a later look clears that connection for good. */
export function isInDoubt(place: Place): boolean {
  const { connectedAt, seenAt } = sightingOf(place);
  return connectedAt > NEVER && connectedAt >= seenAt && connectedAt >= seenByDoorAt(place);
}

/** Whether the card was fetched from this endpoint's own server, or from a replica of it. */
export function isCardServer({ door, endpoint }: Place): boolean {
  const { served } = door.finding.fetched ?? {};
  if (served?.url.protocol !== (endpoint.tls ? "https:" : "http:") || portOf(served.url) !== portIn(endpoint))
    return false;
  const host = endpoint.address ?? hostOf(new URL(endpoint.url));
  return host === served.address || host === hostOf(served.url);
}

async function look(place: Place, route: Route, sighting: Sighting): Promise<string> {
  const { door, endpoint } = place;
  const { settings } = door.context;
  const { hit, fetched: held, facts } = door.finding;
  if (facts.card && door.identity.id !== place.listing.id) throw replaced(place);
  const isExpected = isCardServer(place);
  const url = isExpected ? (held?.served?.url as URL) : new URL(CARD_PATH, endpoint.url);
  let address: string | undefined;
  const onConnect = (answering: string): void => {
    address ??= answering;
  };
  // The card's URL may know the same server by another name.
  const toEndpoint: Route = {
    ...route,
    addresses: (_, signal) => route.addresses(hostOf(new URL(endpoint.url)), signal),
  };
  // Others wait for the same look, so no caller's signal ends it.
  const found = await fetchAt(url, hit, toEndpoint, settings, { held, onConnect, signal: undefined }).catch(
    (error: AgentError) => error,
  );
  if (address === undefined) throw found;
  const isSame = !(found instanceof Error) && isDeepStrictEqual(found.reading.original, facts.original);

  if (!isSame && isExpected && address === facts.address) {
    // The door's own check says who that is, and the call is held to what it finds.
    const before = door.seenAt;
    await door.probe();
    if (!door.finding.facts.card) throw unusable(door.finding.facts);
    const isThere = door.seenAt > before && door.finding.facts.address === address;
    if (isThere && door.identity.id === place.listing.id) return address;
    throw found instanceof Error ? found : replaced(place);
  }
  if (isExpected && found instanceof Error) throw found;
  const there = found instanceof Error || isSame ? undefined : await cardIn(found, place);
  const isOurs = isSame || (there !== undefined && isOwnCard(facts, there));
  if (!isOurs && (isExpected || (there && isUsurper(there, facts, endpoint)))) throw replaced(place);

  // A gateway or a second port may have no card, or another's. It may go on as it was first found.
  const holder = isOurs || (there?.card?.name ?? false);
  const first = sighting.first?.digest === facts.digest ? sighting.first.holder : holder;
  if (!isOurs && holder !== first) throw replaced(place);
  sighting.first = { holder, digest: facts.digest };
  // Its door is then the only sign that the agent still runs.
  if (!isOurs && held?.served && settings.elapsed() - door.seenAt > CONFIRMATION_LIFE) await door.probe();
  return address;
}

async function cardIn({ reading }: Fetched, { door }: Place): Promise<CardFacts | undefined> {
  return reading.card ? await verify(reading, door.context.settings, undefined) : undefined;
}

/**
 * Whether another's card shows that the place is not the agent's. Behind a signed URL, only a gateway with the same
 * signer may have one. An unsigned card may list other agents as its spares.
 */
function isUsurper(there: CardFacts, ours: AgentFacts, endpoint: Endpoint): boolean {
  const spot = (url: string): string => `${asHttpUrl(url)?.port} ${asHttpUrl(url)?.pathname}`;
  const isOffered =
    there.card?.supportedInterfaces.some(({ url }) => spot(url) === spot(endpoint.url)) === true;
  if (endpoint.signed) return isOffered || !sharesSigner(signersOf(ours), there);
  return isOffered && endpoint.url === ours.endpoint?.url;
}

function replaced(place: Place): AgentError {
  return new AgentError(
    "gone",
    `${targetOf(place)} no longer serves the card of ${quote(place.listing.facts.name)}.`,
  );
}
