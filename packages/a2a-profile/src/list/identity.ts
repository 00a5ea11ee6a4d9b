import { withoutZone } from "../http/addresses.ts";
import { joinHostPort, portOf } from "../location.ts";
import type { Prospect } from "./prospect.ts";
import { findingOf } from "./snapshot.ts";

/** The member whose facts the entry shows: admitted before usable, fetched before embedded, then the oldest. */
export function leaderOf(members: readonly Prospect[]): Prospect {
  const rank = (member: Prospect) => {
    const { facts, verdict } = findingOf(member);
    return (verdict.refusal === null ? 4 : 0) + (facts.card ? 2 : 0) + (facts.address ? 1 : 0);
  };
  return members.reduce((best, member) => (rank(member) > rank(best) ? member : best));
}

/** A group has one member in each slot. Two instances in one domain are two entries, wherever they point. */
export function slotOf(prospect: Prospect): object {
  return "service" in findingOf(prospect).hit ? prospect.source : prospect;
}

/** Prospects that share a key are one agent. */
export function keysOf(prospect: Prospect): string[] {
  const { cardUrl, address, service, digest, endpoints, signature } = findingOf(prospect).facts;
  const keys = endpoints
    .filter(({ bound }) => bound)
    // A copy of an https card with a .local name leads to the copier's address, and fails only at the certificate.
    .map((endpoint) =>
      JSON.stringify([endpoint.url, endpoint.tenant, endpoint.address, signature.thumbprint]),
    );
  if (cardUrl !== null && !service) keys.push(cardUrl);
  if (cardUrl === null || address === null) return keys;
  // Anyone can advertise a trusted host's name with an address of their own, so there the address counts too.
  const url = new URL(cardUrl);
  keys.push(`${cardUrl} ${address}`);
  if (service) {
    const literal = new URL(
      `${url.protocol}//${joinHostPort(withoutZone(address), portOf(url))}${url.pathname}${url.search}`,
    );
    keys.push(`${literal} ${address} ${digest}`);
  } else keys.push(`${cardUrl} ${address} ${digest}`);
  return keys;
}
