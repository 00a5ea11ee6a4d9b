// The real socket layer on a model of each operating system, in virtual time.
import { encode, Name } from "@earshot/dns-wire";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { addressesIn, createMdns, nodePlatform } from "../../src/index.ts";
import { systemOf } from "../../src/node/system.ts";
import { NodeTransport } from "../../src/node/transport.ts";
import { Computer } from "./models/computer.ts";
import { LINUX, MACOS, SYSTEMS, WINDOWS } from "./models/systems.ts";

let computer: Computer;

vi.mock("node:dgram", () => ({ createSocket: (options) => computer.createSocket(options) }));
vi.mock("node:os", () => ({
  networkInterfaces: () => computer.networkInterfaces(),
  hostname: () => "laptop",
}));
vi.mock("node:timers/promises", () => ({
  setTimeout: (delay) => new Promise((resolve) => setTimeout(resolve, delay)),
  setImmediate: () => new Promise((resolve) => setImmediate(resolve)),
}));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.clearAllTimers());

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);
const BYTES = Uint8Array.of(1);
const FAMILIES = ["IPv4", "IPv6"];

/** A computer on two networks. */
function boot(system) {
  computer = new Computer(system);
  return [
    computer.add("wired", ["192.0.2.1/24", "fd00:1::1/64", "fe80::1:1/64"]),
    computer.add("Wi-Fi 2", ["198.51.100.1/24", "fd00:2::1/64", "fe80::2:1/64"]),
  ];
}

async function open(selection = {}) {
  const seen = { links: [], heard: [], troubles: [], wakes: 0 };
  const transport = new NodeTransport(systemOf(computer.system.platform), selection, {
    links: (links) => Object.assign(seen, { links }),
    datagram: ({ link, address }) => seen.heard.push(`${address} on ${link}`),
    woke: () => seen.wakes++,
    trouble: (error) => seen.troubles.push(error),
  });
  await Promise.all([transport.ready, pass(500)]);
  return Object.assign(seen, { transport });
}

const namesOf = ({ links }) => links.filter(({ loopback }) => !loopback).map(({ name }) => name);
const sentOn = ({ name }) => computer.sent.filter(({ link, bytes }) => link === name && bytes === BYTES);

function multicast({ transport }, { name }, bytes = BYTES) {
  for (const family of FAMILIES) transport.send({ bytes, link: name, family });
}

