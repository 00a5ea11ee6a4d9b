// The official SDK's client, over many places. This is the only file that knows the shape of its requests and results.
import type { AgentCard } from "@earshot/agent-card";
import { abortable, deferred } from "@earshot/async-primitives";
import type { AgentFacts, Endpoint } from "../agent.ts";
import { invalid } from "../arguments.ts";
import { markedUnsent } from "../errors.ts";
import { fieldsOf, listOf, textOf } from "../sources/fields.ts";
import { endpointFor } from "./callee.ts";
import {
  type Candidate,
  failOver,
  type Home,
  homeAt,
  isSameHome,
  type Matches,
  placesAtHome,
  placesForNew,
} from "./dispatch.ts";
import { fetchOn } from "./fetch.ts";
import type { Line } from "./line.ts";
import type { ConnectOptions, Sdk } from "./options.ts";
import { type Asker, ambiguous, findOwner } from "./owner.ts";
import { type Ids, Router } from "./router.ts";

type Methods = Record<string, (...parameters: unknown[]) => unknown>;

export function checkSdk(sdk: Sdk<unknown, unknown>): void {
  if ("A2AClient" in Object(sdk)) {
    throw invalid(
      "This is version 0.3 of @a2a-js/sdk. Pass the client of 1.x, which calls 0.3 agents too, or give `agent.fetch` to this one.",
    );
  }
  if (![sdk?.ClientFactory, sdk?.JsonRpcTransportFactory, sdk?.RestTransportFactory].every(Boolean)) {
    throw invalid('Pass the module from `import * as sdk from "@a2a-js/sdk/client"`.');
  }
}

/** One client that makes one of the SDK's for each call, so that each place is spoken to in its own binding and version. */
export async function connect<Client, Config>(
  sdk: Sdk<Client, Config>,
  options: ConnectOptions<Config>,
  matches: Matches,
  first: AgentFacts,
): Promise<Client> {
  const router = new Router<Home>((a, b) => isSameHome(matches, a, b));
  /** The ids whose owner is being found, or whose first message has yet to leave. Others with that id wait for it. */
  const unsettled = new Map<string, Promise<void>>();
  const clientOn = async (line: Line): Promise<Methods> => {
    const { listing, endpoint } = line.place;
    return (await sdkClient(
      sdk,
      options,
      listing.facts.card as AgentCard,
      endpoint,
      fetchOn(line, options.headers),
    )) as Methods;
  };

  async function dispatch<Result>(
    parameters: unknown[],
    invoke: (client: Methods, learn: (result: unknown) => void) => Promise<Result>,
  ): Promise<Result> {
    const [params, given] = parameters;
    const { signal } = fieldsOf(given ?? params) as { signal?: AbortSignal };
    const ids = idsIn(params);
    const id = ids.taskId ? `task ${ids.taskId}` : ids.contextId && `context ${ids.contextId}`;
    for (let wait = unsettled.get(id ?? ""); wait; wait = unsettled.get(id ?? ""))
      await abortable(wait, signal);
    const routing = router.route(ids);
    if (routing.type === "ambiguous") throw markedUnsent(ambiguous(ids, routing.homes));
    let home = routing.type === "home" ? routing.home : undefined;
    const settling = id && !home ? deferred() : undefined;
    if (id && settling) unsettled.set(id, settling.promise);
    const settle = (): void => {
      if (id && unsettled.get(id) === settling?.promise) unsettled.delete(id);
      settling?.resolve();
    };
    try {
      if (settling)
        home = await findOwner(ids, matches, askerFor(clientOn, given), { signal, mayBeNew: true });
      const places = (): AsyncIterable<Candidate> =>
        home ? placesAtHome(home, matches, signal) : placesForNew(matches, signal);
      return await failOver(places, async (line) => {
        const there = homeAt(line.place);
        // A context that the caller names begins where its first message goes. A task is where an answer shows it.
        line.onSent = () => {
          if (fieldsOf(params).message && !ids.taskId) router.learn(ids, there);
          settle();
        };
        return await invoke(await clientOn(line), (result) => {
          for (const each of [
            result,
            fieldsOf(fieldsOf(result).payload).value,
            ...listOf(fieldsOf(result).tasks),
          ])
            router.learn(idsIn(each), there);
        });
      });
    } finally {
      settle();
    }
  }

  const call = (name: string, parameters: unknown[]): Promise<unknown> =>
    dispatch(parameters, async (client, learn) => {
      const result = await client[name]?.(...parameters);
      learn(result);
      return result;
    });
  async function* stream(name: string, parameters: unknown[]): AsyncGenerator<unknown, void> {
    const { results, first, learn } = await dispatch(parameters, async (client, learn) => {
      const results = client[name]?.(...parameters) as AsyncGenerator<unknown, void>;
      return { results, first: await results.next(), learn };
    });
    try {
      for (let next = first; !next.done; next = await results.next()) {
        learn(next.value);
        yield next.value;
      }
    } finally {
      await results.return();
    }
  }

  // What is not a method is read from a client that can send nothing.
  const refuse = (): Promise<never> =>
    Promise.reject(invalid("Call the client's own methods. Its transport has no place to send to."));
  const model = await sdkClient(
    sdk,
    options,
    first.card as AgentCard,
    endpointFor(first, matches.spoken),
    refuse,
  );
  const client = Object.create(model as object);
  // Every method is routed, so that one which a newer SDK adds is too.
  for (const [name, method] of methodsOf(model as object)) {
    const isStream = method.constructor === stream.constructor;
    client[name] = (...parameters: unknown[]) =>
      isStream ? stream(name, parameters) : call(name, parameters);
  }
  return client;
}

