import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { Lan, requireTool, startAvahi, until } from "../src/lan/index.ts";

const LAN_COMMAND = fileURLToPath(new URL("../lan", import.meta.url));

/** Prints each datagram it hears, and sends each line of input (`ADDRESS TEXT [COUNT]`). */
async function chat(host) {
  const program = `
    const socket = require("node:dgram").createSocket("udp4").on("message", (text) => console.log(String(text)));
    socket.bind(7000, () => console.log("bound"));
    require("node:readline").createInterface(process.stdin).on("line", (line) => {
      const [address, text, count = 1] = line.split(" ");
      for (let n = 0; n < count; n++) socket.send(text, 7000, address);
    });`;
  const running = host.spawn(process.execPath, ["-e", program]);
  await running.waitForLine("bound");
  return running;
}

async function addressesOf(host) {
  const { stdout } = await host.run("ip", ["-json", "address"]);
  return JSON.parse(stdout).flatMap(({ addr_info }) => addr_info.map(({ local }) => local));
}

describe("the test LAN", () => {
  test("gives each host its own name, /run and addresses", async () => {
    await using lan = await Lan.create();
    const [one, two] = lan.hosts;
    await one.run("touch", ["/run/mine"]);
    expect((await two.run("ls", ["/run"])).stdout).not.toContain("mine");
    expect((await two.run("hostname")).stdout).toBe("h2");
    expect(await addressesOf(two)).toEqual(["127.0.0.1", "::1", "198.51.100.2", "fd00:a2a::2", "fe80::2"]);
  });

  test("has hosts with one family or with loopback alone", async () => {
    await using lan = await Lan.create({ hosts: 0 });
    const routable = async (options) => (await addressesOf(await lan.addHost(options))).slice(2);
    expect(await routable({ families: ["IPv4"] })).toEqual(["198.51.100.1"]);
    expect(await routable({ families: ["IPv6"] })).toEqual(["fd00:a2a::2", "fe80::2"]);
    expect(await routable({ links: [] })).toEqual([]);
  });

  test("adds, renumbers, unplugs and removes links while hosts run", async () => {
    await using lan = await Lan.create();
    const [one, two] = lan.hosts;
    const [sender, receiver] = await Promise.all(lan.hosts.map(chat));
    const late = await lan.addLink();
    await Promise.all([one.connect(late), two.connect(late)]);
    expect(await two.renumber(late, 77)).toMatchObject({ name: "eth1", ipv4: "198.18.1.77" });
    await two.setCarrier(late, false);
    await two.setCarrier(late, true);
    sender.writeLine("198.18.1.77 hello");
    await receiver.waitForLine("hello");
    await two.disconnect(late);
    expect(await addressesOf(two)).toHaveLength(5);
  });

  test("loses a share of packets, and captures them all", async () => {
    const folder = mkdtempSync(join(tmpdir(), "earshot-lan-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    await using lan = await Lan.create();
    const [sender, receiver] = await Promise.all(lan.hosts.map(chat));
    const { file } = await lan.link.capture(join(folder, "lossy.pcap"), "udp");
    const captured = async () =>
      (await lan.host(1).run("tcpdump", ["-Zroot", "-nqr", file])).stdout.split("\n");
    await lan.link.setLoss(0.5);
    sender.writeLine("198.51.100.2 lossy 100");
    await until("100 packets", async () => (await captured()).length === 100);
    await lan.link.setLoss(0);
    sender.writeLine("198.51.100.2 last");
    await receiver.waitForLine("last");
    const heard = receiver.lines.filter((line) => line === "lossy").length;
    expect(heard).toBeGreaterThan(15);
    expect(heard).toBeLessThan(85);
  });

  test("partitions and heals", async () => {
    await using lan = await Lan.create({ hosts: 3 });
    const [one, two, three] = await Promise.all(lan.hosts.map(chat));
    one.writeLine("198.51.100.3 before");
    await three.waitForLine("before");
    await lan.link.partition([lan.host(1), lan.host(2)]);
    one.writeLine("198.51.100.3 across");
    one.writeLine("198.51.100.2 within");
    await two.waitForLine("within");
    await lan.link.heal();
    one.writeLine("198.51.100.3 healed");
    await three.waitForLine("healed");
    expect(three.lines).toEqual(["bound", "before", "healed"]);
  });

  test("runs scripts against the source, and passes on signals and the exit status", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const running = lan.host(1).script(`
      import { Name } from "@earshot/dns-wire";
      process.on("SIGTERM", () => process.exit(7)).stdin.resume();
      console.log(JSON.stringify({ labels: Name.parse("a.local").labelCount }));`);
    expect(await running.waitForJson()).toEqual({ labels: 2 });
    expect(await running.close()).toEqual({ code: 7, signal: null });
    await expect(running.waitForLine("never")).rejects.toThrow(
      /ended \(7\) without printing never\n.*labels/,
    );
  });

  test("runs Avahi on a host", async () => {
    await using lan = await Lan.create();
    await Promise.all(lan.hosts.map((host) => startAvahi(host)));
    const { stdout } = await lan.host(1).run("avahi-resolve", ["-4", "--name", "h2.local"]);
    expect(stdout).toBe("h2.local\t198.51.100.2");
  });

  test("ends every process when its owner is killed", async () => {
    const program = `
      import { Lan, until } from "${new URL("../src/lan/index.ts", import.meta.url)}";
      const sleeper = (await Lan.create({ hosts: 1 })).host(1).spawn("sleep", ["100"]);
      console.log(String(await until("its id", () => sleeper.pid)));`;
    const owner = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", program]);
    const sleeper = `/proc/${Number(await new Promise((resolve) => owner.stdout.once("data", resolve)))}`;
    expect(existsSync(sleeper)).toBe(true);
    owner.kill("SIGKILL");
    await until("the sleeper to end", () => !existsSync(sleeper));
  });

  test("names the package of a missing tool", () => {
    expect(() => requireTool("nft", "/nowhere")).toThrow("sudo apt-get install nftables");
  });
});

describe("conformance/lan", () => {
  test("nests, and gives the command's status", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const command = ["-n", "4", "sh", "-c", "ip -n h4 -brief address show dev eth0; exit 3"];
    const result = await lan.host(1).run(LAN_COMMAND, command, { check: false });
    expect(result).toMatchObject({ code: 3, stdout: expect.stringContaining("198.51.100.4/24") });
  });

  test.each([[[]], [["-n"]], [["-n", "many", "true"]], [["-n", "255", "true"]]])(
    "refuses %j",
    async (args) => {
      await using lan = await Lan.create({ hosts: 1 });
      const result = await lan.host(1).run(LAN_COMMAND, args, { check: false });
      expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("[-n HOSTS] COMMAND") });
    },
  );
});
