import { describe, expect, test } from "vitest";
import { startAvahi, until } from "../src/lan/index.ts";
import { BIN, CARD_PATH, cardOf, serve, stage } from "./cli/stage.ts";
import { DOMAIN, startKnot } from "./doors/stage.ts";

const CARD = cardOf("Returns v1.2", "http://localhost:8080/a2a");
const PAGES = { [CARD_PATH]: CARD };

/** Asks until an answer passes: on a loaded machine, one listing may end before the network has answered. */
const eventually = (what, ask, accept) =>
  until(what, async () => {
    const result = await ask();
    return accept(result) && result;
  });

test.concurrent("a .local name is asked for only where --interface allows, with --no-link too", async (context) => {
  const { lan, run, start, path } = await stage(context);
  const host = lan.host(1);
  await serve(host, [
    { port: 8080, pages: { [CARD_PATH]: cardOf("Front", "http://secret-backend.local/a2a") } },
  ]);
  const { file } = await lan.link.capture(path("asked.pcap"), "udp");
  const flags = [
    "--no-link",
    "--interface",
    "lo",
    "--url",
    "http://secret.local",
    "--url",
    "http://127.0.0.1:8080",
  ];
  await start(host, "console", ...flags).waitForLine("#token=");
  const { stdout } = await run(host, "list", "--json", ...flags);
  expect(
    JSON.parse(stdout)
      .map(({ problems }) => problems[0]?.code)
      .sort(),
  ).toEqual(["name-resolution", undefined]);
  await run(host, "inspect", "http://127.0.0.1:8080", "--interface", "lo");
  await run(host, "list", "--no-link", "--url", "http://marker.local");
  const read = async () => (await host.run("tcpdump", ["-Zroot", "-nvr", file])).stdout;
  await until("the marker", async () => (await read()).includes("marker.local"));
  expect(await read()).not.toContain("secret");
});

describe.concurrent("the demo", () => {
  test("finds, calls and stops its agents, and nothing leaves loopback", async (context) => {
    const { lan, run, path } = await stage(context);
    const host = lan.host(1);
    const { file } = await lan.link.capture(path("demo.pcap"), "ip or ip6 or arp");
    const { code, stdout, stderr } = await run(host, "demo");
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout.match(/^ +(Billing|Returns v1\.2|Shipping) .* verified +yes/gm)).toHaveLength(3 + 2);
    expect(stdout).toContain("< Yes, the kettle can go back for another 21 days.");
    expect(stdout).toContain("Shipping was removed (goodbye)");

    // The same capture must show a command that does use the link, or it proves nothing.
    await run(lan.host(2), "resolve", "marker", "--timeout", "1");
    const read = async (filter) => (await host.run("tcpdump", ["-Zroot", "-nvr", file, filter])).stdout;
    await until("the marker", async () => (await read("udp")).includes("marker.local"));
    const [{ address: mac }] = JSON.parse((await host.run("ip", ["-json", "link", "show", "eth0"])).stdout);
    // The kernel itself sends ICMPv6 when a link comes up. `protochain` looks past MLD's hop-by-hop header.
    expect(await read(`ether src ${mac} and not ip6 protochain 58`)).toBe("");
    expect(await read(`ether src ${mac}`)).not.toContain("ff02::fb");
  });

  test("runs twice at once, on a machine with no network", async (context) => {
    const { lan, run } = await stage(context, { hosts: 0 });
    const host = await lan.addHost({ links: [] });
    const runs = await Promise.all([run(host, "demo"), run(host, "demo")]);
    expect(runs).toMatchObject([0, 1].map(() => ({ code: 0, stderr: "" })));
  });

  test("ends even if a stranger takes the leaving agent's name before its goodbye has run out", async (context) => {
    const { lan, start } = await stage(context, { hosts: 0 });
    const host = await lan.addHost({ links: [] });
    const stranger = host.script(`
      import { serviceRecords } from "@earshot/dnssd";
      import { createMdns } from "@earshot/mdns";
      const mdns = createMdns();
      await mdns.claimHost({ name: "stranger" }).announced();
      const records = serviceRecords({ name: "Shipping", type: "_a2a._tcp", port: 9, host: "stranger.local" });
      process.stdin.once("data", () => setTimeout(() => mdns.claim(records, { probe: false }), 300));
      console.log("ready");`);
    await stranger.waitForLine("ready");
    const demo = start(host, "demo");
    await demo.waitForLine("5. Stop Shipping");
    stranger.writeLine("now");
    expect(await demo.exited).toMatchObject({ code: 0 });
  });
});

