import type { InterfaceQuery } from "@earshot/agent-card";
import { abortable, type WaitOptions } from "@earshot/async-primitives";
import { headersFrom } from "../arguments.ts";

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
  headers: HeaderValues | HeadersFunction,
  url: URL,
  signal: AbortSignal | undefined,
): Promise<Record<string, string>> {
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
export interface ConnectOptions<Config = unknown> extends InterfaceQuery, WaitOptions {
  /** Sent with every request that does not set them itself, such as `{ authorization: "Bearer …" }`. */
  readonly headers?: HeaderValues | HeadersFunction;
  /** The SDK's own `ClientConfig`, with its interceptors. */
  readonly clientConfig?: Config;
}

/** How to ask for an extended card. */
export interface ExtendedCardOptions extends WaitOptions {
  /** The caller's credentials, such as `{ authorization: "Bearer …" }`. */
  readonly headers: HeaderValues | HeadersFunction;
}
