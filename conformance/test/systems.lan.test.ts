// Machines less plain than the test LAN's: odd interface names, and a system that will not list its interfaces.
import { writeFileSync } from "node:fs";
import { certificateAuthority } from "@earshot/agent-directory-fixtures/certificates";
import { describe, expect, test } from "vitest";
import { BIN, CARD_PATH, cardOf, serve, stage } from "./cli/stage.ts";

describe.concurrent.each(["br_lan", "büro"])("on an interface named %s", (name) => {
  test.for(["http", "https"])("an agent at fe80::2 is found and reached over %s", async (scheme, context) => {
    const { lan, run, start, path } = await stage(context);
    const [caller, server] = lan.hosts;
    for (const [index, host] of lan.hosts.entries()) {
      await host.ip("link set eth0 down", "address flush dev eth0", `link set eth0 name ${name}`);
      await host.ip(`link set ${name} addrgenmode none`, `link set ${name} up`);
      await host.ip(`address replace fe80::${index + 1}/64 dev ${name} nodad`);
    }
    const { ca, issue } = certificateAuthority();
    const tls = scheme === "https" ? issue("shop.local") : undefined;
    writeFileSync(path("ca.pem"), ca);
    const pages = { [CARD_PATH]: cardOf("Returns", `${scheme}://shop.local:8080/a2a`) };
    await serve(server, [{ port: 8080, pages, tls }]);
    const words = ["publish", "Returns", "_a2a._tcp", "8080", `tls=${tls ? 1 : 0}`, "--host", "shop"];
    await start(server, ...words).waitForLine("Returns");

    const listing = await run(caller, "list", "--json", "--timeout", "10", "--ca", path("ca.pem"));
    expect(JSON.parse(listing.stdout)).toMatchObject([{ card: { name: "Returns" }, problems: [] }]);
    const { stdout } = await run(caller, "doctor", "--json", "Returns", "--ca", path("ca.pem"));
    const [{ checks }] = JSON.parse(stdout).agents;
    expect(checks.filter(({ status }) => status === "failed")).toEqual([]);
    expect(checks.find(({ hop }) => hop === "address").detail).toBe(`fe80::2%${name}`);
    expect(checks.at(-1)).toMatchObject({ hop: "endpoint", status: "ok" });
  });
});

describe.concurrent("where the system will not list its interfaces", () => {
  const REFUSAL = `data:text/javascript,
    import os from "node:os";
    import { syncBuiltinESMExports } from "node:module";
    os.networkInterfaces = () => { throw Object.assign(new Error("Unknown system error 97"), { code: "ERR_SYSTEM_ERROR" }) };
    syncBuiltinESMExports();`;

  async function runUnlisted(context, ...words) {
    const { lan } = await stage(context, { hosts: 1 });
    return lan.host(1).run(process.execPath, ["--import", REFUSAL, BIN, ...words], { check: false });
  }

  test("the demo says so once, and runs on loopback", async (context) => {
    const { code, stdout, stderr } = await runUnlisted(context, "demo");
    expect([code, stderr.match(/refuses to list/g)?.length]).toEqual([0, 1]);
    expect(stdout).toContain("Shipping was removed (goodbye)");
  });

  test("the doctor fails, as browse does", async (context) => {
    const [doctor, browse] = await Promise.all([
      runUnlisted(context, "doctor"),
      runUnlisted(context, "browse", "_http._tcp"),
    ]);
    expect([doctor.code, browse.code]).toEqual([1, 1]);
    expect(doctor.stdout).toMatch(/FAIL +interfaces +The system refuses to list/);
  });
});
