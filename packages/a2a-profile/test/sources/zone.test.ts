import { expect, test } from "vitest";
import { cardOf } from "../../../agent-directory/test/sources/catalog-servers.ts";
import { zoneRecords } from "../../src/index.ts";

const card = cardOf("Returns v1.2", "https://returns.example.com/rpc", ["returns"]);
const linesFor = (options) =>
  zoneRecords({ card, cardUrl: "https://returns.example.com", domain: "Example.COM.", ...options }).split(
    "\n",
  );

test("prints the PTR, SRV and TXT, with the dotted name as one label", () => {
  const instance = String.raw`Returns\032v1\0462._a2a._tcp.example.com.`;
  expect(linesFor({})).toEqual([
    `_a2a._tcp.example.com. 300 IN PTR ${instance}`,
    `${instance} 300 IN SRV 0 0 443 returns.example.com.`,
    expect.stringMatching(/ 300 IN TXT .*"card=\/\.well-known\/agent-card\.json".*"tls=1"/),
    "",
  ]);
});

test("a name and a path stay text", () => {
  const lines = linesFor({ name: '$INCLUDE @;("é")\\', cardUrl: "http://returns.example.com/a;b(c" });
  expect(lines).toHaveLength(4);
  expect(lines[1]).toContain(String.raw`\036INCLUDE\032\064\059\040\034\195\169\034\041\092._a2a.`);
  expect(lines[2]).toContain(String.raw`"card=/a\059b\040c"`);
});

test.each([
  [{ cardUrl: "http://192.0.2.7:8080" }, "8080 ip-192-0-2-7.example.com.", "300 IN A 192.0.2.7"],
  [{ cardUrl: "http://[2001:db8::7]", ttl: 60 }, "80 ip-2001-db8--7.example.com.", "60 IN AAAA 2001:db8::7"],
  [
    { cardUrl: "http://localhost:81", host: "bücher.example.com", addresses: ["192.0.2.8"] },
    "81 xn--bcher-kva.example.com.",
    "300 IN A 192.0.2.8",
  ],
])("gives a host and its address for %j", (options, target, address) => {
  const lines = linesFor(options);
  expect(lines[1]).toContain(`SRV 0 0 ${target}`);
  expect(lines[3]).toBe(`${target.split(" ")[1]} ${address}`);
});

test.each([
  [{ cardUrl: "http://localhost:8080" }, "cannot reach"],
  [{ cardUrl: "http://[::1]:8080" }, "cannot reach"],
  [{ cardUrl: "http://desk.local" }, "multicast DNS"],
  [{ cardUrl: "https://192.0.2.7" }, "certificate"],
  [{ cardUrl: "https://returns.example.com/card.json?key=secret" }, "no query"],
  [{ domain: "local" }, "multicast DNS"],
  [{ domain: "example.com\n$INCLUDE /etc/hosts" }, "not a DNS name"],
  [{ host: "a..example.com" }, "not a DNS name"],
  [{ addresses: ["192.0.2.7 ; comment"] }, "not an IP address"],
  [{ ttl: 1.5 }, "whole number"],
])("refuses %j", (options, words) => {
  expect(() => linesFor(options)).toThrow(
    expect.objectContaining({ code: "invalid-argument", message: expect.stringContaining(words) }),
  );
});
