import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { avahi } from "../src/peers/index.ts";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const inPlainNode = (host, source) => host.spawn(process.execPath, ["--eval", source], { cwd: path("..") });

/** Runs a program on each library, each on a LAN of its own, and expects them to have seen the same. */
async function compare(name, setUp = async () => {}) {
  const [theirs, ours] = await Promise.all(
    ["bonjour-service", "@earshot/bonjour-service"].map(async (library) => {
      await using lan = await Lan.create();
      const accompany = await setUp(lan.host(2));
      const program = lan.host(1).spawn(process.execPath, [path("drop-in/programs.cjs"), library, name]);
      await accompany?.(program);
      const { seen } = await program.waitForJson((line) => "seen" in line);
      return { seen, exit: await program.exited, errors: program.errorLines };
    }),
  );
  expect(ours).toEqual(theirs);
  expect(ours).toMatchObject({ exit: { code: 0 }, errors: [] });
}

async function twoPrinters(host) {
  const peer = await avahi.start(host);
  const printers = [
    peer.publish({
      name: "Plain",
      type: "_ipp._tcp",
      port: 631,
      txt: ["Queue=1", "flag", "empty=", "rp=a=b"],
    }),
    peer.publish({ name: "Colour", type: "_ipp._tcp", port: 632, txt: ["Queue=2"], subtypes: ["_color"] }),
  ];
  await Promise.all(printers.map((printer) => printer.settled()));
  return printers;
}

describe.concurrent("one program sees the same on bonjour-service and on the drop-in", () => {
  test.for(["exports", "refusals", "lifeCycle", "ownService", "withoutIPv6", "privatePort", "nothing"])(
    "%s",
    (name) => compare(name),
  );

  test.for(["filters", "everyType"])("%s, beside Avahi", (name) =>
    compare(name, async (host) => void (await twoPrinters(host))),
  );

  test("a service of Avahi's comes and goes", () =>
    compare("peer", async (host) => {
      const [plain] = await twoPrinters(host);
      return (program) => program.waitForLine("found").then(plain.withdraw);
    }));

  test("a service changes its TXT and then its port", () =>
    compare("updates", async (host) => {
      // bonjour-service notices a change only in a packet that has the PTR too, which `announce` sends.
      const publisher = host.script(`
        import { createInterface } from "node:readline";
        import { publish } from "@earshot/dnssd";
        let service;
        for await (const line of createInterface(process.stdin)) {
          const { seen, ...given } = JSON.parse(line);
          if (service === undefined) service = await publish({ ...given, type: "_http._tcp" });
          else if (!seen) service.update(given);
          service.announce();
        }`);
      return (program) => program.onLine((line) => publisher.writeLine(line));
    }));
});

describe.concurrent("the drop-in", () => {
  test("renames beside Avahi's service, and leaves the machine's own name to Avahi on its host", async () => {
    await using lan = await Lan.create();
    const [peer] = await Promise.all([avahi.start(lan.host(2)), avahi.start(lan.host(1))]);
    await peer.publish({ name: "Wiki", type: "_http._tcp", port: 80 }).settled();
    const program = inPlainNode(
      lan.host(1),
      `const { Bonjour } = require("@earshot/bonjour-service");
       const service = new Bonjour().publish({ name: "Wiki", type: "http", port: 81, host: "h1.local" });
       service.on("up", () => console.log(JSON.stringify([service.fqdn, service.host])));`,
    );
    expect(await program.waitForJson()).toEqual([
      "Wiki (2)._http._tcp.local",
      expect.stringMatching(/^h1-[0-9a-f]{6}\.local$/),
    ]);
  });

  test.for(["webpack-dev-server", "webpack-dev-server-4.7"])(
    "moves %s by an override: Avahi sees it, and sees it leave on Ctrl-C",
    async (library) => {
      await using lan = await Lan.create();
      const found = (await avahi.start(lan.host(2))).browse("_http._tcp", "_webpack");
      const server = inPlainNode(
        lan.host(1),
        `const Server = require("${library}");
       const compiler = require("webpack")({ mode: "development", entry: {} });
       new Server({ bonjour: true, port: 8080, static: false, client: false, hot: false }, compiler).start();`,
      );
      const name = "Webpack Dev Server h1:8080";
      await until("Avahi to resolve it", () => found.get(name)?.addresses.includes(lan.host(1).ipv4), {
        timeout: 60_000,
      });
      // bonjour-service would have given the bare host name.
      expect(found.get(name)).toMatchObject({
        port: 8080,
        host: expect.stringMatching(/^h1-[0-9a-f]{6}\.local$/),
      });
      expect(await server.close("SIGINT")).toMatchObject({ code: 0 });
      await until("Avahi to hear the goodbye", () => found.size === 0);
    },
  );

  test("moves HAP-NodeJS's bonjour-hap advertiser by an override: Avahi sees it come, change and go", async () => {
    await using lan = await Lan.create();
    const peer = await avahi.start(lan.host(2));
    const found = peer.browse("_hap._tcp");
    const lamp = inPlainNode(
      lan.host(1),
      `const hap = require("hap-nodejs");
       hap.HAPStorage.setCustomStoragePath("/run/lamp");
       const lamp = new hap.Accessory("Lamp", hap.uuid.generate("lamp"));
       lamp.publish({ username: "17:51:07:F4:BC:8A", pincode: "678-90-876", advertiser: "bonjour-hap", addIdentifyingMaterial: false });
       process.stdin.once("data", () => lamp.addService(hap.Service.Lightbulb, "Bulb"));
       process.stdin.once("end", () => lamp.unpublish());
       const from = require("node:module").createRequire(require.resolve("hap-nodejs"));
       console.log(JSON.stringify([from("bonjour-hap/package.json").name]));`,
    );
    expect(await lamp.waitForJson()).toEqual(["@earshot/bonjour-service"]);
    const configuration = () => found.get("Lamp")?.txt.find((entry) => entry.startsWith("c#="));
    const first = await until("Avahi to resolve it", configuration, { timeout: 60_000 });
    expect(found.get("Lamp")).toMatchObject({ host: "17_51_07_F4_BC_8A.local" });
    lamp.writeLine("change");
    await until("the new TXT record", () => (configuration() ?? first) !== first);
    lamp.endInput();
    await until("Avahi to hear the goodbye", () => found.size === 0);
    expect([await lamp.exited, lamp.errorLines]).toEqual([{ code: 0, signal: null }, []]);
  });

  test("cluster workers are one entry at Avahi until the last exits, and a restart has the same host", async () => {
    await using lan = await Lan.create();
    const found = (await avahi.start(lan.host(2))).browse("_http._tcp");
    const start = () => lan.host(1).spawn(process.execPath, [path("drop-in/cluster.cjs")]);
    const primary = start();
    await until("three workers", () => primary.lines.length === 3 && found.get("Shop"));
    const { host } = found.get("Shop");
    expect(primary.lines).toEqual(Array(3).fill(`Shop ${host}`));
    for (let left = 2; left > 0; left--) {
      primary.writeLine("end one");
      await primary.waitForLine(`${left} left`);
      await expect(until("a gap", () => !found.has("Shop"), { timeout: 2500 })).rejects.toThrow();
    }
    primary.endInput("end one\n");
    await until("Avahi to hear the goodbye", () => found.size === 0);
    await start().waitForLine(`Shop ${host}`);
  });
});
