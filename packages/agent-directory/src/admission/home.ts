// Where a card is served: what `Identity.home` says, for an entry or a snapshot, which have no hit any more.
import { isIP } from "node:net";
import { hostOf, portOf } from "@earshot/async-primitives";
import type { AgentFacts } from "../agent.ts";
import { asHttpUrl, isLinkName } from "../card/endpoints.ts";
import { canonical, isRenamed } from "../identity.ts";

/** As much of a roster's entry as says where it was. */
interface Approval extends Pick<AgentFacts, "name" | "card" | "cardUrl"> {
  readonly cardAddress?: string;
  readonly pin: { readonly addresses: readonly string[] };
}

/** An agent as it is, as it once was, or as it was approved. */
type Sighting = AgentFacts | Approval;

interface Home {
  readonly url: URL;
  /** The address that answered. */
  readonly address: string | null;
  /** The others that its machine is said to have. Machines share some, such as docker0's. */
  readonly claimed: readonly string[];
}

function homeOf(seen: Sighting): Home | undefined {
  const url = seen.cardUrl?.startsWith("http") && URL.parse(seen.cardUrl);
  if (!url) return undefined;
  if (!("pin" in seen)) return { url, address: seen.address, claimed: seen.advertisedAddresses ?? [] };
  return typeof seen.cardAddress === "string"
    ? { url, address: seen.cardAddress, claimed: [] }
    : { url, address: null, claimed: seen.pin.addresses };
}

/** An advertised host name may be new in each run, so addresses count too. Two DNS names may share a server. */
function isOneMachine(one: Home, other: Home): boolean {
  const hosts = [one, other].map(({ url }) => canonical(hostOf(url)));
  if (hosts[0] === hosts[1]) return true;
  if (hosts.every((host) => host !== "localhost" && !isIP(host) && !isLinkName(host))) return false;
  const reached = ({ url, address }: Home): string => address ?? hostOf(url);
  return (
    canonical(reached(one)) === canonical(reached(other)) ||
    one.claimed.includes(reached(other)) ||
    other.claimed.includes(reached(one)) ||
    (!one.address && !other.address && one.claimed.some((each) => other.claimed.includes(each)))
  );
}

export function sharesMachine(before: Sighting, after: Sighting): boolean {
  const [then, now] = [homeOf(before), homeOf(after)];
  return then !== undefined && now !== undefined && isOneMachine(then, now);
}

/** Whether two cards are at one machine, port and path. */
export function sharesHome(before: Sighting, after: Sighting): boolean {
  const [then, now] = [homeOf(before), homeOf(after)];
  if (!then || !now) return false;
  return (
    then.url.pathname === now.url.pathname && portOf(then.url) === portOf(now.url) && isOneMachine(then, now)
  );
}

/** Whether both are served, and not from one place. */
export function isElsewhere(before: Sighting, after: Sighting): boolean {
  return homeOf(before) !== undefined && homeOf(after) !== undefined && !sharesHome(before, after);
}

/**
 * Whether an operator would take one for a later state of the other. It is wider than `succeeds`, and admits
 * nobody and moves no call: it only says what to compare.
 */
export function mayHaveBecome(before: Sighting, after: Sighting): boolean {
  const [was, is] = [before.card, after.card];
  if (!was || !is) return before.name === after.name && sharesMachine(before, after);
  if (!sharesHome(before, after)) return false;
  if (was.name === is.name) return true;
  // A query may choose among many agents, and no entry records it.
  if (after.cardUrl?.includes("?")) return false;
  const [then, now] = [was, is].map((card) => asHttpUrl(card.supportedInterfaces[0]?.url ?? "")?.host);
  return then === now || isRenamed(was, is);
}
