// The places that a request may go to, in their order, and the one loop that tries them.
import type { InterfaceQuery } from "@earshot/agent-card";
import { quote } from "@earshot/async-primitives";
import type { Endpoint } from "../agent.ts";
import { AgentError, isUnsent, markedUnsent } from "../errors.ts";
import { keepsConversations, sharesSigner, signersOf } from "../identity.ts";
import type { Entry } from "../list/entry.ts";
import type { Listing } from "../list/listings.ts";
import { isVouched } from "../sources/hit.ts";
import {
  type Admitted,
  type Directory,
  gone,
  noSharedBinding,
  presentOf,
  spokenEndpoints,
} from "./callee.ts";
import { isNoWeaker, isOverHttp, type Strength } from "./endpoint-route.ts";
import { Line } from "./line.ts";
import { isDraining, type Place, placesOf, targetOf } from "./places.ts";
import { inTurn, type Turn } from "./router.ts";

/** The agents that a client stands for. */
export interface Matches {
  readonly directory: Directory;
  readonly spoken: InterfaceQuery;
  readonly sharedStore: boolean;
  /** The caller has chosen the agent itself. */
  readonly isChosen?: boolean;
  /** Those over which new conversations are spread, with the next in turn first. Rejects if there is none. */
  next(signal: AbortSignal | undefined): Promise<Iterable<Listing>>;
  /** All that could have begun a conversation, and the names of those that might be such but have no card now. */
  all(): { readonly agents: readonly Listing[]; readonly silent: readonly string[] };
}

/** Where a conversation lives, as plain data. */
export interface Home extends Strength {
  readonly id: string;
  /** On its card. */
  readonly name: string;
  readonly signers: readonly string[];
  /** The place's key. */
  readonly place: string;
}

/** A place, or why an agent or one of its endpoints has none. */
export type Candidate = Place | Lack;
type Lack = Strength & { readonly error: AgentError };

function lack(error: AgentError, strength: Strength | null = null): Lack {
  return { tls: strength?.tls ?? false, bound: strength?.bound ?? false, error };
}

export function homeAt({ key, listing, door, endpoint: { tls, bound } }: Place): Home {
  const { card, name } = door.finding.facts;
  return {
    id: listing.id,
    name: card?.name ?? name,
    signers: signersOf(door.finding.facts),
    place: key,
    tls,
    bound,
  };
}

/** Whether one store is behind both. */
export function isSameHome({ directory: { listings }, sharedStore }: Matches, a: Home, b: Home): boolean {
  const isSameAgent = a.id === b.id || (listings.get(a.id)?.lineage ?? a) === listings.get(b.id)?.lineage;
  if (!sharedStore) return isSameAgent && a.place === b.place;
  return isSameAgent || (a.name === b.name && a.signers.some((signer) => b.signers.includes(signer)));
}

/** A namesake by the same signer. */
export function isKin(home: Home, { id, facts, snapshot }: Listing): boolean {
  return (
    id !== home.id && snapshot.admitted && facts.card?.name === home.name && sharesSigner(home.signers, facts)
  );
}

export function silentReplicasOf({ doors }: Listing): Entry[] {
  return [...doors.keys()].filter(({ finding: { facts, hit } }) => !facts.card && isVouched(hit));
}

/** One agent alone. */
export function only(
  held: Listing,
  directory: Directory,
  spoken: InterfaceQuery,
  sharedStore = false,
): Matches {
  const all: Matches["all"] = () => {
    const silent = silentReplicasOf(directory.listings.current(held) ?? held);
    return { agents: [held], silent: silent.map(({ finding }) => finding.facts.name) };
  };
  return { directory, spoken, sharedStore, isChosen: true, next: async () => [held], all };
}

/** Each server once: another path or binding at the same one is no other place. */
function endpointsFor(agent: Admitted, spoken: InterfaceQuery): Endpoint[] {
  const endpoints = spokenEndpoints(agent, spoken).filter(isOverHttp);
  if (endpoints.length === 0) throw noSharedBinding(agent, spoken);
  return endpoints.filter(
    (each, index) => endpoints.findIndex(({ target }) => target === each.target) === index,
  );
}

const turns = new WeakMap<Listing, Turn>();

/**
 * An agent's places: its endpoints in the card's order, and the replicas of each, in turn if it `spreads`.
 * `choose` gives the endpoints, the caller's first choice first.
 */
export async function* placesAt(
  held: Listing,
  directory: Directory,
  choose: InterfaceQuery | ((agent: Admitted) => readonly Endpoint[]),
  signal: AbortSignal | undefined,
  spreads = false,
): AsyncGenerator<Candidate, void> {
  const lacking = (error: unknown, strength: Strength | null): Lack => {
    if (signal?.aborted || !(error instanceof AgentError)) throw error;
    // One that may not be called is no failure that an attacker can bring about.
    return lack(error, error.code === "not-admitted" ? null : strength);
  };
  try {
    // The leader drains only when all do.
    const isLeaving = (): boolean => directory.listings.current(held)?.leader.finding.hit.draining === true;
    if (spreads && isLeaving()) await directory.awaitReplicas(() => !isLeaving(), signal);
    const present = await presentOf(held, directory, signal);
    if (spreads && isLeaving())
      throw new AgentError("gone", `Every replica of ${quote(present.agent.name)} is shutting down.`);
    const endpoints =
      typeof choose === "function" ? choose(present.agent) : endpointsFor(present.agent, choose);
    const [first] = endpoints as [Endpoint];
    const turn = turns.get(present.listing) ?? { next: 0 };
    turns.set(present.listing, turn);
    for (const endpoint of endpoints.filter((each) => isNoWeaker(each, first))) {
      const places = await placesOf(present, endpoint, first, signal).catch((error) =>
        lacking(error, endpoint),
      );
      if ("error" in places) yield places;
      else if (!spreads) yield* places;
      else for (const place of inTurn(places, turn)) if (!isDraining(place)) yield place;
    }
  } catch (error) {
    yield lacking(error, held.facts.endpoint);
  }
}

