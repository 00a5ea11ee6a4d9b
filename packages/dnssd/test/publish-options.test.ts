// What HomeKit and Matter stacks ask of `publish`.
import { browse, publish } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { namesIn, published, TYPE, twoHosts } from "./helpers.ts";

const answersIn = (packets) => packets.flatMap(({ message }) => (message.response ? message.answers : []));
const typesOf = (records) => [...new Set(records.map(({ type }) => type))].sort();

/** A server on two links, and on each a client that browses. */
function twoLinks() {
  const network = new VirtualNetwork();
  const links = [network.link, network.addLink()];
  const server = network.addHost({ links, loopback: true });
  const lists = links.map((link) => browse(TYPE, { mdns: network.addHost({ links: [link] }).mdns }));
  const own = (link, index) => server.links[link].addresses[index].address;
  const told = async () => {
    await network.advance(3000);
    return lists.map((list) => list.snapshot().flatMap(({ addresses }) => addresses.map((a) => a.address)));
  };
  return { network, links, server, own, told };
}

test("ttl is that of every record, and priority and weight are the SRV's", async () => {
  const { network, server } = twoHosts();
  await published(network, server, { ttl: 30, priority: 5, weight: 7, subtypes: ["_color"] });
  const answers = answersIn(network.packets);
  expect(typesOf(answers)).toEqual(["A", "AAAA", "PTR", "SRV", "TXT"]);
  expect(new Set(answers.map(({ ttl }) => ttl))).toEqual(new Set([30]));
  expect(answers.find(({ type }) => type === "SRV")).toMatchObject({ priority: 5, weight: 7 });
});

test("a short ttl does not reach the host of another service", async () => {
  const { network, server } = twoHosts();
  const [usual] = [await published(network, server), await published(network, server, { name: "B", ttl: 5 })];
  const ttls = answersIn(network.packets).flatMap(({ name, ttl }) => (`${name}` === usual.host ? [ttl] : []));
  expect(new Set(ttls)).toEqual(new Set([120]));
});

test.each([
  { ttl: 0 },
  { ttl: 1.5 },
  { ttl: "60" },
  { priority: -1 },
  { weight: 65_536 },
  { probe: "no" },
  { ownAddresses: [] },
  { ownAddresses: ["eth0"] },
  { ownAddresses: "198.51.100.1" },
  { ownAddresses: ["198.51.100.1"], addresses: [], host: "other" },
])("%j is refused by name", async (options) => {
  const { network, server } = twoHosts();
  await expect(published(network, server, options)).rejects.toMatchObject({
    code: "invalid-argument",
    message: expect.stringContaining(Object.keys(options)[0]),
  });
  expect(network.packets).toEqual([]);
});

test("an interface is chosen by any of its addresses, in any spelling", async () => {
  const spellings = [(own) => own(1, 0), (own) => own(1, 1).toUpperCase(), (own) => `${own(1, 2)}%eth1`];
  for (const spell of spellings) {
    const { network, server, own, told } = twoLinks();
    await published(network, server, { interfaces: [spell(own)] });
    expect((await told()).map(({ length }) => length)).toEqual([0, 3]);
  }
});

test("a stack is opened on the interface that has an address", async () => {
  const { network, server, own } = twoLinks();
  const mdns = createMdns({ platform: server.platform, interfaces: [own(1, 0)] });
  await network.run(mdns.ready());
  expect(mdns.links.map(({ name }) => name)).toEqual(["eth1"]);
});

test.each([{ interfaces: ["192.0.2.99"] }, { ownAddresses: ["192.0.2.99"] }, { ownAddresses: () => false }])(
  "%j, which matches nothing, is refused",
  async (options) => {
    const { network, server } = twoHosts();
    await expect(published(network, server, options)).rejects.toMatchObject({ code: "unknown-interface" });
  },
);

test("ownAddresses tells each link only its own of those listed", async () => {
  const { network, server, own, told } = twoLinks();
  await published(network, server, { ownAddresses: [own(0, 0), own(1, 1)] });
  expect(await told()).toEqual([[own(0, 0)], [own(1, 1)]]);
});

