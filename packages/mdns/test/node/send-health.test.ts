import { expect, test } from "vitest";
import { SendHealth } from "../../src/node/send-health.ts";
import { LastingTrouble, noUsableInterface } from "../../src/node/trouble.ts";
import { eth0, eth1, lo } from "./machine.ts";

const links = [lo, eth0, eth1].map((link) => ({ ...link, families: ["IPv4"] }));
const failure = (code) => code && Object.assign(new Error(code), { code });

function review(outcomes) {
  const health = new SendHealth();
  for (const [link, code] of Object.entries(outcomes)) health.record({ link, family: "IPv4" }, failure(code));
  return health.review(links);
}

test("refusal on every outward link is one denial that names the macOS setting", () => {
  expect(review({ lo: null, eth0: "EHOSTUNREACH", eth1: "EHOSTUNREACH" })).toMatchObject([
    { code: "send-denied", message: expect.stringContaining("Local Network") },
  ]);
});

test("refusal on one link among working ones names that link", () => {
  expect(review({ eth0: null, eth1: "EHOSTUNREACH" })).toMatchObject([
    { code: "send-failed", message: expect.stringContaining("eth1 (EHOSTUNREACH)") },
  ]);
});

test("a failure of another kind is no denial", () => {
  expect(review({ eth0: "ENETUNREACH" })).toMatchObject([{ code: "send-failed" }]);
});

test("a failure on a link that has gone is no news", () => {
  expect(review({ eth0: null, usb0: "ENODEV" })).toEqual([]);
});

test("only the first failure in a row counts as a change", () => {
  const health = new SendHealth();
  const record = (code) => health.record({ link: "eth0", family: "IPv4" }, failure(code));
  expect([null, "EPERM", "EPERM", null, "EPERM"].map(record)).toEqual([false, true, false, false, true]);
});

test("a problem is reported again only after it has ended", () => {
  const trouble = new LastingTrouble();
  const count = (present) => trouble.news(present ? [noUsableInterface()] : []).length;
  expect([true, true, false, true].map(count)).toEqual([1, 0, 0, 1]);
});
