// Sharing port 5353 with other programs, and one stack within a program.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { Lan, startAvahi } from "../../src/lan/index.ts";
import { INCUMBENT, PATHS, Program, programsOn, TYPE } from "./program.ts";
import { query, record, send, socketsOf } from "./wire.ts";

const GROUP_SOCKETS = ["224.0.0.251", "224.0.0.251", "[ff02::fb]%eth0"];

/** Each of them finds what the other publishes, on one host. */
async function expectBothToWork(host, program) {
  host.spawn("avahi-publish", ["--service", "Theirs", TYPE, "81"]);
  await Promise.all([program.publish("Ours"), program.browse()]);
  expect(await program.sees("Theirs")).toMatchObject({ host: "h1.local", port: 81 });
  await host.spawn("avahi-browse", ["--resolve", "--parsable", TYPE]).waitForLine(/^=;eth0;.*;Ours;/);
}

/** Resolves with the reply to a query sent straight to `to`. It is repeated, since Avahi is silent while it probes. */
async function askDirectly(wire, stranger, name, to) {
  const from = to.includes(":") ? "fd00:a2a::2" : "198.51.100.2";
  const reply = wire.waitFor(
    `a reply from ${to}`,
    ({ from, message }) => from.address === to && message.id === 7,
  );
  const settled = reply.then(
    () => true,
    () => true,
  );
  do await send(stranger, query(name, "ANY", { id: 7 }), { from, to, port: 0 });
  while (!(await Promise.race([settled, sleep(1000, false)])));
  return reply;
}

describe.concurrent("beside Avahi", () => {
  test("[6762-15.1-a] both work on one host, and Avahi keeps its unicast queries and its name", async () => {
    await using lan = await Lan.create();
    const [wire, daemon] = await Promise.all([record(lan.link), startAvahi(lan.host(1))]);
    const [program, stranger] = programsOn(lan.hosts);
    await expectBothToWork(lan.host(1), program);
    for (const to of ["198.51.100.1", "fd00:a2a::1"]) await askDirectly(wire, stranger, "h1.local", to);
    // The sockets for a new address are no exception.
    const { ipv4, ipv6 } = await lan.host(1).renumber(lan.link, 77);
    await stranger.browse();
    await stranger.sees("Ours", [ipv4, ipv6, "fe80::1%eth0"]);
    await askDirectly(wire, stranger, "h1.local", ipv4);
    expect(daemon.errorLines.join()).not.toMatch(/conflict/i);
    expect([...program.renames, ...program.troubles]).toEqual([]);
  });

  test.each(PATHS)("[6762-15.1-a] Avahi can start after us, on $path", async ({ platform }) => {
    await using lan = await Lan.create({ hosts: 1 });
    const program = new Program(lan.host(1), { platform });
    await program.publish("First");
    await startAvahi(lan.host(1));
    await expectBothToWork(lan.host(1), program);
  });

  test.each(PATHS)("a port held exclusively is a typed error until it is free, on $path", async (path) => {
    await using lan = await Lan.create({ hosts: 1 });
    const daemon = await startAvahi(lan.host(1), { config: "[server]\ndisallow-other-stacks=yes" });
    const program = new Program(lan.host(1), path);
    const refusal = { code: "port-in-use", message: expect.stringContaining("disallow-other-stacks") };
    await expect(program.publish("Blocked")).rejects.toMatchObject(refusal);
    await expect(program.browse()).rejects.toMatchObject(refusal);
    await daemon.close();
    expect(await program.publish("Blocked")).toMatchObject({ name: "Blocked" });
    await program.finish();
  });
});

