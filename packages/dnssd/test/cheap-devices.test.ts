// Devices whose responders cut corners, and what must be made of them.
import { Name } from "@earshot/dns-wire";
import { browse, browseAll, resolve } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";
import {
  address,
  answering,
  browserAndDevice,
  instance,
  ptr,
  query,
  response,
  srv,
  txt,
  wholeService,
} from "./peer.ts";

const PRINTER = instance("Printer");
const ignore = () => {};
const shared = (record) => ({ ...record, cacheFlush: false });
const addressesOf = ({ addresses }) => addresses.map(({ address }) => address);
const firstAddresses = (list) =>
  Object.fromEntries(list.snapshot().map((each) => [each.name, addressesOf(each)[0]]));
const alias = (name, target) => ({ ...ptr(target, name), type: "CNAME", ttl: 120 });

/** A host that answers each query on port 5353 with what `reply` makes of its questions. */
function addDevice(network, reply) {
  const host = network.addHost({ families: ["IPv4"] });
  const datagram = ({ port }) => {
    const packet = host.received.pop();
    const answers =
      packet && port === 5353 ? reply(packet.message.questions, host.links[0].addresses[0].address) : [];
    if (answers.length > 0) host.send(response(answers));
  };
  host.platform.open({}, { datagram, links: ignore, woke: ignore, trouble: ignore });
  return host;
}

function recordsOf(label, type, host, ip) {
  const name = Name.parse(`${label}.${type}.local`);
  return [ptr(name, name.parent()), srv(name, { target: host }), txt(name, "a=1"), address(ip, host)];
}

describe("a device that reads only a query's first question", () => {
  const types = ["_a._tcp", "_b._tcp", "_c._tcp", "_d._tcp"];
  function addFour(network) {
    for (const [index, type] of types.entries()) {
      addDevice(network, (questions, ip) =>
        answering(recordsOf("Esp", type, `esp${index}.local`, ip), questions.slice(0, 1)),
      );
    }
  }

  test.each([1, 2, 3, 4, 5])(
    "is found within 3 s among four types, and stays listed (seed %i)",
    async (seed) => {
      const network = new VirtualNetwork({ seed });
      addFour(network);
      const { mdns } = network.addHost();
      const lists = types.map((type) => browse(type, { mdns }));
      const events = lists.map(eventsOf);
      await network.advance(3000);
      expect(lists.map(namesIn)).toEqual(types.map(() => ["Esp"]));
      await network.advance(3 * 3_600_000);
      expect(lists.map((list) => list.snapshot()[0].txt.a)).toEqual(["1", "1", "1", "1"]);
      expect(events.flat().filter(({ type }) => type === "removed")).toEqual([]);
    },
  );

  test("stays listed while another host asks for it in vain", async () => {
    const network = new VirtualNetwork();
    addFour(network);
    const events = eventsOf(browse(types[0], { mdns: network.addHost().mdns }));
    const peer = network.addHost();
    const questions = [query("other.local", "TXT"), query("Esp._a._tcp.local", "SRV")].flatMap(
      (each) => each.questions,
    );
    for (let round = 0; round < 10; round++) {
      await network.advance(5000);
      peer.send({ questions });
    }
    expect(events).toMatchObject([{ type: "added" }]);
  });

  test("costs a link without one nothing after the opening query", async () => {
    const { network, server, client } = twoHosts();
    for (const type of types.slice(0, 2)) await published(network, server, { type });
    for (const type of types) browse(type, { mdns: client.mdns });
    await network.advance(500);
    network.packets.length = 0;
    await network.advance(3_600_000);
    const sentOn = (wanted) =>
      network.packets.filter(({ sender, family }) => sender === client && family === wanted);
    expect(sentOn("IPv4").length).toBe(sentOn("IPv6").length);
  });
});

