import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import {
  type AgentCard,
  type CardVerification,
  cardDigest,
  type JsonObject,
  type Jwk,
  readCard,
  verifyCard,
} from "@earshot/agent-card";
import { quote, redact } from "@earshot/async-primitives";
import type { AgentFacts, Change, Endpoint } from "../agent.ts";
import { change, changesBetween } from "../card/changes.ts";
import { type Difference, differencesBetween } from "../card/differences.ts";
import { openLinkNameIn, whyAnyoneCanAnswer } from "../card/endpoints.ts";
import { covers } from "../card/verify.ts";
import { AgentError } from "../errors.ts";
import { isRenamed } from "../identity.ts";
import { mayHaveBecome } from "./home.ts";

/**
 * What an approval holds an agent to. `addresses` are where an endpoint that anyone could answer, such as
 * `localhost`, may be dialled; it is empty when the card has no such endpoint.
 */
export type Pin = { readonly addresses: readonly string[] } & (
  | (PinnedKey & {
      readonly kind: "key";
      /** The other trusted keys that had signed the card. Any one of them all will do, so a key can be rotated. */
      readonly others?: readonly PinnedKey[];
    })
  | { readonly kind: "card"; readonly digest: string }
);

interface PinnedKey {
  readonly key: Jwk;
  readonly thumbprint: string;
}

export function keysIn(pin: Pin): PinnedKey[] {
  return pin.kind === "key" ? [pin, ...(pin.others ?? [])] : [];
}

/** One approval in a roster. */
export interface RosterEntry {
  readonly id: string;
  /** The card's name, for people. */
  readonly name: string;
  /** In ISO 8601. */
  readonly admittedAt: string;
  readonly cardUrl: string | null;
  /** The address that served the card. It tells the agent from its namesakes, and pins nothing. Older entries lack it. */
  readonly cardAddress?: string;
  readonly pin: Pin;
  /** The public card as approved, from which changes are told. */
  readonly card: AgentCard;
  /** The same card as received, with the members that the 1.0 shape leaves out. Older entries lack it. */
  readonly original?: JsonObject;
}

/** Where an agent stands with a roster. */
export interface Standing {
  /** `suspended`: it looks like an approved agent, but has changed in a way that the pin does not cover. */
  readonly status: "admitted" | "suspended" | "unknown";
  readonly entry: RosterEntry | null;
  /** Since approval. A pinned key covers changes to the card, so an admitted agent may have some. */
  readonly changes: readonly Change[];
  /** All that `changes` sums up of the card, with old and new values. */
  readonly differences: readonly Difference[];
}

/** A card in a roster has passed the limits of whoever admitted it. */
export const ANY_SIZE = { maxBytes: Number.MAX_SAFE_INTEGER, maxDepth: 256 };

export async function entryFor(agent: AgentFacts, now: Date): Promise<RosterEntry> {
  const { card, digest, signature } = agent;
  const refuse = (why: string): AgentError =>
    new AgentError("not-admitted", `${quote(agent.name)} cannot be admitted: ${why}`);
  if (!card || !digest) throw refuse(`it has no usable card. ${agent.problems[0]?.message ?? ""}`);
  if (signature.status === "invalid") throw refuse("its signature is invalid.");
  if (!agent.endpoint) throw refuse("none of its interfaces may be dialled.");

  const addresses = addressesToPin(agent);
  const keys: PinnedKey[] = [];
  for (const { key, thumbprint } of agent.signers) {
    // What is handed in may be a copy that has been through a queue or a page, so its word is not taken.
    const again = key && (await verifyAgain(agent, key));
    if (!key || !thumbprint || again?.thumbprint !== thumbprint)
      throw refuse("it is not the card that was verified.");
    if (agent.endpoints.every((endpoint) => covers(again, agent, endpoint))) keys.push({ key, thumbprint });
  }
  const [first, ...others] = keys;
  const pin: Pin = first
    ? { kind: "key", ...first, ...(others.length > 0 && { others }), addresses }
    : { kind: "card", digest, addresses };

  const identity = pin.kind === "key" ? [pin.thumbprint, card.name, addresses] : [digest, addresses];
  const id = createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 12);
  const cardUrl = agent.cardUrl && redact(agent.cardUrl);
  return {
    id,
    name: card.name,
    admittedAt: now.toISOString(),
    cardUrl,
    ...(agent.address && { cardAddress: agent.address }),
    pin,
    card,
    original: agent.original ?? undefined,
  };
}

/** All the addresses of each machine that answers an endpoint which anyone could. */
function addressesToPin(agent: AgentFacts): string[] {
  const all = agent.endpoints
    .filter((endpoint) => dependsOnServer(endpoint, agent))
    .flatMap((endpoint) => {
      const address = addressOf(endpoint, agent);
      if (address === null) return [];
      return [
        address,
        ...(endpoint.addresses ?? []),
        ...((address === agent.address && agent.advertisedAddresses) || []),
      ];
    });
  return [...new Set(all)].sort();
}

async function verifyAgain(
  { original, card, digest }: AgentFacts,
  key: Jwk,
): Promise<CardVerification | null> {
  const unchanged =
    original && cardDigest(original) === digest && isDeepStrictEqual(readCard(original, ANY_SIZE).card, card);
  return unchanged ? await verifyCard(original, { keys: [key] }) : null;
}

/** A URL that the card does not list was made from a relative one. */
function dependsOnServer({ url }: Endpoint, { card }: AgentFacts): boolean {
  return (
    whyAnyoneCanAnswer(url) !== null || !card?.supportedInterfaces.some((offered) => offered.url === url)
  );
}

