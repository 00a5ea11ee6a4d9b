import { createHash } from "node:crypto";
import type { AgentCard, Jwk } from "@earshot/agent-card";
import type { AgentFacts, Change, Endpoint } from "../agent.ts";
import { change, changesBetween } from "../card/changes.ts";
import { asHttpUrl, isLocalNameOf, whyAnyoneCanAnswer } from "../card/endpoints.ts";
import { keyBehind } from "../card/verify.ts";
import { AgentError, quote } from "../errors.ts";
import { hostOf, redact } from "../location.ts";

/**
 * What an approval holds an agent to. `addresses` are where an endpoint that anyone could answer, such as
 * `localhost`, may be dialled; it is empty when the card has no such endpoint.
 */
export type Pin = { readonly addresses: readonly string[] } & (
  | { readonly kind: "key"; readonly key: Jwk; readonly thumbprint: string }
  | { readonly kind: "card"; readonly digest: string }
);

export interface RosterEntry {
  readonly id: string;
  /** The card's name, for people. */
  readonly name: string;
  /** In ISO 8601. */
  readonly admittedAt: string;
  readonly cardUrl: string | null;
  readonly pin: Pin;
  /** The public card as approved, from which changes are told. */
  readonly card: AgentCard;
}

/** Where an agent stands with a roster. */
export interface Standing {
  /** `suspended`: it looks like an approved agent, but has changed in a way that the pin does not cover. */
  readonly status: "admitted" | "suspended" | "unknown";
  readonly entry: RosterEntry | null;
  /** Since approval. A pinned key covers changes to the card, so an admitted agent may have some. */
  readonly changes: readonly Change[];
}

export function entryFor(agent: AgentFacts, now: Date): RosterEntry {
  const { card, digest, signature } = agent;
  const refuse = (why: string): AgentError =>
    new AgentError("not-admitted", `${quote(agent.name)} cannot be admitted: ${why}`);
  if (!card || !digest) throw refuse(`it has no usable card. ${agent.problems[0]?.message ?? ""}`);
  if (signature.status === "invalid") throw refuse("its signature is invalid.");
  if (!agent.endpoint) throw refuse("none of its interfaces may be dialled.");

  const advertised = agent.service?.addresses.map(({ address }) => address) ?? [];
  const dialled = agent.endpoints.filter(dependsOnServer).map((endpoint) => addressOf(endpoint, agent));
  const known = dialled.filter((address) => address !== null);
  const addresses = known.length > 0 ? [...new Set([...known, ...advertised])].sort() : [];
  const key = agent.endpoints.every(isSigned) ? keyBehind(signature) : undefined;
  const pin: Pin =
    key && signature.thumbprint
      ? { kind: "key", key, thumbprint: signature.thumbprint, addresses }
      : { kind: "card", digest, addresses };

  const identity = pin.kind === "key" ? [pin.thumbprint, card.name, addresses] : [digest, addresses];
  const id = createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 12);
  const cardUrl = agent.cardUrl && redact(agent.cardUrl);
  return { id, name: card.name, admittedAt: now.toISOString(), cardUrl, pin, card };
}

function dependsOnServer({ url }: Endpoint): boolean {
  return whyAnyoneCanAnswer(url) !== null;
}

/** An endpoint that is signed is either bound, or unbound for its URL alone. */
function isSigned(endpoint: Endpoint): boolean {
  return endpoint.bound || endpoint.reason === whyAnyoneCanAnswer(endpoint.url);
}

function addressOf(endpoint: Endpoint, agent: AgentFacts): string | null {
  return endpoint.address ?? agent.address;
}

/** The endpoints at which an entry admits an agent. */
export function coveredEndpoints(entry: RosterEntry, agent: AgentFacts): Endpoint[] {
  const { pin } = entry;
  if (agent.signature.status === "invalid") return [];
  // One key may sign a whole fleet, and the approval was for one of its agents.
  const same =
    pin.kind === "card"
      ? pin.digest === agent.digest
      : pin.thumbprint === agent.signature.thumbprint &&
        (hasName(entry, agent) || sharesEndpoint(entry, agent));
  if (!same) return [];
  return agent.endpoints.filter(
    (endpoint) => (pin.kind === "card" || isSigned(endpoint)) && isInPlace(entry, endpoint, agent),
  );
}

/** Whether an endpoint that anyone could answer is dialled where it was approved. Any other is. */
function isInPlace(entry: RosterEntry, endpoint: Endpoint, agent: AgentFacts): boolean {
  if (!dependsOnServer(endpoint)) return true;
  const { addresses } = entry.pin;
  const place = placeOf(entry, endpoint, agent);
  return place === null ? addresses.length === 0 : addresses.includes(place);
}

/**
 * A stranger can advertise the approved address under another host name. The card then comes from that address,
 * but calls go to whoever answers for the .local name in it, so that name is their place.
 */
function placeOf({ cardUrl }: RosterEntry, endpoint: Endpoint, agent: AgentFacts): string | null {
  const [approved, called] = [URL.parse(cardUrl ?? ""), asHttpUrl(endpoint.url)];
  const byName = agent.service !== null && endpoint.address === null;
  if (byName && approved && called && isLocalNameOf(hostOf(approved), hostOf(called))) return hostOf(called);
  return addressOf(endpoint, agent);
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
    entries.find((candidate) => sharesEndpoint(candidate, agent)) ??
    entries.find((candidate) => hasName(candidate, agent));
  if (!entry || !agent.card) return { status: "unknown", entry: null, changes: [] };

  const changes = [
    ...changesBetween(entry.card, agent.card),
    ...keyChange(entry, agent),
    ...addressChange(entry, agent),
  ];
  // The digest also covers members that the 1.0 shape leaves out.
  if (!admitting && changes.length === 0) changes.push(...change("card", [], ["other members"]));
  return { status: admitting ? "admitted" : "suspended", entry, changes };
}

function keyChange({ pin }: RosterEntry, { signature: { thumbprint, status } }: AgentFacts): Change[] {
  if (pin.kind === "key") return change("key", [pin.thumbprint], [thumbprint ?? status]);
  return status === "invalid" ? change("key", [], [status]) : [];
}

function addressChange(entry: RosterEntry, agent: AgentFacts): Change[] {
  const moved = agent.endpoints.filter((endpoint) => !isInPlace(entry, endpoint, agent));
  const places = moved.flatMap((endpoint) => placeOf(entry, endpoint, agent) ?? []);
  return moved.length > 0 ? change("address", entry.pin.addresses, places) : [];
}
