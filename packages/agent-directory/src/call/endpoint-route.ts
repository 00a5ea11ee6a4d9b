import { hostOf, isThisHost, joinHostPort, portOf, type Signal } from "@earshot/async-primitives";
import type { AgentFacts, Endpoint } from "../agent.ts";
import { isLinkName } from "../card/endpoints.ts";
import { isOwnAddress } from "../http/addresses.ts";
import { dial } from "../http/dial.ts";
import { type Route, routeByName, routeVia } from "../http/route.ts";
import type { Settings } from "../settings.ts";
import { withTimeout } from "../timeouts.ts";

/** How calls reach one of an agent's endpoints: at these addresses, or else at whatever its name resolves to. */
export function routeTo(
  endpoint: Endpoint,
  agent: AgentFacts,
  direct: boolean,
  settings: Settings,
  addresses: readonly string[] | undefined = endpoint.address === null ? undefined : [endpoint.address],
): Route {
  const { network } = settings;
  const served = agent.address;
  if (!addresses) {
    // A name for which nobody on the link answers is the advertiser's name for itself.
    const fallback =
      agent.advertisedAddresses && served && isLinkName(hostOf(new URL(endpoint.url))) ? served : undefined;
    return routeByName(
      network,
      served === null ? direct : isThisHost(served) || isOwnAddress(served),
      fallback,
    );
  }
  // What binds an endpoint is the name in its certificate, so nothing stands in for that.
  const standIns =
    endpoint.bound || endpoint.address === null ? {} : certificateStandIns(endpoint, agent, settings);
  return { ...routeVia(network, addresses), port: portIn(endpoint), ...standIns };
}

export function portIn({ target }: Endpoint): number {
  return Number(target.slice(target.lastIndexOf(":") + 1));
}

/** No certificate for a real host says `localhost`, so the name or address at which the card came stands in. */
function certificateStandIns({ url }: Endpoint, agent: AgentFacts, { servername }: Settings): Partial<Route> {
  if (!agent.cardUrl?.startsWith("https:")) return { acceptsAddress: true };
  if (agent.advertisedAddresses && servername) return { certificateName: servername };
  const certificateName = isThisHost(hostOf(new URL(url))) ? hostOf(new URL(agent.cardUrl)) : undefined;
  return { certificateName, acceptsAddress: true };
}

export function isOverHttp({ url }: Endpoint): boolean {
  return /^https?:\/\//i.test(url);
}

export type Strength = Pick<Endpoint, "tls" | "bound">;

/** Whether a call may move from one endpoint to another. Blocking the first must not win an attacker a weaker one. */
export function isNoWeaker(other: Strength, first: Strength): boolean {
  return (other.tls || !first.tls) && (other.bound || !first.bound);
}

/** Whether a card lists several servers, and one that is not the card's own takes a connection. Nothing is sent. */
export async function hasLiveReplica(
  agent: AgentFacts,
  direct: boolean,
  settings: Settings,
  signal: Signal,
): Promise<boolean> {
  const servers = new Map(agent.endpoints.filter(isOverHttp).map((endpoint) => [endpoint.target, endpoint]));
  if (servers.size < 2 || agent.cardUrl === null) return false;
  const cardUrl = new URL(agent.cardUrl);
  for (const host of [agent.address ?? "", hostOf(cardUrl)])
    servers.delete(joinHostPort(host, portOf(cardUrl)));
  const knocks = [...servers.values()].map((endpoint) =>
    withTimeout(settings.limits.fetchTimeout, endpoint.target, signal, async (deadline) => {
      (
        await dial(new URL(endpoint.url), routeTo(endpoint, agent, direct, settings), deadline)
      ).socket.destroy();
    }),
  );
  return await Promise.any(knocks).then(
    () => true,
    () => false,
  );
}
