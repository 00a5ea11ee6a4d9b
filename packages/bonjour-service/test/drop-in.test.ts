// Where the drop-in differs from bonjour-service, or does more. What is the same is compared on the test LAN.
import { once } from "node:events";
import { Bonjour } from "@earshot/bonjour-service";
import { browse, publish } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { address, response, wholeService } from "../../dnssd/test/peer.ts";

const machine = vi.hoisted(() => ({}));
vi.mock("../../mdns/src/node/platform.ts", () => ({ nodePlatform: machine }));

/** A `Bonjour` on a virtual host with two links, and a peer on the first. */
function setUp(options = {}) {
  const network = new VirtualNetwork();
  const host = network.addHost({ links: [network.link, network.addLink()] });
  const { platform } = host;
  Object.assign(machine, {
    clock: platform.clock,
    hostname: platform.hostname,
    open: (selection, listener) => platform.open(selection, listener),
    interfaces: () => host.links,
  });
  const errors = [];
  const bonjour = new Bonjour(options, (error) => errors.push(error));
  onTestFinished(() => network.run(new Promise((resolve) => bonjour.destroy(resolve))));
  const peer = network.addHost();
  const offer = (name, more = {}) =>
    network.run(publish({ name, type: "_http._tcp", port: 80, mdns: peer.mdns, ...more }));
  return { network, host, bonjour, errors, peer, offer };
}

function eventsOf(browser) {
  const events = [];
  for (const event of ["up", "down", "txt-update", "srv-update"]) {
    browser.on(event, ({ name }) => events.push(`${event} ${name}`));
  }
  return events;
}

const WIKI = { name: "Wiki", type: "http", port: 80 };

test("a peer that dies without a goodbye goes down", async () => {
  const { network, bonjour, peer, offer } = setUp();
  const events = eventsOf(bonjour.find({ type: "http" }));
  await offer("Wiki");
  await network.advance(600_000);
  expect(events).toEqual(["up Wiki"]);
  peer.crash();
  await network.advance(125_000);
  expect(events).toEqual(["up Wiki", "down Wiki"]);
});

test("a thousand services all come up, once", async () => {
  const { network, bonjour, peer } = setUp();
  const browser = bonjour.find({ type: "http" });
  const events = eventsOf(browser);
  const offer = (_, index) => publish({ name: `S${index}`, type: "_http._tcp", port: 80, mdns: peer.mdns });
  await network.run(Promise.all(Array.from({ length: 1000 }, offer)));
  await network.advance(5000);
  expect([events.length, browser.services.length]).toEqual([1000, 1000]);
});

test("name and subtypes narrow a search, and a service with two of the subtypes is one service", async () => {
  const { network, bonjour, offer } = setUp();
  const byName = eventsOf(bonjour.find({ type: "http", name: "plain" }));
  const bySubtype = eventsOf(bonjour.find({ type: "http", subtypes: ["a", "b"] }));
  await offer("Plain");
  const both = await offer("Both", { subtypes: ["_a", "_b"] });
  both.update({ subtypes: ["_b"] });
  await network.advance(5000);
  expect([byName, bySubtype]).toEqual([["up Plain"], ["up Both"]]);
});

test("a service enters and leaves a TXT filter, and a new address needs no event", async () => {
  const { network, bonjour, peer, offer } = setUp();
  const browser = bonjour.find({ type: "http", txt: { ready: true } });
  const events = eventsOf(browser);
  const service = await offer("Wiki", { txt: { ready: "false" }, families: ["IPv4"] });
  service.update({ txt: { ready: "true" } });
  await network.advance(5000);
  const [found] = browser.services;
  peer.renumber(network.link);
  await network.advance(5000);
  expect(found.addresses).toEqual([peer.links[0].addresses[0].address]);
  service.update({ txt: {} });
  await network.advance(5000);
  expect(events).toEqual(["up Wiki", "down Wiki"]);
});

test("a stopped browser hears nothing, and goes on from its list when it is started", async () => {
  const { network, bonjour, offer } = setUp();
  const browser = bonjour.find({ type: "http" });
  const events = eventsOf(browser);
  await offer("First");
  await network.advance(1000);
  browser.stop();
  await offer("Second");
  expect(events).toEqual(["up First"]);
  browser.start();
  await network.advance(3000);
  expect(events).toEqual(["up First", "up Second"]);
});

test("update() asks at once", async () => {
  const { network, bonjour } = setUp();
  const browser = bonjour.find({ type: "http" });
  await network.advance(100_000);
  network.packets.length = 0;
  browser.update();
  await network.advance(200);
  expect(network.packets.map(({ message }) => `${message.questions[0].name}`)).toContain("_http._tcp.local");
});

test("a service that is stopped while it probes leaves its name to the next", async () => {
  const { network, bonjour, errors } = setUp();
  const first = bonjour.publish(WIKI);
  await network.advance(300);
  first.stop();
  const second = bonjour.publish({ ...WIKI, port: 81 });
  await network.run(once(second, "up"));
  expect([first.published, second.name, errors]).toEqual([false, "Wiki", []]);
});

test("destroy() says goodbye, and what is started afterwards does nothing", async () => {
  const { network, bonjour, errors, peer } = setUp();
  const list = browse("_http._tcp", { mdns: peer.mdns });
  const service = bonjour.publish({ ...WIKI, name: "é".repeat(40) });
  await network.advance(3000);
  expect(list.snapshot()).toMatchObject([{ name: "é".repeat(31) }]);
  bonjour.destroy();
  bonjour.publish(WIKI);
  bonjour.find({ type: "http" }).update();
  await network.advance(3000);
  expect([list.snapshot(), service.destroyed, errors]).toEqual([[], true, []]);
});

