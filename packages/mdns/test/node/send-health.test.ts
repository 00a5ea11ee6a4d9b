import { expect, test } from "vitest";
import { SendHealth } from "../../src/node/send-health.ts";
import { LastingTrouble, noUsableInterface } from "../../src/node/trouble.ts";
import { eth0, eth1, lo } from "./machine.ts";

const links = [lo, eth0, eth1].map((link) => ({ ...link, families: ["IPv4"] }));
const failure = (code) => code && Object.assign(new Error(code), { code });

function review(outcomes) {
  const health = new SendHealth();
  for (const [link, code] of Object.entries(outcomes)) health.record({ link, family: "IPv4" }, failure(code));
  return health.review(links).problems;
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

test("a new refusal puts every route in doubt, and a known one only itself", () => {
  const health = new SendHealth();
  const inDoubt = () => health.inDoubt(links).map(({ link }) => link);
  health.record({ link: "eth0", family: "IPv4" }, failure("ENETUNREACH"));
  expect(inDoubt()).toEqual(["eth0"]);
  health.record({ link: "eth1", family: "IPv4" }, failure("EPERM"));
  expect(inDoubt()).toEqual(["lo", "eth0", "eth1"]);
  health.review(links);
  expect(inDoubt()).toEqual(["eth0", "eth1"]);
});

test("a route recovers once, and only from a failure that lasted until a review", () => {
  const health = new SendHealth();
  const recovers = (codes) => {
    for (const code of codes) health.record({ link: "eth0", family: "IPv4" }, failure(code));
    return health.review(links).hasRecovered;
  };
  expect([["EPERM", null], ["EPERM"], [null], [null]].map(recovers)).toEqual([false, false, true, false]);
});

test("an unreachable asker is news once, and none while its whole route fails", () => {
  const health = new SendHealth();
  const route = { link: "eth0", family: "IPv4" };
  const isNews = (code) => health.recordUnicast(route, "169.254.0.9", failure(code));
  expect(["EPERM", "EPERM", null, "EPERM", null].map(isNews)).toEqual([true, false, false, true, false]);
  health.record(route, failure("EPERM"));
  expect(isNews("EPERM")).toBe(false);
});

test("a problem is reported again only after it has ended", () => {
  const trouble = new LastingTrouble();
  const count = (present) => trouble.news(present ? [noUsableInterface()] : []).length;
  expect([true, true, false, true].map(count)).toEqual([1, 0, 0, 1]);
});
