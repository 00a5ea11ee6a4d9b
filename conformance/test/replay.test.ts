import assert from "node:assert";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PcapngWriter, readCapture } from "@earshot/capture";
import { SAMPLE_CAPTURES } from "@earshot/capture-fixtures/sample-captures";
import { encode, Name } from "@earshot/dns-wire";
import { browse, browseAll, publish, serviceRecords } from "@earshot/dnssd";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, onTestFinished, test } from "vitest";

const PRINTER = { name: "Printer", type: "_ipp._tcp", host: "printer.local", port: 631 };
const ADDRESS = {
  name: Name.parse(PRINTER.host),
  type: "A",
  class: 1,
  cacheFlush: true,
  ttl: 120,
  address: "192.168.7.20",
};
const RECORDS = [...serviceRecords(PRINTER), ADDRESS];
const ANNOUNCEMENT = encode({ response: true, authoritative: true, answers: RECORDS });
const GROUP = { address: "224.0.0.251", port: 5353 };
const datagram = (time, address = "192.168.7.20", more = {}) => ({
  time,
  from: { address, port: 5353 },
  to: GROUP,
  bytes: ANNOUNCEMENT,
  ...more,
});
const played = ({ packets }) => packets.filter(({ sender }) => sender.name === "replay");

test("the README's example passes on a capture with the printer, and fails on one without", async () => {
  const folder = mkdtempSync(join(tmpdir(), "earshot-replay-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = readFileSync(new URL("../../packages/capture/README.md", import.meta.url), "utf8");
  const code = /```ts(.*?)```/s.exec(page)[1].replace(/^import .*/gm, "");
  const run = (...datagrams) => {
    const writer = new PcapngWriter();
    const blocks = datagrams.map((each) => writer.blocksFor({ ...each, interface: null, missing: 0 }));
    writeFileSync(join(folder, "office.pcapng"), Buffer.concat([writer.header, ...blocks]));
    const imports = {
      assert,
      browseAll,
      VirtualNetwork,
      readCapture: (path) => readCapture(join(folder, path)),
    };
    return new Function(...Object.keys(imports), `return (async () => {${code}})()`)(
      ...Object.values(imports),
    );
  };
  await run(datagram(0));
  await expect(run()).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});

test("a capture plays with its own timing, from now", async () => {
  const network = new VirtualNetwork();
  await network.advance(500);
  await network.replay(readCapture(SAMPLE_CAPTURES.get("pcapng-radiotap-little")));
  expect(network.packets.map(({ time, family, to }) => [time, family, to])).toEqual([
    [500, "IPv4", undefined],
    [2500, "IPv6", undefined],
    [4500, "IPv4", undefined],
    [6500, "IPv6", undefined],
  ]);
  expect([network.now, network.pendingTimers]).toEqual([6500, 0]);
});

test.each(["192.168.7.20", "198.51.100.1", "0.0.0.0"])(
  "what %s announced is listed as the replay ends, and expires",
  async (source) => {
    const network = new VirtualNetwork({ delay: [1, 5] });
    const list = browse(PRINTER.type, { mdns: network.addHost().mdns });
    await network.replay([datagram(0, source)]);
    expect(list.snapshot()).toMatchObject([
      { name: "Printer", port: 631, addresses: [{ address: "192.168.7.20" }] },
    ]);
    await network.advance(130_000);
    expect(list.snapshot()).toEqual([]);
  },
);

test("browseAll lists a service whose type was never asked for", async () => {
  const network = new VirtualNetwork();
  const list = browseAll({ mdns: network.addHost().mdns });
  await network.replay([datagram(0)]);
  expect(list.snapshot()).toMatchObject([{ name: "Printer", type: "_ipp._tcp" }]);
});

test.each([
  ["10.9.8.7", GROUP],
  ["2001:db8::7", { address: "ff02::fb", port: 5353 }],
  ["fe80::1", { address: "ff02::fb", port: 5353 }],
])("a legacy query from %s is answered, as a neighbour's is", async (address, to) => {
  const network = new VirtualNetwork();
  await network.run(publish({ ...PRINTER, mdns: network.addHost().mdns }));
  const questions = [
    { name: Name.parse("Printer._ipp._tcp.local"), type: "SRV", class: 1, unicastResponse: false },
  ];
  await network.replay([
    { time: 0, from: { address, port: 50_000 }, to, bytes: encode({ id: 7, questions }) },
  ]);
  await network.advance(200);
  expect(network.packets.find(({ message }) => message.response && message.id === 7).to).toEqual(
    played(network)[0].from,
  );
});

test("each source keeps one address of its own, however many there are, and no host number is used", async () => {
  const network = new VirtualNetwork();
  const sources = [
    "169.254.1.1",
    ...Array.from({ length: 600 }, (_, n) => `10.0.${n >> 8}.${n & 255}`),
    "169.254.1.0",
  ];
  await network.replay([...sources, ...sources].map((source) => datagram(0, source)));
  const addresses = network.packets.map(({ from }) => from.address);
  expect(new Set(addresses).size).toBe(sources.length);
  expect(addresses.slice(sources.length)).toEqual(addresses.slice(0, sources.length));
  expect([addresses[0], network.addHost().name]).toEqual(["169.254.1.1", "h1"]);
});

test("unicast reaches no host, and nor does a replay on another link", async () => {
  const network = new VirtualNetwork();
  const host = network.addHost();
  await network.replay([datagram(0, "198.51.100.9", { to: { address: "198.51.100.1", port: 5353 } })]);
  await network.replay([datagram(0)], { link: network.addLink() });
  expect([network.packets.length, host.received]).toEqual([2, []]);
});

test("with overhear, a reply to the machine that captured is heard, unless it went to another port", async () => {
  const network = new VirtualNetwork();
  const host = network.addHost();
  const replies = [5353, 50_000].map((port) =>
    datagram(0, undefined, { to: { address: "192.168.7.2", port } }),
  );
  await network.replay(replies, { overhear: true });
  expect(host.received).toEqual([network.packets[0]]);
});

test("disorder costs no time, joined captures each keep their timing, and a clock that is set costs a day", async () => {
  const network = new VirtualNetwork();
  await network.replay([9000, 9100, 9090, 9200, 50, 350, 1.7e12].map((time) => datagram(time)));
  expect(network.packets.map(({ time }) => time)).toEqual([0, 100, 100, 200, 200, 500, 86_400_500]);
});

test("a path in place of datagrams is refused, and a capture's error is passed on", async () => {
  const network = new VirtualNetwork();
  await expect(network.replay("office.pcap")).rejects.toThrow(/as readCapture gives them/);
  await expect(network.replay(readCapture(Buffer.from("nothing")))).rejects.toMatchObject({
    code: "not-a-capture",
  });
});
