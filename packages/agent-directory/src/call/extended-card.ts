import { Readable } from "node:stream";
import { type AgentCard, capabilitiesOf } from "@earshot/agent-card";
import { quote, redact } from "@earshot/async-primitives";
import type { CardFacts, Endpoint } from "../agent.ts";
import { checkEveryOption, headersFrom } from "../arguments.ts";
import { read } from "../card/fetch.ts";
import { verify } from "../card/verify.ts";
import { AgentError } from "../errors.ts";
import { collect } from "../http/download.ts";
import type { Settings } from "../settings.ts";
import { type Fields, fieldsOf, jsonIn, listOf } from "../sources/fields.ts";
import { withTimeout } from "../timeouts.ts";
import { type Callee, endpointFor, OVER_HTTP, unusable } from "./callee.ts";
import { fetchFrom } from "./fetch.ts";
import { askForHeaders, type ExtendedCardOptions } from "./options.ts";

/** JSON-RPC's own "method not found", and A2A's "unsupported operation" and "extended card not configured". */
const NOT_OFFERED: readonly unknown[] = [-32601, -32004, -32007];
/** As a JSON-RPC code, and as the reason of an HTTP+JSON error (A2A 5.4, 11.6). */
const WRONG_VERSION: readonly unknown[] = [-32009, "VERSION_NOT_SUPPORTED"];

export async function extendedCard(
  callee: Callee,
  settings: Settings,
  options: ExtendedCardOptions,
): Promise<CardFacts & { card: AgentCard }> {
  checkEveryOption("extendedCard", options, { headers: "other" });
  const { signal } = options;
  if (typeof options.headers !== "function") headersFrom(options.headers);
  const { agent } = await callee(signal);
  if (!capabilitiesOf(agent.card).extendedAgentCard) {
    throw new AgentError("no-extended-card", `The card of ${quote(agent.name)} offers no extended card.`);
  }
  const endpoint = endpointFor(agent, OVER_HTTP);
  const { url, body } = requestFor(endpoint);
  const { fetchTimeout, maxCardBytes } = settings.limits;
  const own = {
    "a2a-version": endpoint.protocolVersion,
    ...(body && { "content-type": "application/json" }),
  };
  const headers = async ({ url }: { url: URL }) => ({
    ...(await askForHeaders(options.headers, url, undefined)),
    ...own,
  });
  const { status, bytes } = await withTimeout(fetchTimeout, redact(url), signal, async (deadline) => {
    const response = await fetchFrom(callee, settings, url, {
      method: body ? "POST" : "GET",
      headers,
      body,
      signal: deadline,
    });
    return {
      status: response.status,
      bytes: await collect(response.body ?? Readable.from([]), "The extended card", maxCardBytes),
    };
  });
  const reply = jsonIn(bytes);
  if (status > 299 || (body && reply?.error)) throw refusalOf(reply ?? {}, status, url, endpoint);
  if (body && !reply)
    throw new AgentError("not-json", "The answer to the request for an extended card is not JSON.");

  const facts = await verify(read(body ? fieldsOf(reply?.result) : bytes, settings), settings, signal);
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

function refusalOf(
  reply: Fields,
  status: number,
  url: URL,
  { protocolBinding, protocolVersion }: Endpoint,
): AgentError {
  // HTTP+JSON in 0.3 has the error at the top.
  const { code, details } = fieldsOf(reply.error ?? reply);
  const said = [code, ...listOf(details).map((detail) => fieldsOf(detail).reason)];
  const isRpcError = typeof code === "number" && code < 0;
  const answer = `${redact(url)} answered ${isRpcError ? `JSON-RPC error ${code}` : status}, not an extended card.`;
  const refuse = (why: string): AgentError => new AgentError("no-extended-card", `${answer} ${why}`);
  if (said.some((each) => WRONG_VERSION.includes(each)))
    return refuse(`It does not speak version ${protocolVersion}, which its card offers.`);
  if (NOT_OFFERED.includes(code) || (status === 400 && protocolBinding !== "JSONRPC"))
    return refuse("It has none.");
  if (status <= 299) return refuse("It may want other credentials.");
  const advice = status === 401 || status === 403 ? " Check the credentials." : "";
  return new AgentError("http-status", answer + advice, { status });
}
