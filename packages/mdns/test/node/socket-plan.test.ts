import { expect, test } from "vitest";
import { planSockets } from "../../src/node/socket-plan.ts";
import { systemOf } from "../../src/node/system.ts";
import { eth0, eth1, lo, nic } from "./machine.ts";

function plan(family, interfaces, { platform = "linux", only, takeUnicast = false } = {}) {
  const isSelected = ({ name }) => only?.includes(name) ?? true;
  return planSockets(family, { system: systemOf(platform), interfaces, isSelected, takeUnicast });
}

const selectors = (members) => members.map(({ selector }) => selector).join();
const outline = (plans) =>
  plans.map(({ address, members, shutOut }) => [address, selectors(members), selectors(shutOut)]);

test("each IPv4 link has a socket that shuts the others out", () => {
  expect(outline(plan("IPv4", [lo, eth0, eth1]))).toEqual([
    ["224.0.0.251", "127.0.0.1", "10.0.0.1,10.0.1.1"],
    ["224.0.0.251", "10.0.0.1", "127.0.0.1,10.0.1.1"],
    ["224.0.0.251", "10.0.1.1", "127.0.0.1,10.0.0.1"],
  ]);
});

test("each IPv6 link but loopback has a socket bound to its zone", () => {
  expect(outline(plan("IPv6", [lo, eth0, nic("eth2", "10.0.2.1/24")]))).toEqual([
    ["ff02::fb%eth0", "::%eth0", ""],
  ]);
});

test("an interface that was left out is not even shut out, since that sends IGMP on it", () => {
  expect(outline(plan("IPv4", [lo, eth0, eth1], { only: ["eth1"] }))).toEqual([
    ["224.0.0.251", "10.0.1.1", ""],
  ]);
});

test("an address that two interfaces hold selects neither", () => {
  const twins = [nic("a", "10.0.0.1/24"), nic("b", "10.0.0.1/24", "10.0.0.2/24")];
  expect(plan("IPv4", twins, { only: ["a"] })).toEqual([]);
  expect(outline(plan("IPv4", twins))).toEqual([["224.0.0.251", "10.0.0.2", ""]]);
});

test("past 20 IPv4 links, one socket reads them all", () => {
  const many = Array.from({ length: 21 }, (_, n) => nic(`eth${n}`, `10.0.${n}.1/24`));
  expect(plan("IPv4", many.slice(1))).toHaveLength(20);
  expect(plan("IPv4", many).map(({ members }) => members.length)).toEqual([21]);
});

test("each address gets a socket when unicast is ours to take", () => {
  const unicast = plan("IPv6", [lo, eth0], { takeUnicast: true }).filter((p) => p.receives === "unicast");
  expect(unicast.map(({ address }) => address)).toEqual(["fd00::1", "fe80::1%eth0"]);
});

test("macOS and Windows bind the wildcard once for each link, and Windows numbers its zones", () => {
  expect(outline(plan("IPv4", [lo, eth0], { platform: "darwin" }))).toEqual([
    ["0.0.0.0", "127.0.0.1", ""],
    ["0.0.0.0", "10.0.0.1", ""],
  ]);
  expect(outline(plan("IPv6", [eth0, eth1, nic("vpn", "fd09::1/64")], { platform: "win32" }))).toEqual([
    ["::", "::%2", ""],
    ["::", "::%3", ""],
  ]);
});
