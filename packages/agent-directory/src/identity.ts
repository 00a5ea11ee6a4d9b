// What makes an agent one agent. The list, calls and the roster all go by this file.
import { hash } from "node:crypto";
import type { AgentCard } from "@earshot/agent-card";
import { hostOf, isThisHost, portOf } from "@earshot/async-primitives";
import type { AgentFacts, CardFacts, Endpoint } from "./agent.ts";
import { asHttpUrl, isLinkName, whyAnyoneCanAnswer } from "./card/endpoints.ts";
import { isVouchedFor } from "./card/facts.ts";
import { isOwnAddress } from "./http/addresses.ts";
import { listOf } from "./sources/fields.ts";
import { addressesIn, type Hit } from "./sources/hit.ts";

/** Who and where an agent is. None of it depends on an instance name, the order of discovery or the list's keys. */
export interface Identity {
  readonly id: string;
  /** The machine that calls reach: its name, or its address where anyone could answer for the name. */
  readonly machine: string;
  /** That, with the port, path and tenant of the first endpoint. */
  readonly endpoint: string;
  /** Where its card is. */
  readonly home: string;
}

/** An agent as it was last seen with a card. */
export interface Known {
  readonly identity: Identity;
  readonly facts: AgentFacts;
  /** The other addresses that its machine gave for itself, on the link where they were heard. */
  addresses(): readonly string[];
}

/** `door` names the hit, for a card that is nowhere else. */
export function identityOf(facts: AgentFacts, hit: Hit, door: string): Identity {
  const { card, endpoint: first } = facts;
  const server = serverOf(facts, hit);
  const home = server ? `${server.machine} ${server.port} ${server.path}` : (facts.cardUrl ?? door);
  const called = first && asHttpUrl(first.url);
  if (!card || !called)
    return {
      id: idOf(card?.name, home, facts.cardUrl),
      machine: server?.machine ?? home,
      endpoint: home,
      home,
    };

  const machine = machineOf(first, called);
  const endpoint = `${machine} ${portOf(called)} ${called.pathname}${called.search} ${first.tenant ?? ""}`;
  // Anyone can write an unsigned card that names this endpoint, so it is one author's only if one server has it,
  // or the caller's own source vouches for several.
  const isAtEndpoint =
    server &&
    (server.machine === machine ||
      canonical(first.address ?? hostOf(called)) === canonical(facts.address ?? ""));
  const writer = server ? `${isAtEndpoint ? "" : server.machine} ${server.port}` : home;
  const author = isSigned(facts) || (isVouchedFor(first, { hit, facts }) ? "vouched" : writer);
  return { id: idOf(card.name, endpoint, author), machine, endpoint, home };
}

function machineOf({ url, address, tls }: Endpoint, called: URL): string {
  const host = hostOf(called);
  // An address stands in for a name that leads to the same agent anyway, or for one that does not.
  const isNamed = whyAnyoneCanAnswer(url) === null && (tls || !isLinkName(host));
  return canonical(isNamed ? host : (address ?? host));
}

function serverOf(
  { cardUrl, address }: AgentFacts,
  hit: Hit,
): { machine: string; port: number; path: string } | undefined {
  if (!cardUrl?.startsWith("http")) return undefined;
  const url = new URL(cardUrl);
  const addresses = addressesIn(hit);
  // Anyone on the link can advertise any host name.
  const isHearsay =
    isLinkName(hostOf(url)) ||
    (addresses !== undefined && (address === null || addresses.some(({ scope }) => scope)));
  const machine = isHearsay ? (address ?? addresses?.[0]?.address ?? hostOf(url)) : hostOf(url);
  return { machine: canonical(machine), port: portOf(url), path: url.pathname + url.search };
}

/** This machine is one machine, at whichever of its addresses it was reached first. */
export function canonical(host: string): string {
  const isAnotherLoopback = host.startsWith("127.") && host !== "127.0.0.1";
  return !isAnotherLoopback && (isThisHost(host) || isOwnAddress(host)) ? "localhost" : host;
}

function idOf(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 16);
}

function isSigned({ original, signature }: CardFacts): boolean {
  return listOf(original?.signatures).length > 0 && signature.status !== "invalid";
}

export function signersOf({ signers }: CardFacts): string[] {
  return signers.flatMap(({ thumbprint }) => thumbprint ?? []);
}

export function sharesSigner(signers: readonly string[], other: CardFacts): boolean {
  return other.signers.some(({ thumbprint }) => signers.includes(thumbprint ?? ""));
}

/** Whether a card under another name still says the same of itself. Any other is another agent's. */
export function isRenamed(before: AgentCard | null, after: AgentCard | null): boolean {
  const selfOf = ({ description, skills }: AgentCard): string =>
    JSON.stringify([description, skills.map(({ id }) => id)]);
  return before !== null && after !== null && selfOf(before) === selfOf(after);
}

/** A signature may come, and never go. */
function keepsSignature(before: CardFacts, after: CardFacts): boolean {
  return before.signers.length > 0 ? after.signers.length > 0 : isSigned(after) || !isSigned(before);
}

/** Whether a card that no policy has seen is an admitted agent's own, in another version or under another of its keys. */
export function isOwnCard(admitted: CardFacts, other: CardFacts): boolean {
  if (other.card?.name !== admitted.card?.name || !keepsSignature(admitted, other)) return false;
  return (
    admitted.signers.length === 0 ||
    sharesSigner(signersOf(admitted), other) ||
    other.digest === admitted.digest
  );
}

/**
 * Whether an agent that has just come is one that had left: on another port of its machine, or renamed where it was.
 * Agents from one template differ only in name, so a new one counts only where the door `hasNeverClosed`.
 */
export function succeeds(before: Known, after: Known, hasNeverClosed: boolean): boolean {
  const [was, is] = [before.facts.card, after.facts.card];
  if (!was) return before.identity.home === after.identity.home;
  if (!keepsSignature(before.facts, after.facts)) return false;
  if (was.name !== is?.name)
    return hasNeverClosed && before.identity.endpoint === after.identity.endpoint && isRenamed(was, is);
  if (before.identity.machine === after.identity.machine) return true;
  // Its own card says that it is called elsewhere now.
  if (
    before.identity.home === after.identity.home &&
    before.facts.endpoint?.url !== after.facts.endpoint?.url
  )
    return true;
  // A new DHCP lease leaves a machine its other addresses.
  const addresses = before.addresses();
  return after.addresses().some((address) => addresses.includes(address));
}

/** Whether a successor can be the same server. One with another name, or at another host, has its holders but not its tasks. */
export function keepsConversations(before: AgentFacts, after: AgentFacts): boolean {
  const hostIn = ({ endpoint }: AgentFacts): string | undefined => asHttpUrl(endpoint?.url ?? "")?.hostname;
  return before === after || (before.card?.name === after.card?.name && hostIn(before) === hostIn(after));
}
