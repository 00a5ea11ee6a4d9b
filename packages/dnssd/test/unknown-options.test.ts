import { browse, browseTypes, resolve, serviceRecords } from "@earshot/dnssd";
import { createMdns } from "@earshot/mdns";
import { afterEach, expect, test, vi } from "vitest";
import { published, TYPE, twoHosts } from "./helpers.ts";

const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterEach(() => emitWarning.mockClear());
const warnings = () => emitWarning.mock.calls.map(([message]) => message);

const publishing = (options) => (network, host) => published(network, host, options);
const look = (network, wait) => network.run(wait.catch(() => {}));

test.each([
  [/^publish.*"interface".*"interfaces"/, publishing({ interface: "eth0" })],
  [/^publish.*"hostname".*"host"/, publishing({ hostname: "lamp" })],
  [/^publish.*"restrictedAddresses".*"ownAddresses"/, publishing({ restrictedAddresses: ["eth0"] })],
  [/^publish.*"disableIPv6".*"families"/, publishing({ disableIPv6: true })],
  [/^update.*"name"/, async (network, host) => (await published(network, host)).update({ name: "Other" })],
  [/^browse.*"subtypes".*"subtype"/, (_, { mdns }) => browse(TYPE, { mdns, subtypes: ["_color"] })],
  [/^browseTypes.*"subtype"/, (_, { mdns }) => browseTypes({ mdns, subtype: "_color" })],
  [/^"families" has no effect/, (_, { mdns }) => browse(TYPE, { mdns, families: ["IPv4"] })],
  [
    /^resolve.*"timout".*"timeout"/,
    (network, { mdns }) => look(network, resolve("A", TYPE, { mdns, timout: 1 })),
  ],
  [
    /^serviceRecords.*"TTL".*"ttl"/,
    () => serviceRecords({ name: "A", type: TYPE, port: 1, host: "a", TTL: 1 }),
  ],
  [/^createMdns.*"family".*"families"/, (_, { platform }) => createMdns({ platform, family: "IPv4" })],
  [/^claim\(.*"prob".*"probe"/, (_, { mdns }) => mdns.claim([], { prob: false })],
  [/^claimHost.*"host".*"name"/, (_, { mdns }) => mdns.claimHost({ host: "lamp" })],
  [/^watch.*"timeout"/, (_, { mdns }) => mdns.watch("a.local", "A", { timeout: 1 })],
  [/^listen.*"onclose".*"onClose"/, (_, { mdns }) => mdns.listen("a.local", "A", () => {}, { onclose() {} })],
  [/^ask\(.*"family"/, (network, { mdns }) => look(network, mdns.ask("a.local", "A", { family: "IPv4" }))],
  [
    /^resolveHost.*"families".*"family"/,
    (network, { mdns }) => look(network, mdns.resolveHost("a", { families: [] })),
  ],
])("warns once: %s", async (pattern, call) => {
  const { network, server, client } = twoHosts();
  await call(network, server);
  await call(network, client);
  expect(warnings()).toEqual([expect.stringMatching(pattern)]);
});

test("options that are known draw no warning", async () => {
  const { network, server, client } = twoHosts();
  const { signal } = new AbortController();
  const scope = { mdns: client.mdns, interfaces: ["eth0"], signal };
  await published(network, server, { host: "office", families: ["IPv4"], ttl: 60, signal, extra: undefined });
  browse(TYPE, scope);
  await network.run(resolve("Printer", TYPE, { ...scope, timeout: 1000 }));
  await network.run(client.mdns.resolveHost("office", { family: "IPv4", timeout: 1000, signal }));
  expect(warnings()).toEqual([]);
});
