import { pathToFileURL } from "node:url";
import { pickInterface } from "@earshot/agent-card";
import { hostOf, isThisHost, quote, redact, withoutUser } from "@earshot/async-primitives";
import type { AgentFacts, CardFacts, Endpoint } from "../agent.ts";
import type { Problem } from "../errors.ts";
import { objectionTo } from "../http/addresses.ts";
import { cardUrlOf } from "../location.ts";
import { textOf } from "../sources/fields.ts";
import { addressesIn, type Hit, isVouched, originOf } from "../sources/hit.ts";
import { asHttpUrl, endpointOf, relativeEndpoint, type Server } from "./endpoints.ts";
import type { Fetched } from "./fetch.ts";
import { covers, UNSIGNED } from "./verify.ts";

/** A card has room for thousands, and checking the signature of each goes over them all. */
export const MOST_INTERFACES = 32;

/** The facts of a fetch that brought no card, or none yet. */
export function withoutCard(problem: Problem): CardFacts {
  const nothing = { card: null, dialect: null, original: null, digest: null };
  return { ...nothing, signature: UNSIGNED, verifications: [], signers: [], problems: [problem] };
}

/** All that a policy is told: the verified card, and what follows from where it was found. */
export function factsOf(hit: Hit, verified: CardFacts, fetched?: Fetched): AgentFacts {
  const cardUrl = fetched?.served ? withoutUser(fetched.served.url) : expectedCardUrl(hit);
  const advertised = isVouched(hit) ? null : (addressesIn(hit)?.map(({ address }) => address) ?? null);
  const { endpoints, leftOut } = endpointsOf(hit, verified, fetched);
  const warnings = fetched ? [...(originOf(hit)?.warnings?.(verified.card) ?? []), ...fetched.warnings] : [];
  return {
    name: (advertised ? hit.name : verified.card?.name) ?? textOf(hit.name) ?? redact(cardUrl ?? hit.id),
    cardUrl,
    address: fetched?.served?.address ?? null,
    advertisedAddresses: advertised,
    service: originOf(hit)?.service ?? null,
    ...verified,
    problems: [...verified.problems, ...warnings, ...leftOut],
    endpoint: endpoints[0] ?? null,
    endpoints,
  };
}

function expectedCardUrl(hit: Hit): string | null {
  if ("card" in hit || originOf(hit)?.fault) return null;
  if ("file" in hit) return pathToFileURL(hit.file).href;
  return /^https?:$/.test(URL.parse(hit.url)?.protocol ?? "") ? withoutUser(cardUrlOf(hit.url)) : null;
}

export function serverOf(hit: Hit, served: Fetched["served"]): Server | undefined {
  if (!served || !("url" in hit)) return undefined;
  const names = [hostOf(served.url), hostOf(new URL(hit.url)), ...(hit.aliases ?? [])];
  return {
    names,
    address: served.address,
    url: served.url,
    vouched: isVouched(hit) ? { ports: hit.ports } : undefined,
  };
}

/** Whether an endpoint is dialled at an address that the caller's own source gives for its name. */
export function isVouchedFor(endpoint: Endpoint, { hit, facts }: { hit: Hit; facts: AgentFacts }): boolean {
  if (!isVouched(hit) || endpoint.address === null || endpoint.address !== facts.address) return false;
  return !isThisHost(hostOf(asHttpUrl(endpoint.url) as URL));
}

/** Where the card may be called, and a warning for what is left out. */
function endpointsOf(
  hit: Hit,
  verified: CardFacts,
  { served, onLink }: Partial<Fetched> = {},
): { endpoints: Endpoint[]; leftOut: Problem[] } {
  const endpoints: Endpoint[] = [];
  const leftOut: Problem[] = [];
  const { card, signature } = verified;
  if (!card) return { endpoints, leftOut };
  const server = serverOf(hit, served);
  const allowLoopback = served ? isThisHost(served.address) : hit.direct === true;
  for (const offered of card.supportedInterfaces.slice(0, MOST_INTERFACES)) {
    const signed = covers(signature, verified, offered);
    const isAbsolute = pickInterface({ ...card, supportedInterfaces: [offered] }) !== undefined;
    const endpoint = isAbsolute
      ? endpointOf(offered, server, signed, onLink)
      : served && relativeEndpoint(offered, served, signed);
    if (!endpoint) continue;
    const warning = forbidden(endpoint, allowLoopback);
    if (warning) leftOut.push(warning);
    else endpoints.push(endpoint);
  }
  if (card.supportedInterfaces.length > MOST_INTERFACES) {
    const message = `Only the first ${MOST_INTERFACES} interfaces are used.`;
    leftOut.push({ severity: "warning", code: "too-large", message });
  }
  return { endpoints, leftOut };
}

/** A gRPC client dials by itself, so an endpoint that we would refuse to dial is not handed out at all. */
function forbidden({ url, address }: Endpoint, allowLoopback: boolean): Problem | undefined {
  const parsed = asHttpUrl(url);
  const objection = parsed && objectionTo(address ?? hostOf(parsed), allowLoopback);
  if (!objection) return undefined;
  const message = `The interface ${quote(redact(url))} is left out: its host ${objection}.`;
  return { severity: "warning", code: "forbidden-address", message };
}