describe("what was heard last wins, from a device that never sets cache-flush", () => {
  test.each([1, 5000])("of its addresses, %i ms apart", async (gap) => {
    const { network, client, list, says } = await browserAndDevice();
    await says(...wholeService("Printer").slice(0, 3).map(shared));
    for (const ip of ["198.51.100.40", "198.51.100.41", "198.51.100.40"]) {
      await says(shared(address(ip)));
      expect(firstAddresses(list)).toEqual({ Printer: ip });
      expect((await network.run(client.mdns.resolveHost("device")))[0].address).toBe(ip);
      await network.advance(gap);
    }
  });

  test.each([1, 5000])("of its TXT records and ports, %i ms apart, also for a later list", async (gap) => {
    const { network, client, list, says } = await browserAndDevice();
    await says(ptr(PRINTER), shared(address()));
    for (const s of [0, 1, 0, 1, 0]) {
      await says(shared(txt(PRINTER, `s=${s}`)), shared(srv(PRINTER, { port: 80 + s })));
      const expected = { port: 80 + s, txtRecords: [{ s: `${s}` }] };
      expect(list.snapshot()).toMatchObject([expected]);
      expect(await network.run(resolve("Printer", TYPE, { mdns: client.mdns }))).toMatchObject(expected);
      await network.advance(gap);
    }
  });
});

describe("two plugs that both call themselves plug.local", () => {
  const plug = (label, ip) => recordsOf(label, TYPE, "plug.local", ip);
  const [one, two] = ["198.51.100.40", "198.51.100.41"];

  test.each([
    [0, true],
    [5000, true],
    [5000, false],
  ])("each have their own address first (%i ms apart, cache-flush %s)", async (gap, flushes) => {
    const { network, device, list } = await browserAndDevice();
    for (const [label, source] of Object.entries({ One: one, Two: two })) {
      device.send(response(flushes ? plug(label, source) : plug(label, source).map(shared)), { source });
      await network.advance(gap);
    }
    await network.advance(30_000);
    expect(firstAddresses(list)).toEqual({ One: one, Two: two });
  });

  test("keep them for an hour, though the second announces its host before its service", async () => {
    const network = new VirtualNetwork();
    const addPlug = (label) => addDevice(network, (questions, ip) => answering(plug(label, ip), questions));
    addPlug("One");
    const list = browse(TYPE, { mdns: network.addHost().mdns });
    await network.advance(20_000);
    const second = addPlug("Two");
    second.send(response(plug("Two", "198.51.100.3").slice(3)));
    await network.advance(1500);
    second.send(response(plug("Two", "198.51.100.3").slice(0, 3)));
    await network.advance(100);
    const events = eventsOf(list);
    expect(firstAddresses(list)).toEqual({ One: "198.51.100.1", Two: "198.51.100.3" });
    await network.advance(3_600_000);
    const seen = events.map(
      ({ type, service }) => `${type === "removed"} ${service.name} ${addressesOf(service)[0]}`,
    );
    expect(new Set(seen)).toEqual(new Set(["false One 198.51.100.1", "false Two 198.51.100.3"]));
  });

  test.each([true, false])(
    "have their own first in every family, and then cause no events (cache-flush %s)",
    async (flushes) => {
      const network = new VirtualNetwork({ delay: [1, 5] });
      for (const n of [1, 2, 3]) {
        addDevice(network, (questions, ip) => {
          const records = [...plug(`P${n}`, ip), address(`fe80::${n}`, "plug.local")];
          return answering(records, questions).length === 0 ? [] : flushes ? records : records.map(shared);
        });
      }
      const list = browse(TYPE, { mdns: network.addHost().mdns });
      await network.advance(3000);
      const events = eventsOf(list);
      await network.advance(600_000);
      expect(events.map(({ type }) => type)).toEqual(["added", "added", "added"]);
      for (const service of list.snapshot()) {
        const [n, all] = [service.name[1], addressesOf(service)];
        expect([all[0], all[3]]).toEqual([`198.51.100.${n}`, `fe80::${n}%eth0`]);
      }
    },
  );

  test.each([1, 2, 3, 4])("are told apart when only one's SRV is asked for (seed %i)", async (seed) => {
    const network = new VirtualNetwork({ seed, delay: [1, 100] });
    for (const n of [1, 2, 3]) addDevice(network, (questions, ip) => answering(plug(`P${n}`, ip), questions));
    for (const n of [1, 2, 3]) {
      const { mdns } = network.addHost();
      const service = await network.run(resolve(`P${n}`, TYPE, { mdns, whole: true }));
      expect(addressesOf(service)[0]).toBe(`198.51.100.${n}`);
    }
  });

  test("are not one host with two services that moves", async () => {
    const { network, device, list } = await browserAndDevice();
    for (const source of [one, two]) {
      device.send(response([...plug("One", source), ...plug("Two", source)].reverse()), { source });
      await network.advance(5000);
    }
    expect(list.snapshot().map(addressesOf)).toEqual([[two], [two]]);
  });
});