function* methodsOf(object: object): Generator<[string, object]> {
  for (let each = object; each && each !== Object.prototype; each = Object.getPrototypeOf(each)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(each))) {
      if (typeof value === "function" && name !== "constructor") yield [name, value];
    }
  }
}

/** The task and the context that a request, a task, a message or an event belongs to. */
function idsIn(value: unknown): Ids {
  const { taskId, id, contextId } = fieldsOf(fieldsOf(value).message ?? value);
  return { taskId: textOf(taskId) ?? textOf(id), contextId: textOf(contextId) };
}

/** `given` are the options of the caller's request, which may hold its credentials. */
function askerFor(clientOn: (line: Line) => Promise<Methods>, given: unknown): Asker {
  const ask = async (line: Line, method: string, params: object, signal: AbortSignal): Promise<unknown> =>
    await (await clientOn(line))[method]?.(
      { tenant: "", historyLength: 0, ...params },
      { ...fieldsOf(given), signal },
    );
  return {
    task: async (line, id, signal) => idsIn(await ask(line, "getTask", { id }, signal)),
    isNotFound: (error) => Object(error).reason === "TASK_NOT_FOUND",
    async hasContext(line, contextId, signal) {
      if (line.place.endpoint.protocolVersion.startsWith("0.")) return undefined;
      const page = await ask(line, "listTasks", { contextId, pageSize: 1, pageToken: "", status: 0 }, signal);
      return listOf(fieldsOf(page).tasks).some((task) => idsIn(task).contextId === contextId);
    },
  };
}

/** The SDK's clients may change their card, and ours is shared. */
const copies = new WeakMap<AgentCard, AgentCard>();

async function sdkClient<Client, Config>(
  sdk: Sdk<Client, Config>,
  { clientConfig }: ConnectOptions<Config>,
  card: AgentCard,
  { url, protocolBinding, protocolVersion, tenant = "" }: Endpoint,
  fetchImpl: typeof fetch,
): Promise<Client> {
  if (!copies.has(card)) copies.set(card, structuredClone(card));
  const Transport = protocolBinding === "JSONRPC" ? sdk.JsonRpcTransportFactory : sdk.RestTransportFactory;
  const transports = [new Transport({ fetchImpl, legacyCompat: { enabled: true } })];
  // Given a choice, the SDK takes the last interface of a binding, where the specification says the first.
  // It takes only 0.3 for the older protocol, which 0.2 speaks as well.
  const chosen = { url, protocolBinding, protocolVersion: protocolVersion.replace(/^0\..*/, "0.3"), tenant };
  const narrowed = { ...copies.get(card), supportedInterfaces: [chosen] };
  return await new sdk.ClientFactory({ transports, clientConfig } as never).createFromAgentCard(
    narrowed as never,
  );
}
