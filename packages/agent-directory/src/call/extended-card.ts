import { type AgentCard, capabilitiesOf } from "@earshot/agent-card";
import type { CardFacts, Endpoint } from "../agent.ts";
import { checkEveryOption, headersFrom } from "../arguments.ts";
import { read } from "../card/fetch.ts";
import { verify } from "../card/verify.ts";
import { AgentError, quote } from "../errors.ts";
import { collect } from "../http/download.ts";
import { redact } from "../location.ts";
import type { Settings } from "../settings.ts";
import { withTimeout } from "../timeouts.ts";
import { type Callee, endpointFor, OVER_HTTP, unusable } from "./callee.ts";
import { fetchFrom } from "./fetch.ts";
import type { ExtendedCardOptions } from "./options.ts";

/** JSON-RPC's own "method not found", and A2A's "unsupported operation" and "extended card not configured". */
const NOT_OFFERED = [-32601, -32004, -32007];

export async function extendedCard(
  callee: Callee,
  settings: Settings,
  options: ExtendedCardOptions,
): Promise<CardFacts & { card: AgentCard }> {
  checkEveryOption("extendedCard", options, { headers: "other" });
  const { signal } = options;
  const headers = headersFrom(options.headers);
  const { agent } = await callee(signal);
  if (!capabilitiesOf(agent.card).extendedAgentCard) {
    throw new AgentError("no-extended-card", `The card of ${quote(agent.name)} offers no extended card.`);
  }
  const endpoint = endpointFor(agent, OVER_HTTP);
  const { url, body } = requestFor(endpoint);
  headers.set("a2a-version", endpoint.protocolVersion);
  if (body) headers.set("content-type", "application/json");
  const { fetchTimeout, maxCardBytes } = settings.limits;
  const bytes = await withTimeout(fetchTimeout, redact(url), signal, async (deadline) => {
    const init = { method: body ? "POST" : "GET", headers, body, signal: deadline };
    const response = await fetchFrom(callee, settings, url, init);
    if (response.ok && response.body) return await collect(response.body, "The extended card", maxCardBytes);
    await response.body?.cancel();
    const advice = [401, 403].includes(response.status) ? " Check the credentials." : "";
    throw new AgentError(
      "http-status",
      `${redact(url)} answered ${response.status}, not an extended card.${advice}`,
    );
  });

  const facts = await verify(read(body ? resultOf(bytes) : bytes, settings), settings, signal);
  if (!facts.card) throw unusable({ name: agent.name, problems: facts.problems });
  return { ...facts, card: facts.card };
}

function requestFor({ url, protocolBinding, protocolVersion, tenant }: Endpoint): {
  url: URL;
  body?: string;
} {
  const target = new URL(url);
  const old = protocolVersion.startsWith("0.");
  if (protocolBinding === "JSONRPC") {
    const call = old
      ? { method: "agent/getAuthenticatedExtendedCard" }
      : { method: "GetExtendedAgentCard", params: tenant ? { tenant } : {} };
    return { url: target, body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...call }) };
  }
  const path = old ? "/v1/card" : `${tenant ? `/${encodeURIComponent(tenant)}` : ""}/extendedAgentCard`;
  target.pathname = target.pathname.replace(/\/$/, "") + path;
  return { url: target };
}

function resultOf(bytes: Uint8Array): object {
  let reply: { result?: unknown; error?: { code?: unknown } } | null;
  try {
    reply = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new AgentError("not-json", "The answer to the request for an extended card is not JSON.");
  }
  if (typeof reply?.result === "object" && reply.result !== null) return reply.result;
  if (!reply?.error) throw new AgentError("invalid-card", "The JSON-RPC answer holds no extended card.");
  const code = typeof reply.error.code === "number" ? reply.error.code : Number.NaN;
  const why = NOT_OFFERED.includes(code) ? "It has none." : "Check the credentials.";
  throw new AgentError(
    "no-extended-card",
    `The agent gave JSON-RPC error ${code} for its extended card. ${why}`,
  );
}