/** A .local name for which nobody answers is taken for its card's server. Calls wait until somebody does, and are held to this. */
function addressOf(endpoint: Endpoint, agent: AgentFacts): string | null {
  return endpoint.address ?? agent.address;
}

/** The endpoints at which an entry admits an agent. */
export function coveredEndpoints(entry: RosterEntry, agent: AgentFacts): Endpoint[] {
  const { pin } = entry;
  if (agent.signature.status === "invalid") return [];
  const inPlace = agent.endpoints.filter((endpoint) => isInPlace(entry, endpoint, agent));
  if (pin.kind === "card") return pin.digest === agent.digest ? inPlace : [];
  // One key may sign a whole fleet, and the approval was for one of its agents.
  if (!hasName(entry, agent) && !(sharesEndpoint(entry, agent) && isRenamed(entry.card, agent.card)))
    return [];
  const signers = pinnedSigners(pin, agent);
  return inPlace.filter((endpoint) => signers.some((signer) => covers(signer, agent, endpoint)));
}

function pinnedSigners(pin: Pin, { signers }: AgentFacts): CardVerification[] {
  return signers.filter((signer) => keysIn(pin).some(({ thumbprint }) => thumbprint === signer.thumbprint));
}

/** Whether an endpoint that anyone could answer is dialled where it was approved. Any other is. */
function isInPlace({ pin }: RosterEntry, endpoint: Endpoint, agent: AgentFacts): boolean {
  if (!dependsOnServer(endpoint, agent)) return true;
  const address = addressOf(endpoint, agent);
  return address === null ? pin.addresses.length === 0 : pin.addresses.includes(address);
}

function hasName(entry: RosterEntry, agent: AgentFacts): boolean {
  return entry.card.name === agent.card?.name;
}

function sharesEndpoint(entry: RosterEntry, agent: AgentFacts): boolean {
  const wasApproved = (endpoint: Endpoint): boolean =>
    entry.card.supportedInterfaces.some(
      ({ url, tenant }) => url === endpoint.url && tenant === endpoint.tenant,
    );
  return agent.endpoints.some((endpoint) => wasApproved(endpoint) && isInPlace(entry, endpoint, agent));
}

/** Whether approving this agent takes the place of an entry: it is what now stands where that one stood. */
export function supersedes(agent: AgentFacts, entry: RosterEntry): boolean {
  const samePlace = agent.cardUrl !== null && entry.cardUrl === redact(agent.cardUrl);
  return sharesEndpoint(entry, agent)
    ? samePlace || hasName(entry, agent)
    : samePlace && hasName(entry, agent);
}

export function standingAmong(entries: readonly RosterEntry[], agent: AgentFacts): Standing {
  const admitting = entries.find((entry) => coveredEndpoints(entry, agent).length > 0);
  const entry =
    admitting ??
    entries.find((candidate) => supersedes(agent, candidate)) ??
    entries.find((candidate) => mayHaveBecome(candidate, agent)) ??
    entries.find((candidate) => sharesEndpoint(candidate, agent)) ??
    entries.find((candidate) => hasName(candidate, agent));
  if (!entry || !agent.card) return { status: "unknown", entry: null, changes: [], differences: [] };

  const [approved, served] = [originalOf(entry, agent), agent.original];
  const differences =
    approved && served ? differencesBetween(approved, served) : differencesBetween(entry.card, agent.card);
  const changes = [
    ...changesBetween(entry.card, agent.card, differences),
    ...keyChange(entry, agent),
    ...addressChange(entry, agent),
  ];
  // The digest also covers members that the 1.0 shape leaves out, and nothing is left to compare those with.
  const mayHideMore = entry.pin.kind === "card" && entry.pin.digest !== agent.digest && !approved;
  if (mayHideMore || (!admitting && changes.length === 0))
    changes.push(...change("card", [], ["other members"]));
  return { status: admitting ? "admitted" : "suspended", entry, changes, differences };
}

/**
 * The approved card as it was received. An older entry lacks it and people edit rosters, so it is also guessed, by
 * undoing the changes that are known. Only the pinned digest proves which it is.
 */
function originalOf({ original, card, pin }: RosterEntry, agent: AgentFacts): JsonObject | undefined {
  const asJson = (guess: object = {}) => readCard(guess, ANY_SIZE).original ?? undefined;
  if (pin.kind === "key") return original && asJson(original);
  if (pin.digest === agent.digest && agent.original) return agent.original;
  const changed = Object.entries(card).filter(
    ([name, value]) => !isDeepStrictEqual(value, agent.card?.[name as keyof AgentCard]),
  );
  const guesses = [original, card, { ...agent.original, ...Object.fromEntries(changed) }];
  return guesses.map(asJson).find((guess) => guess && cardDigest(guess) === pin.digest);
}

function keyChange({ pin }: RosterEntry, agent: AgentFacts): Change[] {
  const { thumbprint, status } = agent.signature;
  const pinned = keysIn(pin).map((key) => key.thumbprint);
  if (pinned.length > 0)
    return pinnedSigners(pin, agent).length > 0 ? [] : change("key", pinned, [thumbprint ?? status]);
  return status === "invalid" ? change("key", [], [status]) : [];
}

function addressChange(entry: RosterEntry, agent: AgentFacts): Change[] {
  const moved = agent.endpoints.filter((endpoint) => !isInPlace(entry, endpoint, agent));
  const places = moved.flatMap(
    (endpoint) => addressOf(endpoint, agent) ?? openLinkNameIn(endpoint.url) ?? [],
  );
  return moved.length > 0 ? change("address", entry.pin.addresses, places) : [];
}
