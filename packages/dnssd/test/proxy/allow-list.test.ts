import { BlockList } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { allowList } from "../../src/proxy/allow-list.ts";

test.each([
  ["10.8.0.0/24", ["10.8.0.0", "10.8.0.255"], ["10.8.1.0", "10.7.255.255", "::ffff:10.8.0.1", ""]],
  ["10.8.0.7", ["10.8.0.7"], ["10.8.0.6"]],
  ["10.8.0.7/32", ["10.8.0.7"], ["10.8.0.6"]],
  ["0.0.0.0/0", ["192.0.2.1"], ["::1", ""]],
  ["::/0", ["2001:db8::1"], ["192.0.2.1"]],
  ["2001:db8::7", ["2001:db8::7"], ["2001:db8::6"]],
  ["2001:db8::6/127", ["2001:db8::7"], ["2001:db8::8"]],
  ["fe80::/10", ["fe80::1%eth0", "fe80::1%my_link"], ["fec0::1%eth0"]],
])("%s allows %j and not %j, each time that they ask", (prefix, allowed, refused) => {
  const allows = allowList([prefix]);
  const clients = [...refused, ...allowed];
  expect([...clients, ...clients].filter(allows)).toEqual([...allowed, ...allowed]);
});

test.each([
  "",
  "office",
  "10.8.0/24",
  "10.8.0.0/",
  "10.8.0.0/33",
  "10.8.0.0/24x",
  "/10.8.0.0",
  "::/129",
  "fe80::1%eth0",
])("%j is refused", (prefix) => {
  expect(() => allowList(["::1", prefix])).toThrow(`Cannot allow "${prefix}"`);
});

test("verdicts are remembered, but for no more than 4,096 clients", () => {
  const check = vi.spyOn(BlockList.prototype, "check");
  onTestFinished(() => check.mockRestore());
  const allows = allowList(["10.0.0.0/8"]);
  const checksFor = (...clients) => {
    check.mockClear();
    for (const n of clients) allows(`10.0.${n >> 8}.${n & 0xff}`);
    return check.mock.calls.length;
  };
  expect([checksFor(...Array(4096).keys()), checksFor(0), checksFor(4096), checksFor(0)]).toEqual([
    4096, 0, 1, 1,
  ]);
});