test("interface, an address, keeps it to that link", async () => {
  const { network, host, bonjour } = setUp({ interface: "10.0.1.1" });
  await network.run(once(bonjour.publish(WIKI), "up"));
  const links = network.packets.filter(({ sender }) => sender === host).map(({ link }) => link);
  expect(new Set(links).size).toBe(1);
  expect(links).not.toContain(network.link);
});

test("what cannot be published goes to the error callback", async () => {
  const { network, bonjour, errors } = setUp();
  const service = bonjour.publish({ ...WIKI, txt: { long: "x".repeat(300) } });
  await network.advance(1000);
  expect([service.activated, errors]).toMatchObject([false, [{ code: "invalid-argument" }]]);
});

test.each([
  { socket: {} },
  { bind: false },
  { ttl: 1 },
  { loopback: false },
  { reuseAddr: false },
  { port: 0 },
  { type: "http" },
])("%j is refused by name", (options) => {
  expect(() => new Bonjour(options)).toThrow(`"${Object.keys(options)[0]}" cannot be honoured`);
});

test("a copy of a service has its txt, and any key is published", async () => {
  const { network, bonjour, errors, peer } = setUp();
  const list = browse("_http._tcp", { mdns: peer.mdns });
  const txt = { größe: 1, "a=b": "c", Key: "x", key: "y", "": "z" };
  const service = bonjour.publish({ ...WIKI, txt });
  await network.advance(2000);
  expect([{ ...service }.txt, errors]).toEqual([txt, []]);
  expect(list.detailsOf(list.snapshot()[0]).rawTxt.map((bytes) => `${Buffer.from(bytes)}`)).toEqual([
    "größe=1",
    "a=b=c",
    "Key=x",
    "key=y",
    "=z",
  ]);
});

test("an interface that is not up is warned of, and used once it is", async () => {
  const { network, host, bonjour, errors } = setUp({ interface: "10.0.2.1" });
  const warnings = [];
  bonjour.server.mdns.on("warning", ({ code }) => warnings.push(code));
  const service = bonjour.publish(WIKI);
  await network.advance(5000);
  expect([warnings, errors, network.packets]).toEqual([["unknown-interface"], [], []]);
  const late = network.addLink();
  host.connect(late);
  await network.run(once(service, "up"));
  expect(new Set(network.packets.map(({ link }) => link === late))).toEqual(new Set([true]));
});

test("a later failure reaches the handlers that programs attach", async () => {
  const { network, bonjour } = setUp();
  const failures = [bonjour, bonjour.server.mdns, bonjour._server.mdns].map((each) => once(each, "error"));
  bonjour.publish({ ...WIKI, txt: { long: "x".repeat(300) } });
  expect((await network.run(Promise.all(failures))).flat()).toMatchObject(
    Array(3).fill({ code: "invalid-argument" }),
  );
});

test("with no type it finds a device that only announces, and a subtype under any type", async () => {
  const { network, bonjour, offer } = setUp();
  const [all, narrow] = [bonjour.find(), bonjour.find({ subtypes: ["a"] })].map(eventsOf);
  await network.advance(1000);
  network.addHost().send(response(wholeService("Shy")));
  await offer("Wiki", { subtypes: ["_a"] });
  await network.advance(2000);
  expect([all, narrow]).toEqual([["up Shy", "up Wiki"], ["up Wiki"]]);
});

test("a device that never sets cache-flush is followed there and back", async () => {
  const { network, bonjour, peer } = setUp();
  const browser = bonjour.find({ type: "ipp" });
  for (const s of ["0", "1", "0"]) {
    await network.advance(3000);
    const records = [...wholeService("Plug", `s=${s}`).slice(0, 3), address(`198.51.100.4${s}`)];
    peer.send(response(records.map((record) => ({ ...record, cacheFlush: false }))));
    await network.advance(1);
    expect([browser.services[0].txt, browser.services[0].addresses[0]]).toEqual([{ s }, `198.51.100.4${s}`]);
  }
});

test("called without new, it is bonjour-hap: updateTxt, update, findOne without a timeout, keys in lower case", async () => {
  const { network, bonjour: made } = setUp();
  const bonjour = Bonjour();
  expect([bonjour instanceof Bonjour, made.constructor, Bonjour.default]).toEqual([true, Bonjour, Bonjour]);
  const service = bonjour.publish({
    ...WIKI,
    txt: { Early: 0 },
    restrictedAddresses: ["eth1"],
    disabledIpv6: true,
  });
  service.updateTxt({ Path: "/" });
  await network.advance(5000);
  const found = await network.run(new Promise((resolve) => bonjour.findOne({ type: "http" }, resolve)));
  expect([found.txt, found.addresses]).toEqual([{ path: "/" }, ["10.0.1.1"]]);
  const browser = bonjour.find({ type: "http", txt: { binary: true } });
  await network.advance(1000);
  service.updateTxt({ Path: "/new" }, true);
  expect(await network.run(once(browser, "update"))).toMatchObject([{ txt: { path: Buffer.from("/new") } }]);
  service.destroy();
  service.start();
  await network.advance(5000);
  expect(browser.services).toEqual([]);
  await network.run(new Promise((resolve) => bonjour.destroy(resolve)));
});