/** Those that have failed lately, and spares, come last. */
export async function* liveFirst(
  candidates: AsyncIterable<Candidate>,
  { settings }: Directory,
): AsyncGenerator<Candidate, void> {
  const late: Place[] = [];
  for await (const each of candidates) {
    if ("error" in each) yield each;
    else if (each.isSpare || settings.peers.isDown(targetOf(each))) late.push(each);
    // To pass over a place for a weaker one would be to fail over to it.
    else if (late.every(({ endpoint }) => isNoWeaker(each.endpoint, endpoint))) yield each;
  }
  yield* late;
}

async function* placesAmong(
  agents: Iterable<Listing>,
  { directory, spoken }: Matches,
  signal: AbortSignal | undefined,
) {
  for (const agent of agents) yield* placesAt(agent, directory, spoken, signal, true);
}

/** For a new conversation. `first` is tried before any other is asked for. */
export function placesForNew(
  matches: Matches,
  signal: AbortSignal | undefined,
  first?: Listing,
): AsyncIterable<Candidate> {
  // Under another name it may no longer be a match.
  const chosen =
    first && matches.directory.listings.current(first)?.facts.card?.name === first.facts.card?.name
      ? first
      : undefined;
  async function* all(): AsyncGenerator<Candidate, void> {
    if (chosen) yield* placesAmong([chosen], matches, signal);
    const agents = await matches
      .next(signal)
      .catch((error) => (chosen && !signal?.aborted ? [] : Promise.reject(error)));
    for (const agent of agents) if (agent !== chosen) yield* placesAmong([agent], matches, signal);
  }
  return liveFirst(all(), matches.directory);
}

/** For a follow-up: its own place. With a shared store, then the agent's others, and those of its namesakes by the same signer. */
export async function* placesAtHome(
  home: Home,
  matches: Matches,
  signal: AbortSignal | undefined,
): AsyncGenerator<Candidate, void> {
  const { directory, spoken, sharedStore } = matches;
  const { listings, settings } = directory;
  const ownPlace = async (): Promise<Candidate> => {
    const held = listings.get(home.id);
    let failure: Candidate | undefined;
    for await (const each of held ? placesAt(held, directory, spoken, signal) : []) {
      if ("error" in each) failure ??= each;
      else if (each.key === home.place && keepsConversations((held as Listing).facts, each.listing.facts))
        return each;
    }
    const message = `The replica of ${quote(home.name)} that has this conversation has left. If its replicas share their tasks, give sharedStore.`;
    return failure ?? lack(held ? new AgentError("gone", message) : gone(home.name));
  };
  let own = await ownPlace();
  // Its card may be on its way.
  if ("error" in own && own.error.code === "gone") own = await directory.settled(signal).then(ownPlace);
  const strong = (each: Candidate): Candidate =>
    "error" in each || isNoWeaker(each.endpoint, home)
      ? each
      : lack(
          new AgentError(
            "gone",
            `${quote(home.name)} can no longer be called as safely as when this conversation began.`,
          ),
        );
  const isPutOff = sharedStore && ("error" in own || isDraining(own) || settings.peers.isDown(targetOf(own)));
  if (!isPutOff) yield strong(own);
  if (!sharedStore) return;

  const held = listings.get(home.id);
  function* agents(): Generator<Listing, void> {
    if (held && (listings.current(held) ?? held).facts.card?.name === home.name) yield held;
    yield* inTurn(
      [...listings.all()].filter((each) => isKin(home, each)),
      kinTurn,
    );
  }
  for await (const each of liveFirst(placesAmong(agents(), matches, signal), directory)) {
    if ("error" in each || "error" in own || targetOf(each) !== targetOf(own)) yield strong(each);
  }
  if (isPutOff) yield strong(own);
}

const kinTurn: Turn = { next: 0 };

/**
 * Makes a call at the first place that can be sent it. It moves on only while nothing has left, so no message is
 * delivered twice, and never to a weaker place, so blocking one wins an attacker nothing.
 */
export async function failOver<Result>(
  candidates: () => AsyncIterable<Candidate>,
  call: (line: Line) => Promise<Result>,
): Promise<Result> {
  let floor: Strength = { tls: false, bound: false };
  let failure: unknown;
  let line: Line | undefined;
  try {
    // A call may be the first to find that a card has changed. It then goes by the new one.
    for (let round = 1, hasChanged = true; hasChanged && round <= 2; round++) {
      [hasChanged, failure] = [false, undefined];
      for await (const each of candidates()) {
        const strength = "error" in each ? each : each.endpoint;
        if (!isNoWeaker(strength, floor) && !("error" in each)) continue;
        floor = { tls: floor.tls || strength.tls, bound: floor.bound || strength.bound };
        if ("error" in each) {
          failure ??= each.error;
          continue;
        }
        const { digest } = each.door.finding.facts;
        line = new Line(each, (line?.attempt ?? 0) + 1);
        try {
          return await call(line);
        } catch (error) {
          if (line.hasSent || !isUnsent(error)) throw error;
          failure ??= error;
          hasChanged ||= (each.door.finding.facts.digest ?? digest) !== digest;
        }
      }
    }
    throw failure ?? new AgentError("gone", "No place is left that is as safe as the one that failed.");
  } catch (error) {
    throw markedUnsent(error, !line?.hasSent);
  }
}
