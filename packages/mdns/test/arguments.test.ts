// What a program without types gets wrong.
import { getEventListeners } from "node:events";
import { createMdns } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";

const refusal = (about) =>
  expect.objectContaining({ code: "invalid-argument", message: expect.stringContaining(about) });

test.each([
  ["one record for a list", ({ mdns }) => mdns.claim({ type: "A" }), "list of records"],
  ["a record that is null", ({ mdns }) => mdns.claim([null]), "A record"],
  ["null for options", ({ mdns }) => mdns.claim([], null), "options"],
  ["a family as a number, to claim", ({ mdns }) => mdns.claimHost({ family: 4 }), '"family"'],
  ["a family as a number, to resolve", ({ mdns }) => mdns.resolveHost("a", { family: 4 }), '"family"'],
  ["a host name for options", ({ mdns }) => mdns.claimHost("lamp"), "options"],
  ["one address for a list", ({ mdns }) => mdns.claimHost({ addresses: "192.0.2.1" }), '"addresses"'],
  ["one interface for a list", ({ mdns }) => mdns.ask("a.local", "A", { interfaces: "eth0" }), "interfaces"],
  ["a timeout of null", ({ mdns }) => mdns.ask("a.local", "A", { timeout: null }), '"timeout"'],
  ["a timeout for options", ({ mdns }) => mdns.ask("a.local", "A", 500), "options"],
  ["no type", ({ mdns }) => mdns.watch("a.local"), "type"],
  ["no listener", ({ mdns }) => mdns.listen("a.local", "A"), "listener"],
  ["a controller for a signal", ({ mdns }) => mdns.ready({ signal: new AbortController() }), '"signal"'],
  ["an answer for its record", ({ mdns }) => mdns.reconfirm({ record: {}, interface: "eth0" }), "A record"],
  ["null for limits", ({ platform }) => createMdns({ platform, limits: null }), '"limits"'],
  ["a misspelt limit", ({ platform }) => createMdns({ platform, limits: { records: 9 } }), "cachedRecords"],
])("%s is refused", async (_, call, about) => {
  const network = new VirtualNetwork();
  const host = network.addHost();
  await expect(network.run((async () => call(host))())).rejects.toEqual(refusal(about));
});

test("a watch that is refused leaves no listener on its signal", () => {
  const { signal } = new AbortController();
  const { mdns } = new VirtualNetwork().addHost();
  expect(() => mdns.watch("example.com", "A", { signal })).toThrow(refusal("anyDomain"));
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test.each([undefined, "1000", -1])("virtual time does not advance by %o", async (milliseconds) => {
  const network = new VirtualNetwork();
  await expect(network.advance(milliseconds)).rejects.toEqual(refusal("milliseconds"));
  expect(network.now).toBe(0);
});

test.each([
  [{ delay: 20 }, '"delay"'],
  [{ loss: 30 }, '"loss"'],
])("a virtual link with %j is refused", (options, about) => {
  expect(() => new VirtualNetwork(options)).toThrow(refusal(about));
});
