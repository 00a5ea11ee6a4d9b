import { publish, registeredServices } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { readKey } from "../../src/update/key-file.ts";
import { ZoneKey } from "../../src/update/tsig-key.ts";
import { macOf, signReply, ZoneServer } from "./zone-server.ts";

const domain = "example.com";
const servers = ["192.0.2.53"];
const KEY = readKey({ name: "agents", secret: "c2VjcmV0" });
const OTHER_KEY = readKey({ name: "agents", secret: "b3RoZXI=" });

/** A zone on virtual time. `zone.reply` may stand in for the server's signed reply. */
function virtualZone() {
  const network = new VirtualNetwork();
  const zone = Object.assign(new ZoneServer(), { network, errors: [], requests: 0, reply: undefined });
  const seconds = () => Math.floor(network.now / 1000) + 1e9;
  const connection = async (_server, request) => {
    zone.requests++;
    const signed = (key = KEY, time = seconds()) =>
      signReply(zone.answer(request), macOf(request), key, time);
    return zone.reply ? zone.reply(signed, request) : signed();
  };
  const surroundings = { clock: network.clock, date: () => 1000 * seconds(), connection };
  zone.machine = (number, { pid = 100, addresses = [`192.0.2.${number}`] } = {}) => {
    const interfaces = () => addresses.map((address) => ({ name: "eth0", address, mac: `02:0${number}` }));
    const tsig = new ZoneKey(KEY, surroundings, {
      name: "shop",
      pid,
      interfaces,
      isRunning: (other) => other === pid,
    });
    const onError = (error) => zone.errors.push(error);
    const start = (options) =>
      publish({ name: "Wiki", type: "_http._tcp", port: 80, domain, servers, tsig, onError, ...options });
    return { tsig, start, publish: (options) => network.run(start(options)) };
  };
  zone.data = (type, field) =>
    zone.records.filter((each) => each.type === type).map((each) => `${each[field]}`);
  return zone;
}

const down = () => Promise.reject(Object.assign(new Error("refused"), { code: "ECONNREFUSED" }));

test("a service is written, changed and removed without a trace or a timer", async () => {
  const zone = virtualZone();
  const wiki = await zone.machine(1, { addresses: ["192.0.2.1", "fe80::1", "169.254.0.1"] }).publish();
  expect([zone.data("SRV", "target"), zone.data("A", "address"), zone.data("AAAA", "address")]).toEqual([
    [wiki.host],
    ["192.0.2.1"],
    [],
  ]);
  wiki.update({ port: 81 });
  await zone.network.advance(0);
  expect(zone.data("SRV", "port")).toEqual(["81"]);
  await zone.network.run(wiki.close());
  expect([zone.records, zone.network.pendingTimers, zone.errors]).toEqual([[], 0, []]);
});

test.each(["0.0.0.0", "::", "127.0.0.2", "0:0:0:0:0:0:0:1", "::ffff:127.0.0.1", "169.254.0.1", "FE80::1"])(
  "%s is not put in a zone, where it would lead every client to itself or nowhere",
  async (address) => {
    const zone = virtualZone();
    await expect(zone.machine(1).publish({ addresses: [address] })).rejects.toMatchObject({
      code: "invalid-argument",
    });
    expect(zone.requests).toBe(0);
  },
);

test("two machines of one name that begin at once get two instances and two hosts", async () => {
  const zone = virtualZone();
  const both = await zone.network.run(Promise.all([1, 2].map((n) => zone.machine(n).start({ host: "www" }))));
  expect(both.map(({ name }) => name).sort()).toEqual(["Wiki", "Wiki (2)"]);
  expect(both.map(({ host }) => host).sort()).toEqual(["www-2.example.com", "www.example.com"]);
  await zone.network.run(both[0].close());
  expect([zone.data("SRV", "target"), zone.data("A", "name")]).toEqual([[both[1].host], [both[1].host]]);
  await zone.network.run(both[1].close());
});

test("a host's addresses stay until its last service goes", async () => {
  const zone = virtualZone();
  const machine = zone.machine(1);
  const wiki = await machine.publish({ host: "www" });
  const blog = await machine.publish({ name: "Blog", host: "www", port: 81 });
  await zone.network.run(wiki.close());
  expect(zone.data("A", "name")).toEqual(["www.example.com"]);
  await zone.network.run(blog.close());
  expect(zone.records).toEqual([]);
});

test("within a minute, lost records are written again and a new address is registered", async () => {
  const zone = virtualZone();
  const addresses = ["192.0.2.1"];
  const wiki = await zone.machine(1, { addresses }).publish();
  zone.records = [];
  await zone.network.advance(60_000);
  expect(zone.data("SRV", "port")).toEqual(["80"]);
  addresses[0] = "192.0.2.9";
  await zone.network.advance(60_000);
  expect(zone.data("A", "address")).toEqual(["192.0.2.9"]);
  await zone.network.run(wiki.close());
});

test("a server that is down is tried again at growing gaps, until it is up", async () => {
  const zone = Object.assign(virtualZone(), { reply: down });
  const starting = zone.machine(1).start();
  await zone.network.advance(600_000);
  expect(zone.requests).toBeLessThan(30);
  expect(zone.errors[0]).toMatchObject({
    code: "dns-failed",
    message: expect.stringContaining("tried again"),
  });
  zone.reply = undefined;
  const wiki = await zone.network.run(starting);
  zone.reply = down;
  await zone.network.run(wiki.close());
  expect(zone.errors.at(-1).message).toContain("stays in the zone");
});

test("an update whose reply was lost does not make its owner rename", async () => {
  const zone = virtualZone();
  zone.reply = (signed) => {
    const reply = signed();
    if (zone.records.length === 0) return reply;
    zone.reply = undefined;
    return down();
  };
  const wiki = await zone.machine(1).publish();
  expect([wiki.name, zone.data("SRV", "port")]).toEqual(["Wiki", ["80"]]);
  await zone.network.run(wiki.close());
});

test.each([
  ["unsigned", (zone) => (_, request) => zone.answer(request)],
  ["signed with another secret", () => (signed) => signed(OTHER_KEY)],
])("a reply that is %s is not believed", async (_, replyIn) => {
  const zone = virtualZone();
  zone.reply = replyIn(zone);
  const stop = new AbortController();
  const starting = zone.machine(1).start({ signal: stop.signal });
  await zone.network.advance(5000);
  expect(zone.errors[0].message).toContain('not signed with the key "agents"');
  stop.abort(new Error("given up"));
  await expect(zone.network.run(starting)).rejects.toThrow("given up");
});

test("a reply from outside the 300 s that TSIG allows names the clocks", async () => {
  const zone = Object.assign(virtualZone(), { reply: (signed) => signed(KEY, 1e9 - 301) });
  await expect(zone.machine(1).publish()).rejects.toMatchObject({ code: "clock-skew" });
});

test("pruning cannot remove a service that was registered anew since it was read", async () => {
  const zone = virtualZone();
  const { tsig, publish } = zone.machine(1);
  const first = await publish();
  const [read] = await registeredServices("_http._tcp", { domain, servers, tsig });
  await zone.network.run(first.close());
  const second = await publish();
  expect([await read.remove(), zone.data("SRV", "port")]).toEqual([false, ["80"]]);
  await zone.network.run(second.close());
});
