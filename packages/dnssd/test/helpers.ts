import { publish } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";

export const TYPE = "_ipp._tcp";

/** A network with one host that publishes and one that looks. */
export function twoHosts(options = {}) {
  const network = new VirtualNetwork(options);
  const [server, client] = [network.addHost(), network.addHost()];
  return { network, server, client };
}

export function published(network, host, options = {}) {
  return network.run(publish({ name: "Printer", type: TYPE, port: 631, mdns: host.mdns, ...options }));
}

/** Every event of a live list, as it happens. */
export function eventsOf(list) {
  const events = [];
  void (async () => {
    for await (const event of list.events()) events.push(event);
  })();
  return events;
}

export const namesIn = (list) => list.snapshot().map(({ name }) => name);
