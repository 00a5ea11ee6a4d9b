// What real sockets put on the wire, and what they take from it.
import { describe, expect, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { addressesOn, PATHS, Program, programsOn, TYPE } from "./sockets/program.ts";
import { announcement, GROUP, isAnswer, isGoodbye, query, record, send } from "./sockets/wire.ts";

const FOREIGN = ["203.0.113.9", "2001:db8::9"];

/** Gives host 2 addresses outside the link's subnets, and host 1 a route back to them. */
async function addForeignAddresses(lan) {
  await lan.host(2).ip(...FOREIGN.map((address) => `address add ${address} dev eth0 nodad`));
  await lan.host(1).ip(...FOREIGN.map((address) => `route add ${address} dev eth0`));
}

const acceptAnySource = (host) =>
  host.run("sysctl", ["-qw", ...["all", "eth0", "eth1"].map((name) => `net.ipv4.conf.${name}.rp_filter=0`)]);

/** A socket is read in order, so once these are listed, all that was multicast before them has been judged. */
async function multicastMarkers(stranger, browser) {
  await send(stranger, announcement("Marker4"), { from: "198.51.100.2" });
  await send(stranger, announcement("Marker6"), { from: "fd00:a2a::2" });
  await Promise.all([browser.sees("Marker4"), browser.sees("Marker6")]);
}

describe.concurrent.each(PATHS)("on $path", ({ platform }) => {
  test("[6762-3-a] [6762-5.2-h] questions go from port 5353 to the groups, where answers are heard", async () => {
    await using lan = await Lan.create();
    const wire = await record(lan.link, "udp");
    const [browser, stranger] = programsOn(lan.hosts, { platform });
    await browser.browse();
    for (const address of Object.values(GROUP)) {
      // Only the one-shot query has an id.
      const isNormal = ({ to, message }) => to.address === address && message.id === 0;
      expect(await wire.waitFor(`a query to ${address}`, isNormal)).toMatchObject({
        from: { port: 5353 },
        to: { port: 5353 },
        message: { response: false, questions: [{ type: "PTR", unicastResponse: false }] },
      });
    }
    await multicastMarkers(stranger, browser);
  });

  test("[6762-6-h] [6762-11-a] all but one-shot queries leaves from port 5353, all with a hop limit of 255, replies by unicast too", async () => {
    await using lan = await Lan.create();
    const wire = await record(lan.link, "udp");
    const [publisher, stranger] = programsOn(lan.hosts, { platform });
    const { host } = await publisher.publish("Loud");
    const askers = ["198.51.100.2", "fd00:a2a::2", "fe80::2%eth0"];
    for (const [n, from] of askers.entries()) {
      await send(stranger, query(host, "A", { id: n + 1 }), { from, port: 4000 });
      await wire.waitFor("a legacy reply", ({ to, message }) => to.port === 4000 && message.id === n + 1);
      await send(stranger, query(host, "A", { unicastResponse: true }), { from });
      await wire.waitFor("a QU reply", ({ to }) => to.port === 5353 && to.address === from.split("%")[0]);
    }
    await publisher.finish();
    await wire.waitFor("the goodbye", isGoodbye);
    const ours = (await wire.packets()).filter(({ from }) => /[.:]1$/.test(from.address));
    expect(new Set(ours.map(({ to }) => to.address)).size).toBe(5);
    const isOneShot = ({ message }) => !message.response && message.id !== 0;
    expect(ours.filter(({ from }) => from.port !== 5353)).toEqual(ours.filter(isOneShot));
    expect(new Set(ours.filter(isOneShot).map(({ to }) => to.address))).toEqual(
      new Set(Object.values(GROUP)),
    );
    expect(new Set(ours.map(({ hopLimit }) => hopLimit))).toEqual(new Set([255]));
    const questions = ours.flatMap(({ message }) => (message.response ? [] : message.questions));
    expect(new Set(questions.map(({ unicastResponse }) => unicastResponse))).toEqual(new Set([false]));
  });

  test("[6762-5.5-a] a query sent straight to an address is answered by unicast, from that address", async () => {
    await using lan = await Lan.create();
    await lan.host(1).ip("address add 198.51.100.111/24 dev eth0 label eth0:1");
    await addForeignAddresses(lan);
    const wire = await record(lan.link);
    const [publisher, stranger] = programsOn(lan.hosts, { platform });
    const { host } = await publisher.publish("Direct");
    for (const [from, to] of [
      [FOREIGN[0], "198.51.100.1"],
      [FOREIGN[1], "fd00:a2a::1"],
    ]) {
      await send(stranger, query(host, "A"), { from, to, port: 4000 });
    }
    for (const [from, to] of [
      ["198.51.100.2", "198.51.100.1"],
      ["198.51.100.2", "198.51.100.111"],
      ["fd00:a2a::2", "fd00:a2a::1"],
      ["fe80::2%eth0", "fe80::1%eth0"],
    ]) {
      await send(stranger, query(host, "A"), { from, to });
      const isReply = (packet) =>
        from.startsWith(packet.to.address) && packet.from.address === to.split("%")[0];
      expect(isAnswer(await wire.waitFor(`a reply from ${to}`, isReply))).toBe(true);
    }
    expect((await wire.packets()).filter(({ to }) => FOREIGN.includes(to.address))).toEqual([]);
  });

  test("[6762-6-h] [6762-11-c] a response from another port, or by unicast from afar, is discarded", async () => {
    await using lan = await Lan.create();
    await addForeignAddresses(lan);
    await using crowded = await Lan.create();
    await addForeignAddresses(crowded);
    // Where the port is already held, no socket is bound to an address, and a wildcard one gets the unicast.
    await new Program(crowded.host(1)).run(async ({ require }) => {
      for (const [type, address] of Object.entries({ udp4: "127.0.0.1", udp6: "::1" })) {
        const socket = require("node:dgram").createSocket({ type, reuseAddr: true });
        await new Promise((resolve) => socket.bind(5353, address, resolve));
      }
    });
    for (const { hosts } of [lan, crowded]) {
      const [browser, stranger] = programsOn(hosts, { platform });
      await browser.browse();
      await send(stranger, announcement("Port4"), { from: "198.51.100.2", port: 4000 });
      await send(stranger, announcement("Port6"), { from: "fd00:a2a::2", port: 4000 });
      await send(stranger, announcement("Afar4"), { from: FOREIGN[0], to: "198.51.100.1" });
      await send(stranger, announcement("Afar6"), { from: FOREIGN[1], to: "fd00:a2a::1" });
      await multicastMarkers(stranger, browser);
      expect([...browser.found.keys()].sort()).toEqual(["Marker4", "Marker6"]);
    }
  });

  test("nothing is sent on an interface that was left out, not even IGMP or MLD", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const host = lan.host(1);
    const chosen = await lan.addLink();
    const [nic, neighbour] = await Promise.all([host.connect(chosen), lan.addHost()]);
    await host.connect(await lan.addLink());
    // The one left out is eth0, which has the default route.
    const [leftOut, used] = await Promise.all([record(lan.link, "ip or ip6"), record(chosen, "ip or ip6")]);
    const program = new Program(host, { platform });
    const selection = { interfaces: ["lo", "eth1", "eth2"] };
    await Promise.all([program.publish("Shy", selection), program.browse(selection)]);
    await until("our own service", () => program.addressesOf("Shy")?.includes(nic.ipv4));

    // Its goodbyes are for an interface that the system no longer knows.
    await program.run(({ require, handles }) => {
      require("node:child_process").execFileSync("ip", ["link", "delete", "eth1"]);
      return handles[0].close();
    });
    await program.finish();
    await neighbour.run("bash", ["-c", "echo marker >/dev/udp/224.0.0.1/9"]);
    await until("the marker", async () =>
      (await leftOut.frames()).some(({ bytes }) => bytes.includes("marker")),
    );

    const kindsIn = async (wire) => {
      const groups = ["e00000fb", `ff02${"0".repeat(26)}fb`].map((hex) => Buffer.from(hex, "hex"));
      const frames = (await wire.frames()).filter(({ bytes }) =>
        groups.some((group) => bytes.includes(group)),
      );
      const kinds = { "4 2": "IGMP", "6 0": "MLD", "4 17": "UDP over IPv4", "6 17": "UDP over IPv6" };
      const kindOf = ({ bytes }) => kinds[bytes[14] >> 4 === 4 ? `4 ${bytes[23]}` : `6 ${bytes[20]}`];
      return [...new Set(frames.map(kindOf))].sort();
    };
    expect(await kindsIn(used)).toEqual(["IGMP", "MLD", "UDP over IPv4", "UDP over IPv6"]);
    expect(await kindsIn(leftOut)).toEqual([]);
  });

  test("nothing is taken from an interface that was left out, though another program listens there", async () => {
    await using lan = await Lan.create();
    const other = await lan.addLink();
    await Promise.all(lan.hosts.map((host) => host.connect(other)));
    const [curious, browser, stranger] = programsOn([lan.host(1), ...lan.hosts], { platform });
    await curious.browse();
    await browser.browse({ interfaces: ["eth0"] });
    for (const [n, from] of ["198.18.1.2", "fd00:a2a:1::2", "fe80::1:2%eth1"].entries()) {
      await send(stranger, announcement(`Other${n}`), { from, via: "eth1" });
      await curious.sees(`Other${n}`);
    }
    await multicastMarkers(stranger, browser);
    expect([...browser.found.keys()].sort()).toEqual(["Marker4", "Marker6"]);
  });

  test("one family alone is used and advertised", async () => {
    await using lan = await Lan.create();
    const wire = await record(lan.link);
    const [publisher, browser] = programsOn(lan.hosts, { platform });
    await Promise.all([publisher.publish("Four", { families: ["IPv4"] }), browser.browse()]);
    await browser.sees("Four", ["198.51.100.1"]);
    await publisher.finish();
    await wire.waitFor("the goodbye", isGoodbye);
    expect((await wire.packets()).filter(({ from }) => from.address.endsWith(":1"))).toEqual([]);
  });
});

