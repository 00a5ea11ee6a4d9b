import { publish } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { onTestFinished } from "vitest";
import { discover } from "../../src/index.ts";

export * from "../../../agent-directory/test/support/sites.ts";

/** One virtual host with nothing but loopback: mDNS and timers are virtual, and HTTP is real. */
export function loopbackStage() {
  const network = new VirtualNetwork();
  const { mdns } = network.addHost({ links: [], loopback: true });
  return {
    network,
    mdns,
    publish: (site, options = {}) =>
      network.run(publish({ name: "Returns", type: "_a2a._tcp", port: site.port, mdns, ...options })),
    /** Resolves once what is advertised has been heard and fetched. */
    async discover(options = {}) {
      const agents = discover({ mdns, ...options });
      onTestFinished(() => agents.close());
      await network.advance(2000);
      await agents.settled();
      return agents;
    },
  };
}

export function serviceFor(site, changes = {}) {
  const addresses = [{ address: site.server.address().address, family: "IPv4", interface: null }];
  const names = { id: "returns", name: "Returns", type: "_a2a._tcp", domain: "local", host: "agent.local" };
  return { ...names, port: site.port, addresses, txt: {}, ...changes };
}
