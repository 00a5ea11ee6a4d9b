import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "vitest";
import { startBind, until } from "../src/lan/index.ts";
import { agentAt, ZONE, zoneStage } from "./beyond/zone-stage.ts";
import { BIN, serve } from "./cli/stage.ts";

const program = (place, body) => `
  import { publish } from "@earshot/dnssd";
  const errors = [];
  const service = (options) => publish({ name: "Billing", type: "_http._tcp", port: 80, ...${place}, onError: ({ message }) => errors.push(message), ...options });
  ${body}`;

describe.concurrent.each(["BIND", "Knot"])("%s", (kind) => {
  test("a pruner that reaches only the server removes what has lapsed and what is stray, and nothing alive", {
    timeout: 180_000,
  }, async (context) => {
    const { expect } = context;
    const { lan, flags, start, startServer, nsupdate, ask, contents } = await zoneStage(context, kind);
    const [server, pruner, one, two] = lan.hosts;
    const strays = `_services._dns-sd._udp 5 PTR _ipp._tcp\nstray 5 A 192.0.2.9\n_owner.stray 5 PTR Gone._ipp._tcp`;
    await startServer(server, { records: strays });
    const owners = [
      start(one, "publish", "Alive", "_http._tcp", "80", ...flags),
      start(one, "publish", "Late", "_http._tcp", "443", "--host", "www.example.org", ...flags),
      start(two, "publish", "Crashed", "_osc._udp", "9000", "--subtype", "_mixer", ...flags),
    ];
    for (const owner of owners) await owner.waitForLine("Published");
    await owners.pop().close("SIGKILL");
    // As after a long outage of the server.
    for (const instance of ["Late._http._tcp", "Crashed._osc._udp"]) {
      const name = `_lease.${instance}.${ZONE}`;
      const lapsed = (await ask("TXT", name))[0].replace(/expires=\d+/, "expires=1");
      await nsupdate(`delete ${name} TXT`, `add ${name} 60 TXT ${lapsed}`);
    }
    for (const { ipv4, ipv6 } of [one, two])
      await pruner.ip(`route add unreachable ${ipv4}`, `route add unreachable ${ipv6}`);

    const pruning = start(pruner, "zone", "--prune", ...flags);
    expect(await pruning.exited).toMatchObject({ code: 0 });
    expect(pruning.lines).toEqual([
      expect.stringMatching(/^Removed "Crashed" at h4-\w+.agents.example.com:9000$/i),
      `Removed the unused host stray.${ZONE}`,
      "Removed the unused type _ipp._tcp",
    ]);
    expect(await ask("PTR", `_http._tcp.${ZONE}`)).toHaveLength(2);
    for (const owner of owners) await owner.close();
    expect(await contents()).toEqual([]);
  });

  test("a pruner does not run out of ports, though the zone has more services than it has ports", async (context) => {
    const { expect } = context;
    const { lan, flags, run, startServer } = await zoneStage(context, kind);
    const [server, pruner] = lan.hosts;
    const pointers = Array.from({ length: 300 }, (_, n) => `_t${n % 4}._tcp 5 PTR s${n}._t${n % 4}._tcp`);
    await startServer(server, { records: pointers.join("\n") });
    await pruner.run("sysctl", ["-qw", "net.ipv4.ip_local_port_range=40000 40099"]);
    expect((await run(pruner, "zone", "--prune", ...flags)).stderr).toContain("300 of 300");
  });

  test("a zone in format 1 is listed, taken back by its owner, and pruned only where a port refuses", async (context) => {
    const { expect } = context;
    const secret = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString("base64");
    const { lan, flags, start, run, startServer, ask } = await zoneStage(context, kind, secret);
    const [server, away, one, two] = lan.hosts;
    const records = readFileSync(new URL("../data/ownership-1.zone", import.meta.url), "utf8");
    await one.ip("link set dev eth0 address 02:00:00:00:00:03");
    await Promise.all([
      startServer(server, { records }),
      serve(two, [agentAt(4000, "Alive")]),
      away.setCarrier(lan.link, false),
    ]);
    const browsed = await run(two, "browse", "_http._tcp", ...flags.slice(0, 4), "--json");
    expect(JSON.parse(browsed.stdout)).toMatchObject([{ port: 8080, txt: { path: "/wiki" } }]);

    const wiki = ["publish", "Wiki", "_http._tcp", "8081", "--no-rename", ...flags];
    expect((await run(two, ...wiki)).stderr).toContain("is taken");
    await start(one, ...wiki).waitForLine('Published "Wiki"');
    expect(await ask("PTR", `_team._sub._http._tcp.${ZONE}`)).toEqual([]);

    const { stdout, stderr } = await run(server, "zone", "--prune", ...flags);
    expect(
      stdout
        .toLowerCase()
        .match(/(?<=removed ")\w+/g)
        .sort(),
    ).toEqual(["crashed", "lights"]);
    expect(stderr).toContain("4 of 6; 1 with a lease that holds; 3 with no lease");
    expect(await ask("PTR", `_services._dns-sd._udp.${ZONE}`)).toEqual([
      `_a2a._tcp.${ZONE}.`,
      `_http._tcp.${ZONE}.`,
    ]);
  });

  test("containers that are each process 1, and threads of one process, each get a name", async (context) => {
    const { expect } = context;
    const { lan, place, flags, startServer, ask } = await zoneStage(context, kind);
    const [server, , one] = lan.hosts;
    await startServer(server, {});
    const container = (...words) =>
      one.spawn("unshare", [
        "--pid",
        "--fork",
        "--kill-child",
        process.execPath,
        BIN,
        "publish",
        "Billing",
        "_http._tcp",
        "80",
        ...flags,
        ...words,
      ]);
    const containers = [container(), container(), container()];
    const names = await Promise.all(
      containers.map(async (each) => (await each.waitForLine("Published")).split('"')[1]),
    );
    expect(names.toSorted()).toEqual(["Billing", "Billing (2)", "Billing (3)"]);
    await container("--no-rename").waitForLine("is taken", { stream: "stderr" });
    await containers[names.indexOf("Billing (2)")].close("SIGKILL");
    await until("the crash", async () => (await one.run("ss", ["-Htln"])).stdout.split("\n").length === 2);
    await container().waitForLine('"Billing (2)"');

    const thread = `import(${JSON.stringify(BIN.replace("cli/bin.js", "dnssd/index.js"))})
      .then(({ publish }) => publish({ name: "Ledger", type: "_http._tcp", port: 80, ...${place} }))
      .then(({ name }) => console.log(name));`;
    const threads = one.spawn(process.execPath, [
      "-e",
      `for (const _ of "12") new worker_threads.Worker(${JSON.stringify(thread)}, { eval: true })`,
    ]);
    await Promise.all([threads.waitForLine(/^Ledger$/), threads.waitForLine("Ledger (2)")]);
    expect(await ask("PTR", `_http._tcp.${ZONE}`)).toHaveLength(5);
  });

  test("containers on two machines, with one host name and hardware address, each get a name", async (context) => {
    const { expect } = context;
    const { lan, flags, path, startServer } = await zoneStage(context, kind);
    const [server, , one, two] = lan.hosts;
    await startServer(server, {});
    const names = [];
    for (const [n, host] of [one, two].entries()) {
      await host.ip(
        "link add inner up address 02:42:ac:11:00:02 type veth peer name outer",
        "link set outer up",
        "address add 172.17.0.2/16 dev inner",
        "route replace default dev inner",
      );
      writeFileSync(path(`boot${n}`), crypto.randomUUID());
      const asTwin = 'mount --bind "$0" /proc/sys/kernel/random/boot_id && hostname billing && exec "$@"';
      const publish = [process.execPath, BIN, "publish", "Billing", "_http._tcp", "80", ...flags];
      const twin = host.spawn("unshare", [
        "--mount",
        "--uts",
        "sh",
        "-c",
        asTwin,
        path(`boot${n}`),
        ...publish,
      ]);
      names.push((await twin.waitForLine("Published")).split('"')[1]);
    }
    expect(names).toEqual(["Billing", "Billing (2)"]);
  });

  test("with the primary frozen, 300 services close in seconds, and they and the command say what stays", async (context) => {
    const { expect } = context;
    const { lan, place, flags, start, startServer } = await zoneStage(context, kind);
    const [server, , one, two] = lan.hosts;
    const primary = await startServer(server, { options: "max-records-per-type 0;" });
    const command = start(two, "publish", "Wiki", "_http._tcp", "80", ...flags);
    const many = one.script(
      program(
        place,
        `
      const all = await Promise.all(Array.from({ length: 300 }, (_, n) => service({ name: "No. " + n })));
      console.log("published");
      for await (const _ of process.stdin);
      errors.length = 0;
      await Promise.all(all.map((each) => each.close()));
      console.log(JSON.stringify(errors));`,
      ),
    );
    await Promise.all([command.waitForLine("Published"), many.waitForLine("published", { timeout: 90_000 })]);
    primary.kill("SIGSTOP");
    context.onTestFinished(() => primary.kill("SIGCONT"));
    many.endInput();
    command.kill("SIGTERM");
    const errors = await many.waitForJson(undefined, { timeout: 15_000 });
    expect(errors.filter((message) => message.includes("stays in the zone"))).toHaveLength(300);
    await command.waitForLine('"Wiki" stays in the zone', { stream: "stderr" });
  });

  test("a removal whose reply is lost leaves nothing", async (context) => {
    const { expect } = context;
    const { lan, place, startServer, contents } = await zoneStage(context, kind);
    const [server, , one] = lan.hosts;
    await startServer(server, {});
    const owner = one.script(
      program(
        place,
        `
      const { connect, createServer } = await import("node:net");
      let toLose = 0;
      const relay = createServer((client) => {
        const upstream = client.on("error", () => {}).pipe(connect(53, "${server.ipv4}")).on("error", () => {});
        if (toLose-- <= 0) upstream.pipe(client);
      }).listen(5300).unref();
      const both = [await service({ servers: ["127.0.0.1:5300"], host: "www" }), await service({ servers: ["127.0.0.1:5300"], host: "www" })];
      for (const each of both) {
        toLose = 1;
        await each.close();
      }
      console.log(JSON.stringify(errors));`,
      ),
    );
    expect([await owner.waitForJson(undefined, { timeout: 60_000 }), await contents()]).toEqual([[], []]);
  });

  test("a Docker host registers no bridge unless it is chosen, and a new address within 5 s", async (context) => {
    const { expect } = context;
    const { lan, flags, start, startServer, ask } = await zoneStage(context, kind);
    const [server, , one] = lan.hosts;
    await startServer(server, {});
    for (const [n, name] of ["docker0", ..."1234567"].entries()) {
      const bridge = n === 0 ? name : `net${name}`;
      await one.ip(
        `link add ${bridge} up type veth peer name ${bridge}p`,
        `link set ${bridge}p up`,
        `address add 172.${17 + n}.0.1/16 dev ${bridge}`,
      );
    }
    await serve(one, [agentAt(4000, "Billing")]);
    const advertise = (host, ...words) =>
      start(
        one,
        "advertise",
        "http://localhost:4000",
        "--name",
        host,
        "--host",
        host,
        ...flags,
        ...words,
      ).waitForLine("Advertising");
    await Promise.all([
      advertise("agent"),
      advertise("chosen", "--interface", "docker0", "--interface", "net1"),
      start(one, "publish", "Wiki", "_http._tcp", "80", "--host", "wiki", ...flags).waitForLine("Published"),
    ]);
    const addresses = () => Promise.all(["agent", "wiki"].map((host) => ask("A", `${host}.${ZONE}`)));
    expect(await addresses()).toEqual([[one.ipv4], [one.ipv4]]);
    expect(await ask("A", `chosen.${ZONE}`)).toEqual(["172.17.0.1", "172.18.0.1"]);
    const { ipv4 } = await one.renumber(lan.link, 77);
    await until("the new address", async () => `${await addresses()}` === `${ipv4},${ipv4}`, {
      timeout: 5000,
    });
  });

  test("a wildcard alias does not hide the zone of a domain within it", async (context) => {
    const { expect } = context;
    const { lan, flags, start, startServer, ask } = await zoneStage(context, kind);
    const [server, , one] = lan.hosts;
    await startServer(server, { records: "* 5 CNAME parked.example.org." });
    await start(one, "publish", "Wiki", "_http._tcp", "80", ...flags.with(1, `team.${ZONE}`)).waitForLine(
      "Published",
    );
    expect(await ask("SRV", `Wiki._http._tcp.team.${ZONE}`)).toHaveLength(1);
  });
});

test.concurrent.for(["inline signing", "a secondary that forwards"])(
  "where reads lag through %s, no name changes and nothing is left",
  async (cause, context) => {
    const { expect } = context;
    const { lan, key, place, contents } = await zoneStage(context, "BIND");
    const [server, hidden, one] = lan.hosts;
    const zone = (clauses) => `${key.text} zone "${ZONE}" { ${clauses} };`;
    const primary = 'type primary; file "agents.zone"; update-policy { grant agents zonesub ANY; };';
    if (cause === "inline signing") {
      await startBind(server, { statements: zone(`${primary} inline-signing yes; dnssec-policy default;`) });
    } else {
      await startBind(hidden, { statements: zone(primary), secondary: server.ipv4 });
      await startBind(server, {
        statements: zone(`type secondary; primaries { ${hidden.ipv4}; }; allow-update-forwarding { any; };`),
      });
    }
    const owner = one.script(
      program(
        place,
        `
    const names = new Set();
    for (let round = 0; round < 12; round++) {
      const billing = await service({ subtypes: ["_old"] });
      billing.update({ port: 81, subtypes: ["_new"] });
      await new Promise((resolve) => setTimeout(resolve, 5 * round));
      await billing.close();
      names.add(billing.name);
    }
    console.log(JSON.stringify([...names]));`,
      ),
    );
    expect(await owner.waitForJson(undefined, { timeout: 90_000 })).toEqual(["Billing"]);
    await until("the zone to be empty", async () => !/billing|198\.51/i.test(await contents()), {
      timeout: 30_000,
    });
  },
);