describe.concurrent("on Linux", () => {
  test("[6762-11-b] a response to the group is on-link whatever its source, and its link is known", async () => {
    await using lan = await Lan.create();
    const second = await lan.addLink();
    await Promise.all(lan.hosts.map((host) => host.connect(second)));
    await lan
      .host(1)
      .run("sysctl", ["-qw", "net.ipv4.conf.all.rp_filter=0", "net.ipv4.conf.eth1.rp_filter=0"]);
    const sources = [...FOREIGN, "169.254.0.9", "198.51.100.99"];
    await lan.host(2).ip(...sources.map((address) => `address add ${address} dev eth1 nodad`));
    const [browser, stranger] = programsOn(lan.hosts);
    await browser.browse();
    for (const [n, from] of sources.entries()) {
      await send(stranger, announcement(`Foreign${n}`), { from, via: "eth1" });
    }
    await multicastMarkers(stranger, browser);
    for (const n of sources.keys()) {
      expect((await browser.sees(`Foreign${n}`)).addresses).toMatchObject([{ interface: "eth1" }]);
    }
  });

  test("a sender on an interface that was left out passes for no neighbour, whatever its address", async () => {
    await using lan = await Lan.create();
    const other = await lan.addLink();
    await Promise.all(lan.hosts.map((host) => host.connect(other)));
    await acceptAnySource(lan.host(1));
    const sources = ["203.0.113.9", "169.254.0.9", "198.51.100.99"];
    await lan
      .host(2)
      .ip(...sources.map((address) => `address add ${address} dev eth1`), "address add 169.254.0.8 dev eth0");
    const [curious, browser, stranger] = programsOn([lan.host(1), ...lan.hosts]);
    await Promise.all([curious.browse(), browser.browse({ interfaces: ["eth0"] })]);
    for (const [n, from] of sources.entries()) {
      await send(stranger, announcement(`Other${n}`), { from, times: 50 });
      await curious.sees(`Other${n}`);
    }
    await send(stranger, announcement("Neighbour"), { from: "169.254.0.8" });
    await browser.sees("Neighbour");
    expect([...browser.found.keys()]).toEqual(["Neighbour"]);
  });

  test("past 20 links, a self-assigned neighbour is heard at once and on its own link", async () => {
    await using lan = await Lan.create();
    const bridges = Array.from({ length: 25 }, (_, n) => [
      `link add name v${n} type veth peer name w${n}`,
      `address add 10.77.${n}.1/24 dev v${n}`,
      `link set dev w${n} up`,
      `link set dev v${n} up`,
    ]);
    await lan.host(1).ip(...bridges.flat());
    const last = await lan.addLink();
    await Promise.all(lan.hosts.map((host) => host.connect(last)));
    await acceptAnySource(lan.host(1));
    await lan.host(2).ip("address add 169.254.0.8 dev eth0", "address add 169.254.0.9 dev eth1");
    const [browser, stranger] = programsOn(lan.hosts);
    await browser.browse();
    await until("every link", async () => (await browser.stack("links")).length > 25);
    for (const [name, from] of Object.entries({ eth0: "169.254.0.8", eth1: "169.254.0.9" })) {
      await send(stranger, announcement(name), { from });
      expect((await browser.sees(name)).addresses).toMatchObject([{ interface: name }]);
    }
  });

  test("300 services fit packets of 1440 bytes, and all reach a browser", async () => {
    await using lan = await Lan.create();
    const wire = await record(lan.link);
    const [publisher, browser] = programsOn(lan.hosts);
    await publisher.run(async ({ publish, handles }, type) => {
      const txt = { padding: "x".repeat(100) };
      const all = Array.from({ length: 300 }, (_, n) => publish({ name: `Bulk ${n}`, type, port: 80, txt }));
      handles.push(...(await Promise.all(all)));
    }, TYPE);
    await browser.browse();
    await until("300 services", () => browser.found.size === 300);
    await publisher.finish();
    await until("300 goodbyes", () => browser.found.size === 0);
    const largest = Math.max(...(await wire.packets()).map(({ bytes }) => bytes.length));
    expect(largest).toBeGreaterThan(1300);
    expect(largest).toBeLessThanOrEqual(1440);
  });

  test("each socket asks for a receive buffer of 1 MiB", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    await new Program(lan.host(1)).browse();
    const cap = Number(
      (await lan.host(1).run("sysctl", ["-n", "net.core.rmem_max"], { check: false })).stdout,
    );
    const { stdout } = await lan.host(1).run("ss", ["-Huanm", "sport = :5353"]);
    const sizes = new Set(stdout.match(/(?<=,rb)\d+/g).map(Number));
    // Linux doubles the request. Older kernels do not show the cap inside a namespace.
    expect([...sizes]).toEqual([
      cap ? 2 * Math.min(cap, 2 ** 20) : expect.toSatisfy((size) => size > 212_992),
    ]);
  });

  test("on a narrow link the system fragments a large packet", async () => {
    await using lan = await Lan.create();
    await Promise.all(lan.hosts.map((host) => host.ip("link set dev eth0 mtu 1280")));
    const [publisher, browser] = programsOn(lan.hosts);
    const txt = Object.fromEntries([..."abcde"].map((key) => [key, key.repeat(250)]));
    await Promise.all([publisher.publish("Wide", { txt }), browser.browse()]);
    expect(await browser.sees("Wide", addressesOn(lan.host(1).interfaces[0]))).toMatchObject({ txt });
    expect(publisher.troubles).toEqual([]);
  });
});
