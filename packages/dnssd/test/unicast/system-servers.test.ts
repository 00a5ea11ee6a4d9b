import { Resolver } from "node:dns";
import { expect, onTestFinished, test, vi } from "vitest";
import { scriptedDns } from "./scripted-dns.ts";
import { HOST } from "./zone.ts";

async function failureWith(systemServers, servers) {
  const spy = vi.spyOn(Resolver.prototype, "getServers").mockReturnValue(systemServers);
  onTestFinished(() => spy.mockRestore());
  const dns = scriptedDns(() => undefined, servers);
  dns.watch(HOST, "A");
  await dns.seconds(30);
  return dns.errors[0].message;
}

test.each([
  [["fe80::1"], /leaves out the zone.*--dns-server/],
  [["127.0.0.1"], /cannot find the system's servers.*--dns-server/],
  [["192.0.2.1"], /retried\. To ask another.*--dns-server/],
])("when the system's servers %j are silent, the error says how to name another", async (servers, advice) => {
  expect(await failureWith(servers, null)).toMatch(advice);
});

test("servers that were named draw no such advice", async () => {
  expect(await failureWith(["127.0.0.1"], ["192.0.2.1"])).not.toContain("--dns-server");
});
