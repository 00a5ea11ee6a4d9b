import type { AgentCard, InterfaceQuery } from "@earshot/agent-card";
import type { Endpoint } from "../agent.ts";
import { headersFrom, invalid } from "../arguments.ts";
import { AgentError } from "../errors.ts";
import type { Settings } from "../settings.ts";
import { type Callee, OVER_HTTP } from "./callee.ts";
import { fetchFrom, isUnsent } from "./fetch.ts";
import { askForHeaders, type ConnectOptions, type Sdk } from "./options.ts";
import { type Match, type Replica, Replicas } from "./replicas.ts";

type Options = { readonly signal?: AbortSignal } | undefined;
type Methods = Record<string, (params: unknown, options: unknown) => unknown>;

/** The methods of the SDK's client. Each takes its parameters and then its options. */
const CALLS = [
  "sendMessage",
  "getTask",
  "cancelTask",
  "listTasks",
  "createTaskPushNotificationConfig",
  "getTaskPushNotificationConfig",
  "listTaskPushNotificationConfig",
  "deleteTaskPushNotificationConfig",
];
const STREAMS = ["sendMessageStream", "resubscribeTask"];

export const CONNECT_KINDS = {
  bindings: "strings",
  versions: "strings",
  headers: "other",
  clientConfig: "other",
} as const;

/** Checks what `connect` is given, and says what it can speak of what the caller allows. */
export function spokenBy<Config>(sdk: Sdk<unknown, Config>, options: ConnectOptions<Config>): InterfaceQuery {
  if ("A2AClient" in Object(sdk)) {
    throw invalid(
      "This is version 0.3 of @a2a-js/sdk. Pass the client of 1.x, which calls 0.3 agents too, or give `agent.fetch` to this one.",
    );
  }
  if (![sdk?.ClientFactory, sdk?.JsonRpcTransportFactory, sdk?.RestTransportFactory].every(Boolean)) {
    throw invalid('Pass the module from `import * as sdk from "@a2a-js/sdk/client"`.');
  }
  if (typeof options.headers !== "function") headersFrom(options.headers);
  const { bindings: allowed, versions = OVER_HTTP.versions } = options;
  const bindings = OVER_HTTP.bindings.filter(
    (ours) => allowed?.some((name) => name.toUpperCase() === ours) ?? true,
  );
  if (bindings.length > 0) return { bindings, versions };
  const message =
    "connect speaks only JSONRPC and HTTP+JSON. For another binding, dial the target that pickEndpoint gives.";
  throw new AgentError("no-shared-binding", message);
}

/** One client that stands for one of the SDK's for each replica, so that each is spoken to in its own binding and version. */
export async function connect<Client, Config>(
  sdk: Sdk<Client, Config>,
  options: ConnectOptions<Config>,
  settings: Settings,
  { matches, spreads }: { matches(signal: AbortSignal | undefined): Promise<Match[]>; spreads: boolean },
): Promise<Client> {
  const replicas = new Replicas(matches, spokenBy(sdk, options), settings.peers, spreads);
  const clients = new WeakMap<Callee, Map<string, Promise<Client>>>();
  const clientOf = ({ callee, card, endpoint, key }: Replica): Promise<Client> => {
    const known = clients.get(callee) ?? new Map<string, Promise<Client>>();
    const client =
      known.get(key) ?? sdkClient(sdk, options, card, endpoint, fetchFor(callee, settings, options));
    clients.set(callee, known.set(key, client));
    return client;
  };

  /** Yields the results of a method at the first replica that can have it. */
  async function* results(
    params: unknown,
    signal: AbortSignal | undefined,
    invoke: (client: Methods) => AsyncIterable<unknown> | Iterable<unknown>,
  ): AsyncGenerator<unknown, void> {
    const { order, isSearch } = await replicas.choose(params, signal);
    let failure: unknown;
    for (const replica of order) {
      let hasBegun = false;
      const release = replicas.use(replica, params);
      try {
        for await (const result of invoke((await clientOf(replica)) as Methods)) {
          hasBegun = true;
          replicas.learn(replica, result);
          yield result;
        }
        return;
      } catch (error) {
        const isElsewhere = isSearch && Object(error).reason === "TASK_NOT_FOUND";
        if (hasBegun || !(isUnsent(error) || isElsewhere)) throw error;
        failure ??= error;
      } finally {
        release();
      }
    }
    throw failure;
  }

  const once = async (
    params: unknown,
    given: Options,
    invoke: (client: Methods) => unknown,
  ): Promise<unknown> => {
    for await (const result of results(params, given?.signal, (client) => [invoke(client)])) return result;
  };
  const [first] = (await replicas.choose(undefined, options.signal)).order;
  const client = Object.create((await clientOf(first as Replica)) as object);
  for (const name of CALLS) {
    client[name] = (params: unknown, given: Options) =>
      once(params, given, (each) => each[name]?.(params, given));
  }
  for (const name of STREAMS) {
    client[name] = (params: unknown, given: Options) =>
      results(params, given?.signal, (each) => each[name]?.(params, given) as AsyncIterable<unknown>);
  }
  client.getAgentCard = (given: Options, verify: unknown) =>
    once(undefined, given, (each) => each.getAgentCard?.(given, verify));
  return client;
}

function fetchFor(callee: Callee, settings: Settings, { headers = {} }: ConnectOptions): typeof fetch {
  return (input, init) => {
    const own = Object.fromEntries(headersFrom(init?.headers));
    const all = async ({ url }: { url: URL }) => ({
      ...(await askForHeaders(headers, url, undefined)),
      ...own,
    });
    return fetchFrom(callee, settings, input, { ...init, headers: all }, true);
  };
}

async function sdkClient<Client, Config>(
  sdk: Sdk<Client, Config>,
  { clientConfig }: ConnectOptions<Config>,
  card: AgentCard,
  { url, protocolBinding, protocolVersion, tenant = "" }: Endpoint,
  fetchImpl: typeof fetch,
): Promise<Client> {
  const Transport = protocolBinding === "JSONRPC" ? sdk.JsonRpcTransportFactory : sdk.RestTransportFactory;
  const transports = [new Transport({ fetchImpl, legacyCompat: { enabled: true } })];
  // Given a choice, the SDK takes the last interface of a binding, where the specification says the first.
  // It takes only 0.3 for the older protocol, which 0.2 speaks as well.
  const chosen = { url, protocolBinding, protocolVersion: protocolVersion.replace(/^0\..*/, "0.3"), tenant };
  const narrowed = { ...structuredClone(card), supportedInterfaces: [chosen] };
  return await new sdk.ClientFactory({ transports, clientConfig } as never).createFromAgentCard(
    narrowed as never,
  );
}
