import { describe, expect, test } from "vitest";
import { Lan, startAvahi, until } from "../src/lan/index.ts";
import { addressesOn, INCUMBENT, PATHS, Program, programsOn } from "./sockets/program.ts";
import { addressesIn, isGoodbye, query, record, send } from "./sockets/wire.ts";

const bare = (nic) => addressesOn(nic).map((address) => address.replace(/%.*/, ""));

describe.concurrent("networks", () => {
  test("20 hosts that claim one name at once end up with 20 names", async () => {
    await using lan = await Lan.create({ hosts: 21 });
    const [browser, ...rivals] = programsOn(lan.hosts);
    await Promise.all([browser.browse(), ...rivals.map((rival) => rival.run(() => {}))]);
    await Promise.all(rivals.map((rival) => rival.publish("Same")));
    const held = () => rivals.map(({ renames }) => renames.at(-1) ?? "Same");
    await until("20 names", () => new Set(held()).size === 20);
    expect(held()).toContain("Same");
    for (const [n, name] of held().entries())
      await browser.sees(name, addressesOn(lan.host(n + 2).interfaces[0]));
    await until("no other name", () => browser.found.size === 20);
  });

  test("with 30% of packets lost, every service is found", async () => {
    await using lan = await Lan.create({ hosts: 4 });
    await lan.link.setLoss(0.3);
    const programs = programsOn(lan.hosts);
    await Promise.all(programs.map((program, n) => program.publish(`Lossy ${n}`)));
    await Promise.all(programs.map((program) => program.browse()));
    await until("four services on each host", () => programs.every(({ found }) => found.size === 4), {
      timeout: 100_000,
    });
    expect(programs.flatMap(({ renames, troubles }) => [...renames, ...troubles])).toEqual([]);
  });

  test("Avahi's reflector carries services and goodbyes across, and its echoes rename nobody", async () => {
    await using lan = await Lan.create({ hosts: 3 });
    const far = await lan.addLink();
    await Promise.all([lan.host(2).connect(far), lan.host(3).connect(far)]);
    const [near, onBoth, browser] = programsOn([
      lan.host(1),
      lan.host(3),
      await lan.addHost({ links: [far] }),
    ]);
    await startAvahi(lan.host(2), { config: "[reflector]\nenable-reflector=yes" });
    await Promise.all([near.publish("Near"), onBoth.publish("Both"), browser.browse()]);
    expect((await browser.sees("Near")).addresses[0].address).toBe("198.51.100.1");
    await browser.sees("Both");

    await lan.host(1).renumber(lan.link, 77);
    await until("the new address", () => browser.addressesOf("Near")?.includes("198.51.100.77"));
    for (const program of [near, onBoth])
      expect(await program.stack("counters")).toMatchObject({ conflicts: 0 });
    await near.finish();
    await browser.loses("Near");
    expect([...near.renames, ...onBoth.renames]).toEqual([]);
  });

  describe.each(PATHS)("on $path", ({ platform }) => {
    test("25 interfaces each get their own addresses, and a datagram is read once", async () => {
      await using lan = await Lan.create();
      const [one, two] = lan.hosts;
      // One cable for each link, laid in one go: the LAN's own way takes seven commands for each.
      const links = Array.from({ length: 24 }, (_, n) => n + 1);
      await one.ip(
        ...links.map((n) => `link add name eth${n} type veth peer name eth${n} netns ${two.netns}`),
      );
      for (const host of lan.hosts) {
        const settings = links.flatMap((n) => [`eth${n}.addr_gen_mode=1`, `eth${n}.disable_ipv6=0`]);
        await host.run("sysctl", ["-qw", ...settings.map((setting) => `net.ipv6.conf.${setting}`)]);
        await host.ip(
          ...links.flatMap((n) => [
            `address add 198.18.${n}.${host.number}/24 dev eth${n}`,
            `address add fe80::${n}:${host.number}/64 dev eth${n} nodad`,
            `link set dev eth${n} up`,
          ]),
        );
      }
      const [publisher, browser, stranger] = programsOn([one, two, two], { platform });
      await Promise.all([publisher.publish("Many"), browser.browse()]);
      const { addresses } = await browser.sees("Many", [
        ...addressesOn(one.interfaces[0]),
        ...links.flatMap((n) => [`198.18.${n}.1`, `fe80::${n}:1%eth${n}`]),
      ]);
      for (const n of links) {
        expect(addresses).toContainEqual({ address: `198.18.${n}.1`, family: "IPv4", interface: `eth${n}` });
      }
      await browser.finish();
      expect([...publisher.troubles, ...browser.troubles, ...publisher.renames]).toEqual([]);

      // A header cut short is counted on its own, apart from the publisher's own traffic.
      for (const from of ["198.18.3.2", "198.18.24.2", "fe80::24:2%eth24"]) {
        await send(stranger, Uint8Array.of(0), { from, via: "eth24" });
      }
      await until("three reports", () => publisher.troubles.length >= 3);
      await publisher.finish();
      expect(publisher.troubles.map(({ message }) => message.replace(/.* from /, "")).sort()).toEqual([
        "198.18.24.2 on eth24",
        "198.18.3.2 on eth3",
        "fe80::24:2 on eth24",
      ]);
    });

    test("IPv6 only", async () => {
      await using lan = await Lan.create({ families: ["IPv6"] });
      const [publisher, browser] = programsOn(lan.hosts, { platform });
      await Promise.all([publisher.publish("Six"), browser.browse()]);
      await browser.sees("Six", ["fd00:a2a::1", "fe80::1%eth0"]);
      await publisher.finish();
      await browser.loses("Six");
      expect([...publisher.troubles, ...browser.troubles]).toEqual([]);
    });

    test("loopback only, until a link comes and again once it has gone", async () => {
      await using lan = await Lan.create({ hosts: 0 });
      const host = await lan.addHost({ links: [] });
      const [publisher, browser] = programsOn([host, host], { platform });
      await Promise.all([publisher.publish("Alone"), browser.browse()]);
      await browser.sees("Alone", ["127.0.0.1", "::1"]);
      await browser.sees("Alone", addressesOn(await host.connect(lan.link)));
      await host.disconnect(lan.link);
      await browser.sees("Alone", ["127.0.0.1", "::1"]);
      expect(publisher.renames).toEqual([]);
    });

    test("two links each hear only their own addresses, and a browser on both lists one service", async () => {
      await using lan = await Lan.create();
      const second = await lan.addLink();
      await Promise.all(lan.hosts.map((host) => host.connect(second)));
      const wires = await Promise.all([record(lan.link), record(second)]);
      const [publisher, browser] = programsOn(lan.hosts, { platform });
      const nics = lan.host(1).interfaces;
      const [{ host }] = await Promise.all([publisher.publish("Twice"), browser.browse()]);
      const { addresses } = await browser.sees(
        "Twice",
        nics.flatMap((nic) => addressesOn(nic, nic.name)),
      );
      expect(addresses).toContainEqual({ address: "198.18.1.1", family: "IPv4", interface: "eth1" });
      expect(browser.changes.filter(({ type }) => type === "added")).toHaveLength(1);

      await send(browser, query(host, "A", { id: 7 }), { from: "198.18.1.2", port: 0 });
      await wires[1].waitFor("a reply", ({ message }) => message.response && message.id === 7);
      await publisher.finish();
      for (const [n, wire] of wires.entries()) {
        await wire.waitFor("the goodbye", isGoodbye);
        expect(addressesIn(await wire.packets())).toEqual(bare(nics[n]).sort());
      }
    });

    test("a link that comes late is probed, announced on and asked", async () => {
      await using lan = await Lan.create({ hosts: 1 });
      const late = await lan.addLink();
      const programs = programsOn([lan.host(1), await lan.addHost({ links: [late] })], { platform });
      const [early, waiting] = programs;
      await Promise.all([
        early.publish("Early"),
        early.publish("Taken"),
        waiting.publish("Taken", INCUMBENT),
      ]);
      await Promise.all(programs.map((program) => program.browse()));
      const nic = await lan.host(1).connect(late);
      await waiting.sees("Early", addressesOn(nic));
      await waiting.sees("Taken (2)", addressesOn(nic));
      await early.sees("Taken", addressesOn(lan.host(2).interfaces[0], "eth1"));
      await until("word of the rename", () => early.renames.length > 0);
      expect([early.renames, waiting.renames]).toEqual([["Taken (2)"], []]);
    });

    test("a renumbered link replaces the addresses, and the service keeps its name", async () => {
      await using lan = await Lan.create();
      const [publisher, browser] = programsOn(lan.hosts, { platform });
      await Promise.all([publisher.publish("Moving"), browser.browse()]);
      await browser.sees("Moving", addressesOn(lan.host(1).interfaces[0]));
      await browser.sees("Moving", addressesOn(await lan.host(1).renumber(lan.link, 77)));
      expect([...publisher.renames, ...browser.removals]).toEqual([]);
      await publisher.finish();
      await browser.loses("Moving");
    });

    test("two interfaces on one link are no conflict", async () => {
      await using lan = await Lan.create();
      const host = lan.host(1);
      await host.connect(lan.link);
      await host.renumber(lan.link, 101);
      // Linux would drop IPv4 from its own address, which other systems deliver.
      await host.run("sysctl", ["-qw", "net.ipv4.conf.all.accept_local=1"]);
      const publisher = new Program(host, { platform });
      const browser = new Program(lan.host(2));
      await Promise.all([publisher.publish("Twin"), browser.browse()]);
      await browser.sees(
        "Twin",
        host.interfaces.flatMap((nic) => addressesOn(nic)),
      );
      expect(await publisher.stack("counters")).toMatchObject({ conflicts: 0 });
      await publisher.finish();
      await browser.loses("Twin");
      expect([...publisher.renames, ...publisher.troubles]).toEqual([]);
    });
  });
});
