import { joinHostPort, portOf, withoutZone } from "@earshot/async-primitives";
import type { AgentFacts } from "../agent.ts";
import type { Entry } from "./entry.ts";

/** The member whose facts the agent shows: admitted before usable, fetched before embedded, then the oldest. */
export function leaderOf(members: readonly Entry[]): Entry {
  return members.reduce((best, member) => (rankOf(member) > rankOf(best) ? member : best));
}

function rankOf(member: Entry): number {
  const { facts, verdict } = member.finding;
  return (verdict.refusal === null ? 4 : 0) + (facts.card ? 2 : 0) + (facts.address ? 1 : 0);
}

/** A group has one member in each slot. Two advertisements of one source are two agents, wherever they point. */
export function slotOf(entry: Entry): object {
  return entry.finding.facts.advertisedAddresses ? entry.context : entry;
}

/** Entries that share a key are one agent. */
export function keysOf(entry: Entry): string[] {
  const { facts } = entry.finding;
  return [...boundEndpointKeys(facts), ...cardUrlKeys(facts)];
}

/** The address counts: a copy of an https card with a .local name leads to the copier, as far as the certificate. */
function boundEndpointKeys({ endpoints, signature }: AgentFacts): string[] {
  return endpoints
    .filter(({ bound }) => bound)
    .map(({ url, tenant, address }) => JSON.stringify([url, tenant, address, signature.thumbprint]));
}

/** Anyone can advertise a trusted host's name with an address of their own, so that URL alone is no key. */
function cardUrlKeys({ cardUrl, address, advertisedAddresses: advertised, digest }: AgentFacts): string[] {
  if (cardUrl === null) return [];
  if (address === null) return advertised ? [] : [cardUrl];
  const served = `${cardUrl} ${address}`;
  // An advertisement also matches a URL that gives its address, if both led to the same card.
  return advertised
    ? [served, `${byAddress(new URL(cardUrl), address)} ${address} ${digest}`]
    : [cardUrl, served, `${served} ${digest}`];
}

function byAddress(url: URL, address: string): URL {
  const host = joinHostPort(withoutZone(address), portOf(url));
  return new URL(`${url.protocol}//${host}${url.pathname}${url.search}`);
}

/**
 * Whether what a door leads to now can still be the agent that a caller chose. Whoever serves a copy of one
 * admitted card could otherwise swap it for another, and so pass the caller's credentials to that agent.
 */
export function isStill(chosen: AgentFacts, now: AgentFacts): boolean {
  if (!chosen.card || !now.card || chosen.card.name === now.card.name) return true;
  return sharesTarget(chosen, now);
}

/** The same card, with calls that go to the same place. */
export function isTwin(chosen: AgentFacts, other: AgentFacts): boolean {
  return chosen.digest === other.digest && sharesTarget(chosen, other);
}

function sharesTarget(chosen: AgentFacts, now: AgentFacts): boolean {
  return now.endpoints.some(({ url, tenant, target }) =>
    chosen.endpoints.some((old) => old.url === url && old.tenant === tenant && old.target === target),
  );
}
