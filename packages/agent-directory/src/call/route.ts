import type { AgentFacts, Endpoint } from "../agent.ts";
import { isThisHost, systemScopes, withoutZone } from "../http/addresses.ts";
import { type Route, routeByName } from "../http/route.ts";
import { hostOf } from "../location.ts";
import type { Settings } from "../settings.ts";

/** How calls reach one of an agent's endpoints. */
export function routeTo(endpoint: Endpoint, agent: AgentFacts, direct: boolean, settings: Settings): Route {
  const { network } = settings;
  const { address } = endpoint;
  const served = agent.address;
  if (address !== null) {
    const certificateName = endpoint.bound ? undefined : certificateNameFor(endpoint, agent, settings);
    return { addresses: async () => [address], secureContext: network.secureContext, certificateName };
  }
  return {
    secureContext: network.secureContext,
    addresses(host, signal) {
      // A .local name for which nobody answers is the advertiser's name for itself.
      const fallback = agent.advertisedAddresses && served ? served : undefined;
      return routeByName(network, served === null ? direct : isOurs(served), fallback).addresses(
        host,
        signal,
      );
    },
  };
}

/** No certificate for a real host says `localhost`, so the name under which the card came stands in. */
function certificateNameFor(endpoint: Endpoint, agent: AgentFacts, settings: Settings): string | undefined {
  if (!agent.cardUrl?.startsWith("https:")) return undefined;
  const chosen = agent.advertisedAddresses ? settings.servername : undefined;
  return chosen ?? (isThisHost(hostOf(new URL(endpoint.url))) ? hostOf(new URL(agent.cardUrl)) : undefined);
}

function isOurs(address: string): boolean {
  if (isThisHost(address)) return true;
  return systemScopes().some(({ addresses }) =>
    addresses.some((own) => own.address === withoutZone(address)),
  );
}
