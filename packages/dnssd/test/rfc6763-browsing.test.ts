import { browse, resolve } from "@earshot/dnssd";
import { expect, test } from "vitest";
import { eventsOf, namesIn, published, TYPE, twoHosts } from "./helpers.ts";
import {
  address,
  answering,
  browserAndDevice,
  instance,
  playDevice,
  ptr,
  srv,
  txt,
  wholeService,
} from "./peer.ts";

const PRINTER = instance("Printer");

async function heardTxt(...strings) {
  const { list, says } = await browserAndDevice();
  await says(...wholeService("Printer", ...strings));
  return list.snapshot()[0].txt;
}

test("[6763-4.1-a] browsing asks for the type's PTRs, which may lead to another type and domain", async () => {
  const { device, list, says } = await browserAndDevice();
  expect(device.received[0].message.questions.map(({ name, type }) => `${type} ${name}`)).toEqual([
    "PTR _ipp._tcp.local",
  ]);
  const other = "Old\\.one._printer._tcp.example.com";
  await says(ptr(other), srv(other), txt(other), address());
  expect(list.snapshot()).toMatchObject([{ name: "Old.one", type: "_printer._tcp", domain: "example.com" }]);
});

test("[6763-5-a] of several SRVs the lowest priority is used, chosen by weight", async () => {
  const chosen = { 1: 0, 2: 0, 3: 0 };
  for (let seed = 1; seed <= 200; seed++) {
    const { list, says } = await browserAndDevice({ seed });
    const srvs = [
      srv(PRINTER, { port: 1, priority: 5, weight: 30 }),
      srv(PRINTER, { port: 2, priority: 5, weight: 10 }),
      srv(PRINTER, { port: 3, priority: 6, weight: 1000 }),
    ];
    await says(ptr(PRINTER), ...srvs, txt(PRINTER), address());
    chosen[list.snapshot()[0].port]++;
  }
  expect(chosen[3]).toBe(0);
  expect(chosen[1] / 200).toBeCloseTo(0.75, 0.8);
});

test("[6763-6.1-b] one zero byte, no bytes and no TXT at all are alike", async () => {
  expect(await heardTxt("")).toEqual({});
  expect(await heardTxt()).toEqual({});
  const { network, list, says } = await browserAndDevice();
  await says(ptr(PRINTER), srv(PRINTER), address());
  await network.advance(998);
  expect(list.snapshot()).toEqual([]);
  await network.advance(2);
  expect(list.snapshot().map((service) => service.txt)).toEqual([{}]);
});

test("[6763-6.3-a] any key is passed on, even one that means something to JavaScript", async () => {
  const heard = await heardTxt("unheard-of=1", "__proto__=x");
  expect(Object.entries(heard)).toEqual([
    ["unheard-of", "1"],
    ["__proto__", "x"],
  ]);
  expect(heard.constructor).toBeUndefined();
});

test("[6763-6.4-a] a string without a key is passed over", async () => {
  expect(await heardTxt("=x", "", "a=1")).toEqual({ a: "1" });
});

test("[6763-6.4-c] keys ignore case but not spaces, and the first of two counts", async () => {
  expect(await heardTxt("Key=", "KEY=second", "key =third")).toEqual({ key: "", "key ": "third" });
});

test("[6763-6.4-d] [6763-6.5-a] absent, flag, empty, text and bytes stay apart", async () => {
  const heard = await heardTxt(
    "flag",
    "empty=",
    'text= "a=é" ',
    Uint8Array.of(0x62, 0x3d, 0xff, 0),
    "bom=\ufeff",
  );
  expect(heard).toEqual({ flag: true, empty: "", text: ' "a=é" ', b: Uint8Array.of(0xff, 0), bom: "\ufeff" });
});

test("[6763-12-a] what a responder leaves out is asked for", async () => {
  const { network, device, list } = await browserAndDevice();
  const records = [...wholeService("Printer", "a=1"), address("fd00:a2a::77")];
  await playDevice(network, device, 500, (questions) => answering(records, questions));
  expect(list.snapshot()).toMatchObject([
    { txt: { a: "1" }, addresses: [{ address: "198.51.100.77" }, { address: "fd00:a2a::77" }] },
  ]);
});

test("[6763-F-a] the list is live: quick at first, then following arrivals, departures and the interface", async () => {
  const { network, server, client } = twoHosts();
  const first = await published(network, server, { name: "First" });
  await network.advance(5000);
  const list = browse(TYPE, { mdns: client.mdns });
  const events = eventsOf(list);
  await network.advance(240);
  expect(namesIn(list)).toEqual(["First"]);
  await published(network, server, { name: "Second" });
  await first.close();
  await network.advance(1001);
  client.disconnect(network.link);
  await network.advance(0);
  expect(events.map(({ type, reason, service }) => `${reason ?? type} ${service.name}`)).toEqual([
    "added First",
    "added Second",
    "goodbye First",
    "link-down Second",
  ]);
});

test("[6763-5-a] resolving one instance asks for its SRV and TXT together, and does not browse", async () => {
  const { network, server, client } = twoHosts();
  await published(network, server, { name: "Printer v1.2", txt: { rp: "queue" } });
  await network.advance(5000);
  const service = await network.run(resolve("printer V1.2", TYPE, { mdns: client.mdns }));
  expect(service).toMatchObject({ port: 631, txt: { rp: "queue" } });
  const asked = server.received
    .filter(({ family }) => family === "IPv4")
    .map(({ message }) => message.questions);
  expect(asked).toMatchObject([[{ type: "SRV" }, { type: "TXT" }]]);
});

test("resolving ends with not-found, an abort or the stack, and stops asking", async () => {
  const { network, client } = twoHosts();
  const attempt = (options) => network.run(resolve("Nobody", TYPE, { mdns: client.mdns, ...options }));
  await expect(attempt({ timeout: 500 })).rejects.toMatchObject({ code: "not-found" });
  expect(network.now).toBe(500);
  const abort = new AbortController();
  network.clock.after(10, () => abort.abort(new Error("enough")));
  await expect(attempt({ signal: abort.signal })).rejects.toThrow("enough");
  expect(network.pendingTimers).toBe(0);
  network.clock.after(10, () => client.mdns.close());
  await expect(attempt()).rejects.toMatchObject({ code: "closed" });
});
