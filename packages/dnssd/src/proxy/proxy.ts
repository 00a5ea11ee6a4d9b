import type { DiscoveryProxy, DiscoveryProxyOptions } from "./options.ts";

/**
 * Answers ordinary DNS queries for a zone from the link's mDNS (RFC 8766). Resolves once it listens.
 *
 * @example
 * const proxy = await discoveryProxy({ zone: "office.example.com", listen: "192.0.2.1:53", allow: ["10.8.0.0/24"] });
 */
export async function discoveryProxy(options: DiscoveryProxyOptions): Promise<DiscoveryProxy> {
  // Loaded on use, so that a browser does not keep it in memory.
  const { openProxy } = await import("./open.ts");
  return await openProxy(options);
}
