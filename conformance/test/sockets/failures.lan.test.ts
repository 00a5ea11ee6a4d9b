// The system refuses something, and the stack says so once and goes on where it can.
import { describe, expect, test } from "vitest";
import { Lan, until } from "../../src/lan/index.ts";
import { addressesOn, PATHS, Program, programsOn } from "./program.ts";
import { forbidSending, isProbe, query, record, send } from "./wire.ts";

const codesOf = ({ troubles }) => troubles.map(({ code }) => code);

/** Resolves once the stack has listed the interfaces this many more times. With `refuse`, each listing throws. */
function polls({ require }, count, refuse = false) {
  const os = require("node:os");
  const { syncBuiltinESMExports } = require("node:module");
  const list = os.networkInterfaces;
  const replace = (networkInterfaces) => syncBuiltinESMExports(Object.assign(os, { networkInterfaces }));
  return new Promise((resolve) => {
    let left = count;
    replace(() => {
      if (--left === 0) resolve(replace(list));
      if (refuse) throw Object.assign(new Error("Unknown system error 97"), { code: "ERR_SYSTEM_ERROR" });
      return list();
    });
  });
}

describe.concurrent.each(PATHS)("on $path", ({ platform }) => {
  test("a ban on sending is said once, and its end is noticed though the stack has nothing to send", async () => {
    await using lan = await Lan.create();
    const allow = await forbidSending(lan.host(1));
    const [muted, stranger] = programsOn(lan.hosts, { platform });
    const { host } = await muted.publish("Muted");
    expect((await muted.reports("send-denied")).message).toMatch(/Local Network.*firewall/);
    await send(stranger, query(host, "A"), { from: "198.51.100.2", port: 4000, times: 3 });
    // By then the announcements are over.
    await muted.run(polls, 3);
    const wire = await record(lan.link);
    await allow();
    await wire.waitFor("a probe", isProbe);
    await muted.finish();
    expect(codesOf(muted)).toEqual(["send-denied"]);
  });

  test("an interface that cannot send is reported once and skipped, and probed when it can", async () => {
    await using lan = await Lan.create();
    const barred = await lan.addLink();
    await lan.host(1).connect(barred);
    const allow = await forbidSending(lan.host(1), "oifname eth1");
    const [publisher, browser] = programsOn(lan.hosts, { platform });
    await Promise.all([publisher.publish("Partial"), browser.browse()]);
    await browser.sees("Partial", addressesOn(lan.host(1).interfaces[0]));
    await publisher.run(polls, 3);
    const wire = await record(barred);
    await allow();
    await wire.waitFor("a probe", isProbe);
    await publisher.finish();
    expect(publisher.troubles).toEqual(
      ["IPv4", "IPv6"].map((family) => ({
        code: "send-failed",
        message: expect.stringContaining(`${family} multicast on eth1 (EPERM)`),
      })),
    );
  });

  test("where the group cannot be joined is skipped, reported once and retried", async () => {
    await using lan = await Lan.create();
    const limit = (most) => lan.host(1).run("sysctl", ["-qw", `net.ipv4.igmp_max_memberships=${most}`]);
    await limit(0);
    const [hopeless, browser, publisher] = programsOn([lan.host(1), ...lan.hosts], { platform });
    await expect(hopeless.browse({ families: ["IPv4"] })).rejects.toMatchObject({ code: "interface-failed" });
    await Promise.all([browser.browse({ interfaces: ["eth0"] }), hopeless.finish()]);
    await Promise.all([publisher.publish("Six"), publisher.publish("Four", { families: ["IPv4"] })]);
    await browser.sees("Six");
    await browser.run(polls, 1);
    expect(browser.found.has("Four")).toBe(false);
    await limit(20);
    await browser.sees("Four");
    expect(browser.troubles).toEqual([
      { code: "interface-failed", message: expect.stringContaining("IPv4 multicast on eth0 (ENOBUFS)") },
    ]);
  });

  test("close() gives up on a socket that has stalled", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    await lan
      .host(1)
      .run("tc", "qdisc add dev eth0 root tbf rate 8bit burst 1600 limit 100000000".split(" "));
    const program = new Program(lan.host(1), { platform });
    await program.run(async ({ publish, handles }) => {
      const service = { type: "_bulk._tcp", port: 80, txt: { a: "a".repeat(250), b: "b".repeat(250) } };
      const all = Array.from({ length: 200 }, (_, n) => publish({ ...service, name: `Bulk ${n}` }));
      handles.push(...(await Promise.all(all)));
    });
    const { stdout } = await lan.host(1).run("ss", ["-Huanm", "sport = :5353"]);
    const isFull = ([, used, size]) => Number(used) >= Number(size);
    expect([...stdout.matchAll(/,t(\d+),tb(\d+)/g)].some(isFull)).toBe(true);
    await program.finish();
  });
});

