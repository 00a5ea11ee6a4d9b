import type { Platform } from "@earshot/agent-directory";
import { type Mdns, MdnsError, type NetworkOptions, sharedMdns } from "@earshot/dnssd";
import { invalid } from "./arguments.ts";

/** A neighbour that is going to answer for its name does so well within this. */
const MDNS_PATIENCE = 1500;

export interface LinkPlatform extends Platform {
  scopes(): Mdns["links"];
  close(): Promise<void>;
  /** The stack, which stays open until `close`. */
  open(): Mdns;
}

/** What the directory is told of the link: its clock, its interfaces, and who answers for a .local name. */
export function linkPlatform({ mdns, interfaces, families }: NetworkOptions): LinkPlatform {
  // The link would say so too, but as a source that fails and is tried again for ever.
  if (interfaces?.length === 0) throw invalid("interfaces is empty. Leave it out to use them all.");
  if (families?.length === 0 || families?.some((family) => family !== "IPv4" && family !== "IPv6")) {
    throw invalid('families must list "IPv4", "IPv6" or both.');
  }
  let lease: Mdns | undefined;
  /** The links of the last stack that resolved a name, which may have closed since. */
  let resolvedOn: Mdns["links"] = [];

  const resolver: Platform["resolver"] = async (host, { signal }) => {
    // Longer names under .local, such as a cluster's, belong to ordinary DNS.
    if (!/^[^.]+\.local$/.test(host)) return undefined;
    const stack = mdns ?? sharedMdns({ interfaces, families });
    try {
      const found = await stack.resolveHost(host, { timeout: MDNS_PATIENCE, interfaces, signal });
      resolvedOn = stack.links;
      return found.map(({ address, interface: scope }) => ({ address, scope }));
    } catch (error) {
      // The system's resolver is asked next, and may multicast where the caller has said not to.
      if (error instanceof MdnsError && !interfaces && !families) return [];
      throw error;
    } finally {
      if (!mdns) await stack.close();
    }
  };
  return {
    clock: mdns?.clock,
    resolver,
    scopes: () => (mdns ?? lease)?.links ?? resolvedOn,
    open(): Mdns {
      lease ??= mdns ? undefined : sharedMdns({ interfaces, families }).unref();
      return mdns ?? (lease as Mdns);
    },
    async close(): Promise<void> {
      const held = lease;
      // Agents that are held can still be called, at addresses that are checked against these.
      resolvedOn = held?.links ?? resolvedOn;
      lease = undefined;
      await held?.close();
    },
  };
}
