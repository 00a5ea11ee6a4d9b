import { expect, test } from "vitest";
import { checkNames, interfacesOf, isReplacement } from "../../src/node/interfaces.ts";
import { eth0, lo, nic } from "./machine.ts";

const entry = (cidr, more = {}) => ({
  address: cidr.split("/")[0],
  family: cidr.includes(":") ? "IPv6" : "IPv4",
  cidr,
  mac: "02:00:00:00:00:01",
  internal: false,
  ...more,
});

test("an alias is part of its interface", () => {
  const listing = {
    "eth0:1": [entry("10.9.0.1/16", { mac: "00:00:00:00:00:00" })],
    eth0: [entry("fd00::1/64", { scopeid: 0 }), entry("fe80::1/64", { scopeid: 7 })],
  };
  expect(interfacesOf(listing)).toEqual([
    { ...nic("eth0", "10.9.0.1/16", "fd00::1/64", "fe80::1/64"), mac: "02:00:00:00:00:01", index: 7 },
  ]);
});

test("an interface is not loopback merely because Deno calls its fe80::1 internal", () => {
  const linkLocal = entry("fe80::1/64", { internal: true });
  const listing = { lo0: [entry("::1/128", { internal: true }), linkLocal], eth0: [linkLocal] };
  expect(interfacesOf(listing).map(({ loopback }) => loopback)).toEqual([true, false]);
});

test("an address without a valid netmask is a subnet of its own", () => {
  const [{ addresses }] = interfacesOf({ tun0: [entry("10.8.0.2/24", { cidr: null })] });
  expect(addresses[0].prefixLength).toBe(32);
});

test("an interface is replaced when its index or MAC address changes, not when its index first shows", () => {
  expect(isReplacement(eth0, { ...eth0, index: 9 })).toBe(true);
  expect(isReplacement(eth0, { ...eth0, mac: "02:00:00:00:00:02" })).toBe(true);
  expect(isReplacement({ ...eth0, index: undefined }, eth0)).toBe(false);
  expect(isReplacement(eth0, { ...eth0, name: "eth1", index: 9 })).toBe(false);
});

test("an unknown name is refused with the known ones", () => {
  expect(() => checkNames(["eth0"], [lo, eth0])).not.toThrow();
  expect(() => checkNames(["eth0", "wlan0"], [lo, eth0])).toThrow(
    expect.objectContaining({
      code: "unknown-interface",
      message: expect.stringMatching(/"wlan0".*lo, eth0/),
    }),
  );
});
