import { writeFileSync } from "node:fs";
import { generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { cardAt, skill } from "@earshot/agent-directory-fixtures/cards";
import { certificateAuthority } from "@earshot/agent-directory-fixtures/certificates";
import { describe, test } from "vitest";
import { requireTool } from "../src/lan/index.ts";
import { avahi } from "../src/peers/index.ts";
import { CARD_PATH, cardOf, serve, stage } from "./cli/stage.ts";

const program = (name) => new URL(`agents/${name}.ts`, import.meta.url);
const SLOW = { timeout: 90_000 };

/** Debian's nginx in the foreground, as one process. */
async function nginx(host, path, server) {
  const file = path(`${host.name}.conf`);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path /run/${kind};`,
  );
  const top =
    "daemon off; master_process off; user root root; pid /run/nginx.pid; error_log stderr notice; events {}";
  writeFileSync(file, `${top} http { access_log off; ${folders.join(" ")} ${server} }`);
  requireTool("nginx", "nginx-light");
  const running = host.spawn("nginx", ["-e", "stderr", "-c", file]);
  await running.waitForLine("event method", { stream: "stderr" });
  return running;
}

describe.concurrent("agents as they are deployed", () => {
  test("a gateway sends 1,000 messages through nginx while one replica is killed and one unplugged", {
    timeout: 240_000,
  }, async (context) => {
    const { expect } = context;
    const { lan, path, start, run } = await stage(context, { hosts: 4 });
    const { ca, issue } = certificateAuthority();
    const saved = (name, text) => writeFileSync(path(name), text) ?? path(name);
    const clientCertificate = issue("gateway");
    const flags = [
      "--ca",
      saved("ca.pem", ca),
      "--client-cert",
      saved("me.pem", clientCertificate.cert + clientCertificate.key),
      "--header",
      "Authorization: Bearer token-0",
    ];

    const replicas = await Promise.all(
      ["1", "1", "0.3"].map(async (version, index) => {
        const [host, name] = [lan.host(index + 2), `replica${index}`];
        const { cert, key } = issue(`${name}.local`);
        const pem = saved(`${name}.pem`, cert + key);
        const agent = host.node(program("replica"), [
          version,
          JSON.stringify(cardAt(`https://${name}.local/a2a`, { name })),
        ]);
        const proxy = await nginx(
          host,
          path,
          `server {
          listen 443 ssl; listen [::]:443 ssl; ssl_certificate ${pem}; ssl_certificate_key ${pem};
          ssl_client_certificate ${path("ca.pem")}; ssl_verify_client on;
          gzip on; gzip_types *; gzip_proxied any; gzip_min_length 1;
          location / {
            if ($http_authorization !~ "^Bearer token-") { return 401; }
            proxy_pass http://127.0.0.1:8080; proxy_buffering off;
          } }`,
        );
        await agent.waitForLine("ready", SLOW);
        const sidecar = start(host, "advertise", "https://localhost", "--host", name, ...flags);
        await sidecar.waitForLine("Advertising", SLOW);
        return { host, name, agent, proxy, sidecar };
      }),
    );
    const caller = lan.host(1);
    for (const { name } of replicas) {
      expect(await run(caller, "send", `https://${name}.local`, "hi", ...flags)).toMatchObject({
        code: 0,
        stdout: `${name}: hi`,
      });
    }
    expect((await run(caller, "inspect", "https://replica0.local", "--ca", path("ca.pem"))).stdout).toContain(
      "client certificate",
    );

    const gateway = caller.node(program("gateway"), [JSON.stringify({ ca, clientCertificate })]);
    const failuresBy = async (count) =>
      (await gateway.waitForJson(({ sent }) => sent === count, SLOW)).failures;
    expect(await failuresBy(300)).toEqual([]);
    await Promise.all(
      [replicas[0].proxy, replicas[0].agent, replicas[0].sidecar].map((each) => each.close("SIGKILL")),
    );
    gateway.writeLine("go");
    expect(await failuresBy(600)).toEqual([]);
    await lan.link.partition([replicas[1].host]);
    gateway.writeLine("go");
    // Those written to a connection that was open when the cable went.
    const failures = await failuresBy(1000);
    expect(failures.length).toBeLessThanOrEqual(4);
    expect(failures.filter(({ code }) => code !== "gone")).toEqual([]);

    const received = replicas.map(({ agent }) =>
      agent.lines.filter((line) => line.includes('"message ')).map((line) => JSON.parse(line)),
    );
    const texts = [...received.flat(), ...failures].map(({ text }) => text);
    expect([texts.length, new Set(texts).size]).toEqual([1000, 1000]);
    expect(new Set(received.flat().map(({ token }) => token)).size).toBe(1000 - failures.length);
    for (const each of received) expect(each.length).toBeGreaterThan(20);
    expect(await gateway.exited).toMatchObject({ code: 0 });
  });

  test("a stream to an unplugged host ends without a health check, and a slow agent's does not", async (context) => {
    const { lan } = await stage(context, { hosts: 3 });
    const servers = [2, 3].map((n) => lan.host(n));
    await Promise.all(
      servers.map((host) =>
        serve(host, [{ port: 80, pages: { [CARD_PATH]: cardOf("A", `http://${host.ipv4}/`), "/": null } }]),
      ),
    );
    const caller = lan.host(1).script(`
      import { anyone, inspect } from "@earshot/agent-directory";
      for (const address of ${JSON.stringify(servers.map(({ ipv4 }) => ipv4))}) {
        const agent = await inspect("http://" + address, { admit: anyone, limits: { fetchTimeout: 1500 } });
        await agent.fetch("/warm").then((response) => response.text());
        agent.fetch("/").catch(({ code }) => console.log(address, code));
      }
      console.log("calling");`);
    await caller.waitForLine("calling", SLOW);
    await lan.link.partition([servers[1]]);
    await caller.waitForLine(servers[1].ipv4);
    context.expect(caller.lines).toEqual(["calling", `${servers[1].ipv4} gone`]);
  });

  test("behind a virtual host, advertise and doctor say what is wrong, and an address as the host is listed", async (context) => {
    const { expect } = context;
    const { lan, path, start, run } = await stage(context);
    const [caller, host] = lan.hosts;
    const card = JSON.stringify(cardOf("Shop", "http://localhost:8081/"));
    await nginx(
      host,
      path,
      `server { listen 8003 default_server; return 404; } server { listen 8003; server_name ${host.ipv4}; return 200 '${card}'; }`,
    );
    const url = `http://${host.ipv4}:8003`;
    expect(await run(host, "advertise", url)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("--host"),
    });
    await start(host, "advertise", url, "--host", host.ipv4).waitForLine("Advertising");
    await start(host, "publish", "Plain", "_a2a._tcp", "8003").waitForLine("Plain");
    const { agents } = JSON.parse((await run(caller, "doctor", "--json")).stdout);
    expect(agents.map(({ checks }) => checks.at(-1))).toMatchObject([
      { cause: "virtual-host" },
      { cause: "endpoint-down", remedy: expect.stringContaining("Port mapping") },
    ]);
  });

  test("agents that Avahi and Earshot advertise are admitted by key and by roster, and by URL without the profile", async (context) => {
    const { lan, path } = await stage(context, { hosts: 3 });
    const key = generateKey();
    const agents = ["earshot", "avahi"].map((label, index) => {
      const card = cardAt(`http://${lan.host(index + 2).ipv4}:4000/a2a`, {
        name: label,
        skills: [skill(label, label)],
      });
      return { label, port: 4000, card: signCard(card, key).card, verbatim: true, hidden: label === "avahi" };
    });
    await Promise.all(
      agents.map((agent, index) =>
        lan
          .host(index + 2)
          .node(program("serve"), [JSON.stringify([agent])])
          .waitForLine("ready", SLOW),
      ),
    );
    await (await avahi.start(lan.host(3)))
      .publish({ name: "avahi", type: "_a2a._tcp", port: 4000 })
      .settled();
    const urls = [2, 3].map((n) => `http://${lan.host(n).ipv4}:4000`);

    for (const [name, sources] of [
      ["a2a-profile", "undefined"],
      ["agent-directory", `[earshot.configured(${JSON.stringify(urls)})]`],
    ]) {
      const caller = lan.host(1).script(`
        import * as sdk from "@a2a-js/sdk/client";
        import * as earshot from "@earshot/${name}";
        import { converse } from "@earshot/agent-directory-fixtures/sdk-agent";
        const roster = await earshot.openRoster(${JSON.stringify(path(`${name}.json`))});
        for (const admit of [earshot.signedBy(${JSON.stringify(publicKeys(key))}), roster]) {
          const agents = earshot.discover({ admit, sources: ${sources} });
          for (const tag of ["earshot", "avahi"]) {
            const agent = await agents.find({ tags: [tag], timeout: 30_000 });
            console.log((await converse(await agent.connect(sdk))).sent, (await roster.admit(agent)).pin.kind);
          }
          await agents.close();
        }
        console.log("done");`);
      await caller.waitForLine("done", SLOW);
      const replies = ["earshot: hello key", "avahi: hello key"];
      context.expect(caller.lines).toEqual([...replies, ...replies, "done"]);
    }
  });
});

