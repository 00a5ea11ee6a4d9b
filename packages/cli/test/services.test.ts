import { channel } from "node:diagnostics_channel";
import { once } from "node:events";
import { createServer } from "node:net";
import { publish, serviceRecords } from "@earshot/dnssd";
import { MdnsError } from "@earshot/mdns";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { paced, screenOf, start } from "./harness.ts";

function scene() {
  const network = new VirtualNetwork();
  const [here, there] = [network.addHost({ families: ["IPv4"] }), network.addHost({ families: ["IPv4"] })];
  const printer = (name, more) =>
    network.run(
      publish({ name, type: "_ipp._tcp", port: 631, host: "printer.local", mdns: there.mdns, ...more }),
    );
  const run = (...words) => network.run(start(words, { host: here }).done);
  return { network, here, there, printer, run };
}

describe("browse", () => {
  test("prints the fixed JSON, with text, flags, empty and binary values apart", async () => {
    const { printer, run, network, there } = scene();
    await printer("Printer v1.2", {
      txt: { rp: "queue", duplex: true, note: "", raw: Uint8Array.of(0xff, 0) },
    });
    const { status, json, stderr } = await run("browse", "_ipp._tcp", "--json");
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(json).toEqual([
      {
        name: "Printer v1.2",
        type: "_ipp._tcp",
        host: "printer.local",
        port: 631,
        addresses: [{ address: "198.51.100.2", interface: "eth0" }],
        txt: { rp: "queue", duplex: true, note: "", raw: { base64: "/wA=" } },
      },
    ]);
    await network.run(there.mdns.close());
    await network.advance(1000);
    expect(network.pendingTimers).toBe(0);
  });

  test("prints a table in the order in which people count", async () => {
    const { printer, run } = scene();
    await printer("Floor 10", { txt: { note: "by the lift" } });
    await printer("Floor 9", { subtypes: ["_color"] });
    expect((await run("browse", "_ipp._tcp")).stdout.split("\n")).toEqual([
      "NAME      HOST           PORT  ADDRESS       TXT",
      "Floor 9   printer.local  631   198.51.100.2",
      'Floor 10  printer.local  631   198.51.100.2  note="by the lift"',
      "",
    ]);
    expect((await run("browse", "_ipp._tcp", "--subtype", "_color", "--json")).json).toMatchObject([
      { name: "Floor 9" },
    ]);
    expect((await run("browse", "_services._dns-sd._udp", "--json")).json).toEqual(["_ipp._tcp"]);
  });

  test("succeeds with an empty list when --timeout is up", async () => {
    const { run, network } = scene();
    expect(await run("browse", "_ipp._tcp", "--json", "--timeout", "0.5")).toMatchObject({
      status: 0,
      json: [],
    });
    expect(network.now).toBe(500);
    expect(await run("browse", "_ipp._tcp")).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "No services found.\n",
    });
  });

  test("does not pass a ban on multicast off as an empty network", async () => {
    const { network, here } = scene();
    const { done } = start(["browse", "_ipp._tcp", "--json"], { host: here });
    await network.advance(100);
    channel("earshot:trouble").publish({
      error: new MdnsError("send-denied", "Every multicast is refused."),
    });
    const { status, stdout, stderr } = await network.run(done);
    expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
    expect(stderr).toMatch(/warning: Every multicast is refused.\nerror: .*earshot doctor/);
  });

  test("prints nothing when it is interrupted", async () => {
    const { network, here, printer } = scene();
    await printer("Printer");
    const browsing = start(["browse", "_ipp._tcp"], { host: here });
    await network.advance(1000);
    expect(await network.run(browsing.interrupt())).toMatchObject({
      status: "interrupted",
      stdout: "",
      stderr: "",
    });
  });

  test("lets no control or bidi character from the network through", async () => {
    const { run, there } = scene();
    const [name, note] = ["A\u009b2J\u202egnp.exe", "\x1b]0;title\x07\r\n"];
    const { name: host } = there.mdns.claimHost();
    there.mdns.claim(serviceRecords({ name, type: "_ipp._tcp", port: 1, host, txt: { note } }));
    const { stdout } = await run("browse", "_ipp._tcp");
    expect(stdout).toContain("A\\u009b2J\\u202egnp.exe");
    expect(stdout).toMatch(/^[ -~]+\n[ -~]+\n$/);
    const { json, stdout: raw } = await run("browse", "_ipp._tcp", "--json");
    expect(raw).toMatch(/^[ -~\n]+$/);
    expect(json).toMatchObject([{ name, txt: { note } }]);
  });

  test.each([
    [["browse", "ipp"], "is not a service type"],
    [["browse", "_ipp._tcp", "--interface", "wlan9"], "wlan9"],
    [["publish", "x".repeat(64), "_ipp._tcp", "631"], "the most is 63"],
  ])("a value that the library refuses is misuse: %j", async (words, message) => {
    expect(await scene().run(...words)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("everything on the link", () => {
  /** With an instance that has no SRV, one whose host has no address, and one that has only a PTR. */
  async function oddScene() {
    const odd = scene();
    const recordsOf = (name) => serviceRecords({ name, type: "_p2p._udp", port: 1, host: "lost.local" });
    const peer = recordsOf("Peer").filter(({ type }) => type !== "SRV");
    odd.there.mdns.claim([...peer, ...recordsOf("Lost"), recordsOf("Bare")[0]]);
    await odd.network.advance(5000);
    return odd;
  }
  const REMARKS = {
    Peer: '"Peer" (_p2p._udp) was heard, but no SRV record gives its host and port.',
    Lost: '"Lost" (_p2p._udp) was heard, but no A or AAAA record gives an address for its host, lost.local.',
    Bare: '"Bare" (_p2p._udp) was heard, but no SRV record gives its host and port.',
  };
  const WARNINGS = Object.values(REMARKS)
    .map((remark) => `warning: ${remark}`)
    .sort();
  const linesOf = (text) => text.trimEnd().split("\n").sort();

  test("is listed by browse with no type, in the JSON of one type", async () => {
    const { printer, run } = scene();
    await printer("Printer");
    await printer("Admin", { type: "_http._tcp", port: 80 });
    expect((await run("browse")).stdout.split("\n")).toEqual([
      "NAME     TYPE        HOST           PORT  ADDRESS       TXT",
      "Admin    _http._tcp  printer.local  80    198.51.100.2",
      "Printer  _ipp._tcp   printer.local  631   198.51.100.2",
      "",
    ]);
    expect((await run("browse", "--json")).json[1]).toEqual(
      (await run("browse", "_ipp._tcp", "--json")).json[0],
    );
    expect(await run("browse", "--subtype", "_color")).toMatchObject({ status: 2 });
  });

  test.each([[[]], [["--watch", "--timeout", "20"]]])(
    "browse %j names what is heard but not resolved, once",
    async (words) => {
      const { status, stdout, stderr } = await (await oddScene()).run("browse", "_p2p._udp", ...words);
      expect([status, stdout, linesOf(stderr)]).toEqual([0, "", WARNINGS]);
    },
  );

  test.each(Object.entries(REMARKS))("resolve says which record %s lacks", async (name, remark) => {
    const { run } = await oddScene();
    expect(await run("resolve", name, "_p2p._udp")).toMatchObject({
      status: 1,
      stderr: `error: ${remark}\n`,
    });
  });

  test("doctor --type says at which hop each fails", async () => {
    const { network, here, printer } = await oddScene();
    const run = (...words) => paced(network).finish(start(words, { host: here }).done);
    await printer("Whole", { type: "_p2p._udp" });
    const { status, json } = await run("doctor", "--type", "_p2p._udp", "--json");
    const ends = json.agents.map(({ name, checks }) => [name, checks.at(-1).hop, checks.at(-1).cause]);
    expect([status, ...ends]).toEqual([
      1,
      ["Bare", "SRV", "no-service-record"],
      ["Lost", "address", "no-address"],
      ["Peer", "SRV", "no-service-record"],
      ["Whole", "address", null],
    ]);
    expect((await run("doctor", "Hole", "--type", "_p2p._udp")).stdout).toMatch(
      /FAIL +PTR .*Did you mean .*Whole/,
    );
    expect(await run("doctor", "--type", "p2p")).toMatchObject({ status: 2 });
  });

  test("doctor --type does not take a port of this machine for that of a neighbour who names loopback", async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { network, here, printer } = scene();
    await printer("Printer", { port: server.address().port, addresses: ["127.0.0.1"] });
    const doctor = start(["doctor", "--type", "_ipp._tcp", "--json"], { host: here });
    const { json } = await paced(network).finish(doctor.done);
    expect(json.agents[0].checks.at(-1)).toMatchObject({ hop: "connection", cause: "forbidden-address" });
  });

  test("resolve shows one instance whole: the addresses of every link, and TXT keys as sent", async () => {
    const network = new VirtualNetwork();
    const links = [network.link, network.addLink({ delay: [100, 100] })];
    const [here, there] = [0, 1].map(() => network.addHost({ links, families: ["IPv4"] }));
    const txt = { usb_MFG: "HP", Duplex: true };
    await network.run(
      publish({ name: "P 1.2", type: "_ipp._tcp", port: 631, host: "p", txt, mdns: there.mdns }),
    );
    const run = (...words) =>
      network.run(start(["resolve", "p 1.2", "_ipp._tcp", ...words], { host: here }).done);
    expect((await run()).stdout.split("\n").slice(1)).toEqual([
      "Type       _ipp._tcp",
      "Host       p.local:631",
      "Addresses  198.51.100.2 on eth0",
      "           10.0.1.2 on eth1",
      "TXT        usb_MFG=HP",
      "           Duplex",
      "",
    ]);
    expect((await run("--json")).json.txt).toEqual(txt);
  });
});

describe("--watch", () => {
  async function comeAndGo(words) {
    const { network, here, printer } = scene();
    const watching = start(["browse", "_ipp._tcp", "--watch", ...words], { host: here });
    const service = await printer("Printer");
    await network.advance(60_000);
    service.update({ txt: { state: "jam" } });
    await network.advance(5000);
    await network.run(service.close());
    await network.advance(5000);
    expect((await network.run(watching.interrupt())).status).toBe(0);
    return watching;
  }

  test("prints one JSON event a line", async () => {
    expect((await comeAndGo(["--json"])).events()).toMatchObject([
      { type: "added", service: { name: "Printer", txt: {} } },
      { type: "updated", service: { txt: { state: "jam" } } },
      { type: "removed", service: { name: "Printer" }, reason: "goodbye" },
    ]);
  });

  test("prints one line an event into a pipe", async () => {
    expect((await comeAndGo([])).stdout.text.split("\n")).toEqual([
      "added    Printer  printer.local  631  198.51.100.2",
      "updated  Printer  printer.local  631  198.51.100.2  state=jam",
      "removed  Printer  (goodbye)",
      "",
    ]);
  });

  test("keeps one table on a terminal, cut to the window, and leaves the whole of it behind", async () => {
    const { network, here, printer } = scene();
    const surroundings = { host: here, screen: { columns: 60, rows: 6 }, environment: { NO_COLOR: "1" } };
    const watching = start(["browse", "_ipp._tcp", "--watch"], surroundings);
    const screen = () => screenOf(watching.stdout.text);
    await vi.waitUntil(() => screen()[0] === "Watching 0 services. Ctrl-C stops.", 30_000);
    for (const name of ["A", "B", "C"]) await printer(name);
    await network.advance(1000);
    await vi.waitUntil(() => screen().at(-1).includes("3 services"), 30_000);
    expect(screen().map((line) => line.split("  ")[0])).toEqual([
      ...["NAME", "A", "B", ""],
      "Watching 3 services, 2 shown. Ctrl-C stops. Last added: C",
    ]);
    await network.run(watching.interrupt());
    expect(screen().map((line) => line.split("  ")[0])).toEqual(["NAME", "A", "B", "C"]);
  });
});

describe("publish", () => {
  test("is found with its TXT, and says goodbye when it is stopped", async () => {
    const { network, here, there } = scene();
    const words = [
      "publish",
      "Wiki v1.2",
      "_http._tcp",
      "8080",
      "path=/a=b",
      "flag",
      "empty=",
      "--host",
      "wiki",
    ];
    const publishing = start(words, { host: there });
    const watching = start(["browse", "_http._tcp", "--watch", "--json"], { host: here });
    await network.advance(5000);
    expect(await network.run(publishing.interrupt())).toMatchObject({
      status: 0,
      stdout: 'Published "Wiki v1.2" as _http._tcp at wiki.local:8080\n',
    });
    await network.advance(2000);
    expect(watching.events()).toMatchObject([
      {
        type: "added",
        service: { name: "Wiki v1.2", port: 8080, txt: { path: "/a=b", flag: true, empty: "" } },
      },
      { type: "removed", reason: "goodbye" },
    ]);
  });

  test("takes another name, or fails with --no-rename", async () => {
    const { network, here, printer, run } = scene();
    await printer("Printer");
    const refused = await run("publish", "Printer", "_ipp._tcp", "632", "--no-rename");
    expect(refused).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: "Printer" is taken.*\n$/),
    });
    const renamed = start(["publish", "Printer", "_ipp._tcp", "632"], { host: here });
    await network.advance(10_000);
    expect(renamed.stdout.text).toMatch(/^Published "Printer \(2\)" .*\n$/);
  });
});

describe("resolve", () => {
  test("gives the addresses, with or without .local", async () => {
    const { printer, run } = scene();
    await printer("Printer");
    expect((await run("resolve", "printer.local.")).stdout).toBe(
      "ADDRESS       INTERFACE\n198.51.100.2  eth0\n",
    );
    expect((await run("resolve", "printer", "--json")).json).toEqual({
      host: "printer.local",
      addresses: [{ address: "198.51.100.2", interface: "eth0" }],
    });
  });

  test("fails in one line when nobody answers", async () => {
    const { status, stderr } = await scene().run("resolve", "nobody.local");
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error: .*nobody\.local.*\n$/);
  });
});

test("publish takes a TTL, a priority, a weight and a type that breaks the rules", async () => {
  const { network, here } = scene();
  const flags = ["--ttl", "30", "--priority", "5", "--weight", "7", "--any-type"];
  const publishing = start(["publish", "TV", "_androidtvremote2._tcp", "6466", ...flags], { host: here });
  await network.advance(2000);
  const answers = network.packets.flatMap(({ message }) => message.answers);
  expect(answers.find(({ type }) => type === "SRV")).toMatchObject({ ttl: 30, priority: 5, weight: 7 });
  await network.run(publishing.interrupt());
});
