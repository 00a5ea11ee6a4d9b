import { isThisHost, systemScopes, withoutZone } from "@earshot/async-primitives";
import type { Link, Service } from "@earshot/dnssd";

interface OwnAgent {
  readonly cardPath: string;
  /** The SRV target; absent until it has been won. */
  host(): string | undefined;
}

/** What this process advertises, by port. Instance names are no guide: they get cut, renamed and copied. */
const byPort = new Map<number, Set<OwnAgent>>();

/** Returns a function that forgets it. */
export function rememberOwnAgent(port: number, agent: OwnAgent): () => void {
  const agents = byPort.get(port) ?? new Set();
  byPort.set(port, agents.add(agent));
  return () => {
    if (agents.delete(agent) && agents.size === 0) byPort.delete(port);
  };
}

export function isOwnAgent({ port, host, txt, addresses, domain }: Service, links: readonly Link[]): boolean {
  const target = host.toLowerCase();
  const matches = (own: OwnAgent): boolean =>
    own.cardPath === txt.card && (own.host()?.toLowerCase() ?? target) === target;
  const isLocal = (address: string): boolean =>
    isThisHost(address) ||
    (domain === "local" ? links : systemScopes()).some((link) =>
      link.addresses.some((own) => own.address === withoutZone(address)),
    );
  return [...(byPort.get(port) ?? [])].some(matches) && addresses.some(({ address }) => isLocal(address));
}
