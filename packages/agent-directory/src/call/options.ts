import type { InterfaceQuery } from "@earshot/agent-card";
import type { WaitOptions } from "@earshot/async-primitives";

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
  readonly headers?: Readonly<Record<string, string>>;
  /** The SDK's own `ClientConfig`, with its interceptors. */
  readonly clientConfig?: Config;
}

/** How to ask for an extended card. */
export interface ExtendedCardOptions extends WaitOptions {
  /** The caller's credentials, such as `{ authorization: "Bearer …" }`. */
  readonly headers: Readonly<Record<string, string>>;
}