test("admit replaces the entry of an agent that has gone, but not of one that has a new host name", async (context) => {
  const { lan, run, start } = await stage(context, { hosts: 3 });
  const [ours, first, second] = lan.hosts;
  const advertise = async (host, name) => {
    const advertising = start(host, "advertise", "http://localhost:8080", "--name", name);
    await advertising.waitForLine("Advertising");
    return advertising;
  };
  const admit = async (name) => {
    const admitting = () => run(ours, "admit", name, "--timeout", "3");
    return (await eventually(name, admitting, ({ code }) => code === 0)).stdout;
  };
  await Promise.all([first, second].map((host) => serve(host, [{ port: 8080, pages: PAGES }])));
  let [one] = await Promise.all([advertise(first, "One"), advertise(second, "Two")]);
  await admit("One");
  await one.close("SIGINT");
  one = await advertise(first, "One");
  expect(await admit("Two")).toContain("Kept");

  await run(ours, "revoke", JSON.parse((await run(ours, "roster", "--json")).stdout)[1].id);
  await one.close("SIGINT");
  expect(await admit("Two")).toContain("Replaced");
});

describe.concurrent("with Avahi", () => {
  test("list shows the card of an agent that avahi-publish advertises", async (context) => {
    const { lan, run } = await stage(context);
    const [ours, theirs] = lan.hosts;
    await Promise.all([startAvahi(theirs), serve(theirs, [{ port: 8080, pages: PAGES }])]);
    const words = ["-s", "Returns v1.2", "_a2a._tcp", "8080", `card=${CARD_PATH}`, "proto=JSONRPC", "v=1.0"];
    await theirs.spawn("avahi-publish", words).waitForLine("Established", { stream: "stderr" });

    const listing = () => run(ours, "list", "--json");
    const { code, stdout } = await eventually("the agent", listing, ({ stdout }) => stdout !== "[]");
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toEqual([
      {
        name: "Returns v1.2",
        cardUrl: `http://h2.local:8080${CARD_PATH}`,
        card: CARD,
        signature: { status: "unsigned", keyId: null, unsigned: [] },
        admitted: false,
        id: expect.any(String),
        endpoints: [
          expect.objectContaining({ url: "http://localhost:8080/a2a", target: `${theirs.ipv4}:8080` }),
        ],
        places: [`${theirs.ipv4}:8080`],
        problems: [],
      },
    ]);

    // The URL that the table shows works wherever a URL is asked for.
    expect(await run(ours, "admit", "http://h2.local:8080")).toMatchObject({ code: 0, stderr: "" });
    expect((await run(ours, "list")).stdout).toMatch(
      /^Returns v1\.2 +returns +unsigned +yes +http:\/\/h2\.local:8080$/m,
    );
  });

  test.for(["SIGINT", "SIGTERM"])(
    "avahi-browse resolves an advertised agent and sees it leave on %s",
    async (signal, context) => {
      const { lan, start } = await stage(context);
      const [ours, theirs] = lan.hosts;
      await Promise.all([startAvahi(theirs), serve(ours, [{ port: 8080, pages: PAGES }])]);
      const advertising = start(ours, "advertise", "http://localhost:8080");
      await advertising.waitForLine('Advertising "Returns v1.2"');

      const resolving = () => theirs.run("avahi-browse", ["-rt", "_a2a._tcp"]);
      const { stdout } = await eventually("Avahi", resolving, ({ stdout }) =>
        stdout.includes("[198.51.100.1]"),
      );
      expect(stdout).toMatch(/^= +eth0 IPv4 Returns v1\.2 +_a2a\._tcp +local$/m);
      expect(stdout).toContain("port = [8080]");
      expect(stdout).toContain(`"card=${CARD_PATH}"`);

      const watching = theirs.spawn("avahi-browse", ["_a2a._tcp"]);
      await watching.waitForLine(/^\+ +eth0 IPv4 Returns v1\.2/);
      // Twice, as when a package runner passes on a Ctrl-C that the command has had already.
      advertising.kill(signal);
      expect(await advertising.close(signal)).toEqual({ code: 0, signal: null });
      await watching.waitForLine(/^- +eth0 IPv4 Returns v1\.2/);
    },
  );
});

test.concurrent("what zone prints, once Knot serves it, is found by list and browse", async (context) => {
  const { lan, run } = await stage(context);
  const [ours, theirs] = lan.hosts;
  await serve(theirs, [{ port: 8080, pages: PAGES }]);
  const zone = await run(ours, "zone", `http://${theirs.ipv4}:8080`, DOMAIN);
  await startKnot(theirs, `${zone.stdout}\n`);
  const dns = ["--dns-domain", DOMAIN, "--dns-server", theirs.ipv4, "--json"];
  const found = async (...words) => {
    const asking = () => run(ours, ...words, ...dns);
    return JSON.parse((await eventually(words[0], asking, ({ stdout }) => stdout !== "[]")).stdout);
  };
  const [agents, services] = await Promise.all([found("list", "--no-link"), found("browse", "_a2a._tcp")]);
  expect(agents).toMatchObject([{ card: CARD }]);
  expect(services).toMatchObject([{ port: 8080, addresses: [{ address: theirs.ipv4, interface: null }] }]);
});

