import { A2AError } from "@earshot/a2a-client";
import { type AgentCard, capabilitiesOf } from "@earshot/agent-card";
import { quote, realSignal } from "@earshot/async-primitives";
import type { CardFacts, Endpoint } from "../agent.ts";
import { checkEveryOption } from "../arguments.ts";
import { read } from "../card/fetch.ts";
import { verify } from "../card/verify.ts";
import { AgentError, fromClient } from "../errors.ts";
import type { Listing } from "../list/listings.ts";
import { withTimeout } from "../timeouts.ts";
import { type Directory, endpointFor, presentOf, unusable } from "./callee.ts";
import { failOver, only, placesForNew } from "./dispatch.ts";
import { clientOn, plainFetchOn } from "./fetch.ts";
import { type ExtendedCardOptions, spokenBy } from "./options.ts";

export async function extendedCard(
  held: Listing,
  directory: Directory,
  options: ExtendedCardOptions,
): Promise<CardFacts & { card: AgentCard }> {
  checkEveryOption("extendedCard", options, { headers: "other" });
  const { headers, signal } = options;
  const { settings } = directory;
  const matches = only(held, directory, spokenBy({ headers }));
  const { agent } = await presentOf(held, directory, signal);
  if (!capabilitiesOf(agent.card).extendedAgentCard)
    throw new AgentError("no-extended-card", `The card of ${quote(agent.name)} offers no extended card.`);
  const { fetchTimeout, maxCardBytes: maxBytes } = settings.limits;
  const source = await withTimeout(fetchTimeout, quote(agent.name), signal, (deadline) => {
    const signal = realSignal(deadline);
    return failOver(
      () => placesForNew(matches, signal),
      (line) => clientOn(line, plainFetchOn(line, headers)).getExtendedCard({ signal, maxBytes }),
    );
  }).catch((error) => Promise.reject(explained(error, endpointFor(agent, matches.spoken))));
  const facts = await verify(read(source, settings), settings, signal);
  if (!facts.card) throw unusable({ name: agent.name, problems: facts.problems });
  return { ...facts, card: facts.card };
}

function explained(error: unknown, { protocolVersion }: Endpoint): unknown {
  if (!(error instanceof A2AError)) return error;
  const { code, message, status = 200 } = error;
  if (code === "invalid-answer") return new AgentError("not-json", message);
  if (code === "http-status" || (code === "agent-error" && status > 299)) {
    const advice = status === 401 || status === 403 ? " Check the credentials." : "";
    return new AgentError("http-status", message + advice, { status });
  }
  if (code === "connection" || code === "too-large") return fromClient(error);
  let why = code === "no-extended-card" ? "It has none." : "It may want other credentials.";
  if (code === "version-not-supported")
    why = `It does not speak version ${protocolVersion}, which its card offers.`;
  return new AgentError("no-extended-card", `The agent gave no extended card. ${message} ${why}`);
}