describe.concurrent("under load", () => {
  /** Runs a program on the built package, with the hits of `pages`: a card, or null for a path that never answers. */
  async function withAgents(context, pages, limit, source) {
    const { lan } = await stage(context);
    await serve(lan.host(2), [
      { port: 80, pages: Object.fromEntries(pages.map((page, n) => [`/${n}.json`, page])) },
    ]);
    const program = `
      import { anyone, configured, discover } from "earshot/agent-directory";
      const urls = Array.from({ length: ${pages.length} }, (_, n) => "http://${lan.host(2).ipv4}/" + n + ".json");
      const agents = discover({ sources: [configured(urls)], admit: anyone });
      ${source}
      await agents.close();`;
    const command = [
      "-c",
      `ulimit -n ${limit}; exec "$@"`,
      "sh",
      process.execPath,
      "--input-type=module",
      "--eval",
      program,
    ];
    return await lan
      .host(1)
      .spawn("sh", command, { cwd: new URL("../..", import.meta.url).pathname })
      .waitForJson(undefined, SLOW);
  }
  const cards = (count) =>
    Array.from({ length: count }, (_, n) => cardOf(`Agent ${n}`, "https://agents.example/"));

  test("with 64 descriptors, 10 good agents get past 300 that hang, and the program can open its files", async (context) => {
    const seen = await withAgents(
      context,
      [...Array(300).fill(null), ...cards(10)],
      64,
      `
      const { openSync, closeSync } = await import("node:fs");
      let failedOpens = 0;
      const opening = setInterval(() => { try { closeSync(openSync("/dev/null")); } catch { failedOpens++; } }, 20);
      for await (const _ of agents.events()) if (agents.snapshot().filter(({ admitted }) => admitted).length === 10) break;
      clearInterval(opening);
      console.log(JSON.stringify({ failedOpens, errnos: agents.snapshot().flatMap(({ problems }) => problems[0]?.errno ?? []) }));`,
    );
    context.expect(seen).toEqual({ failedOpens: 0, errnos: [] });
  });

  test("an event loop that is blocked for 6 s times nobody out", async (context) => {
    const seen = await withAgents(
      context,
      cards(100),
      1024,
      `
      setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6000));
      await agents.settled();
      console.log(JSON.stringify(agents.snapshot().flatMap(({ problems }) => problems)));`,
    );
    context.expect(seen).toEqual([]);
  });
});
