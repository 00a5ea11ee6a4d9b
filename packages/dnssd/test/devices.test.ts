// What devices do that costs a browser events or packets.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { browse, resolve } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";
import {
  address,
  answering,
  browserAndDevice,
  instance,
  playDevice,
  ptr,
  response,
  srv,
  txt,
  wholeService,
} from "./peer.ts";

const withTtl = (ttl, records) => records.map((record) => ({ ...record, ttl }));
const changesIn = (events) => events.map(({ type, service }) => `${type} ${service.name}`);
const sentBy = (network, host) => network.packets.filter(({ sender }) => sender === host);

describe("a goodbye for what a listed service depends on", () => {
  const staying = wholeService("Stays");
  const leaving = wholeService("Leaves");

  test.each([
    ["the shared address", leaving],
    ["its SRV too", [...leaving, staying[1]]],
    ["its TXT too", [...leaving, staying[2]]],
  ])("is checked in time when it takes in %s", async (_, goodbyes) => {
    const { network, device, events, says } = await browserAndDevice();
    await says(...staying, ...leaving);
    await network.advance(20_000);
    device.received.length = events.length = 0;
    await says(...withTtl(0, goodbyes));
    await playDevice(network, device, 5000, (questions) => answering(staying, questions));
    expect(changesIn(events)).toEqual(["removed Leaves"]);
  });

  test("still takes effect after a second, if the host does not answer", async () => {
    const { network, list, says } = await browserAndDevice();
    await says(...staying, ...leaving);
    await says(...withTtl(0, leaving));
    await network.advance(1000);
    expect(namesIn(list)).toEqual([]);
  });

  test("draws no question when all of the host's services leave, in whatever order", async () => {
    const { network, client, says } = await browserAndDevice();
    await says(...staying, ...leaving);
    await network.advance(20_000);
    network.packets.length = 0;
    for (const record of withTtl(0, [...staying, ...leaving]).reverse()) await says(record);
    await network.advance(5000);
    expect(sentBy(network, client)).toEqual([]);
  });
});

test.each([1, 2, 3, 4, 5, 7, 10, 11])(
  "a TTL of %i s draws a packet a second at most, and no event",
  async (ttl) => {
    const { network, client, device, events, says } = await browserAndDevice();
    const records = withTtl(ttl, wholeService("Printer"));
    await says(...records);
    network.packets.length = 0;
    await playDevice(network, device, 20_000, (questions) => answering(records, questions));
    const queries = sentBy(network, client);
    expect(queries.length).toBeLessThanOrEqual(20);
    expect(queries.flatMap(({ message }) => message.answers).filter((known) => known.ttl > ttl)).toEqual([]);
    expect(changesIn(events)).toEqual(["added Printer"]);
    await network.advance(Math.max(ttl, 5) * 1000);
    expect(changesIn(events).at(-1)).toBe("removed Printer");
  },
);

test("a kind of address that a host neither gives nor denies is asked for with each refresh of the other", async () => {
  const { network, device, list, says } = await browserAndDevice();
  await says(...wholeService("Printer"));
  await network.advance(5000);
  device.received.length = 0;
  await playDevice(network, device, 101_000, (questions) => answering([address("fd00::77")], questions));
  expect(list.snapshot()[0].addresses.map(({ family }) => family)).toEqual(["IPv4", "IPv6"]);
});

describe("a cold start", () => {
  async function served(count) {
    const network = new VirtualNetwork();
    const servers = Array.from({ length: count }, () => network.addHost());
    await Promise.all(servers.map((server) => published(network, server, { name: server.name })));
    await network.advance(5000);
    network.packets.length = 0;
    return { network, client: network.addHost() };
  }

  test("lists everything without waiting, in one event each, and keeps it", async () => {
    const { network, client } = await served(10);
    const list = browse(TYPE, { mdns: client.mdns });
    const events = eventsOf(list);
    await network.advance(1);
    expect(events).toHaveLength(10);
    await network.advance(60_000);
    expect(events).toHaveLength(10);
  });

  test("costs one query and one reply from each responder, and without `oneShot` nothing", async () => {
    const packetsWith = async (oneShot) => {
      const { network, client } = await served(10);
      browse(TYPE, { mdns: client.mdns, oneShot });
      await network.advance(900);
      return network.packets.length;
    };
    expect([await packetsWith(true), await packetsWith(false)]).toEqual([22 + 11, 22]);
  });

  test("resolves without waiting", async () => {
    const { network, client } = await served(1);
    const start = network.now;
    await network.run(resolve("h1", TYPE, { mdns: client.mdns }));
    expect(network.now).toBe(start);
  });

  test("asks for what a reply left out, once the normal answer has not brought it", async () => {
    const { network, server, client } = twoHosts();
    const list = browse(TYPE, { mdns: client.mdns });
    await network.advance(0);
    const [{ message, from }] = server.received;
    const records = wholeService("Printer");
    server.send(response([records[0]], { id: message.id, questions: message.questions }), { to: from });
    await playDevice(network, server, 500, (questions) => answering(records, questions));
    expect(namesIn(list)).toEqual(["Printer"]);
  });
});

describe("a limit", () => {
  const printer = instance("Printer");
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  test.each([
    [{ cachedRecords: 2 }, wholeService("Printer"), '"limits.cachedRecords", which is 2.'],
    [{ cachedBytes: 60 }, wholeService("Printer"), '"limits.cachedBytes", which is 60.'],
    [{ pointersPerName: 1 }, [ptr(printer), ptr(instance("B"))], '"limits.pointersPerName", which is 1.'],
    [{}, [ptr(printer), ...many(300, (port) => srv(printer, { port }))], "256 records of one type"],
    [
      {},
      [ptr(printer), ...many(40, (type) => ({ ...txt(printer), type: 300 + type, data: new Uint8Array() }))],
      "32 types",
    ],
  ])("is named when it is reached: %#", async (limits, records, words) => {
    const errors = [];
    const note = ({ error }) => errors.push(error);
    subscribe("earshot:trouble", note);
    onTestFinished(() => void unsubscribe("earshot:trouble", note));
    const { says } = await browserAndDevice({ limits });
    await says(records[0]);
    await says(...records);
    expect(errors).toMatchObject([{ code: "limit-reached", message: expect.stringContaining(words) }]);
  });

  test.each(["1", true, [5], 0, Number.NaN, 1n])("of %s is refused", (cachedBytes) => {
    const { platform } = new VirtualNetwork().addHost();
    expect(() => createMdns({ platform, limits: { cachedBytes } })).toThrow('"limits.cachedBytes" must be');
  });
});
