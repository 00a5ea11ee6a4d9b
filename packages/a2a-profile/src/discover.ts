import * as directory from "@earshot/agent-directory";
import {
  checkOptions,
  type Extension,
  inspectHit,
  invalid,
  OpenAgentList,
  settingsFrom,
  targetOf,
} from "@earshot/agent-directory/internal";
import { type Mdns, MdnsError, type NetworkOptions, type Service, sharedMdns } from "@earshot/dnssd";
import { isOwnAgent } from "./advertise/own.ts";
import type { Admission, Agent, AgentList, CheckOptions, DiscoverOptions, Hit, Policy } from "./agent.ts";
import { directoryHit, isService } from "./service-hit.ts";
import { localLink } from "./sources/link.ts";

/** A neighbour that is going to answer for its name does so well within this. */
const MDNS_PATIENCE = 1500;
const NETWORK_KINDS = { mdns: "object", interfaces: "strings", families: "strings" } as const;

/**
 * Finds agents, and keeps their cards, signatures and admission up to date. It sends nothing but requests for cards.
 *
 * @example
 * const agents = discover({ admit: signedBy(jwks) });
 * const agent = await agents.find({ tags: ["returns"], timeout: 5000 });
 * await agents.close();
 */
export function discover(options: DiscoverOptions = {}): AgentList {
  const link = linkOf(options);
  const extension: Extension = {
    ...link,
    options: { ...NETWORK_KINDS, includeOwn: "boolean" },
    hitFrom(given: Hit) {
      const hit = directoryHit(given);
      return !options.includeOwn && "service" in given && isOwnAgent(given.service, link.scopes())
        ? undefined
        : hit;
    },
    context: (signal) => ({
      interfaces: options.interfaces,
      mdns() {
        signal.throwIfAborted();
        return link.open();
      },
    }),
  };
  // Every hit gives its agent a `service`, and every source is given the context above.
  const withLink = { ...options, sources: options.sources ?? [localLink()] };
  return new OpenAgentList(
    withLink as directory.DiscoverOptions,
    extension,
  ) as directory.AgentList as AgentList;
}

/**
 * Checks one agent, once: by its origin, its card's URL, a card file or a resolved service. An agent that is
 * unusable is a result, with `card` null and the cause in `problems`.
 *
 * @example
 * const { card, signature, problems } = await inspect("http://192.0.2.7:4000", { keys: jwks });
 */
export async function inspect(location: string | URL | Service, options: CheckOptions = {}): Promise<Agent> {
  const link = linkOf(options);
  const settings = settingsFrom("inspect", options as directory.CheckOptions, link);
  const target = isService(location) ? { service: location } : targetOf(location);
  const hit = directoryHit({ id: "inspected", direct: true, ...target });
  // What was heard on a link is checked against that link.
  const heard = "service" in target && target.service.addresses.some((each) => each.interface !== null);
  try {
    if (heard) await link.open().ready({ signal: options.signal });
    return (await inspectHit(hit, heard ? "mdns" : "configured", settings, options)) as Agent;
  } finally {
    await link.close();
  }
}

/**
 * Admits an agent that any of these admits. They are asked in order.
 *
 * @example
 * const agents = discover({ admit: anyOf(signedBy(jwks), await openRoster("roster.json")) });
 */
export const anyOf: (...admissions: readonly Admission[]) => Policy = directory.anyOf;

/** What the directory is told of the link: its clock, its interfaces, and who answers for a .local name. */
function linkOf(options: NetworkOptions) {
  checkOptions(options, NETWORK_KINDS);
  const { mdns, interfaces, families } = options;
  // The link would say so too, but as a source that fails and is tried again for ever.
  if (interfaces?.length === 0) throw invalid("interfaces is empty. Leave it out to use them all.");
  if (families?.length === 0 || families?.some((family) => family !== "IPv4" && family !== "IPv6")) {
    throw invalid('families must list "IPv4", "IPv6" or both.');
  }
  let lease: Mdns | undefined;
  /** The links of the last stack that resolved a name, which may have closed since. */
  let resolvedOn: Mdns["links"] = [];

  const resolver: Extension["resolver"] = async (host, { signal }) => {
    // Longer names under .local, such as a cluster's, belong to ordinary DNS.
    if (!/^[^.]+\.local$/.test(host)) return undefined;
    const stack = mdns ?? sharedMdns({ interfaces, families });
    try {
      const found = await stack.resolveHost(host, { timeout: MDNS_PATIENCE, interfaces, signal });
      resolvedOn = stack.links;
      return found.map(({ address, interface: scope }) => ({ address, scope }));
    } catch (error) {
      if (error instanceof MdnsError) return [];
      throw error;
    } finally {
      if (!mdns) await stack.close();
    }
  };
  return {
    options: NETWORK_KINDS,
    clock: mdns?.clock,
    resolver,
    scopes: () => (mdns ?? lease)?.links ?? resolvedOn,
    open(): Mdns {
      lease ??= mdns ? undefined : sharedMdns({ interfaces, families }).unref();
      return mdns ?? (lease as Mdns);
    },
    async close(): Promise<void> {
      const held = lease;
      lease = undefined;
      await held?.close();
    },
  } satisfies Extension & { open(): Mdns };
}
