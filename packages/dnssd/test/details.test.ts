import { Name } from "@earshot/dns-wire";
import { browse } from "@earshot/dnssd";
import { describe, expect, test } from "vitest";
import { eventsOf, published, TYPE, twoHosts } from "./helpers.ts";
import { address, browserAndDevice, instance, ptr, srv, txt, wholeService } from "./peer.ts";

const printer = instance("Printer");
const typesOf = (events) => events.map(({ type }) => type);

describe("the details of a listed service", () => {
  test("name its sender, subtypes, TTL, age and raw TXT", async () => {
    const { network, device, list, says } = await browserAndDevice();
    await says(...wholeService("Printer", "Rp=a", "rp=b"), ptr(printer, `_color._sub.${TYPE}.local`));
    await network.advance(3000);
    const details = list.detailsOf(list.snapshot()[0]);
    expect(details).toMatchObject({ subtypes: ["_color"], ttl: 120 });
    expect(details.sender).toEqual({
      address: device.links[0].addresses[0].address,
      port: 5353,
      family: "IPv4",
      size: network.packets.findLast(({ sender }) => sender === device).bytes.length,
    });
    expect(details.age).toBeCloseTo(3000, -1);
    expect(details.rawTxt.map((string) => Buffer.from(string).toString())).toEqual(["Rp=a", "rp=b"]);
  });

  test("follow each hearing without an event, and end with the service", async () => {
    const { network, list, events, says } = await browserAndDevice();
    await says(...wholeService("Printer"));
    const [service] = list.snapshot();
    await network.advance(3000);
    await says({ ...srv(printer), ttl: 60 }, ptr(printer, `_scan._sub.${TYPE}.local`));
    expect(list.detailsOf(service)).toMatchObject({ subtypes: ["_scan"], ttl: 60 });
    expect(list.detailsOf(service).age).toBeLessThan(2);
    expect(typesOf(events)).toEqual(["added"]);
    await says({ ...ptr(printer), ttl: 0 });
    await network.advance(1100);
    expect(list.detailsOf(service)).toBeUndefined();
  });
});

test("askAgain asks at once, and at most once a second", async () => {
  const { network, device, list } = await browserAndDevice();
  await network.advance(20_000);
  device.received.length = 0;
  list.askAgain();
  await network.advance(5);
  expect(device.received).toHaveLength(1);
  for (let call = 0; call < 9; call++) {
    list.askAgain();
    await network.advance(100);
  }
  expect(device.received).toHaveLength(1);
  await network.advance(3000);
  expect(device.received).toHaveLength(2);
});

describe("an instance with several TXT records", () => {
  const [a, b, c] = ["rp=a", "rp=b", "rp=c"].map((string) => txt(printer, string));
  const rest = [ptr(printer), srv(printer), address()];
  const queuesIn = (list) => list.snapshot()[0].txtRecords.map(({ rp }) => rp);

  test.each([
    ["in one packet", [[a, b]]],
    ["in the other order", [[b, a]]],
    ["in two packets", [[a], [b]]],
    ["in two packets, in the other order", [[b], [a]]],
  ])("shows all, and the same txt, when they come %s", async (_, packets) => {
    const { network, list, events, says } = await browserAndDevice();
    for (const packet of packets) await says(...rest, ...packet);
    expect(queuesIn(list)).toEqual(["a", "b"]);
    expect(list.snapshot()[0].txt.rp).toBe("a");
    events.length = 0;
    await network.advance(5000);
    for (const packet of packets.toReversed()) await says(...packet);
    await network.advance(5000);
    expect(events).toEqual([]);
  });

  test("shows all of a set that comes slowly, once it has been repeated", async () => {
    const { network, list, says } = await browserAndDevice();
    for (const record of [a, b, a, b]) {
      await says(...rest, record);
      await network.advance(450);
    }
    await network.advance(2000);
    expect(queuesIn(list)).toEqual(["a", "b"]);
  });

  test("has one of them replaced in one event", async () => {
    const { network, list, events, says } = await browserAndDevice();
    await says(...rest, a, b);
    await network.advance(5000);
    await says(c, b);
    expect(queuesIn(list)).toEqual(["b", "c"]);
    await network.advance(5000);
    expect(typesOf(events)).toEqual(["added", "updated"]);
  });

  test.each([
    ["long after the old one", 5000, true],
    ["within a second of the old one", 300, true],
    ["without the cache-flush bit", 5000, false],
  ])("is not what a TXT changed %s makes", async (_, wait, cacheFlush) => {
    const { network, list, events, says } = await browserAndDevice();
    await says(...rest, a);
    await network.advance(wait);
    await says({ ...b, cacheFlush });
    expect(queuesIn(list)).toEqual(["b"]);
    await network.advance(5000);
    expect(typesOf(events)).toEqual(["added", "updated"]);
  });

  test("is not what an update straight after publishing makes", async () => {
    const { network, server, client } = twoHosts();
    const list = browse(TYPE, { mdns: client.mdns });
    const events = eventsOf(list);
    const publication = await published(network, server, { txt: { rp: "a" } });
    await network.run(Promise.resolve(publication.update({ txt: { rp: "b" } })));
    await network.advance(1100);
    expect(queuesIn(list)).toEqual(["b"]);
    await network.advance(5000);
    expect(typesOf(events)).toEqual(["added", "updated"]);
  });
});

describe("an SRV target that is spelt as an IP address", () => {
  test.each([
    [Name.parse("198.51.100.9"), "198.51.100.9", "198.51.100.9"],
    [Name.fromLabels(["198.51.100.9"]), "198.51.100.9", "198.51.100.9"],
    [Name.parse("FD00:0::9"), "fd00::9", "fd00::9"],
    [Name.parse("fe80::9"), "fe80::9", "fe80::9%eth0"],
  ])("is listed: %s", async (target, host, dialled) => {
    const { list, says } = await browserAndDevice();
    await says(ptr(printer), srv(printer, { target }), txt(printer));
    expect(list.snapshot()).toMatchObject([{ host, addresses: [{ address: dialled, interface: "eth0" }] }]);
  });

  test.each(["198.51.100.999", "198.51.100", "fe80::9%eth7"])("is not what %s is", async (target) => {
    const { list, says } = await browserAndDevice();
    await says(ptr(printer), srv(printer, { target }), txt(printer));
    expect(list.snapshot()).toEqual([]);
  });
});
