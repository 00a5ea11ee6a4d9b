import type { Socket } from "node:net";
import { Readable } from "node:stream";
import { onAbort, redact } from "@earshot/async-primitives";
import type { Endpoint } from "../agent.ts";
import { checkOptions } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import { dial } from "../http/dial.ts";
import { cutOff, exchange, type Outgoing } from "../http/exchange.ts";
import { isRedirect, type Leg, redirected } from "../http/redirects.ts";
import type { Settings } from "../settings.ts";
import { withTimeout } from "../timeouts.ts";
import type { Callee, Present } from "./callee.ts";
import { routeTo } from "./endpoint-route.ts";
import { type AgentRequestInit, askForHeaders } from "./options.ts";
import { outgoingFrom, placesFor, requestFrom } from "./request.ts";
import { responseFrom } from "./response.ts";

type Input = Parameters<typeof fetch>[0];

/** What a proxy says when the agent behind it is gone. It may have passed the request on first. */
const GATEWAY_ERRORS = [502, 503, 504];

/** `fetch`, for the admitted endpoints of one agent. A request that could not be sent goes on to the next, unless `isPinned`. */
export async function fetchFrom(
  callee: Callee,
  settings: Settings,
  input: Input,
  given: AgentRequestInit | undefined,
  isPinned = false,
): Promise<Response> {
  checkOptions(given ?? {});
  const { headers, ...init } = given ?? {};
  const signal = init.signal ?? (input instanceof Request ? input.signal : undefined);
  const reference = input instanceof Request ? input.url : String(input);
  const { present, all } = await callee(signal)
    .then((present) => ({ present, all: placesFor(reference, present.agent.endpoints) }))
    .catch(rethrowUnsent);
  const isDown = ({ endpoint }: (typeof all)[number]): number =>
    Number(settings.peers.isDown(endpoint.target));
  const places = isPinned ? all.slice(0, 1) : all.toSorted((a, b) => isDown(a) - isDown(b));
  const request = requestFrom(input instanceof Request ? input : all[0].url, {
    ...init,
    headers: typeof headers === "function" ? undefined : headers,
  });
  const common = await outgoingFrom(request, init);

  let failure: unknown;
  for (const { url, endpoint } of places) {
    const fresh = typeof headers === "function" ? await askForHeaders(headers, url, signal) : {};
    const outgoing = {
      ...common,
      url,
      headers: { "a2a-version": endpoint.protocolVersion, ...common.headers, ...fresh },
    };
    try {
      return await send({ outgoing, endpoint, redirect: request.redirect, signal }, present, settings);
    } catch (error) {
      if (!isUnsent(error) || common.body instanceof Readable) throw error;
      failure ??= error;
    }
  }
  throw failure;
}

interface Call {
  readonly outgoing: Outgoing;
  readonly endpoint: Endpoint;
  readonly redirect: Request["redirect"];
  readonly signal: AbortSignal | undefined;
}

async function send(
  { outgoing, endpoint, redirect, signal }: Call,
  present: Present,
  settings: Settings,
): Promise<Response> {
  const { agent, direct } = present;
  const { peers, limits } = settings;
  const blame = (): void => {
    peers.note(endpoint.target, false);
    present.failed();
  };

  for (let leg: Leg = { outgoing, route: routeTo(endpoint, agent, direct, settings), redirects: 0 }; ; ) {
    const {
      outgoing: { url, method },
      route,
      redirects,
    } = leg;
    const ending = new AbortController();
    const end = (reason: unknown): void => ending.abort(reason);
    const failed = (error: unknown): unknown => {
      if (signal?.aborted) return signal.reason;
      blame();
      return ending.signal.aborted ? ending.signal.reason : cutOff(url, error);
    };
    const connect = async (deadline: AbortSignal): Promise<Socket> =>
      (await dial(url, route, deadline)).socket;
    const key = [
      url.origin,
      endpoint.address,
      route.certificateName,
      route.acceptsAddress,
      agent.address,
      direct,
    ].join(" ");
    const connection = await peers.connection(key, () => {
      const connecting = withTimeout(limits.fetchTimeout, url.host, ending.signal, connect);
      return redirects > 0 ? connecting : connecting.catch(rethrowUnsent);
    });

    signal?.throwIfAborted();
    const incoming = await exchange(leg.outgoing, connection, ending.signal, (request) => {
      request.once(
        "close",
        onAbort(signal, () => end(signal?.reason)),
      );
      // One that is still connecting fails by itself, and can then go elsewhere.
      request.once("socket", () => request.once("close", present.onLost(end)));
      peers.watch(request, end);
    }).catch((error) => Promise.reject(failed(error)));

    if (GATEWAY_ERRORS.includes(incoming.statusCode ?? 0)) blame();
    else peers.note(endpoint.target, true);
    if (!isRedirect(incoming) || redirect === "manual") {
      const facts = { url: { value: url.href }, redirected: { value: redirects > 0 } };
      return Object.defineProperties(responseFrom(incoming, method, failed), facts);
    }
    const address = incoming.socket.remoteAddress;
    incoming.destroy();
    if (redirect === "error") throw new AgentError("redirect", `${redact(url)} redirects.`);
    leg = redirected(leg, incoming, address);
  }
}

function rethrowUnsent(error: unknown): never {
  throw error instanceof AgentError ? Object.assign(error, { unsent: true }) : error;
}

export function isUnsent(error: unknown): boolean {
  return error instanceof AgentError && error.unsent === true;
}
