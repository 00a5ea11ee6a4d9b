import { PcapngWriter } from "@earshot/capture";
import { PACKET_RULES } from "@earshot/checker";
import { encode, Name } from "@earshot/dns-wire";
import { browse, publish, serviceRecords } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { earshot, paced, scratch, start } from "./harness.ts";

const PRINTER = { name: "Printer", type: "_ipp._tcp", port: 631 };
const INSTANCE = Name.parse("Printer._ipp._tcp.local");
const recordsAt = (host) => serviceRecords({ ...PRINTER, host });
const [PTR, SRV, TXT] = ["PTR", "SRV", "TXT"].map((type) =>
  recordsAt("h1.local").find((each) => each.type === type),
);
const response = (...answers) => ({ response: true, authoritative: true, answers });
const asked = (name, type) => ({ name, type, class: 1, unicastResponse: false });
const probe = (record) => ({
  questions: [asked(record.name, "ANY")],
  authorities: [{ ...record, cacheFlush: false }],
});
const at = (n, port = 5353) => ({ address: `198.51.100.${n}`, port });

/** A file of packets `{ message, … }`, two seconds apart unless they have times. */
function captureOf(packets) {
  const writer = new PcapngWriter();
  const blocks = packets.map(({ message, ...packet }, index) =>
    writer.blocksFor({
      ...{ time: 2000 * index, interface: "eth0", from: at(1), missing: 0 },
      ...packet,
      to: packet.to ?? { address: packet.family === "IPv6" ? "ff02::fb" : "224.0.0.251", port: 5353 },
      bytes: packet.bytes ?? encode(message),
    }),
  );
  return scratch().write("link.pcapng", Buffer.concat([writer.header, ...blocks]));
}

const summaryOf = async (packets) =>
  (await earshot("monitor", "--read", captureOf(packets), "--summary", "--json")).json;

