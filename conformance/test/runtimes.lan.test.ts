import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { avahi, DOWNLOADS } from "../src/peers/index.ts";

const RUNTIMES = [
  { name: "Node 20", binary: "node20/bin/node", flags: [] },
  { name: "Node 22", binary: "node22/bin/node", flags: [] },
  { name: "Node 24", binary: "node24/bin/node", flags: [] },
  { name: "Node 26", binary: "node26/bin/node", flags: [] },
  { name: "Bun", binary: "bun/bin/bun", flags: ["--no-install"] },
  { name: "Deno", binary: "deno/deno", flags: ["run", "--allow-net", "--allow-sys"] },
];

const SETTINGS = [
  { title: "IPv4", families: ["IPv4"] },
  { title: "IPv6", families: ["IPv6"] },
  { title: "both, beside Avahi on its own host", families: ["IPv4", "IPv6"], sharesPort: true },
];

const ENDINGS = ["exit", "close-and-exit", "unref", "throw", "reject", "interrupt"];
const ENVIRONMENT = { DENO_DIR: "/run/deno", DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };

/** A project outside the workspace, so that no runtime can reach the TypeScript source. */
const project = mkdtempSync(join(tmpdir(), "earshot-runtimes-"));

beforeAll(() => {
  const copy = (from, to) =>
    cpSync(fileURLToPath(new URL(from, import.meta.url)), join(project, to), { recursive: true });
  copy("../../package.json", "node_modules/earshot/package.json");
  copy("../../dist", "node_modules/earshot/dist");
  copy("programs/publish-and-browse.mjs", "main.mjs");
  copy("programs/publish-and-end.mjs", "end.mjs");
  writeFileSync(join(project, "package.json"), JSON.stringify({ dependencies: { earshot: "*" } }));
});

afterAll(() => rmSync(project, { recursive: true }));

describe.for(RUNTIMES)("$name", { concurrent: true }, ({ binary, flags }) => {
  test.for(SETTINGS)("publishes to Avahi and browses it over $title", async (setting, { expect, skip }) => {
    const runtime = join(DOWNLOADS, "runtimes/node_modules", binary);
    if (!existsSync(runtime)) skip("not run: run .ci/install-peers");
    await using lan = await Lan.create({ families: setting.families });
    const [host, otherHost] = lan.hosts;
    const [peer] = await Promise.all([avahi.start(otherHost), setting.sharesPort && avahi.start(host)]);
    const printer = peer.publish({ name: "Printer", type: "_ipp._tcp", port: 631, txt: ["rp=queue"] });
    const program = host.spawn(runtime, [...flags, "main.mjs"], { cwd: project, env: ENVIRONMENT });
    const routable = ({ ipv4, ipv6 }) => [ipv4, ipv6].filter(Boolean);

    await program.waitForLine("published");
    const found = peer.browse("_a2a._tcp");
    const resolved = () => found.get("Café v1.2");
    await until("Avahi to resolve it", () => resolved()?.addresses.length === setting.families.length);
    expect(resolved()).toMatchObject({ port: 41241, txt: ["v=1.0"] });

    const hasEveryAddress = ({ service }) =>
      routable(otherHost).every((wanted) => service.addresses.some(({ address }) => address === wanted));
    const { service } = await program.waitForJson(hasEveryAddress);
    expect(service).toMatchObject({ name: "Printer", host: "h2.local", port: 631, txt: { rp: "queue" } });

    printer.withdraw();
    await program.waitForLine("ended by itself");
    await until("Avahi to hear the goodbye", () => found.size === 0);
    expect(await program.exited).toEqual({ code: 0, signal: null });
    expect(program.errorLines).toEqual([]);
  });

  test("says goodbye however the process ends by itself", async ({ expect, skip }) => {
    const runtime = join(DOWNLOADS, "runtimes/node_modules", binary);
    if (!existsSync(runtime)) skip("not run: run .ci/install-peers");
    await using lan = await Lan.create();
    const found = (await avahi.start(lan.host(2))).browse("_http._tcp");
    const programs = ENDINGS.map((ending) =>
      lan.host(1).spawn(runtime, [...flags, "end.mjs", ending], { cwd: project, env: ENVIRONMENT }),
    );
    await until("Avahi to list them", () => found.size === ENDINGS.length, { timeout: 60_000 });
    const lingering = [];
    for (const [index, ending] of ENDINGS.entries()) {
      programs[index].writeLine("end");
      await programs[index].exited;
      await until("the goodbye", () => !found.has(ending), { timeout: 2000 }).catch(() =>
        lingering.push(ending),
      );
      expect([...found.keys()]).toEqual(expect.arrayContaining(ENDINGS.slice(index + 1)));
    }
    // Deno emits no `exit` after an uncaught error.
    expect(lingering).toEqual(binary.startsWith("deno") ? ["throw", "reject"] : []);
  });
});