test("the address on our subnet is first, and a self-assigned one last", async () => {
  const { network, client, list, says } = await browserAndDevice();
  const ips = ["169.254.3.3", "10.9.9.9", "198.51.100.77"];
  await says(...wholeService("Printer").slice(0, 3), ...ips.map((ip) => address(ip)));
  expect(addressesOf(list.snapshot()[0])).toEqual(ips.toReversed());
  expect(addressesOf({ addresses: await network.run(client.mdns.resolveHost("device")) })).toEqual(
    ips.toReversed(),
  );
});

describe("an alias", () => {
  function addNas(network, ...aliases) {
    const records = [
      ...recordsOf("Git", TYPE, "git.local").slice(0, 3),
      address("198.51.100.9", "nas.local"),
      ...aliases,
    ];
    const answers = (question) => (record) =>
      record.name.equals(question.name) && [question.type, "CNAME"].includes(record.type);
    return addDevice(network, (questions) =>
      records.filter((record) => questions.some((each) => answers(each)(record))),
    );
  }

  test("resolves, as a host and as a service's target, until it is withdrawn", async () => {
    const network = new VirtualNetwork();
    const aliases = [alias("git.local", "code.local"), alias("code.local", "nas.local")];
    const nas = addNas(network, ...aliases);
    const { mdns } = network.addHost();
    expect(await network.run(mdns.resolveHost("git.local"))).toMatchObject([{ address: "198.51.100.9" }]);
    const list = browse(TYPE, { mdns });
    await network.advance(600_000);
    expect(list.snapshot()).toMatchObject([{ host: "git.local", addresses: [{ address: "198.51.100.9" }] }]);
    nas.send(response([{ ...aliases[0], ttl: 0 }]));
    nas.crash();
    await network.advance(1100);
    expect(list.unresolved()).toMatchObject([{ lacks: "address" }]);
    await list.close();
    network.packets.length = 0;
    await network.advance(600_000);
    expect(network.packets).toEqual([]);
  });

  test("that loops is not found", async () => {
    const network = new VirtualNetwork();
    addNas(network, alias("git.local", "code.local"), alias("code.local", "git.local"));
    const finding = network.addHost().mdns.resolveHost("git.local");
    await expect(network.run(finding)).rejects.toMatchObject({ code: "not-found" });
  });
});

test.each([
  ["another subnet", [{ address: "10.7.7.7", family: "IPv4", prefixLength: 24 }]],
  ["the same subnet", undefined],
])("after a move to a network with %s, the old one's services are asked for and go", async (_, addresses) => {
  const { network, server, client } = twoHosts();
  await published(network, server);
  const list = browseAll({ mdns: client.mdns });
  await network.advance(20_000);
  network.link.partition([client]);
  network.packets.length = 0;
  client.renumber(network.link, addresses);
  await network.advance(150);
  expect(network.packets.flatMap(({ message }) => message.questions.map(({ type }) => type))).toContain(
    "SRV",
  );
  await network.advance(10_000);
  expect([list.snapshot(), list.unresolved()]).toEqual([[], []]);
});
