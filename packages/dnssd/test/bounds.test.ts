import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { browse, publish } from "@earshot/dnssd";
import { expect, onTestFinished, test } from "vitest";
import { namesIn, TYPE, twoHosts } from "./helpers.ts";
import { address, browserAndDevice, instance, ptr, response, srv, txt, wholeService } from "./peer.ts";

const range = (count) => Array.from({ length: count }, (_, index) => index);

async function flood(network, device, count, recordsOf) {
  for (let first = 0; first < count; first += 10) {
    device.send(response(range(10).flatMap((offset) => recordsOf(first + offset))));
    await network.advance(0.1);
  }
}

async function coldBrowse(count) {
  const { network, server, client } = twoHosts();
  const publishOne = (n) =>
    publish({ name: `Service ${n}`, type: TYPE, port: 1000 + n, txt: { id: String(n) }, mdns: server.mdns });
  await network.run(Promise.all(range(count).map(publishOne)));
  const publishedAt = network.now;
  await network.advance(10_000);
  network.packets.length = 0;
  const list = browse(TYPE, { mdns: client.mdns });
  const start = network.now;
  while (list.snapshot().length < count && network.now - start < 5000) await network.advance(20);
  return { network, list, publishedAt, took: network.now - start };
}

test("1,000 services are published in 2 s and resolved in 0.5 s, with 80 packets and 110 kB a family", async () => {
  const { network, list, publishedAt, took } = await coldBrowse(1000);
  const packets = network.packets.filter(({ family }) => family === "IPv4");
  expect(list.snapshot()).toHaveLength(1000);
  expect(publishedAt).toBeLessThanOrEqual(2000);
  expect(took).toBeLessThanOrEqual(500);
  expect(packets.length).toBeLessThanOrEqual(80);
  expect(packets.reduce((sum, { bytes }) => sum + bytes.length, 0)).toBeLessThanOrEqual(110_000);
  expect(Math.max(...packets.map(({ bytes }) => bytes.length))).toBeLessThanOrEqual(1440);
});

test("10,000 instances of one type are all found, and stay through a refresh", async () => {
  const { network, list } = await coldBrowse(10_000);
  expect(new Set(namesIn(list)).size).toBe(10_000);
  await network.advance(125_000);
  expect(list.snapshot()).toHaveLength(10_000);
});

test("of 25,000 instances the first 20,000 stay listed, and the rest are refused, counted and reported once", async () => {
  const trouble = [];
  const note = ({ error }) => trouble.push(error.code);
  subscribe("earshot:trouble", note);
  onTestFinished(() => unsubscribe("earshot:trouble", note));
  const { network, client, device, list, events } = await browserAndDevice();
  await flood(network, device, 25_000, (n) => wholeService(`n${n}`));
  expect(namesIn(list)).toEqual(range(20_000).map((n) => `n${n}`));
  expect(events.every(({ type }) => type === "added")).toBe(true);
  expect(client.mdns.counters.refusedRecords).toBe(5000);
  expect(trouble).toEqual(["limit-reached"]);
});

test("100,000 unrelated records take no room, even when they ride with wanted ones", async () => {
  const { network, client, device, list, says } = await browserAndDevice({ limits: { cachedRecords: 50 } });
  await says(...wholeService("First"));
  const unrelated = (n) => address("192.0.2.1", `noise${n}.local`);
  await flood(network, device, 100_000, (n) => [
    unrelated(n),
    ...(n % 100 === 0 ? [ptr(instance("First"))] : []),
  ]);
  await says(...wholeService("Second"));
  expect(namesIn(list)).toEqual(["First", "Second"]);
  expect(client.mdns.counters.refusedRecords).toBe(0);
});

test.each([
  [{ cachedRecords: 40 }, 64],
  [{ cachedBytes: 2000 }, 48],
])("with the cache full (%j) what is listed stays, and can still change", async (limits, refused) => {
  const { network, client, device, list, says } = await browserAndDevice({ limits });
  await says(...wholeService("First", "a=1"));
  await flood(network, device, 100, (n) => [ptr(instance(`n${n}`))]);
  await network.advance(2000);
  await says(txt(instance("First"), "a=2"), srv(instance("First")));
  expect(list.snapshot()).toMatchObject([{ name: "First", txt: { a: "2" } }]);
  expect(client.mdns.counters.refusedRecords).toBe(refused);
});

test("one host cannot grow its list of addresses without end", async () => {
  const { network, device, list, says } = await browserAndDevice();
  await says(...wholeService("Printer"));
  await flood(network, device, 1000, (n) => [{ ...address(`10.0.${n >> 8}.${n & 255}`), cacheFlush: false }]);
  expect(list.snapshot()[0].addresses).toHaveLength(256);
});
