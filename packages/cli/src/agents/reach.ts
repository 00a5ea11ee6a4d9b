import { AGENT_TYPE, type Agent, type CheckOptions, inspect } from "@earshot/a2a-profile";
import { hostOf, isThisHost, portOf, withoutZone } from "@earshot/async-primitives";
import type { ServiceAddress, Txt } from "@earshot/dnssd";
import type { Link } from "@earshot/mdns";

export interface OwnAddress extends ServiceAddress {
  readonly interface: string;
  readonly loopback: boolean;
}

/** What is needed here of the links of an mDNS stack. */
export type Links = readonly (Pick<Link, "name" | "loopback" | "zone"> & {
  readonly addresses: readonly Pick<ServiceAddress, "address" | "family">[];
})[];

export function ownAddresses(links: Links): OwnAddress[] {
  return links.flatMap(({ name, loopback, addresses, zone = name }) =>
    addresses.map(({ address, family }) => ({
      address: address.startsWith("fe80:") ? `${address}%${zone}` : address,
      family,
      interface: name,
      loopback,
    })),
  );
}

export function isOwn(address: string, links: Links): boolean {
  const bare = withoutZone(address);
  return isThisHost(bare) || links.some((link) => link.addresses.some((own) => own.address === bare));
}

/** The TXT entries that lead a discoverer to the scheme and path of `url`. */
export function txtLeadingTo(url: URL): Txt {
  return { card: url.pathname + url.search, tls: url.protocol === "https:" ? "1" : "0" };
}

/** Fetches `url` as a discoverer would who had heard these addresses for its host. */
export async function inspectVia(
  url: URL,
  own: readonly OwnAddress[],
  checks: CheckOptions,
  domain = "local",
): Promise<Agent> {
  const instance = { id: url.href, name: url.host, type: AGENT_TYPE, domain };
  // Without a stack there is no link to have heard them on, and none is opened.
  const addresses = checks.mdns ? own : own.map((each) => ({ ...each, interface: null }));
  const place = { host: hostOf(url), port: portOf(url), addresses, txt: txtLeadingTo(url) };
  const agent = await inspect({ ...instance, ...place }, checks);
  // We go on to ask by address when the name is turned away. Other discoverers may not.
  const turnedAway = agent.problems.find(({ code }) => code === "http-status");
  return turnedAway ? { ...agent, card: null, problems: [{ ...turnedAway, severity: "error" }] } : agent;
}

/**
 * The addresses of this machine at which an agent's card is served. Each is asked as a discoverer would ask it.
 * An open port would prove too little: another server may hold the same port on another address.
 */
export async function addressesServing(
  { cardUrl, card }: Pick<Agent, "cardUrl" | "card">,
  links: Links,
  checks: CheckOptions,
): Promise<OwnAddress[]> {
  const url = new URL(cardUrl ?? "");
  const candidates = ownAddresses(links);
  const answers = await Promise.all(candidates.map((address) => inspectVia(url, [address], checks)));
  // Not the digest, since a card may spell out the address at which it was asked.
  const serves = (answer: Agent | undefined): boolean =>
    answer?.card?.name === card?.name ||
    (checks.cardHeaders !== undefined && answer?.problems[0]?.status === 401);
  return candidates.filter((_, index) => serves(answers[index]));
}
