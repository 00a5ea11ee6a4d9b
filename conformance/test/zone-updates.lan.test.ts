import { writeFileSync } from "node:fs";
import { describe, test } from "vitest";
import { dig, makeKey, startBind, until, writeRunFile } from "../src/lan/index.ts";
import { inShell } from "./beyond/recipes.ts";
import { agentAt, bindRecipe, SERVERS, ZONE, zoneStage } from "./beyond/zone-stage.ts";
import { serve, stage } from "./cli/stage.ts";

describe.concurrent.each(["BIND", "Knot"])("%s", (kind) => {
  test("agents register, are found from a secondary while the primary is down, and leave nothing", async (context) => {
    const { expect } = context;
    const { lan, flags, start, run, startServer, ask, contents } = await zoneStage(context, kind);
    const [server, secondary, one, two] = lan.hosts;
    await Promise.all([
      serve(one, [agentAt(4000, "Returns v1.2")]),
      serve(two, [agentAt(4000, "Returns v1.2")]),
    ]);
    const first = start(one, "advertise", "http://localhost:4000", ...flags);
    await first.waitForLine("It will be tried again", { stream: "stderr" });
    const primary = await startServer(server, { secondary: secondary.ipv4 });
    await startServer(secondary, { primary: server.ipv4 });
    await first.waitForLine(/^Advertising "Returns v1.2" at h3-[\da-f]{6}.agents.example.com:4000 in agents/);
    const second = start(two, "advertise", `http://${two.ipv4}:4000`, ...flags);
    await second.waitForLine('Advertising "Returns v1.2 (2)"');
    expect(await ask("PTR", `_services._dns-sd._udp.${ZONE}`)).toEqual([`_a2a._tcp.${ZONE}.`]);
    expect((await one.run("ss", ["-Huan", "sport = 5353"])).stdout).toBe("");

    await until(
      "the copy",
      async () => (await dig(one, secondary.ipv4, "PTR", `_a2a._tcp.${ZONE}`)).length === 2,
    );
    primary.kill("SIGSTOP");
    const servers = ["--dns-server", server.ipv4, "--dns-server", secondary.ipv4];
    const listed = await run(secondary, "list", "--no-link", "--dns-domain", ZONE, ...servers, "--json");
    primary.kill("SIGCONT");
    expect(JSON.parse(listed.stdout).map(({ name, card }) => [name.toLowerCase(), card.name])).toEqual([
      ["returns v1.2", "Returns v1.2"],
      ["returns v1.2 (2)", "Returns v1.2"],
    ]);
    const hosts = JSON.parse(listed.stdout).map(({ cardUrl }) => new URL(cardUrl).hostname);
    const addresses = hosts.map(async (host) => [...(await ask("A", host)), ...(await ask("AAAA", host))]);
    expect(await Promise.all(addresses)).toEqual([[one.ipv4, one.ipv6], [two.ipv4]]);

    for (const each of [first, second]) expect(await each.close("SIGINT")).toMatchObject({ code: 0 });
    expect(await contents()).toEqual([]);
  });

  test("a service changes, keeps its name from others, and takes it back after a crash", async (context) => {
    const { expect } = context;
    const { lan, place, flags, start, run, startServer, ask } = await zoneStage(context, kind);
    const [server, , one, two] = lan.hosts;
    await startServer(server, { records: "Manual._http._tcp 5 SRV 0 0 80 www\nwww 5 A 192.0.2.80" });
    const crashing = one.script(`
      import { publish } from "@earshot/dnssd";
      const wiki = await publish({ name: "Wiki", type: "_http._tcp", port: 80, subtypes: ["_old"], ...${place} });
      wiki.update({ port: 81, txt: { path: "/new" }, subtypes: ["_new"] });
      console.log("published");`);
    await crashing.waitForLine("published");
    const wiki = `Wiki._http._tcp.${ZONE}`;
    await until("the change", async () => (await ask("TXT", wiki))[0] === '"path=/new"');
    expect(await ask("PTR", `_old._sub._http._tcp.${ZONE}`)).toEqual([]);
    expect(await ask("PTR", `_new._sub._http._tcp.${ZONE}`)).toHaveLength(1);
    await crashing.close("SIGKILL");

    for (const name of ["Wiki", "Manual"]) {
      const refused = await run(two, "publish", name, "_http._tcp", "81", "--no-rename", ...flags);
      expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`is taken in ${ZONE}`) });
    }
    const again = start(one, "publish", "Wiki", "_http._tcp", "82", "--host", "www", ...flags);
    await again.waitForLine(`Published "Wiki" as _http._tcp at www.${ZONE}:82`);
    expect(await ask("SRV", wiki)).toEqual([`0 0 82 www.${ZONE}.`]);
    expect(await ask("PTR", `_new._sub._http._tcp.${ZONE}`)).toEqual([]);
    await again.close();
    expect([await ask("SRV", wiki), await ask("A", `www.${ZONE}`)]).toEqual([[], ["192.0.2.80"]]);
  });

  test("a wrong secret, an unknown key, a wrong clock and a refusal each have their message", async (context) => {
    const { expect } = context;
    const { lan, key, path, flags, flagsWith, run, startServer } = await zoneStage(context, kind);
    const [server, , one] = lan.hosts;
    await startServer(server, {});
    writeFileSync(path("other.key"), (await makeKey(one, SERVERS[kind].tool)).text);
    writeFileSync(path("unknown.key"), key.text.replaceAll("agents", "stranger"));
    const failure = async (words) => {
      const { code, stdout, stderr } = await run(one, "publish", "Wiki", "_http._tcp", "80", ...words);
      expect([code, stdout, stderr.includes(key.secret)]).toEqual([1, "", false]);
      return stderr;
    };
    expect(await failure(flagsWith("other.key"))).toContain('has another secret for the key "agents"');
    expect(await failure(flagsWith("unknown.key"))).toContain('does not accept the key "stranger"');
    expect(await failure(flags.with(1, "elsewhere.example"))).toMatch(
      /elsewhere.example\. Check|update elsewhere/,
    );
    const place = JSON.stringify({
      domain: ZONE,
      servers: [server.ipv4],
      tsig: { name: "agents", secret: key.secret },
    });
    const late = one.script(`
      import { publish } from "@earshot/dnssd";
      const { now } = Date;
      Date.now = () => now() - 3_600_000;
      await publish({ type: "_http._tcp", port: 80, ...${place} }).catch(({ code, message }) => console.log(code, message));`);
    await late.waitForLine(/^clock-skew This machine's clock is 3(599|600|601) s behind/);
  });
});

