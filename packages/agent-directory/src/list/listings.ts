// Which hits are one agent, and which agent stands for one that a caller holds. It does no I/O.
import { isDeepStrictEqual } from "node:util";
import { joinHostPort, portOf } from "@earshot/async-primitives";
import type { Verdict } from "../admission/verdict.ts";
import type { Agent, AgentFacts, AgentRemovalReason } from "../agent.ts";
import { isVouchedFor } from "../card/facts.ts";
import { dialableAmong } from "../http/addresses.ts";
import { type Identity, type Known, succeeds } from "../identity.ts";
import { addressesIn, type Hit } from "../sources/hit.ts";
import type { Entry } from "./entry.ts";
import type { Finding } from "./entry-machine.ts";

/** Past this many, an agent that has left is followed only if it comes back where it was. */
const MOST_ABSENT = 1024;
const RESTART_TIME = 60_000;

/** Where each door that is vouched for, and admitted, has its agent called. */
class Replicas {
  /** Each of those once. It is replaced and never changed, so that snapshots can share it. */
  places: readonly string[] = [];
  readonly #targets = new Map<Entry, string>();
  readonly #doorsAt = new Map<string, number>();

  set(door: Entry, target: string | undefined): void {
    const before = this.#targets.get(door);
    if (before === target) return;
    if (before !== undefined) this.#count(before, -1);
    if (target === undefined) this.#targets.delete(door);
    else {
      this.#targets.set(door, target);
      this.#count(target, 1);
    }
  }

  #count(target: string, change: number): void {
    const count = (this.#doorsAt.get(target) ?? 0) + change;
    if (!this.#doorsAt.has(target)) this.places = this.places.concat(target);
    if (count > 0) this.#doorsAt.set(target, count);
    else {
      this.#doorsAt.delete(target);
      this.places = this.places.toSpliced(this.places.indexOf(target), 1);
    }
  }
}

/** One agent, with each entry that leads to it as a door. It outlives its last door for those who hold it. */
export class Listing implements Known {
  readonly id: string;
  identity: Identity;
  /** The last that had a card, if any has. */
  facts: AgentFacts;
  /** Each door, oldest first, with the verdict that it had when it last changed. */
  readonly doors = new Map<Entry, Verdict>();
  /** Most agents have none. */
  #replicas: Replicas | undefined;
  /** As it was last shown. */
  snapshot!: Agent;
  /** The door whose facts are shown. */
  leader: Entry;
  /** Counts the changes to where it may be called. */
  version = 0;
  /** When it was first listed, if only without a card, and when it last became absent: in the settings' `elapsed` time. */
  cameAt: number;
  leftAt = 0;
  /** The calls under way. */
  busy = 0;
  /** Shared with those that it has succeeded. */
  lineage: { latest: Listing } = { latest: this };

  constructor(identity: Identity, door: Entry) {
    this.id = identity.id;
    this.identity = identity;
    this.leader = door;
    this.facts = door.finding.facts;
    this.cameAt = door.context.settings.elapsed();
  }

  get places(): readonly string[] {
    return this.#replicas?.places ?? [];
  }

  setReplica(door: Entry, target: string | undefined): void {
    if (target !== undefined) this.#replicas ??= new Replicas();
    this.#replicas?.set(door, target);
  }

  get hasCard(): boolean {
    return this.doors.size > 0 && this.leader.finding.facts.card !== null;
  }

  addresses(): string[] {
    const { address, endpoint } = this.facts;
    const heard = addressesIn(this.leader.finding.hit)?.filter(({ scope }) => scope) ?? [];
    if (heard.length === 0 || address === null || !endpoint?.target.includes(address)) return [];
    // Not docker0's, which every machine has.
    return dialableAmong(heard, this.leader.context.settings.network.scopes, false);
  }
}

interface Listener {
  changed(listing: Listing): void;
  removed(listing: Listing, reason: AgentRemovalReason): void;
}

export class Listings {
  readonly #listener: Listener;
  readonly #listed = new Map<string, Listing>();
  readonly #byDoor = new Map<Entry, Listing>();
  /** Those that have left, or are listed without a card: the longest absent first. */
  readonly #absent = new Map<string, Listing>();

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Also one that has left lately. */
  get(id: string): Listing | undefined {
    return this.#listed.get(id) ?? this.#absent.get(id);
  }

  of(door: Entry): Listing | undefined {
    return this.#byDoor.get(door);
  }

  all(): Iterable<Listing> {
    return this.#listed.values();
  }

