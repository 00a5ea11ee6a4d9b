import type { InterfaceQuery } from "@earshot/agent-card";
import { checkOptions, headersFrom, invalid } from "../arguments.ts";
import { type Callee, endpointFor, OVER_HTTP } from "./callee.ts";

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
export interface ConnectOptions<Config = unknown> extends InterfaceQuery {
  /** Sent with every request that does not set them itself, such as `{ authorization: "Bearer …" }`. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The SDK's own `ClientConfig`, with its interceptors. */
  readonly clientConfig?: Config;
  readonly signal?: AbortSignal;
}

export async function connect<Client, Config>(
  sdk: Sdk<Client, Config>,
  callee: Callee,
  agentFetch: typeof fetch,
  options: ConnectOptions<Config>,
): Promise<Client> {
  if (![sdk?.ClientFactory, sdk?.JsonRpcTransportFactory, sdk?.RestTransportFactory].every(Boolean)) {
    throw invalid('Pass the module from `import * as sdk from "@a2a-js/sdk/client"`.');
  }
  checkOptions(options, { bindings: "strings", versions: "strings" });
  const { bindings, versions = OVER_HTTP.versions, clientConfig, signal } = options;
  const headers = headersFrom(options.headers);
  const { agent } = await callee.admitted(signal);
  const spoken = OVER_HTTP.bindings.filter(
    (ours) => bindings?.some((name) => name.toUpperCase() === ours) ?? true,
  );
  const {
    url,
    protocolBinding,
    protocolVersion,
    tenant = "",
  } = endpointFor(agent, { bindings: spoken, versions });

  const fetchImpl: typeof fetch = (input, init) => {
    const merged = new Headers(headers);
    for (const [name, value] of headersFrom(init?.headers)) merged.set(name, value);
    return agentFetch(input, { ...init, headers: merged });
  };
  const Transport = protocolBinding === "JSONRPC" ? sdk.JsonRpcTransportFactory : sdk.RestTransportFactory;
  const transports = [new Transport({ fetchImpl, legacyCompat: { enabled: true } })];
  // Given a choice, the SDK takes the last interface of a binding, where the specification says the first.
  // It takes only 0.3 for the older protocol, which 0.2 speaks as well.
  const chosen = { url, protocolBinding, protocolVersion: protocolVersion.replace(/^0\..*/, "0.3"), tenant };
  const card = { ...structuredClone(agent.card), supportedInterfaces: [chosen] };
  return await new sdk.ClientFactory({ transports, clientConfig } as never).createFromAgentCard(
    card as never,
  );
}