test.concurrent("the guide's recipe registers an agent in BIND, and prunes none whose lease holds", async (context) => {
  const { expect } = context;
  const { lan } = await stage(context, { hosts: 3 });
  const [server, one, two] = lan.hosts;
  const { commands, config } = bindRecipe(server.ipv4);
  const [keygen, advertise, list, prune] = commands.map(inShell);
  await server.run(...keygen);
  const { stdout: key } = await server.run("cat", ["/run/agents.key"]);
  const records = `_a2a._tcp 5 PTR Manual._a2a._tcp\nManual._a2a._tcp 5 SRV 0 0 9 old\nold 5 A ${two.ipv4}`;
  await startBind(server, { statements: config, records });
  const begin = async (host, name) => {
    await writeRunFile(host, "agents.key", key);
    const agent = await serve(host, [agentAt(4000, name)]);
    const sidecar = host.spawn(...advertise);
    await sidecar.waitForLine("Advertising");
    return [sidecar, agent];
  };
  const [, crashing] = await Promise.all([begin(one, "Alive"), begin(two, "Crashed")]);
  expect((await server.run(...list)).stdout).toMatch(/Alive.*Crashed/s);
  for (const each of crashing) await each.close("SIGKILL");

  const { stdout, stderr } = await server.run(...prune);
  expect([stdout, stderr]).toEqual([
    "",
    expect.stringMatching(/3 of 3; 2 with a lease that holds; 1 added by hand/),
  ]);
});

test.concurrent("BIND's limit of 100 records and its refusals by policy and of a host are named", async (context) => {
  const { expect } = context;
  const { lan, key, flags, run } = await zoneStage(context, "BIND");
  const [server, , one] = lan.hosts;
  const policy = `grant agents subdomain _tcp.${ZONE} ANY; grant agents subdomain _udp.${ZONE} ANY;`;
  await startBind(server, {
    statements: `${key.text} zone "${ZONE}" { type primary; file "agents.zone"; update-policy { ${policy} }; };`,
    records: "$GENERATE 1-100 _http._tcp 60 PTR site$._http._tcp",
  });
  const publish = (...words) => run(one, "publish", "Wiki", "_http._tcp", "80", ...flags, ...words);
  expect((await publish()).stderr).toMatch(/answered REFUSED for .* update-policy/);
  expect((await publish("--host", "my_host")).stderr).toContain(
    `check-names refuses the host my_host.${ZONE}`,
  );
  expect(await publish("--host", "www.example.com")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/which has 100. In BIND, raise max-records-per-type/),
  });
});

test.concurrent("dnspython accepts our signatures and we its", async (context) => {
  const { expect } = context;
  const { lan } = await stage(context, { hosts: 1 });
  const [host] = lan.hosts;
  const oracle = host.spawn("/usr/bin/python3", [new URL("beyond/tsig_oracle.py", import.meta.url).pathname]);
  const { secret, port } = await oracle.waitForJson();
  const algorithms = ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"].map((hash) => `hmac-${hash}`);
  const publisher = host.script(`
    import { publish } from "@earshot/dnssd";
    for (const algorithm of ${JSON.stringify(algorithms)}) {
      const tsig = { name: "Agents.Example.", algorithm, secret: "${secret}" };
      const place = { domain: "${ZONE}", servers: ["127.0.0.1:${port}"], tsig, onError: console.error };
      await (await publish({ type: "_http._tcp", port: 80, ...place })).close();
    }
    console.log("done");`);
  await publisher.waitForLine("done");
  expect([publisher.errorLines, oracle.errorLines]).toEqual([[], []]);
});