describe.each(SYSTEMS)("on $platform", (system) => {
  test("each datagram is heard once, with its link", async () => {
    const [wired, wifi] = boot(system);
    const { heard } = await open();
    for (const from of ["192.0.2.9", "fd00:1::9", "fe80::9", "169.254.0.9"])
      computer.receive(wired, BYTES, { from });
    for (const from of ["198.51.100.9", "fe80::9"]) computer.receive(wifi, BYTES, { from });
    await pass(0);
    expect(heard).toEqual([
      "192.0.2.9 on wired",
      "fd00:1::9 on wired",
      "fe80::9 on wired",
      "169.254.0.9 on wired",
      "198.51.100.9 on Wi-Fi 2",
      "fe80::9 on Wi-Fi 2",
    ]);
  });

  test("a docked laptop tells its two links to one network apart", async () => {
    const [wired] = boot(system);
    const dock = computer.add("dock", ["192.0.2.2/24"]);
    const { heard } = await open();
    for (const nic of [dock, wired]) computer.receive(nic, BYTES, { from: "192.0.2.9" });
    await pass(0);
    expect(heard).toEqual(["192.0.2.9 on dock", "192.0.2.9 on wired"]);
  });

  test.each(["br_lan", "Büro", "以太网 2", "5g0"])(
    "an interface named %s hears and reaches fe80::9",
    async (name) => {
      boot(system);
      const nic = computer.add(name, ["fe80::3:1/64"]);
      const { heard, transport } = await open();
      computer.receive(nic, BYTES, { from: "fe80::9" });
      transport.send({ bytes: BYTES, link: name, family: "IPv6", to: { address: "fe80::9", port: 5353 } });
      await pass(0);
      expect(heard).toEqual([`fe80::9 on ${name}`]);
      expect(sentOn(nic)).toMatchObject([{ to: "fe80::9" }]);
    },
  );

  test("multicast and one-shot queries leave on their own link, and nothing on one that is left out", async () => {
    const [, wifi] = boot(system);
    const stack = await open({ interfaces: [wifi.name] });
    multicast(stack, wifi);
    for (const family of FAMILIES) stack.transport.sendOneShot({ bytes: BYTES, link: wifi.name, family });
    await pass(0);
    expect(computer.sent.map(({ link }) => link)).toEqual(Array(4).fill(wifi.name));
    expect([...computer.reportedOn]).toEqual([wifi.name]);
  });

  test("a link that returns ENOBUFS holds up no other, is reported once, and is used again when it clears", async () => {
    const [wired, wifi] = boot(system);
    const stack = await open();
    wired.jammed = true;
    for (let n = 0; n < 100; n++) for (const nic of [wired, wifi]) multicast(stack, nic);
    await pass(0);
    expect(sentOn(wifi)).toHaveLength(200);
    await pass(20_000);
    expect(stack.troubles).toMatchObject(
      FAMILIES.map((family) => ({
        code: "send-failed",
        message: expect.stringContaining(`${family} multicast on wired`),
      })),
    );
    wired.jammed = false;
    await pass(5000);
    multicast(stack, wired);
    await pass(0);
    expect([sentOn(wired).length, stack.wakes]).toEqual([2, 1]);
  });

  test("a link that stays jammed does not keep the event loop spinning, nor close() waiting", async () => {
    const [wired] = boot(system);
    const stack = await open();
    wired.jammed = true;
    multicast(stack, wired);
    await pass(3000);
    let spinning = 0;
    for (let step = 0; step < 1000; step++) {
      await pass(20);
      if ([...computer.sockets].some(({ unsent }) => unsent.length > 0)) spinning++;
    }
    expect(spinning).toBeLessThan(100);
    await Promise.all([stack.transport.close(), pass(200)]);
    expect(computer.sockets.size).toBe(0);
  });

  test("a wake is told before the sockets are reopened, and again after", async () => {
    boot(system);
    const stack = await open();
    const [old] = computer.sockets;
    const wasOpen = [];
    Object.defineProperty(stack, "wakes", {
      get: () => 0,
      set: () => wasOpen.push(computer.sockets.has(old)),
    });
    vi.setSystemTime(Date.now() + 60_000);
    await pass(2000);
    expect(wasOpen).toEqual([true, false]);
  });

  test("hearing goes on after a receive error", async () => {
    const [wired] = boot(system);
    const { heard } = await open();
    for (const socket of computer.sockets) socket.failToRead("ENOBUFS");
    await pass(100);
    computer.receive(wired, BYTES, { from: "192.0.2.9" });
    computer.receive(wired, BYTES, { from: "fd00:1::9", to: "fd00:1::1" });
    await pass(0);
    expect(heard).toEqual(["192.0.2.9 on wired", "fd00:1::9 on wired"]);
  });

  test("a receive error that always returns does not have the sockets reopened without a pause", async () => {
    boot(system);
    await open();
    const failed = new Set();
    const opened = computer.sockets.size;
    for (let step = 0; step < 50; step++) {
      for (const socket of computer.sockets)
        if (!failed.has(socket)) failed.add(socket) && socket.failToRead("EIO");
      await pass(100);
    }
    expect(failed.size / opened).toBe(4);
  });

  test("the port is shared with the system's responder", async () => {
    boot(system);
    computer.portHolder = "shared";
    const stack = await open();
    expect([namesOf(stack), stack.troubles]).toEqual([["wired", "Wi-Fi 2"], []]);
  });

  test("a port that is not shared is port-in-use, with a command that this system has", async () => {
    boot(system);
    computer.portHolder = "alone";
    const command = { linux: "ss -ulpn", darwin: "lsof", win32: "netstat" }[system.platform];
    await expect(open()).rejects.toMatchObject({
      code: "port-in-use",
      message: expect.stringContaining(command),
    });
  });

  test("a port that is held for an instant is waited for", async () => {
    boot(system);
    computer.portHolder = "alone";
    setTimeout(() => Object.assign(computer, { portHolder: undefined }), 50);
    expect(namesOf(await open())).toHaveLength(2);
  });

  test("an address that is still tentative is not used until it is settled", async () => {
    boot(system);
    const nic = computer.add("new", ["169.254.7.7/16", "fe80::3:1/64"], {
      tentative: ["169.254.7.7", "fe80::3:1"],
    });
    const stack = await open();
    expect(namesOf(stack)).not.toContain("new");
    nic.tentative = [];
    await pass(2000);
    expect(stack.links.at(-1)).toMatchObject({ name: "new", families: FAMILIES });
  });

  test("without a list of interfaces there is loopback, and advice that fits the system", async () => {
    boot(system);
    computer.refusesToList = true;
    const { links, troubles } = await open();
    expect(links).toMatchObject([{ name: system.loopback }]);
    expect(troubles).toMatchObject([{ code: "no-interface" }]);
    expect(troubles[0].message.includes("AF_NETLINK")).toBe(system === LINUX);
  });

  test("a link-local address is handed out with a zone that leads to its link", async () => {
    const [, wifi] = boot(system);
    const platform = {
      ...nodePlatform,
      open: (selection, listener) => new NodeTransport(systemOf(system.platform), selection, listener),
    };
    const mdns = createMdns({ platform });
    const watched = mdns.watch("printer.local", "AAAA");
    const resolving = mdns.resolveHost("printer.local");
    onTestFinished(() => watched.close());
    await pass(500);
    const name = Name.parse("printer.local");
    const answers = [{ name, type: "AAAA", class: 1, cacheFlush: true, ttl: 120, address: "fe80::9" }];
    computer.receive(wifi, encode({ response: true, answers }), { from: "fe80::9" });
    await pass(100);
    const expected = [
      { address: system === WINDOWS ? "fe80::9%3" : "fe80::9%Wi-Fi 2", interface: "Wi-Fi 2" },
    ];
    expect(await resolving).toMatchObject(expected);
    expect(addressesIn(watched.snapshot())).toMatchObject(expected);
    expect(addressesIn(mdns.recall(name))).toMatchObject(expected);
    expect(computer.nicAt(expected[0].address)).toBe(wifi);
  });
});

