import { expect, test } from "vitest";
import { Attribution, originOf } from "../../src/node/attribution.ts";
import { eth0, eth1, lo, nic } from "./machine.ts";

const linkOf = (source, served, overheard = [], mixed = false) =>
  originOf(source, { served, overheard, mixed })?.link;

test("a zone names the link, by name or by index, and is taken off", () => {
  const hearing = { served: [eth0, eth1], overheard: [], mixed: false };
  expect(originOf("fe80::9%eth1", hearing)).toEqual({ link: "eth1", address: "fe80::9" });
  expect(originOf("fe80::9%3", hearing)).toEqual({ link: "eth1", address: "fe80::9" });
  expect(originOf("fe80::9%eth7", hearing)).toBeNull();
});

test("without a zone, the subnet names the link", () => {
  expect(linkOf("10.0.1.9", [lo, eth0, eth1])).toBe("eth1");
  expect(linkOf("fd01::9", [lo, eth0, eth1])).toBe("eth1");
  expect(linkOf("127.0.0.1", [eth0, lo])).toBe("lo");
});

test("our own datagram returns to the link that sent it, though subnets overlap", () => {
  const twin = nic("wlan0", "10.0.0.2/24");
  expect(linkOf("10.0.0.2", [eth0, twin])).toBe("wlan0");
  expect(linkOf("10.0.0.2", [eth0], [twin])).toBeUndefined();
});

test("a neighbour on an overheard interface is dropped", () => {
  expect(linkOf("10.0.1.9", [eth0], [eth1])).toBeUndefined();
});

test("[6762-11-b] a source from another subnet belongs to the only link that it could be on", () => {
  expect(linkOf("203.0.113.9", [lo, eth0])).toBe("eth0");
  expect(linkOf("203.0.113.9", [lo])).toBeUndefined();
  expect(linkOf("203.0.113.9", [eth0, eth1])).toBeUndefined();
});

test("[6762-11-c] a socket that also gets unicast drops a source that may be routers away", () => {
  expect(linkOf("203.0.113.9", [eth0], [], true)).toBeUndefined();
  expect(linkOf("169.254.0.9", [eth0], [], true)).toBe("eth0");
});

test("a source is worked out once, until a flood of others pushes it out", () => {
  const attribution = new Attribution({ served: [eth0], overheard: [], mixed: false });
  const first = attribution.originOf("10.0.0.9");
  expect(attribution.originOf("10.0.0.9")).toBe(first);
  for (let n = 0; n < 5000; n++) attribution.originOf(`10.1.${n >> 8}.${n & 255}`);
  expect(attribution.originOf("10.0.0.9")).not.toBe(first);
  expect(attribution.originOf("10.0.0.9")).toEqual(first);
});
