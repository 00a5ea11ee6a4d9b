import { checkOptions } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { broken, exchange, isRedirect, redirected } from "../http/exchange.ts";
import { redact } from "../location.ts";
import type { Settings } from "../settings.ts";
import { withTimeout } from "../timeouts.ts";
import type { Callee } from "./callee.ts";
import { locate, outgoingFrom, requestFrom } from "./request.ts";
import { responseFrom } from "./response.ts";
import { routeTo } from "./route.ts";

type Input = Parameters<typeof fetch>[0];

/** What a proxy says when the agent behind it is gone. */
const GATEWAY_ERRORS = [502, 503, 504];

/** `fetch`, for the admitted endpoints of one agent. */
export async function fetchFrom(
  callee: Callee,
  settings: Settings,
  input: Input,
  given?: RequestInit,
): Promise<Response> {
  const init = given ?? {};
  checkOptions(init);
  const signal = init.signal ?? (input instanceof Request ? input.signal : undefined);
  const present = await callee(signal);
  const { agent, direct } = present;
  const { url, endpoint } = locate(input instanceof Request ? input.url : String(input), agent.endpoints);
  const request = requestFrom(input instanceof Request ? input : url, init);
  let outgoing = await outgoingFrom(url, request, init, endpoint);

  const route = routeTo(endpoint, agent, direct, settings);
  const key = [url.origin, endpoint.address, route.certificateName, agent.address, direct].join(" ");
  const connection = settings.pool.connection(key, () =>
    withTimeout(settings.limits.fetchTimeout, url.host, signal, async (deadline) => {
      return (await dial(url, route, deadline)).socket;
    }),
  );
  const failed = (error: unknown): unknown => {
    if (signal?.aborted) return signal.reason;
    present.failed();
    return broken(url, error);
  };

  for (let redirects = 0; ; redirects++) {
    const incoming = await exchange(outgoing, connection, signal).catch((error) =>
      Promise.reject(failed(error)),
    );
    if (GATEWAY_ERRORS.includes(incoming.statusCode ?? 0)) present.failed();
    if (!isRedirect(incoming) || request.redirect === "manual") {
      const facts = { url: { value: outgoing.url.href }, redirected: { value: redirects > 0 } };
      return Object.defineProperties(responseFrom(incoming, outgoing.method, failed), facts);
    }
    incoming.destroy();
    if (request.redirect === "error") throw new AgentError("redirect", `${redact(outgoing.url)} redirects.`);
    outgoing = redirected(outgoing, incoming, redirects);
  }
}
