// The network changes, the machine sleeps, or the program ends, under a running stack.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Lan, until } from "../../src/lan/index.ts";
import { addressesOn, INCUMBENT, PATHS, Program, programsOn, TYPE } from "./program.ts";
import { addressesIn, isAnswer, isGoodbye, isProbe, record, send } from "./wire.ts";

/** Runs `ip` with the event loop held, so that the next send comes before any poll can tell of the change. */
function changeThenSend({ require, handles }, commands) {
  require("node:child_process").execFileSync("ip", ["-batch", "-"], { input: commands.join("\n") });
  handles[0].update({ txt: { sent: "after" } });
}

describe.concurrent.each(PATHS)("on $path", ({ platform }) => {
  test("after a wake, the stack probes, announces and asks again", async () => {
    await using lan = await Lan.create();
    const [sleeper, other] = programsOn(lan.hosts, { platform });
    await Promise.all([
      sleeper.publish("Kept"),
      sleeper.publish("Lost"),
      sleeper.browse(),
      other.run(() => {}),
    ]);
    // A stopped process would find what was said meanwhile in its socket's buffer. A machine that slept does not.
    sleeper.process.kill("SIGSTOP");
    await lan.link.partition([lan.host(1)]);
    // The length of the sleep is this test's input: a poll's interval, and 5 s more.
    await Promise.all([other.publish("Lost", INCUMBENT), sleep(7200)]);
    await lan.link.heal();
    const wire = await record(lan.link);
    sleeper.process.kill("SIGCONT");
    await until("a rename", () => sleeper.renames.length + other.renames.length > 0);
    expect([sleeper.renames, other.renames]).toEqual([["Lost (2)"], []]);
    await sleeper.sees("Lost", addressesOn(lan.host(2).interfaces[0]));
    const aboutKept = ({ bytes }) => Buffer.from(bytes).includes("Kept");
    await wire.waitFor("a probe", (packet) => isProbe(packet) && aboutKept(packet));
    await wire.waitFor("an announcement", (packet) => isAnswer(packet) && aboutKept(packet));
    await wire.waitFor("a question", ({ message }) => message.questions.some(({ type }) => type === "PTR"));
    await sleeper.finish();
  });

  test("an address that vanishes between two sends is withdrawn, and used again when it is back", async () => {
    await using lan = await Lan.create();
    const [publisher, browser] = programsOn(lan.hosts, { platform });
    await Promise.all([publisher.publish("Frail"), browser.browse()]);
    await browser.sees("Frail", addressesOn(lan.host(1).interfaces[0]));
    await publisher.run(changeThenSend, ["address delete 198.51.100.1/24 dev eth0"]);
    await browser.process.waitForJson(({ change }) => change?.service.txt.sent === "after");
    await until("IPv4 to be given up", async () => (await publisher.stack("links"))[1].families.length === 1);
    await lan.host(1).ip("address add 198.51.100.77/24 dev eth0");
    await browser.sees("Frail", ["198.51.100.77", "fd00:a2a::1", "fe80::1%eth0"]);
    await publisher.finish();
    expect([...publisher.troubles, ...publisher.renames]).toEqual([]);
  });

  test("a send from an address that has just been replaced is no trouble", async () => {
    await using lan = await Lan.create({ families: ["IPv4"] });
    const [publisher, browser] = programsOn(lan.hosts, { platform });
    await Promise.all([publisher.publish("Frail"), browser.browse()]);
    const commands = ["address delete 198.51.100.1/24 dev eth0", "address add 198.51.100.77/24 dev eth0"];
    await publisher.run(changeThenSend, commands);
    await browser.process.waitForJson(({ change }) => change?.service.txt.sent === "after");
    await browser.sees("Frail", ["198.51.100.77"]);
    await publisher.finish();
    expect(publisher.troubles).toEqual([]);
  });

  test("an interface that vanishes between two sends takes only its own services and addresses", async () => {
    await using lan = await Lan.create();
    const second = await lan.addLink();
    await lan.host(1).connect(second);
    const wire = await record(lan.link);
    const hosts = [...lan.hosts, await lan.addHost({ links: [second] })];
    const [program, near, far] = programsOn(hosts, { platform });
    await Promise.all([program.publish("Frail"), near.publish("Near"), far.publish("Far")]);
    await Promise.all([program.browse(), near.browse()]);
    await Promise.all([program.sees("Near"), program.sees("Far")]);
    await program.run(changeThenSend, ["link delete eth1"]);
    await program.loses("Far");
    await near.process.waitForJson(({ change }) => change?.service.txt.sent === "after");
    await program.finish();
    expect([program.removals, program.troubles]).toEqual([["Far: link-down"], []]);
    await wire.waitFor("the goodbye", isGoodbye);
    expect(addressesIn(await wire.packets()).filter((address) => /^198\.18|:1:/.test(address))).toEqual([]);
  });

  test("a backlog of datagrams is read once, though a new link replaces the socket that holds it", async () => {
    await using lan = await Lan.create({ families: ["IPv4"] });
    const [busy, stranger] = programsOn(lan.hosts, { platform });
    await Promise.all([busy.browse(), stranger.run(() => {})]);
    busy.process.kill("SIGSTOP");
    // A header cut short has a counter of its own. The pause makes a poll due.
    const backlog = send(stranger, Uint8Array.of(0), { from: "198.51.100.2", times: 200 });
    await Promise.all([backlog, lan.host(1).connect(await lan.addLink()), sleep(2000)]);
    busy.process.kill("SIGCONT");
    await until("the new link", async () => (await busy.stack("links")).length === 3);
    await until("the backlog", async () => (await busy.stack("counters")).badPackets >= 200);
    expect(await busy.stack("counters")).toMatchObject({ badPackets: 200 });
  });

  test("a cable pulled out removes each service once, and plugged in brings them back", async () => {
    await using lan = await Lan.create();
    const [browser, publisher] = programsOn(lan.hosts, { platform });
    await Promise.all([publisher.publish("Wired"), browser.browse()]);
    await browser.sees("Wired");
    await lan.host(1).setCarrier(lan.link, false);
    await browser.loses("Wired");
    await lan.host(1).setCarrier(lan.link, true);
    await browser.sees("Wired");
    expect(browser.removals).toEqual(["Wired: link-down"]);
    await browser.finish();
  });

  test("an interface made again under its old name, between two polls, is gone and then new", async () => {
    await using lan = await Lan.create({ hosts: 0, families: ["IPv4"] });
    const hosts = [await lan.addHost({ links: [] }), await lan.addHost({ links: [] })];
    const layCable = async () => {
      await hosts[0].ip(`link add name usb0 type veth peer name usb0 netns ${hosts[1].netns}`);
      for (const host of hosts)
        await host.ip(`address add 198.18.0.${host.number}/24 dev usb0`, "link set usb0 up");
      for (const host of hosts) {
        await until("usb0", async () => (await host.run("ip", ["link"])).stdout.includes("state UP"));
      }
    };
    await layCable();
    const [browser, publisher] = programsOn(hosts, { platform });
    await Promise.all([publisher.publish("Tethered"), browser.browse({ interfaces: ["usb0"] })]);
    await browser.sees("Tethered");
    browser.process.kill("SIGSTOP");
    await hosts[0].ip("link delete usb0");
    await layCable();
    browser.process.kill("SIGCONT");
    await until("the removal", () => browser.removals.length > 0);
    await browser.sees("Tethered");
    expect(browser.removals).toEqual(["Tethered: link-down"]);
  });

  test("an IPv6 address is used only once it has proved to be no duplicate", async () => {
    await using lan = await Lan.create();
    const wire = await record(lan.link, "udp port 5353 and ip");
    const publisher = new Program(lan.host(1), { platform });
    await publisher.publish("Careful");
    await lan.host(1).run("sysctl", ["-qw", "net.ipv6.conf.eth0.accept_dad=1"]);
    await lan.host(1).ip("address add fd00:a2a::2/64 dev eth0", "address add fd00:a2a::77/64 dev eth0");
    await wire.waitFor("the new address", (packet) => addressesIn([packet]).includes("fd00:a2a::77"));
    expect(addressesIn(await wire.packets())).not.toContain("fd00:a2a::2");
  });

  test("close() resolves only once the goodbyes have left on every link, so the program may exit", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const links = [lan.link, await lan.addLink(), await lan.addLink()];
    for (const link of links.slice(1)) await lan.host(1).connect(link);
    const wires = await Promise.all(links.map((link) => record(link)));
    const program = new Program(lan.host(1), { platform });
    await program.publish("Polite");
    await expect(program.run(({ handles }) => handles[0].close().then(process.exit))).rejects.toThrow(
      "ended (0)",
    );
    for (const wire of wires) {
      for (const group of ["224.0.0.251", "ff02::fb"]) {
        await wire.waitFor(
          `a goodbye to ${group}`,
          (packet) => isGoodbye(packet) && packet.to.address === group,
        );
      }
    }
  });

  test("close() while opening or probing leaves no socket and no timer", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const program = new Program(lan.host(1), { platform });
    const outcomes = await program.run(async ({ require, createMdns, publish }, type) => {
      const { setImmediate, setTimeout } = require("node:timers/promises");
      const outcomes = [];
      const pauses = [0, 1, 2, 3, 4, 6, 8].map((turns) => async () => {
        for (let turn = 0; turn < turns; turn++) await setImmediate();
      });
      const firstProbe = async (mdns) => {
        while (mdns.counters.packetsSent === 0) await setTimeout(5);
      };
      for (const pause of [...pauses, firstProbe]) {
        const mdns = createMdns();
        const outcome = publish({ name: "Brief", type, port: 80, mdns }).catch(({ code }) => code);
        await pause(mdns);
        await mdns.close();
        await setImmediate();
        await setImmediate();
        const left = process.getActiveResourcesInfo().filter((kind) => /UDP|Timeout/.test(kind));
        outcomes.push([await outcome, ...left]);
      }
      return outcomes;
    }, TYPE);
    expect(outcomes).toEqual(Array(8).fill(["closed"]));
    await program.finish();
    expect(program.troubles).toEqual([]);
  });
});
