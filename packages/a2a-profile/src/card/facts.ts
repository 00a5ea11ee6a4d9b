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
import type { Hit } from "../sources/source.ts";
import { disagreements } from "./advertisement.ts";
import { asHttpUrl, endpointOf } from "./endpoints.ts";
import { expectedCardUrl, type Loaded } from "./load.ts";
import { UNSIGNED } from "./verify.ts";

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
export function factsOf(
  hit: Hit,
  { reading, served, warnings }: Loaded,
  signature: CardVerification,
): AgentFacts {
  const facts = cardFacts(reading, signature);
  const service = "service" in hit ? hit.service : null;
  const cardUrl = served ? withoutUser(served.url) : expectedCardUrl(hit);
  const problems = [...facts.problems, ...warnings];
  if (service && reading.card) problems.push(...disagreements(service, reading.card));

  const server = served && { host: hostOf(served.url), address: served.address };
  const allowLoopback = served ? isThisHost(served.address) : hit.direct === true;
  const { card } = reading;
  const endpoints = (card?.supportedInterfaces ?? [])
    .filter((offered) => card && pickInterface({ ...card, supportedInterfaces: [offered] }))
    .map((offered) => endpointOf(offered, server, isInterfaceSigned(reading, signature, offered)))
    .filter((endpoint) => {
      const warning = forbidden(endpoint, allowLoopback);
      if (warning) problems.push(warning);
      return !warning;
    });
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
  return hit.name ?? redact(cardUrl ?? hit.id);
}

/** A gRPC client dials by itself, so an endpoint that we would refuse to dial is not handed out at all. */
function forbidden({ url, address }: Endpoint, allowLoopback: boolean): Problem | undefined {
  const parsed = asHttpUrl(url);
  const objection = parsed && objectionTo(address ?? hostOf(parsed), allowLoopback);
  if (!objection) return undefined;
  const message = `The interface ${quote(redact(url))} is left out: its host ${objection}.`;
  return { severity: "warning", code: "forbidden-address", message };
}
