import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { avahi } from "../src/peers/index.ts";

const PRELUDE = `
  import { browse, browseTypes, publish } from "@earshot/dnssd";
  import { createMdns, sharedMdns } from "@earshot/mdns";
  const service = { name: "Lamp", type: "_hap._tcp", port: 51826 };
`;

/** Runs on the built packages, with nothing else that could keep the process alive. */
const start = (host, source) =>
  host.spawn(process.execPath, ["--input-type=module", "--eval", PRELUDE + source], {
    cwd: fileURLToPath(new URL("..", import.meta.url)),
  });

describe.concurrent("ref() and unref()", () => {
  const HANDLES = [
    "browse(service.type)",
    "browseTypes()",
    'browse(service.type, { domain: "example.com", servers: ["127.0.0.1:5300"] })',
    "await publish(service)",
    "await publish({ ...service, mdns: createMdns().unref() })",
    "createMdns()",
    "sharedMdns()",
    "createMdns().unref().claimHost()",
    "createMdns().unref().claim([])",
    'createMdns().unref().watch("lamp.local", "A")',
  ];

  test.for(HANDLES)("%s holds the process until it is unreferenced", async (handle) => {
    await using lan = await Lan.create({ hosts: 1 });
    // Only a process that is being kept alive gets as far as an unreferenced timer.
    const program = start(
      lan.host(1),
      `const handle = (${handle}).unref().ref();
       setTimeout(() => console.log("held", handle.unref() === handle), 2500).unref();`,
    );
    expect(await program.exited).toEqual({ code: 0, signal: null });
    expect([program.lines, program.errorLines]).toEqual([["held true"], []]);
  });

  test("one handle's unref leaves another's hold on the shared stack, and a goodbye is waited for", async () => {
    await using lan = await Lan.create();
    const found = (await avahi.start(lan.host(2))).browse("_hap._tcp");
    const program = start(
      lan.host(1),
      `browse(service.type).unref();
       const lamp = await publish(service);
       process.once("SIGINT", () => lamp.unref().close().then(() => console.log("closed")));`,
    );
    await until("Avahi to resolve it", () => found.has("Lamp"));
    expect(await program.close("SIGINT")).toEqual({ code: 0, signal: null });
    expect(program.lines).toEqual(["closed"]);
    await until("Avahi to hear the goodbye", () => found.size === 0);
  });
});

test("services on different choices of links share a host name, on real sockets", async () => {
  await using lan = await Lan.create();
  const found = (await avahi.start(lan.host(2))).browse("_hap._tcp");
  const choices = [{}, { families: ["IPv4"] }, { interfaces: [lan.host(1).ipv4], families: ["IPv6"] }];
  start(
    lan.host(1),
    `await Promise.all(${JSON.stringify(choices)}.map((choice, index) =>
       publish({ ...service, ...choice, name: "Lamp " + index, host: "lamps", onConflict: "fail" })));`,
  );
  await until("Avahi to resolve all three", () => found.size === 3);
  expect([...found.values()].map(({ host }) => host)).toEqual(Array(3).fill("lamps.local"));
});
