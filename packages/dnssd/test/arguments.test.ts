// What a program without types gets wrong.
import { getEventListeners } from "node:events";
import { browse, browseTypes, publish, resolve, serviceRecords } from "@earshot/dnssd";
import { expect, test } from "vitest";
import { published, TYPE, twoHosts } from "./helpers.ts";

const refusal = (about) =>
  expect.objectContaining({ code: "invalid-argument", message: expect.stringContaining(about) });

test.each([
  [{ port: "631" }, "port"],
  [{ txt: "rp=queue" }, '"txt"'],
  [{ txt: ["rp=queue"] }, '"txt"'],
  [{ txt: new Map([["rp", "queue"]]) }, '"txt"'],
  [{ txt: null }, '"txt"'],
  [{ subtypes: "_color" }, '"subtypes"'],
  [{ addresses: "192.0.2.7" }, '"addresses"'],
  [{ host: "old", addresses: null }, '"addresses"'],
  [{ addresses: [7] }, "not an IP address"],
  [{ families: ["ipv4"] }, '"families"'],
  [{ families: 4 }, '"families"'],
  [{ signal: new AbortController() }, '"signal"'],
  [{ mdns: {} }, '"mdns"'],
])("publishing with %o is refused, and nothing is sent", async (options, about) => {
  const { network, server } = twoHosts();
  await expect(published(network, server, options)).rejects.toEqual(refusal(about));
  await network.advance(2000);
  expect(network.packets).toEqual([]);
});

test("options that are no object are refused", async () => {
  await expect(publish()).rejects.toEqual(refusal("options"));
  await expect(resolve("Printer", TYPE, null)).rejects.toEqual(refusal("options"));
  expect(() => browse(TYPE, null)).toThrow(refusal("options"));
  expect(() => browseTypes(null)).toThrow(refusal("options"));
});

test("a callback in place of the options is refused", () => {
  const { mdns } = twoHosts().client;
  const callback = Object.assign(() => {}, { mdns });
  expect(() => browse(TYPE, callback)).toThrow(refusal("options"));
});

test.each([[{ txt: "rp=queue" }], [{ txt: ["rp=queue"] }], [undefined]])(
  "an update with %j is refused, and the service stays as it was",
  async (changes) => {
    const { network, server } = twoHosts();
    const service = await published(network, server, { txt: { rp: "old" } });
    expect(() => service.update(changes)).toThrow(refusal(""));
    expect(service.txt).toEqual({ rp: "old" });
  },
);

test.each([null, "100", Number.NaN])("resolving with a timeout of %o is refused", async (timeout) => {
  const { network, client } = twoHosts();
  const attempt = resolve("Printer", TYPE, { mdns: client.mdns, timeout });
  await expect(network.run(attempt)).rejects.toEqual(refusal('"timeout"'));
});

test("records without a host are refused", () => {
  expect(() => serviceRecords({ name: "Printer", type: TYPE, port: 631 })).toThrow(refusal("host"));
});

test("a browse that is refused leaves no listener on its signal", () => {
  const { signal } = new AbortController();
  const { mdns } = twoHosts().client;
  expect(() => browse(TYPE, { mdns, signal, interfaces: [] })).toThrow(refusal('"interfaces"'));
  expect(() => browse(TYPE, { mdns, signal, servers: ["192.0.2.1"] })).toThrow(refusal('"servers"'));
  expect(getEventListeners(signal, "abort")).toEqual([]);
});
