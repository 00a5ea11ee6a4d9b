// The faults that users report against other stacks. Those about sockets are tested on the private LAN.
import { encode, Name } from "@earshot/dns-wire";
import { browse, browseTypes, publish } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";
import {
  address,
  answering,
  browserAndDevice,
  instance,
  playDevice,
  ptr,
  query,
  response,
  srv,
  txt,
  wholeService,
} from "./peer.ts";

const PRINTER = instance("Printer");
const kinds = (events) => events.map(({ type, reason }) => reason ?? type);
const addressesIn = (service) => service.addresses.map(({ address }) => address);

describe("a network change", () => {
  test("removes each service once, and brings it back with the link", async () => {
    const { network, server, client } = twoHosts();
    const events = eventsOf(browse(TYPE, { mdns: client.mdns }));
    await published(network, server);
    await network.advance(5000);
    client.disconnect(network.link);
    await network.advance(5000);
    client.connect(network.link);
    await network.advance(300);
    expect(kinds(events)).toEqual(["added", "link-down", "added"]);
  });

  test("in the middle of probing, then a close, leaves no timer", async () => {
    const { network, server } = twoHosts();
    const outcome = publish({ name: "Printer", type: TYPE, port: 631, mdns: server.mdns }).catch(
      ({ code }) => code,
    );
    await network.advance(400);
    server.disconnect(network.link);
    await server.mdns.close();
    expect(await outcome).toBe("closed");
    expect(network.pendingTimers).toBe(0);
  });

  test("during sleep is noticed on waking: what left goes, what came is found", async () => {
    const { network, server, client } = twoHosts();
    const list = browse(TYPE, { mdns: client.mdns });
    const old = await published(network, server, { name: "Old" });
    await network.advance(5000);
    client.sleep();
    await old.close();
    await published(network, server, { name: "New" });
    await network.advance(30_000);
    client.wake();
    await network.advance(5200);
    expect(namesIn(list)).toEqual(["New"]);
  });
});

describe("no false conflict", () => {
  test("from a second interface on the same link, even as its addresses change", async () => {
    const network = new VirtualNetwork({ delay: [0, 30] });
    const server = network.addHost({ links: [network.link, network.link] });
    const service = await published(network, server);
    server.renumber(network.link);
    await network.advance(60_000);
    expect([service.name, server.mdns.counters.conflicts]).toEqual(["Printer", 0]);
  });

  test("from a reflector that brings back what we said before a change", async () => {
    const { network, server, client: reflector } = twoHosts();
    const service = await published(network, server);
    await network.advance(1500);
    const old = reflector.received.splice(0);
    server.renumber(network.link);
    service.update({ port: 632 });
    await network.advance(500);
    for (const { bytes, family } of old) reflector.send(bytes, { family });
    const list = browse(TYPE, { mdns: network.addHost().mdns });
    await network.advance(10_000);
    expect(server.mdns.counters.conflicts).toBe(0);
    expect(list.snapshot()).toMatchObject([{ name: "Printer", port: 632 }]);
  });

  test("between services of one process, which share a host name, or two processes on one host", async () => {
    const { network, server } = twoHosts();
    const [a, b] = [
      await published(network, server, { name: "A" }),
      await published(network, server, { name: "B" }),
    ];
    const c = await published(network, { mdns: createMdns({ platform: server.platform }) }, { name: "C" });
    await network.advance(5000);
    expect([a.name, b.name, c.name, server.mdns.counters.conflicts]).toEqual(["A", "B", "C", 0]);
    expect(a.host).toBe(b.host);
  });

  test("with a life before a crash, which browsers still remember", async () => {
    const { network, server, client } = twoHosts();
    const list = browse(TYPE, { mdns: client.mdns });
    await published(network, server);
    await network.advance(3000);
    server.crash();
    const reborn = await published(network, network.addHost(), { port: 632 });
    await network.advance(1);
    expect(reborn.name).toBe("Printer");
    expect(list.snapshot()).toMatchObject([{ id: "1", host: reborn.host, port: 632 }]);
  });

  test("with the system's responder, whose host name we leave alone", async () => {
    const network = new VirtualNetwork();
    const service = await published(network, network.addHost({ name: "laptop.example.com" }));
    expect(service.host).toMatch(/^laptop-[0-9a-f]{6}\.local$/);
  });
});

