// Several processes of one machine, and machines that are copies of one another.
import { browse, publish } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";

const processOn = ({ platform }) => ({ mdns: createMdns({ platform }) });
const shop = (host) => publish({ name: "Shop", type: TYPE, port: 80, mdns: processOn(host).mdns });

test("a restart keeps the host name", async () => {
  const { network, server } = twoHosts();
  const before = await published(network, processOn(server));
  await network.run(before.close());
  server.renumber(network.link);
  expect((await published(network, processOn(server))).host).toBe(before.host);
});

test.each([0, 100, 700, 5000])(
  "workers that start %i ms apart are one entry until the last leaves",
  async (gap) => {
    const { network, server, client } = twoHosts({ seed: gap + 1, delay: [0, 5] });
    const events = eventsOf(browse(TYPE, { mdns: client.mdns }));
    const starting = [];
    for (let worker = 0; worker < 3; worker++) {
      starting.push(shop(server));
      await network.advance(gap);
    }
    const workers = await network.run(Promise.all(starting));
    expect(workers.map(({ name }) => name)).toEqual(["Shop", "Shop", "Shop"]);
    for (const worker of workers) {
      expect(events).toMatchObject([{ type: "added" }]);
      await network.run(worker.close());
      await network.advance(3000);
    }
    expect(events).toMatchObject([{ type: "added" }, { reason: "goodbye" }]);
  },
);

test("one process's goodbye leaves out the addresses that another's service points at", async () => {
  const { network, server, client } = twoHosts();
  const list = browse(TYPE, { mdns: client.mdns });
  const [leaving, staying] = [processOn(server), processOn(server)];
  const services = [await published(network, leaving), await published(network, staying, { name: "Stays" })];
  await network.run(leaving.mdns.close());
  await network.advance(2000);
  const goodbyes = network.packets.flatMap(({ message }) => message.answers).filter(({ ttl }) => ttl === 0);
  expect(new Set(goodbyes.map(({ type }) => type))).toEqual(new Set(["PTR", "SRV", "TXT"]));
  expect([services[0].host, namesIn(list)]).toEqual([services[1].host, ["Stays"]]);
});

test("a worker that sees a new address two seconds late is no rival", async () => {
  const { network, server } = twoHosts();
  const { clock, hostname } = server.platform;
  const open = (selection, listener) =>
    server.platform.open(selection, {
      ...listener,
      links: (links) =>
        clock.now() === 0 ? listener.links(links) : clock.after(2000, () => listener.links(links)),
    });
  const late = { platform: { clock, hostname, open, interfaces: () => server.links } };
  const workers = await network.run(Promise.all([shop(late), shop(server)]));
  const { host } = workers[0];
  await network.advance(5000);
  server.renumber(network.link);
  await network.advance(10_000);
  expect(workers).toMatchObject([0, 1].map(() => ({ name: "Shop", host })));
});

test("processes that tell other addresses have other host names", async () => {
  const { network, server } = twoHosts();
  const wishes = [
    {},
    { families: ["IPv4"] },
    { ownAddresses: ({ family }) => family === "IPv6" },
    { ownAddresses: () => true },
  ];
  const hosts = [];
  for (const [index, wish] of wishes.entries())
    hosts.push((await published(network, processOn(server), { name: `S${index}`, ...wish })).host);
  expect(hosts.map((host) => hosts.indexOf(host))).toEqual([0, 1, 2, 0]);
  for (const host of hosts) expect(host).toMatch(/^h1-[\da-f]{6}\.local$/);
});

test.each([0, 5000])("cloned machines that start %i ms apart come apart", async (gap) => {
  const network = new VirtualNetwork();
  const clones = [network.addHost({ name: "pi" }), network.addHost({ name: "pi" })];
  const first = shop(clones[0]);
  await network.advance(gap);
  await network.run(Promise.all([first, shop(clones[1])]));
  const list = browse(TYPE, { mdns: network.addHost().mdns });
  await network.advance(10_000);
  expect(namesIn(list).sort()).toEqual(["Shop", "Shop (2)"]);
  expect(
    list
      .snapshot()
      .map(({ addresses }) => addresses[0].address)
      .sort(),
  ).toEqual(["198.51.100.1", "198.51.100.2"]);
});

test("a worker that restarts on a clone joins its siblings, whose host was renamed", async () => {
  // The sibling's denial comes before that of the other machine.
  const network = new VirtualNetwork({ delay: [20, 20] });
  const [original, clone] = [network.addHost({ name: "pi" }), network.addHost({ name: "pi" })];
  await published(network, processOn(original), { name: "Other" });
  const sibling = await network.run(shop(clone));
  expect(sibling.host).toMatch(/-2\.local$/);
  await network.advance(10_000);
  const { name, host } = await network.run(shop(clone));
  expect([name, host]).toEqual(["Shop", sibling.host]);
});
