// A cleartext .local name leads to whoever answers for it. It is resolved along with the card, so that the policy is
// asked about an address, and calls go to that address alone.
import { isThisHost, type Signal } from "@earshot/async-primitives";
import { routeByName } from "../http/route.ts";
import type { Settings } from "../settings.ts";
import { addressesIn, type Hit } from "../sources/hit.ts";
import { withTimeout } from "../timeouts.ts";
import { type LinkAddresses, openLinkNameIn } from "./endpoints.ts";
import { MOST_INTERFACES, serverOf } from "./facts.ts";
import type { Fetched } from "./fetch.ts";

export async function withLinkAddresses(
  fetched: Fetched,
  hit: Hit,
  before: LinkAddresses | undefined,
  { network, limits }: Settings,
  signal: Signal,
): Promise<Fetched> {
  const server = serverOf(hit, fetched.served);
  const offered = fetched.reading.card?.supportedInterfaces.slice(0, MOST_INTERFACES) ?? [];
  const names = offered
    .flatMap(({ url }) => openLinkNameIn(url) ?? [])
    .filter((name) => !server?.names.includes(name));
  if (names.length === 0) return fetched;
  const allowLoopback = server ? isThisHost(server.address) : hit.direct === true;
  const onLink = new Map<string, readonly string[]>(names.map((name) => [name, []]));
  const resolve = async (name: string): Promise<void> => {
    const [last] = before?.get(name) ?? [];
    // A name for which nobody has ever answered is the advertiser's name for itself.
    const route = routeByName(network, allowLoopback, last ?? (addressesIn(hit) && server?.address));
    const found = await withTimeout(limits.fetchTimeout, name, signal, (deadline) =>
      route.addresses(name, deadline),
    );
    onLink.set(
      name,
      found.toSorted((a, b) => Number(b === last) - Number(a === last)),
    );
  };
  await Promise.allSettled([...new Set(names)].map(resolve));
  return { ...fetched, onLink };
}