describe("several interfaces", () => {
  function twoLinks() {
    const network = new VirtualNetwork();
    const links = [network.link, network.addLink()];
    return { network, links, both: network.addHost({ links }) };
  }

  test("each link hears only its own addresses", async () => {
    const { network, links, both } = twoLinks();
    await published(network, both);
    const lists = links.map((link) => browse(TYPE, { mdns: network.addHost({ links: [link] }).mdns }));
    await network.advance(2000);
    expect(lists.map((list) => addressesIn(list.snapshot()[0]))).toEqual([
      ["198.51.100.1", "fd00:a2a::1", "fe80::1%eth0"],
      ["10.0.1.1", "fd00:a2a:1::1", "fe80::1%eth0"],
    ]);
  });

  test("a service on two links is one entry, whose addresses keep their interface", async () => {
    const { network, links, both } = twoLinks();
    const client = network.addHost({ links });
    const list = browse(TYPE, { mdns: client.mdns });
    const events = eventsOf(list);
    await published(network, both);
    await network.advance(3000);
    expect(list.snapshot()[0].addresses.filter(({ address }) => address.includes("%"))).toEqual(
      expect.arrayContaining([
        { address: "fe80::1%eth0", family: "IPv6", interface: "eth0" },
        { address: "fe80::1%eth1", family: "IPv6", interface: "eth1" },
      ]),
    );
    client.disconnect(links[0]);
    await network.advance(0);
    expect(addressesIn(list.snapshot()[0])).toEqual(["10.0.1.1", "fd00:a2a:1::1", "fe80::1%eth1"]);
    expect(kinds(events).filter((kind) => kind !== "updated")).toEqual(["added"]);
  });

  test("[6762-14-b] two hosts with one name on different links are two entries", async () => {
    const { network, links, both } = twoLinks();
    for (const link of links) await published(network, network.addHost({ links: [link] }));
    const list = browse(TYPE, { mdns: both.mdns });
    await network.advance(2000);
    const entries = list.snapshot().map((service) => `${service.name} ${addressesIn(service)[0]}`);
    expect(entries.sort()).toEqual(["Printer 10.0.1.3", "Printer 198.51.100.2"]);
  });

  test("loopback carries a service only when it is named or there is nothing else", async () => {
    const network = new VirtualNetwork();
    const host = network.addHost({ loopback: true });
    await published(network, host, { name: "Everywhere" });
    await published(network, host, { name: "Private", interfaces: ["lo"] });
    const [here, there] = [host, network.addHost()].map(({ mdns }) => browse(TYPE, { mdns }));
    const firstAddresses = () =>
      Object.fromEntries(here.snapshot().map((each) => [each.name, addressesIn(each)[0]]));
    await network.advance(3000);
    expect(namesIn(there)).toEqual(["Everywhere"]);
    expect(firstAddresses()).toEqual({ Everywhere: "198.51.100.1", Private: "127.0.0.1" });
    host.disconnect(network.link);
    await network.advance(3000);
    expect(firstAddresses()).toEqual({ Everywhere: "127.0.0.1", Private: "127.0.0.1" });
  });
});

describe("an odd packet", () => {
  const raw = (type, ...bytes) => ({
    name: PRINTER,
    type,
    class: 1,
    cacheFlush: true,
    ttl: 120,
    data: Uint8Array.from(bytes),
  });

  test.each([
    ["an NSEC whose next name points past the end", raw(47, 0xc3, 0xff, 0, 1, 0x40)],
    ["a TXT with no length byte", raw(16, ...Buffer.from("model=UniFi"))],
    ["an A of three bytes", raw(1, 1, 2, 3)],
  ])("with %s loses nothing else", async (_, broken) => {
    const { client, list, says } = await browserAndDevice();
    await says(broken, ...wholeService("Printer", "a=1"));
    expect(list.snapshot()).toMatchObject([{ name: "Printer", txt: { a: "1" } }]);
    expect(client.mdns.counters.badPackets).toBe(0);
  });

  test("with a count one too low gives the records that it counts", async () => {
    const { network, device, list } = await browserAndDevice();
    const bytes = encode(response([...wholeService("Printer", "a=1"), address("fd00::1")]));
    bytes[7]--;
    device.send(bytes);
    await network.advance(1);
    expect(namesIn(list)).toEqual(["Printer"]);
  });

  test("keeps labels byte for byte, and compares them without ASCII case", async () => {
    const { list, says } = await browserAndDevice();
    for (const label of ["Agent v1.2", "a\\b", "🖨", Uint8Array.of(0xfe), Uint8Array.of(0xff)]) {
      const name = instance(label);
      await says(ptr(name, "_IPP._TCP.LOCAL"), srv(name, { target: "Device.LOCAL" }), txt(name), address());
    }
    expect(namesIn(list)).toEqual(["Agent v1.2", "a\\b", "🖨", "\ufffd", "\ufffd"]);
  });

  test("may use a type that breaks the naming rules, and a host outside .local", async () => {
    const { network, client, says } = await browserAndDevice();
    const type = "_much_too_long_and_odd._tcp";
    const [list, types] = [browse(type, { mdns: client.mdns }), browseTypes({ mdns: client.mdns })];
    await network.advance(1);
    const name = Name.parse(`Odd.${type}.local`);
    await says(
      ptr(name, name.parent()),
      srv(name, { target: "bare" }),
      txt(name),
      address(undefined, "bare"),
    );
    await says(ptr(name.parent(), "_services._dns-sd._udp.local"));
    expect(list.snapshot()).toMatchObject([{ name: "Odd", type, host: "bare" }]);
    expect(types.snapshot()).toEqual([type]);
  });
});