  /** Those whose doors are still open, but lead to no card now. A health check may have taken them off the list. */
  cardless(): Listing[] {
    return [...this.#absent.values()].filter(({ leader }) => !leader.isClosed && !leader.finding.facts.card);
  }

  /** The listed agent that stands for one that was held: itself if it has a card, and else its successor. */
  current(held: Listing): Listing | undefined {
    const own = this.#listed.get(held.id);
    if (own?.hasCard) return own;
    const heir = this.#listed.get((this.get(held.id) ?? held).lineage.latest.id);
    return heir?.hasCard ? heir : (own ?? heir);
  }

  /** Places an entry whose finding is new or has changed. */
  put(door: Entry): void {
    const { facts, verdict, hit, unreachable } = door.finding;
    if (unreachable) {
      this.remove(door, "unreachable");
      return;
    }
    const before = this.#byDoor.get(door);
    // A door that has lost its card still leads to the same agent, which is not answering.
    const isSilent = !facts.card && before !== undefined && isStillWith(hit, before);
    const identity = isSilent ? before.identity : door.identity;
    const wasAnswering = before !== undefined && !this.#absent.has(before.id);
    if (before && before.id !== identity.id)
      this.remove(door, this.#listed.has(identity.id) ? "merged" : "replaced");

    const known = this.get(identity.id);
    const listing = known ?? new Listing(identity, door);
    if (!isDeepStrictEqual(listing.doors.get(door), verdict)) listing.version++;
    const wasLeading = listing.leader === door || listing.doors.size === 0;
    listing.doors.set(door, verdict);
    const [first] = verdict.endpoints;
    listing.setReplica(
      door,
      first && !hit.draining && isVouchedFor(first, door.finding) ? first.target : undefined,
    );
    if (wasLeading) listing.leader = leaderOf(listing);
    else if (rankOf(door) > rankOf(listing.leader)) listing.leader = door;
    if (listing.leader === door) listing.identity = identity;
    this.#byDoor.set(door, listing);
    this.#listed.set(listing.id, listing);
    this.#settle(listing);
    if (before && !before.facts.card && !known) listing.cameAt = before.cameAt;
    if (listing.hasCard && !known) this.#inherit(listing, wasAnswering ? before : undefined);
    // Whoever held what had no card yet has been waiting for this.
    if (before && !before.facts.card && facts.card) before.lineage.latest = listing;
    this.#listener.changed(listing);
  }

  remove(door: Entry, reason: AgentRemovalReason): void {
    const listing = this.#byDoor.get(door);
    if (!listing) return;
    this.#byDoor.delete(door);
    listing.doors.delete(door);
    listing.setReplica(door, undefined);
    listing.version++;
    if (listing.doors.size === 0) this.#listed.delete(listing.id);
    else if (listing.leader === door) listing.leader = leaderOf(listing);
    this.#settle(listing);
    if (listing.doors.size === 0) this.#listener.removed(listing, reason);
    else this.#listener.changed(listing);
  }

  #settle(listing: Listing): void {
    if (!listing.hasCard) {
      if (!this.#absent.has(listing.id)) listing.leftAt = listing.leader.context.settings.elapsed();
      this.#absent.set(listing.id, listing);
      if (this.#absent.size > MOST_ABSENT) this.#absent.delete(this.#absent.keys().next().value as string);
      return;
    }
    listing.facts = listing.leader.finding.facts;
    if (!this.#absent.delete(listing.id)) return;
    // It is back. If what took over from it runs too, they are two.
    const { latest } = listing.lineage;
    if (latest !== listing && latest.hasCard) listing.lineage = { latest: listing };
    else listing.lineage.latest = listing;
  }

  /** Only one that had left before this one came can be succeeded, so a replica never stands for another. */
  #inherit(newcomer: Listing, atItsDoor: Listing | undefined): void {
    const left = [...this.#absent.values()].filter(
      (each) => each.lineage.latest === each && succeeds(each, newcomer, each === atItsDoor),
    );
    for (const unread of left) if (!unread.facts.card) unread.lineage.latest = newcomer;
    const namesakes = left.filter(({ facts, leftAt }) => facts.card && leftAt <= newcomer.cameAt);
    // Where several have just left one machine, nothing says which of them is back.
    const now = newcomer.leader.context.settings.elapsed();
    const [elder, another] =
      namesakes.length > 1 ? namesakes.filter(({ leftAt }) => now - leftAt < RESTART_TIME) : namesakes;
    if (!elder || another) return;
    newcomer.lineage = elder.lineage;
    newcomer.lineage.latest = newcomer;
  }
}

/** Admitted before usable, verified before not, from the agent itself before a copy, and then the oldest. */
function leaderOf({ doors }: Listing): Entry {
  return [...doors.keys()].reduce((best, door) => (rankOf(door) > rankOf(best) ? door : best));
}

/** A deploy takes the oldest replica, which leads, and each time all the others are ranked. */
const ranks = new WeakMap<Finding, number>();

function rankOf({ finding }: Entry): number {
  const known = ranks.get(finding);
  if (known !== undefined) return known;
  const { facts, verdict, hit } = finding;
  const { card, signers, address, cardUrl, endpoint } = facts;
  const isOwn =
    address !== null &&
    cardUrl !== null &&
    endpoint?.target === joinHostPort(address, portOf(new URL(cardUrl)));
  const merits = [
    verdict.refusal === null,
    card,
    !hit.draining,
    signers.length > 0,
    address,
    cardUrl?.startsWith("https:"),
    isOwn,
  ];
  const rank = merits.reduce<number>((sum, merit) => 2 * sum + Number(Boolean(merit)), 0);
  ranks.set(finding, rank);
  return rank;
}

/** Whether a hit still points to the port at which it last found this agent. */
function isStillWith(hit: Hit, { facts, doors }: Listing): boolean {
  if (doors.size > 1 || !("url" in hit) || facts.cardUrl === null) return true;
  const hasAddress =
    facts.address === null || (hit.addresses?.some(({ address }) => address === facts.address) ?? true);
  return hasAddress && URL.parse(hit.url)?.port === new URL(facts.cardUrl).port;
}
