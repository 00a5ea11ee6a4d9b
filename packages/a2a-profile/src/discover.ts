import * as directory from "@earshot/agent-directory";
import type { OptionKinds } from "@earshot/async-primitives";
import type { Service } from "@earshot/dnssd";
import { isOwnAgent } from "./advertise/own.ts";
import type {
  Admission,
  Agent,
  AgentList,
  CheckOptions,
  DiscoverOptions,
  Hit,
  Policy,
  Source,
} from "./agent.ts";
import { checkEveryOption } from "./arguments.ts";
import { linkPlatform } from "./link-platform.ts";
import { directoryHit, isService } from "./service-hit.ts";
import { localLink } from "./sources/link.ts";

type DirectoryContext = directory.SourceContext<directory.Hit<Service>>;

const CHECK_KINDS: OptionKinds<CheckOptions> = {
  ...directory.CHECK_KINDS,
  mdns: "object",
  interfaces: "strings",
  families: "strings",
};
const DISCOVER_KINDS: OptionKinds<DiscoverOptions> = {
  ...CHECK_KINDS,
  sources: "list",
  healthInterval: "other",
  onError: "function",
  includeOwn: "boolean",
};

/**
 * Finds agents, and keeps their cards, signatures and admission up to date. It sends nothing but requests for cards.
 *
 * @example
 * const agents = discover({ admit: signedBy(jwks) });
 * const agent = await agents.find({ tags: ["returns"], timeout: 5000 });
 * await agents.close();
 */
export function discover(options: DiscoverOptions = {}): AgentList {
  checkEveryOption("discover", options, DISCOVER_KINDS, () => "refuse");
  const { mdns, interfaces, families, includeOwn, sources = [localLink()], onError, ...rest } = options;
  const platform = linkPlatform(options);
  const isWanted = (hit: Hit): boolean =>
    includeOwn || !("service" in hit && isService(hit.service) && isOwnAgent(hit.service, platform.scopes()));
  const run = (source: Source, context: DirectoryContext): void | Promise<void> =>
    source.run({
      ...context,
      put: (hit) => (isWanted(hit) ? context.put(directoryHit(hit)) : context.remove(hit.id)),
      list: (hits) => context.list([...hits].filter(isWanted).map(directoryHit)),
      interfaces,
      mdns() {
        context.signal.throwIfAborted();
        return platform.open();
      },
    });
  const given = new Map<directory.Source<DirectoryContext>, Source>();
  for (const source of new Set(sources.map(directory.checkSource))) {
    const { strategy, name, refresh, timeout } = source;
    given.set({ strategy, name, refresh, timeout, run: (context) => run(source, context) }, source);
  }
  return directory.discover<Service>({
    ...rest,
    platform,
    sources: [...given.keys()],
    onError: (error, source) => onError?.(error, given.get(source) ?? source),
  });
}

/**
 * Checks one agent, once: by its origin, its card's URL, a card file or a resolved service. An agent that is
 * unusable is a result, with `card` null and the cause in `problems`.
 *
 * @example
 * const { card, signature, problems } = await inspect("http://192.0.2.7:4000", { keys: jwks });
 */
export async function inspect(location: string | URL | Service, options: CheckOptions = {}): Promise<Agent> {
  checkEveryOption("inspect", options, CHECK_KINDS, () => "refuse");
  const { mdns, interfaces, families, ...rest } = options;
  const platform = linkPlatform(options);
  const target = isService(location) ? { service: location } : directory.targetOf(location);
  try {
    // What was heard on a link is checked against that link.
    if ("service" in target && target.service.addresses.some((each) => each.interface !== null))
      await platform.open().ready({ signal: options.signal });
    return await directory.inspect(directoryHit({ id: "inspected", direct: true, ...target }), {
      ...rest,
      platform,
    });
  } finally {
    await platform.close();
  }
}

/**
 * Admits an agent that any of these admits. They are asked in order.
 *
 * @example
 * const agents = discover({ admit: anyOf(signedBy(jwks), await openRoster("roster.json")) });
 */
export const anyOf: (...admissions: readonly Admission[]) => Policy = directory.anyOf;

/**
 * Admits an agent that all of these admit, at the endpoints that all of them allow.
 *
 * @example
 * const agents = discover({ admit: allOf(signedBy(jwks), (agent) => !banned.has(agent.card.name)) });
 */
export const allOf: (...admissions: readonly Admission[]) => Policy = directory.allOf;
