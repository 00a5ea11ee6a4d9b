import type { InterfaceQuery } from "@earshot/agent-card";
import { abortable, type Signal, type WaitOptions } from "@earshot/async-primitives";
import { headersFrom } from "../arguments.ts";
import { AgentError } from "../errors.ts";

type HeaderValues = Readonly<Record<string, string>>;

/** Asked for each request, so that a token can be renewed. */
export type HeadersFunction = (request: {
  readonly url: URL;
}) => HeaderValues | undefined | Promise<HeaderValues | undefined>;

/** As for `fetch`, but `headers` may be a function. */
export type AgentRequestInit = Omit<RequestInit, "headers"> & {
  readonly headers?: RequestInit["headers"] | HeadersFunction;
};

/** The caller's headers for one request, with their names in lower case. */
export async function askForHeaders(
  headers: CallOptions["headers"],
  url: URL,
  signal: Signal | undefined,
): Promise<Record<string, string>> {
  if (headers === undefined) return {};
  const given = typeof headers === "function" ? headers({ url: new URL(url) }) : headers;
  return Object.fromEntries(headersFrom(await abortable(Promise.resolve(given), signal)));
}

type TransportFactory = new (options: {
  fetchImpl: typeof fetch;
  legacyCompat: { enabled: boolean };
}) => object;

/** The parts of `@a2a-js/sdk/client` that `connect` uses. They are described here so that Earshot need not depend on it. */
export interface Sdk<Client, Config> {
  readonly ClientFactory: new (
    options: never,
  ) => {
    readonly options: { readonly clientConfig?: Config };
    createFromAgentCard(card: never): Promise<Client>;
  };
  readonly JsonRpcTransportFactory: TransportFactory;
  readonly RestTransportFactory: TransportFactory;
}

/** `bindings` and `versions` narrow the default: JSON-RPC and HTTP+JSON, in 1.0 and 0.3. */
export interface CallOptions extends InterfaceQuery, WaitOptions {
  /** Sent with every request that does not set them itself, such as `{ authorization: "Bearer …" }`. */
  readonly headers?: HeaderValues | HeadersFunction;
  /** Any replica can go on with a task, so a conversation whose own has left moves to another. */
  readonly sharedStore?: boolean;
}

/** How the SDK's client makes its calls. */
export interface ConnectOptions<Config = unknown> extends CallOptions {
  /** The SDK's own `ClientConfig`, with its interceptors. */
  readonly clientConfig?: Config;
}

/** The bounds of one turn. */
export interface TurnOptions extends WaitOptions {
  /** The milliseconds for which the agent may say nothing new. No limit by default. */
  readonly idleTimeout?: number;
  /** The most that `send` collects: 16 MiB by default. */
  readonly maxBytes?: number;
}

/** How a conversation makes its calls. `signal` ends only the wait for its agent. */
export interface ConversationOptions extends CallOptions, TurnOptions {
  /** Goes on with what was begun elsewhere, at the replica that has it. */
  readonly contextId?: string;
  readonly taskId?: string;
}

export const CALL_KINDS = {
  bindings: "strings",
  versions: "strings",
  headers: "other",
  sharedStore: "boolean",
} as const;
export const CONNECT_KINDS = { ...CALL_KINDS, clientConfig: "other" } as const;
export const TURN_KINDS = { idleTimeout: "timeout", maxBytes: "other" } as const;
export const CONVERSATION_KINDS = {
  ...CALL_KINDS,
  ...TURN_KINDS,
  contextId: "string",
  taskId: "string",
} as const;

/** What can be spoken over HTTP of what the caller allows. */
export function spokenBy({
  headers,
  bindings: allowed,
  versions = ["1.0", "0.3"],
}: CallOptions): InterfaceQuery {
  if (typeof headers !== "function") headersFrom(headers);
  const bindings = ["JSONRPC", "HTTP+JSON"].filter(
    (ours) => allowed?.some((name) => name.toUpperCase() === ours) ?? true,
  );
  if (bindings.length > 0) return { bindings, versions };
  const message =
    "Earshot speaks only JSONRPC and HTTP+JSON. For another binding, dial the target that pickEndpoint gives.";
  throw new AgentError("no-shared-binding", message);
}

/** How to ask for an extended card. */
export interface ExtendedCardOptions extends WaitOptions {
  /** The caller's credentials, such as `{ authorization: "Bearer …" }`. */
  readonly headers: HeaderValues | HeadersFunction;
}
