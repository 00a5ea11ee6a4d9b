import { Name } from "@earshot/dns-wire";
import { expect, test } from "vitest";
import { createUnicastSource } from "../../src/unicast/source.ts";
import { scriptedDns } from "./scripted-dns.ts";

test("records past 32 MiB are refused and reported, until others make room", async () => {
  const strings = Array(235).fill(new Uint8Array(255));
  const dns = scriptedDns(({ name }) => ({
    answers: [{ name, type: "TXT", class: 1, cacheFlush: false, ttl: 3600, strings }],
  }));
  let heard = 0;
  const stops = Array.from({ length: 570 }, (_, n) =>
    dns.source.listen(Name.parse(`n${n}.example.com`), "TXT", () => heard++),
  );
  await dns.network.run(dns.source.ready());
  expect(heard).toBeGreaterThan(540);
  expect(heard).toBeLessThan(560);
  expect(dns.errors).toMatchObject([{ message: expect.stringContaining("32 MiB") }]);
  for (const stop of stops.slice(0, 30)) stop();
  await dns.seconds(2);
  expect(heard).toBe(570);
});

test.each([{ servers: "192.0.2.1" }, { servers: [7] }, { onError: "log" }])("refuses %j", (options) => {
  expect(() => createUnicastSource(options)).toThrow(expect.objectContaining({ code: "invalid-argument" }));
});