describe("a stale list", () => {
  test("loses an unplugged peer when its SRV expires, though its PTR lives on", async () => {
    const { network, events, says } = await browserAndDevice();
    await says(...wholeService("Printer"));
    await network.advance(119_998);
    expect(kinds(events)).toEqual(["added"]);
    await network.advance(2);
    expect(kinds(events)).toEqual(["added", "expired"]);
    await says(srv(PRINTER), address());
    expect(kinds(events)).toEqual(["added", "expired", "added"]);
  });

  test("is not what a live peer gets: a day passes without an event", async () => {
    const { network, server, client } = twoHosts();
    const events = eventsOf(browse(TYPE, { mdns: client.mdns }));
    await published(network, server);
    await network.advance(86_400_000);
    expect(kinds(events)).toEqual(["added"]);
  });

  test("follows a new address", async () => {
    const { network, server, client } = twoHosts();
    const list = browse(TYPE, { mdns: client.mdns });
    await published(network, server);
    await network.advance(5000);
    server.renumber(network.link);
    await network.advance(1001);
    expect(addressesIn(list.snapshot()[0])).toEqual(["198.51.100.254", "fd00:a2a::254", "fe80::254%eth0"]);
  });

  test("is mended in ten seconds by reconfirming, however long the TTL, while a live service stays", async () => {
    const { network, list, events, says } = await browserAndDevice();
    await says(...wholeService("Dead").map((record) => ({ ...record, ttl: 4500 })));
    await published(network, network.addHost(), { name: "Alive" });
    await network.advance(5000);
    for (const service of list.snapshot()) list.reconfirm(service);
    await network.advance(10_000);
    expect(kinds(events)).toEqual(["added", "added", "unanswered"]);
    expect(namesIn(list)).toEqual(["Alive"]);
  });
});

describe("a device that is found is also resolved", () => {
  const records = wholeService("Printer", "a=1");

  test("when it goes silent on ANY, or on a query for both SRV and addresses", async () => {
    const { network, device, list, says } = await browserAndDevice();
    await says(records[0], records[1]);
    await playDevice(network, device, 500, (questions) => {
      const types = questions.map(({ type }) => type);
      const isMixed = types.includes("A") && (types.includes("SRV") || types.includes("TXT"));
      return isMixed || types.includes("ANY") ? [] : answering(records, questions);
    });
    expect(list.snapshot()).toMatchObject([{ txt: { a: "1" } }]);
  });

  test("with a back-off, when it answers with the PTR alone for a long time", async () => {
    const { network, device, list, says } = await browserAndDevice();
    await says(records[0]);
    await network.advance(60_000);
    const asked = device.received.filter(({ message }) =>
      message.questions.some(({ type }) => type === "SRV"),
    );
    expect(asked.map(({ time }) => Math.round(time - asked[0].time) / 1000)).toEqual([0, 1, 3, 7, 15, 31]);
    device.received.length = 0;
    await playDevice(network, device, 4000, (questions) => answering(records, questions));
    expect(namesIn(list)).toEqual(["Printer"]);
  });

  test("when another host always asks just before us, and is never answered", async () => {
    const { network, client, device, says } = await browserAndDevice();
    const unheard = network.addHost();
    const askedByUs = () =>
      device.received.filter(
        ({ sender, message }) => sender === client && message.questions[0]?.type === "SRV",
      );
    await says(records[0]);
    for (let elapsed = 0; elapsed < 8000; elapsed += 100) {
      unheard.send({ questions: [...query(PRINTER, "SRV").questions, ...query(PRINTER, "TXT").questions] });
      await network.advance(100);
    }
    expect(askedByUs()).toHaveLength(2);
  });

  test.each([
    [0, 3, 2, 1],
    [3, 2, 1, 0],
    [1, 0, 3, 2],
  ])("when its records come in the order %i %i %i %i", async (...order) => {
    const { network, device, events, says } = await browserAndDevice();
    for (const index of order) await says(records[index]);
    await playDevice(network, device, 500, (questions) => answering(records, questions));
    expect(events).toMatchObject([{ type: "added", service: { txt: { a: "1" } } }]);
  });
});