test("a link with none of ownAddresses hears nothing of the service", async () => {
  const { network, links, server, own, told } = twoLinks();
  await published(network, server, { ownAddresses: [own(1, 0)] });
  expect(await told()).toEqual([[], [own(1, 0)]]);
  expect(network.packets.filter(({ sender, link }) => sender === server && link !== links[1])).toEqual([]);
});

test("a function as ownAddresses follows the addresses as they change, and leaves loopback alone", async () => {
  const { network, links, server, own, told } = twoLinks();
  await published(network, server, { ownAddresses: ({ family }) => family === "IPv4" });
  server.renumber(links[1]);
  expect(await told()).toEqual([[own(0, 0)], [own(1, 0)]]);
  expect(answersIn(network.packets).map(({ address }) => address)).not.toContain("127.0.0.1");
});

test("ownAddresses can choose loopback", async () => {
  const { network, server, told } = twoLinks();
  await published(network, server, { ownAddresses: ["127.0.0.1"] });
  expect(await told()).toEqual([[], []]);
  expect(answersIn(network.packets).map(({ address }) => address)).toContain("127.0.0.1");
});

test("announce() sends every record again, and no faster than once a second", async () => {
  const { network, server } = twoHosts();
  const service = await published(network, server, { families: ["IPv4"] });
  await network.advance(10_000);
  network.packets.length = 0;
  for (let call = 0; call < 10; call++) {
    service.announce();
    await network.advance(90);
  }
  const answers = answersIn(network.packets.filter(({ family }) => family === "IPv4"));
  expect(answers.map(({ type }) => type).sort()).toEqual(["A", "PTR", "PTR", "SRV", "TXT"]);
  await network.run(service.close());
  expect(() => service.announce()).toThrow(expect.objectContaining({ code: "closed" }));
});

test("subtypes change while the service stays listed", async () => {
  const { network, server, client } = twoHosts();
  const lists = [undefined, "_L1", "_CM"].map((subtype) => browse(TYPE, { mdns: client.mdns, subtype }));
  const service = await published(network, server, { subtypes: ["_L1"] });
  await network.advance(2000);
  expect(lists.map(namesIn)).toEqual([["Printer"], ["Printer"], []]);
  service.update({ subtypes: ["_CM"] });
  service.update({ port: 632 });
  await network.advance(2000);
  expect(lists.map(namesIn)).toEqual([["Printer"], [], ["Printer"]]);
  expect(service.subtypes).toEqual(["_CM"]);
});

test("a number in TXT is sent as its text", async () => {
  const { network, server, client } = twoHosts();
  const list = browse(TYPE, { mdns: client.mdns });
  const service = await published(network, server, { txt: { "c#": 2, sf: 0, pv: 1.1 } });
  await network.advance(1000);
  expect(list.snapshot()[0].txt).toEqual({ "c#": "2", sf: "0", pv: "1.1" });
  expect(service.txt).toEqual(list.snapshot()[0].txt);
});

test("without a probe a service is announced at once, and a conflict is still settled", async () => {
  const { network, server, client } = twoHosts();
  const first = await published(network, server, { probe: false });
  expect(network.now).toBeLessThan(20);
  expect(network.packets.every(({ message }) => message.response)).toBe(true);
  await network.advance(5000);
  const second = await published(network, client, { probe: false });
  await network.advance(10_000);
  expect([first.name, second.name].sort()).toEqual(["Printer", "Printer (2)"]);
});

test("a type that breaks the naming rules is published when the caller insists", async () => {
  const { network, server, client } = twoHosts();
  const options = { name: "TV", type: "_androidtvremote2._tcp", port: 6466, mdns: server.mdns };
  await expect(publish(options)).rejects.toThrow("anyType");
  const list = browse(options.type, { mdns: client.mdns });
  (await network.run(publish({ ...options, anyType: true }))).update({ port: 6467 });
  await network.advance(3000);
  expect(list.snapshot()).toMatchObject([{ name: "TV", port: 6467 }]);
});