describe.concurrent("advertise", () => {
  test("gives only the addresses at which this very agent answers", async (context) => {
    const { lan, start } = await stage(context);
    const [ours, theirs] = lan.hosts;
    await serve(ours, [
      {
        port: 8080,
        address: "127.0.0.1",
        pages: { [CARD_PATH]: cardOf("Private", "http://localhost:8080/") },
      },
      { port: 8080, address: ours.ipv4, pages: { [CARD_PATH]: cardOf("Public", "http://localhost:8080/") } },
      { port: 8081, address: "0.0.0.0", pages: { [CARD_PATH]: cardOf("Four", "http://localhost:8081/") } },
    ]);
    const watching = start(theirs, "browse", "_a2a._tcp", "--watch", "--json");
    const hidden = start(ours, "advertise", "http://localhost:8080");
    await hidden.waitForLine(/^Advertising "Private" .* on lo$/);
    await hidden.waitForLine("listens on loopback only", { stream: "stderr" });

    start(ours, "advertise", `http://${ours.ipv4}:8080`);
    start(ours, "advertise", "http://localhost:8081");
    for (const name of ["Public", "Four"]) await watching.waitForJson(({ service }) => service.name === name);
    const heard = watching.lines.map((line) => JSON.parse(line).service);
    const places = heard.flatMap(({ name, addresses }) =>
      addresses.map(({ address }) => `${name} ${address}`),
    );
    expect(new Set(places)).toEqual(new Set([`Public ${ours.ipv4}`, `Four ${ours.ipv4}`]));
  });

  test("follows the agent onto a link that appears later, and withdraws it when it dies", async (context) => {
    const { lan, start } = await stage(context, { hosts: 1 });
    const ours = await lan.addHost({ links: [] });
    const server = await serve(ours, [{ port: 8080, pages: PAGES }]);
    const advertising = start(ours, "advertise", "http://localhost:8080", "--interval", "0.3");
    const watching = start(lan.host(1), "list", "--watch", "--json");
    await advertising.waitForLine(/ on lo$/);
    await ours.connect(lan.link);
    await watching.waitForJson(({ agent }) => agent.card?.name === "Returns v1.2");
    await server.close("SIGKILL");
    await watching.waitForJson(({ type, reason }) => type === "removed" && reason === "goodbye");
    expect(advertising.running).toBe(true);
  });

  test("refuses an agent of another machine", async (context) => {
    const { lan, run } = await stage(context);
    await serve(lan.host(2), [{ port: 8080, pages: PAGES }]);
    const { code, stderr } = await run(lan.host(1), "advertise", `http://${lan.host(2).ipv4}:8080`);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: .*on the agent's own machine.*$/);
  });
});

describe.concurrent("as a process", () => {
  const shell = (host, script) =>
    host.run("bash", ["-c", script, "bash", process.execPath, BIN], { check: false });

  test("it ends quietly when its reader has gone", async (context) => {
    const { lan, start } = await stage(context);
    const piping = lan
      .host(1)
      .spawn("bash", [
        "-c",
        '"$@" browse _http._tcp --watch | { head -1; exec <&-; echo closed; }; echo "status $((PIPESTATUS))"',
        ...["bash", process.execPath, BIN],
      ]);
    const publishing = start(lan.host(2), "publish", "Wiki", "_http._tcp", "80");
    await piping.waitForLine("closed");
    await publishing.close();
    expect(await piping.waitForLine("status")).toBe("status 0");
    expect(piping.errorLines).toEqual([]);
  });

  test("it fails when its output cannot be written", async (context) => {
    const { lan } = await stage(context, { hosts: 1 });
    const { code, stderr } = await shell(lan.host(1), '"$@" --help >/dev/full');
    expect(code).toBe(1);
    expect(stderr).toMatch(/^error: Cannot write the output: ENOSPC.*$/);
  });

  test("a listing that is interrupted dies by the signal, with no result", async (context) => {
    const { lan, start } = await stage(context, { hosts: 1 });
    const host = lan.host(1);
    const listing = start(host, "browse", "_http._tcp", "--json", "--timeout", "100");
    await until("its socket", async () => (await host.run("ss", ["-Hunl", "sport = 5353"])).stdout !== "");
    expect(await listing.close("SIGTERM")).toEqual({ code: null, signal: "SIGTERM" });
    expect([...listing.lines, ...listing.errorLines]).toEqual([]);
  });
});
