import {
  type CardProblem,
  type CardReading,
  type CardVerification,
  cardDigest,
  isInterfaceSigned,
  pickInterface,
} from "@earshot/agent-card";
import type { AgentFacts, CardFacts, Endpoint } from "../agent.ts";
import { type Problem, quote } from "../errors.ts";
import { isThisHost, objectionTo } from "../http/addresses.ts";
import { hostOf, redact, withoutUser } from "../location.ts";
import { textOf } from "../sources/fields.ts";
import type { Hit } from "../sources/source.ts";
import { disagreements } from "./advertisement.ts";
import { asHttpUrl, endpointOf } from "./endpoints.ts";
import { expectedCardUrl, type Loaded } from "./load.ts";
import { UNSIGNED } from "./verify.ts";

/** A card has room for thousands, and checking the signature of each goes over them all. */
const MOST_INTERFACES = 32;

export function cardFacts(reading: CardReading, signature: CardVerification): CardFacts {
  const { card, dialect, original } = reading;
  const digest = card && original && cardDigest(original);
  return { card, dialect, original, digest, signature, problems: reading.problems.map(asProblem) };
}

function asProblem({ severity, code, pointer, message }: CardProblem): Problem {
  if (severity === "warning") return { severity, code: "card-deviation", message, pointer };
  return {
    severity,
    code: code === "not-json" || code === "too-large" ? code : "invalid-card",
    message,
    pointer,
  };
}

/** The facts about a hit that led to something. */
export function factsOf(hit: Hit, loaded: Loaded, signature: CardVerification): AgentFacts {
  const { reading, served, warnings } = loaded;
  const facts = cardFacts(reading, signature);
  const service = "service" in hit ? hit.service : null;
  const cardUrl = served ? withoutUser(served.url) : expectedCardUrl(hit);
  const { endpoints, leftOut } = endpointsOf(loaded, signature, hit.direct === true);
  const hints = service && reading.card ? disagreements(service, reading.card) : [];
  const problems = [...facts.problems, ...warnings, ...hints, ...leftOut];
  return {
    name: service?.name ?? reading.card?.name ?? fallbackName(hit, cardUrl),
    cardUrl,
    address: served?.address ?? null,
    service,
    ...facts,
    problems,
    endpoint: endpoints[0] ?? null,
    endpoints,
  };
}

/** Where the card may be called, and a warning for what is left out. */
function endpointsOf(
  { reading, served }: Loaded,
  signature: CardVerification,
  direct: boolean,
): { endpoints: Endpoint[]; leftOut: Problem[] } {
  const endpoints: Endpoint[] = [];
  const leftOut: Problem[] = [];
  const { card } = reading;
  if (!card) return { endpoints, leftOut };
  const server = served && { host: hostOf(served.url), address: served.address };
  const allowLoopback = served ? isThisHost(served.address) : direct;
  for (const offered of card.supportedInterfaces.slice(0, MOST_INTERFACES)) {
    const isDialable = pickInterface({ ...card, supportedInterfaces: [offered] }) !== undefined;
    if (!isDialable) continue;
    const endpoint = endpointOf(offered, server, isInterfaceSigned(reading, signature, offered));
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

/** The facts about a hit that led nowhere, or nowhere yet. */
export function factsWithout(hit: Hit, problem: Problem): AgentFacts {
  const service = "service" in hit ? hit.service : null;
  const cardUrl = expectedCardUrl(hit);
  return {
    name: service?.name ?? fallbackName(hit, cardUrl),
    cardUrl,
    address: null,
    service,
    card: null,
    dialect: null,
    original: null,
    digest: null,
    signature: UNSIGNED,
    problems: [problem],
    endpoint: null,
    endpoints: [],
  };
}

function fallbackName(hit: Hit, cardUrl: string | null): string {
  return textOf(hit.name) ?? redact(cardUrl ?? hit.id);
}

/** A gRPC client dials by itself, so an endpoint that we would refuse to dial is not handed out at all. */
function forbidden({ url, address }: Endpoint, allowLoopback: boolean): Problem | undefined {
  const parsed = asHttpUrl(url);
  const objection = parsed && objectionTo(address ?? hostOf(parsed), allowLoopback);
  if (!objection) return undefined;
  const message = `The interface ${quote(redact(url))} is left out: its host ${objection}.`;
  return { severity: "warning", code: "forbidden-address", message };
}
