// Each choice of links has its own stack. Here a virtual host stands in for the machine that they share.
import { browse, publish } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { eventsOf, published, TYPE } from "./helpers.ts";

const machine = vi.hoisted(() => ({}));
vi.mock("../../mdns/src/node/platform.ts", () => ({ nodePlatform: machine }));

/** The process has two interfaces on one link. */
function setUp(seed = 1) {
  const network = new VirtualNetwork({ seed });
  const server = network.addHost({ links: [network.link, network.link] });
  const { platform } = server;
  const open = (selection, listener) => platform.open(selection, listener);
  Object.assign(machine, { clock: platform.clock, hostname: platform.hostname, open });
  const handles = [];
  onTestFinished(() => network.run(Promise.all(handles.map((handle) => handle.close()))));
  const start = async (name, { ownStack, ...options }) => {
    const mdns = ownStack && createMdns(ownStack);
    const service = await publish({ name, type: TYPE, port: 631, host: "office", mdns, ...options });
    handles.push(service, ...(mdns ? [mdns] : []));
    return service;
  };
  return { network, server, client: network.addHost(), start };
}

const CHOICES = [
  {},
  { families: ["IPv4"] },
  { families: ["IPv6"] },
  { interfaces: ["eth0"] },
  { interfaces: ["eth1"], families: ["IPv4"] },
  { ownAddresses: ["198.51.100.1"], interfaces: ["eth0", "eth1"] },
  { ownStack: { families: ["IPv4"] } },
];
const PAIRS = CHOICES.flatMap((first, index) => CHOICES.slice(index + 1).map((second) => [first, second]));

test.each(PAIRS)(
  "%j and %j share a host, together or in turn, and through a change of address",
  async (a, b) => {
    for (const inTurn of [false, true]) {
      const { network, server, start } = setUp();
      const first = start("A", { ...a, onConflict: "fail" });
      if (inTurn) await network.run(first).then(() => network.advance(10_000));
      const services = await network.run(Promise.all([first, start("B", { ...b, onConflict: "fail" })]));
      await network.advance(10_000);
      server.renumber(network.link);
      await network.advance(10_000);
      // A service that has lost its host is closed, and refuses this.
      for (const service of services) service.announce();
      expect(services.map(({ host }) => host)).toEqual(["office.local", "office.local"]);
      await network.run(Promise.all(services.map((service) => service.close())));
      if (b.ownStack) break;
    }
  },
);

test("a host that a stranger has is given up by both stacks for the same name", async () => {
  const { network, client, start } = setUp();
  await published(network, client, { name: "Rival", host: "office" });
  const services = await network.run(Promise.all([start("A", {}), start("B", { families: ["IPv4"] })]));
  await network.advance(5000);
  expect(services.map(({ host }) => host)).toEqual(["office-2.local", "office-2.local"]);
});

test("when one stack leaves, it says goodbye only for what the other does not tell", async () => {
  const { network, client, start } = setUp();
  const list = browse(TYPE, { mdns: client.mdns });
  const events = eventsOf(list);
  const narrow = start("B", { interfaces: ["eth0"], families: ["IPv4"] });
  const [wide] = await network.run(Promise.all([start("A", { interfaces: ["eth0"] }), narrow]));
  await network.advance(5000);
  await network.run(wide.close());
  await network.advance(5000);
  const goodbyes = network.packets.flatMap(({ message }) => message.answers).filter(({ ttl }) => ttl === 0);
  expect(goodbyes.map(({ type }) => type)).not.toContain("A");
  expect(events.filter(({ type }) => type === "removed")).toMatchObject([{ service: { name: "A" } }]);
  expect(list.snapshot()).toMatchObject([{ name: "B", addresses: [{ address: "198.51.100.1" }] }]);
});

test("one host with two sets of addresses is refused, as it is on one stack", async () => {
  const { network, start } = setUp();
  await network.run(start("A", {}));
  const attempt = start("B", { families: ["IPv4"], addresses: ["192.0.2.7"] });
  await expect(network.run(attempt)).rejects.toMatchObject({ code: "invalid-argument" });
});

test("a stack that has only published can browse later, and lists its own service", async () => {
  const { network, start } = setUp();
  await network.run(start("A", {}));
  const list = browse(TYPE);
  await network.advance(2000);
  expect(list.snapshot()).toMatchObject([{ name: "A" }]);
  await network.run(list.close());
});