describe("listening", () => {
  async function watchFight(...options) {
    const network = new VirtualNetwork();
    const [first, second, onlooker] = [1, 2, 3].map(() => network.addHost({ families: ["IPv4"] }));
    const running = start(["monitor", ...options], { host: onlooker });
    await paced(network).until(() => running.stderr.text.includes("Listening on eth0"));
    const holder = await network.run(publish({ ...PRINTER, mdns: first.mdns }));
    await network.run(publish({ ...PRINTER, mdns: second.mdns }));
    await network.run(holder.close());
    await network.advance(10);
    expect(network.packets.filter(({ sender }) => sender === onlooker)).toEqual([]);
    return running.interrupt();
  }

  test("shows probes, answers, a conflict and a goodbye, and sends nothing", async () => {
    const { status, stdout } = await watchFight();
    expect(stdout).toMatch(/^\d\d:\d\d:\d\d\.\d{3} #1 [\d.]+(:\d+)? on eth0$/m);
    expect(stdout).toMatch(/^ {2}probes +Printer._ipp._tcp.local ANY/m);
    expect(stdout).toMatch(/^ {2}answers +Printer._ipp._tcp.local SRV h1\S*.local:631 \(120 s, flush\)$/m);
    expect(stdout).toMatch(/^ {2}conflict +Printer._ipp._tcp.local is also claimed by [\d.]+2 in #\d+$/m);
    expect(stdout).toMatch(/^ {2}goodbye +_ipp._tcp.local PTR Printer._ipp._tcp.local$/m);
    expect(status).toBe(0);
  });

  test("sums up when it is stopped", async () => {
    const { stdout } = await watchFight("--summary");
    expect(stdout).toMatch(
      /^Printer +_ipp._tcp +h1\S+:631 +withdrawn\nPrinter \(2\) +_ipp._tcp +h2\S+:631$/m,
    );
    expect(stdout).toMatch(/^Name fights:\nPrinter._ipp._tcp.local is claimed by \S+, \S+; packets \d/m);
    expect(stdout).toMatch(/^Broken rules: none$/m);
  });
});

describe("filters", () => {
  const address = {
    name: Name.parse("Scanner.local"),
    type: "A",
    class: 1,
    cacheFlush: true,
    ttl: 120,
    address: at(2).address,
  };
  const packets = [
    { message: response(PTR) },
    { message: response(address), from: at(2) },
    { message: { questions: [asked(Name.parse("Agent v1\\.2._a2a._tcp.local"), "SRV")] }, from: at(2) },
    { message: response(SRV), to: at(2) },
  ];

  test.each([
    [
      ["--host", "198.51.100.1"],
      [1, 4],
    ],
    [
      ["--host", "scanner"],
      [2, 3, 4],
    ],
    [
      ["--type", "_IPP._tcp"],
      [1, 4],
    ],
    [
      ["--type", "srv", "--type", "A"],
      [2, 3, 4],
    ],
    [
      ["--name", "printer"],
      [1, 4],
    ],
    [["--name", "Agent v1.2"], [3]],
    [["--type", "SRV", "--host", "198.51.100.1"], [4]],
  ])("%j keeps %j", async (options, numbers) => {
    const { stdout } = await earshot("monitor", "--read", captureOf(packets), ...options);
    expect(Array.from(stdout.matchAll(/ #(\d+) /g), ([, number]) => Number(number))).toEqual(numbers);
  });

  test.each([[["--type", "printer"]], [["--host", "10.0.0.0/8"]], [["--read", "a.pcap", "--timeout", "1"]]])(
    "%j is refused",
    async (options) => expect((await earshot("monitor", ...options)).status).toBe(2),
  );
});

test("names and strings from the network stay text", async () => {
  const hostile = {
    ...TXT,
    name: Name.parse("\u202e\u009b.local"),
    strings: [Buffer.from("\x1b[2J\u009b"), Buffer.of(255)],
  };
  const file = captureOf([{ message: response(hostile), interface: "\x1b[2J" }]);
  for (const options of [[], ["--json"]])
    expect((await earshot("monitor", "--read", file, ...options)).stdout).toMatch(/^[ -~\n]+$/);
  const forged = captureOf([{ message: response({ ...TXT, strings: [Buffer.from("a\n  answers")] }) }]);
  expect((await earshot("monitor", "--read", forged)).stdout.split("\n")).toHaveLength(3);
  const { json } = await earshot("monitor", "--read", file, "--json");
  expect(json.message.answers[0].strings).toEqual(["\x1b[2J\u009b", { base64: "/w==" }]);
});

test("packets that differ are never taken for repeats, even with one hash", async () => {
  // To a hash that multiplies by 31, "Aa" is "BB".
  const texts = ["Aa", "Aa", "Aa", "BB", "BB", "Aa"];
  const file = captureOf(
    texts.map((text) => ({ message: response({ ...TXT, strings: [Buffer.from(text)] }) })),
  );
  for (const options of [[], ["--json"]]) {
    const { stdout } = await earshot("monitor", "--read", file, ...options);
    expect(stdout.match(/(?<=")(Aa|BB)/g)).toEqual(texts);
  }
});

describe("the summary", () => {
  const legacy = (...answers) => ({
    message: { ...response(...answers), questions: [asked(INSTANCE, "SRV")] },
    to: at(2, 4000),
  });
  const brief = { ...SRV, cacheFlush: false, ttl: 10 };
  const BREACHES = {
    "well-formed": { bytes: encode(response(PTR)).slice(0, -1) },
    "response-id": { message: { ...response(PTR), id: 1 } },
    "response-flags": { message: { ...response(PTR), authoritative: false } },
    "no-questions": { message: { ...response(PTR), questions: [asked(PTR.name, "PTR")] } },
    "source-port": { message: response(PTR), from: at(1, 4000) },
    "hop-limit": { message: response(PTR), hopLimit: 1 },
    "flush-on-unique": { message: response({ ...SRV, cacheFlush: false }) },
    "no-flush-on-shared": { message: response({ ...PTR, cacheFlush: true }) },
    ttls: { message: response({ ...SRV, ttl: 4500 }) },
    "instance-name": { message: response({ ...SRV, name: PTR.name.child("Cafe\u0301") }) },
    "has-txt": { message: response(SRV, { ...TXT, strings: [] }) },
    "txt-keys": { message: response(SRV, { ...TXT, strings: [Buffer.from("=1")] }) },
    "legacy-form": legacy({ ...TXT, ttl: 10 }),
    "legacy-ttl": legacy(PTR),
    "legacy-srv-target": legacy(brief),
    "probe-question": { message: { ...probe(SRV), questions: [asked(INSTANCE, "SRV")] } },
    "query-flags": { message: { questions: [asked(INSTANCE, "SRV")], authoritative: true } },
    "query-id": { message: { questions: [asked(INSTANCE, "SRV")], id: 1 } },
  };

  test.each(PACKET_RULES)("finds $id, with its host and packet", async ({ id, rule }) => {
    const { broken } = await summaryOf([{ message: response(TXT), from: at(9) }, BREACHES[id]]);
    expect(broken).toMatchObject([{ id, rule, host: "198.51.100.1", packets: [2] }]);
  });

  test("finds a record that is multicast twice in a moment", async () => {
    const { broken } = await summaryOf([0, 225].map((time) => ({ message: response(PTR), time })));
    expect(broken).toMatchObject([
      { id: "once-a-second", seen: ["PTR again after 225 ms"], packets: [1, 2] },
    ]);
  });

  const moved = { ...SRV, port: 632 };
  test.each(
    Object.entries({
      "a packet that the capture cut short": [{ ...BREACHES["well-formed"], missing: 1 }],
      "a one-shot query": [
        {
          message: { questions: [asked(INSTANCE, "SRV")], id: 7, recursionDesired: true },
          from: at(1, 4000),
        },
      ],
      "a truncated legacy reply": [{ ...legacy(), message: { ...legacy().message, truncated: true } }],
      "plain DNS on port 5353": [
        { message: response({ ...TXT, name: Name.parse("example.com") }), to: at(2, 4000), hopLimit: 64 },
      ],
      "a TXT that may be shared": [{ message: response({ ...TXT, cacheFlush: false }) }],
      "one frame that was captured twice": [0, 0.1].map((time) => ({ message: response(PTR), time })),
      "one record on two links": ["eth0", "eth1"].map((link, n) => ({
        message: response(PTR),
        time: 100 * n,
        interface: link,
      })),
      "a defence after a probe that was missed": [0, 250].map((time) => ({ message: response(SRV), time })),
      "a reflector": [{ message: response(SRV) }, { message: response(SRV), from: at(2) }],
      "a name that is handed over": [response(SRV), response({ ...SRV, ttl: 0 })]
        .map((message) => ({ message }))
        .concat({ message: response(moved), from: at(2) }),
      "a device at a new address": [
        { message: response(SRV) },
        ...[probe(moved), response(moved)].map((message) => ({ message, from: at(2) })),
      ],
      "a host that gains a routable address as it probes": ["169.254.1.1", "198.51.100.1"].map((address) => ({
        message: probe({ name: SRV.target, type: "A", class: 1, ttl: 120, address }),
        from: { address, port: 5353 },
      })),
      "one name on two links": [
        { message: response(SRV) },
        { message: response(moved), from: at(2), interface: "eth1" },
      ],
    }),
  )("has nothing against %s", async (_, packets) => {
    expect(await summaryOf(packets)).toMatchObject({ packets: packets.length, broken: [], fights: [] });
  });

  test.each([
    ["a probe that is answered", probe(SRV), response(moved), 2],
    ["two probes", probe(SRV), probe(moved), 2],
    ["two answers", response(SRV), response(moved), 2],
    ["two stacks on one machine", probe(SRV), response(moved), 1],
  ])("sees a fight in %s", async (_, first, second, host) => {
    const { fights } = await summaryOf([{ message: first }, { message: second, from: at(host) }]);
    expect(fights).toMatchObject([{ name: String(INSTANCE), packets: [1, 2] }]);
  });

  test("ranks hosts and types by their packets", async () => {
    const noisy = { message: { questions: [asked(Name.parse("_x._udp.local"), "PTR")] }, from: at(7) };
    const { hosts, types } = await summaryOf([{ message: response(PTR, SRV) }, noisy, noisy]);
    expect(hosts).toMatchObject([
      { address: "198.51.100.7", packets: 2, queries: 2 },
      { packets: 1, queries: 0 },
    ]);
    expect(types).toMatchObject([
      { type: "_x._udp", packets: 2 },
      { type: "_ipp._tcp", packets: 1 },
    ]);
  });

  test.each([1, 2, 3])("has nothing against an hour of Earshot, unicast included (seed %i)", async (seed) => {
    const network = new VirtualNetwork({ seed });
    const hosts = [1, 2, 3].map(() => network.addHost());
    const published = await network.run(
      Promise.all(hosts.map(({ mdns }) => publish({ ...PRINTER, subtypes: ["_color"], mdns }))),
    );
    for (const { mdns } of hosts) {
      browse(PRINTER.type, { mdns });
      await network.advance(150);
    }
    published[0].update({ txt: { a: "1" } });
    await network.advance(3_600_000);
    await network.run(Promise.all(hosts.map(({ mdns }) => mdns.close())));
    const { broken, fights } = await summaryOf(network.packets);
    expect(broken).toEqual([]);
    expect(fights.map(({ name }) => name)).toContain(String(INSTANCE));
  });
});