describe.each([
  { system: MACOS, name: "utun3", cidrs: ["100.64.0.1/32", "fe80::3:1/64"], mac: undefined },
  { system: MACOS, name: "ipsec0", cidrs: ["fe80::3:1/64"], mac: undefined },
  { system: MACOS, name: "awdl0", cidrs: ["fe80::3:1/64"], mac: "02:00:00:00:00:aa" },
  { system: MACOS, name: "llw0", cidrs: ["fe80::3:1/64"], mac: "02:00:00:00:00:aa" },
  { system: MACOS, name: "en5", cidrs: ["fe80::aede:48ff:fe00:1122/64"], mac: "ac:de:48:00:11:22" },
  { system: WINDOWS, name: "Office VPN", cidrs: ["100.64.0.1/32"], mac: undefined },
  { system: WINDOWS, name: "Teredo Tunneling Pseudo-Interface", cidrs: ["fe80::3:1/64"], mac: undefined },
])("$name on $system.platform", ({ system, name, cidrs, mac }) => {
  test("is left out unless it is named", async () => {
    boot(system);
    computer.add(name, cidrs, { mac });
    expect(namesOf(await open())).toEqual(["wired", "Wi-Fi 2"]);
    expect(computer.reportedOn).not.toContain(name);
    expect(namesOf(await open({ interfaces: [name] }))).toEqual([name]);
  });
});

test("on macOS, a tunnel that accepts sends does not hide that the Local Network permission is missing", async () => {
  for (const nic of boot(MACOS)) nic.refuse = "EHOSTUNREACH";
  computer.add("utun0", ["fe80::3:1/64"], { mac: undefined });
  const stack = await open();
  for (const link of stack.links) multicast(stack, link);
  await pass(5000);
  expect(stack.troubles).toMatchObject([{ code: "send-denied" }]);
});

test("on Windows, a colon in an interface's name marks no alias", async () => {
  boot(WINDOWS);
  computer.add("wired: dock", ["203.0.113.1/24"]);
  expect(namesOf(await open())).toEqual(["wired", "Wi-Fi 2", "wired: dock"]);
});
