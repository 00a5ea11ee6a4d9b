import { checkOptions, headersFrom, invalid } from "../arguments.ts";
import { type Callee, endpointFor, OVER_HTTP } from "./callee.ts";
import type { ConnectOptions, Sdk } from "./options.ts";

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
  const { agent } = await callee(signal);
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
