import {
  type Agent,
  type AgentCard,
  type AgentSkill,
  capabilitiesOf,
  type Endpoint,
} from "@earshot/a2a-profile";
import { type Definition, definitions } from "../terminal/layout.ts";
import { type Line, type Span, styled } from "../terminal/text.ts";
import { endpointText, problemText, signatureSpan, signatureText } from "./describe.ts";

/** An entry that is left out when it has nothing to say. */
function entry(term: string, ...paragraphs: (Span | null | undefined)[]): Definition {
  return [styled("bold", term), ...paragraphs.filter((paragraph): paragraph is Span => Boolean(paragraph))];
}

/** All that is known of one agent, for a person about to decide on it. */
export function agentReport(agent: Agent, width: number): Line[] {
  const { card, cardUrl, address, signature, problems } = agent;
  const problemSpans = problems.map((problem) =>
    styled(problem.severity === "error" ? "red" : "yellow", `${problem.severity}: ${problemText(problem)}`),
  );
  return definitions(
    [
      ...(card ? identity(card) : []),
      entry("Card", cardUrl, address && styled("dim", `served from ${address}`)),
      entry("Dialect", agent.dialect && `A2A ${agent.dialect}`),
      entry("Digest", agent.digest),
      entry("Signature", card && signatureSpan(signature, signatureText(signature))),
      entry("Not signed", ...signature.unsigned.map((pointer) => styled("yellow", pointer))),
      entry("Endpoints", ...agent.endpoints.flatMap(endpointSpans)),
      ...(card ? abilities(card) : []),
      entry("Problems", ...(problems.length > 0 ? problemSpans : ["none"])),
    ],
    width,
  );
}

function identity({ name, version, description, provider, documentationUrl }: AgentCard): Definition[] {
  return [
    entry("Name", name),
    entry("Version", version),
    entry("Description", description),
    entry("Provider", provider && `${provider.organization} ${provider.url}`),
    entry("Docs", documentationUrl),
  ];
}

function endpointSpans(endpoint: Endpoint): Span[] {
  const { address, target, bound, reason, tls } = endpoint;
  return [
    endpointText(endpoint),
    ...(address === null ? [] : [styled("dim", `dialled at ${target}`)]),
    bound
      ? styled("green", tls ? "bound" : "bound, but in cleartext")
      : styled("dim", `not bound: ${reason}`),
  ];
}

function abilities(card: AgentCard): Definition[] {
  const { extensions, requiredExtensions, ...flags } = capabilitiesOf(card);
  const offered = Object.entries(flags).flatMap(([name, on]) => (on ? [name] : []));
  const requirements = card.securityRequirements?.map(({ schemes = {} }) =>
    Object.keys(schemes).join(" and "),
  );
  return [
    entry("Skills", ...card.skills.flatMap(skillSpans)),
    entry("Capabilities", offered.join(", ")),
    entry(
      "Extensions",
      ...extensions.map((uri) => (requiredExtensions.includes(uri) ? `${uri} (required)` : uri)),
    ),
    entry("Input", card.defaultInputModes.join(", ")),
    entry("Output", card.defaultOutputModes.join(", ")),
    entry("Needs", requirements?.map((names) => names || "nothing").join(", or ")),
  ];
}

function skillSpans({ id, name, description, tags }: AgentSkill): Span[] {
  return [`${id}: ${name} [${tags.join(", ")}]`, ...(description ? [styled("dim", description)] : [])];
}