describe.concurrent("on one host", () => {
  test.each(PATHS)(
    "[6762-15.1-a] two programs need no rename, and find each other, on $path",
    async (path) => {
      await using lan = await Lan.create({ hosts: 1 });
      const programs = programsOn([lan.host(1), lan.host(1)], path);
      const published = await Promise.all(
        programs.map((program, n) => program.publish(`Process ${n}`, INCUMBENT)),
      );
      expect(published.map(({ name }) => name)).toEqual(["Process 0", "Process 1"]);
      await Promise.all(programs.map((program) => program.browse()));
      await Promise.all(programs.map((program, n) => program.sees(`Process ${1 - n}`)));
      expect(await programs[1].publish("Process 0")).toMatchObject({ name: "Process 0 (2)" });
    },
  );

  test("the workers of a cluster each hear everything", async () => {
    await using lan = await Lan.create();
    const [publisher, primary] = programsOn(lan.hosts);
    await publisher.publish("Shared");
    await primary.run(({ require, emit }, type) => {
      const cluster = require("node:cluster");
      cluster.setupPrimary({ silent: true });
      const source = `async ({ resolve }) => (await resolve("Shared", "${type}", { timeout: 30000 })).name`;
      for (const worker of [cluster.fork(), cluster.fork()]) {
        worker.process.stdin.write(`${JSON.stringify({ source, args: [] })}\n`);
        worker.process.stdout.on("data", (line) => emit({ worker: worker.id, ...JSON.parse(line) }));
      }
    }, TYPE);
    for (const id of [1, 2]) {
      expect(await primary.process.waitForJson(({ worker }) => worker === id)).toMatchObject({
        value: "Shared",
      });
    }
  });

  test("a restart straight after kill -9 keeps the name, and browsers follow it", async () => {
    await using lan = await Lan.create();
    const [first, second, browser] = programsOn([lan.host(1), ...lan.hosts]);
    await Promise.all([first.publish("Phoenix"), second.run(() => {}), browser.browse()]);
    await browser.sees("Phoenix");
    await first.process.close("SIGKILL");
    const { name, host } = await second.publish("Phoenix", { port: 81 });
    expect(name).toBe("Phoenix");
    await browser.process.waitForJson(
      ({ change }) => change?.service.port === 81 && change.service.host === host,
    );
    expect([...browser.found.keys()]).toEqual(["Phoenix"]);
  });

  test("one program's calls share one stack and one host name, and the last to close frees the port", async () => {
    await using lan = await Lan.create({ hosts: 1 });
    const program = new Program(lan.host(1));
    await program.browse();
    const sockets = [...GROUP_SOCKETS, "127.0.0.1", "198.51.100.1", "[fd00:a2a::1]", "[fe80::1]%eth0"].sort();
    expect(await socketsOf(lan.host(1))).toEqual(sockets);
    const [one, two] = await Promise.all([program.publish("One"), program.publish("Two")]);
    expect([one.host, two.host]).toEqual([expect.stringMatching(/^h1-[\da-f]{6}\.local$/), one.host]);
    await program.run(({ handles }) => handles[0].close().then(() => handles[1].close()));
    expect(await socketsOf(lan.host(1))).toEqual(sockets);
    await program.run(({ handles }) => handles[2].close());
    expect(await socketsOf(lan.host(1))).toEqual([]);
  });

  test.each([
    { families: ["IPv4", "IPv6"], remove: [], peer: "::ffff:198.51.100.2" },
    { families: ["IPv6"], remove: [], peer: "fd00:a2a::2" },
    { families: ["IPv6"], remove: ["address delete fd00:a2a::1/64 dev eth0"], peer: "fe80::2%eth0" },
  ])("node:http reaches a .local name through lookup, from $peer", async ({ families, remove, peer }) => {
    await using lan = await Lan.create({ families });
    await lan.host(1).ip(...remove);
    const [server, client] = programsOn(lan.hosts);
    await server.run(({ require }) => {
      const echo = ({ socket, headers }, response) => response.end(`${headers.host} ${socket.remoteAddress}`);
      require("node:http").createServer(echo).listen(8080);
    });
    await server.publish("Site", { host: "site" });
    const get = ({ require, lookup }, url) =>
      new Promise((resolve, reject) => {
        const read = (response) => resolve(require("node:stream/consumers").text(response));
        require("node:http").get(url, { lookup, agent: false }, read).on("error", reject);
      });
    expect(await client.run(get, "http://site.local:8080/")).toBe(`site.local:8080 ${peer}`);
    await expect(client.run(get, "http://nobody.local/")).rejects.toMatchObject({ code: "not-found" });
    await client.finish();
  });
});