describe.concurrent("trouble", () => {
  test("a ban on sending is a process warning where nobody listens for trouble", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    await forbidSending(lan.host(1));
    const program = new Program(lan.host(1), { subscribed: false });
    await program.browse();
    await program.process.waitForLine("[send-denied]", { stream: "stderr" });
    await program.run(polls, 2);
    expect(program.process.errorLines.filter((line) => line.includes("send-denied"))).toHaveLength(1);
  });

  test("a ban that begins later is known for one, though only one route has been refused", async () => {
    await using lan = await Lan.create();
    const [muted, stranger] = programsOn(lan.hosts);
    const { host } = await muted.publish("Muted");
    await muted.run(polls, 3);
    await forbidSending(lan.host(1));
    await send(stranger, query(host, "A"), { from: "198.51.100.2" });
    await muted.reports("send-denied");
    expect(codesOf(muted)).toEqual(["send-denied"]);
  });

  test("an asker to whom there is no route is reported once", async () => {
    await using lan = await Lan.create();
    await lan
      .host(1)
      .run("sysctl", ["-qw", "net.ipv4.conf.all.rp_filter=0", "net.ipv4.conf.eth0.rp_filter=0"]);
    await lan.host(1).ip("route delete default");
    await lan.host(2).ip("address add 169.254.0.9/16 dev eth0");
    const wire = await record(lan.link);
    const [publisher, stranger] = programsOn(lan.hosts);
    const { host } = await publisher.publish("Unreachable");
    await send(stranger, query(host, "A"), { from: "169.254.0.9", to: "198.51.100.1", port: 4000, times: 3 });
    await send(stranger, query(host, "A"), { from: "198.51.100.2", to: "198.51.100.1", port: 4000 });
    await wire.waitFor("the reply that has a route", ({ to }) => to.address === "198.51.100.2");
    await publisher.finish();
    expect(publisher.troubles).toEqual([
      { code: "send-failed", message: expect.stringContaining("169.254.0.9") },
    ]);
  });

  test("an unknown interface is refused at the call, with those that there are", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    await lan.host(1).ip("address add 198.51.100.111/24 dev eth0 label eth0:1");
    const program = new Program(lan.host(1));
    await expect(program.browse({ interfaces: ["wlan0"] })).rejects.toMatchObject({
      code: "unknown-interface",
      message: expect.stringContaining("Choose from: lo, eth0."),
    });
    await program.finish();
  });

  test("with no usable interface the stack says so, and waits for one", async () => {
    await using lan = await Lan.create({ hosts: 0 });
    const program = new Program(await lan.addHost({ links: [] }));
    const published = program.publish("Patient", { families: ["IPv6"] });
    await program.reports("no-interface");
    await lan.host(1).connect(lan.link);
    expect(await published).toMatchObject({ name: "Patient" });
    expect(codesOf(program)).toEqual(["no-interface"]);
  });

  test("while the system will not list its interfaces, the last list stands", async () => {
    await using lan = await Lan.create();
    const [browser, publisher] = programsOn(lan.hosts);
    await Promise.all([publisher.publish("Steady"), browser.browse()]);
    await browser.sees("Steady");
    await browser.run(polls, 2, true);
    expect(browser.removals).toEqual([]);
    await lan.host(1).disconnect(lan.link);
    await browser.loses("Steady");
    expect(browser.troubles).toEqual([
      { code: "no-interface", message: expect.stringContaining("AF_NETLINK") },
    ]);
  });

  test("a slow poll after a wake is not taken for another sleep", async () => {
    await using lan = await Lan.create({ hosts: 1, families: ["IPv4"] });
    const program = new Program(lan.host(1));
    await program.browse({ interfaces: ["eth0"] });
    await program.run(({ require }) => {
      const { prototype } = require("node:dgram").Socket;
      const [{ now }, { addMembership }] = [Date, prototype];
      let ahead = 10_000;
      Date.now = () => now() + ahead;
      globalThis.joins = 0;
      prototype.addMembership = function (...args) {
        globalThis.joins++;
        ahead += 10_000;
        addMembership.apply(this, args);
      };
    });
    await program.run(polls, 3);
    expect(await program.run(() => globalThis.joins)).toBe(1);
  });

  test("a system that will not list its interfaces at the start is taken to have loopback", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const program = new Program(lan.host(1));
    const refusals = program.run(polls, 2, true);
    expect(await program.stack("links")).toMatchObject([{ name: "lo", families: ["IPv4"] }]);
    await Promise.all([refusals, program.browse()]);
    await until("eth0", async () => (await program.stack("links")).length === 2);
  });
});
