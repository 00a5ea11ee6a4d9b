import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { encode, Name } from "@earshot/dns-wire";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  brokenIn,
  CaptureReader,
  describeBroken,
  FrameReader,
  PcapngWriter,
  readCapture,
  readPacket,
  toPcap,
} from "../src/index.ts";
import {
  captureOf,
  IP_PACKETS,
  radiotap,
  SAMPLE_CAPTURES,
  SAMPLE_START,
  subframe,
  wifiFrame,
} from "./sample-captures.ts";

const PCAP = SAMPLE_CAPTURES.get("pcap-ethernet-little");
const [QUERY] = IP_PACKETS;

function read(file, chunkSize = file.length) {
  const reader = new CaptureReader();
  const packets = [];
  for (let at = 0; at < file.length; at += chunkSize)
    packets.push(...reader.push(file.subarray(at, at + chunkSize)));
  reader.end();
  return { packets, gaps: Object.fromEntries(reader.gaps.map(({ code, count }) => [code, count])) };
}

test.each([...SAMPLE_CAPTURES])("%s gives the same datagrams, whole or byte by byte", (_, file) => {
  const { packets, gaps } = read(file);
  expect(packets.map(({ time, from, to }) => [time - SAMPLE_START, from.address, to.address])).toEqual([
    [0, "198.51.100.1", "224.0.0.251"],
    [2000, "fe80::1", "ff02::fb"],
    [4000, "198.51.100.1", "224.0.0.251"],
    [6000, "fe80::1", "ff02::fb"],
  ]);
  expect(gaps).toEqual({});
  expect(read(file, 1)).toEqual({ packets, gaps });
});

test("datagrams that are written come back with their times, ends and interfaces", () => {
  const { packets } = read(SAMPLE_CAPTURES.get("pcapng-raw-big"));
  const writer = new PcapngWriter();
  const copy = read(Buffer.concat([writer.header, ...packets.map((packet) => writer.blocksFor(packet))]));
  // Fragments are written as one frame.
  expect(copy.packets).toEqual(packets.map((packet, index) => ({ ...packet, number: index + 1 })));
});

test("what a file lacks is told at its end", () => {
  const frames = [...new FrameReader().push(PCAP)];
  expect(read(PCAP.subarray(0, -1)).gaps).toEqual({ "cut-off": 6 });
  expect(read(toPcap(frames.slice(0, 4))).gaps).toEqual({ incomplete: 1 });
  const start = { time: 0, bytes: frames[0].bytes.subarray(0, 60) };
  expect(read(toPcap([start])).gaps).toEqual({ shortened: 1 });
});

test.each([
  ["not-a-capture", Buffer.from("No.\tTime\tSource\n")],
  ["unreadable", Buffer.from(PCAP).fill(147, 20, 21)],
  ["damaged", Buffer.concat([PCAP, Buffer.alloc(16, 0xff)])],
])("a file that cannot be read throws %s", (code, file) => {
  expect(() => read(file)).toThrow(expect.objectContaining({ code }));
});

describe("frames that cannot be read", () => {
  const snap = Buffer.concat([Buffer.from("aaaa030000000800", "hex"), QUERY]);
  const plain = radiotap("00", wifiFrame("0802", "", snap));
  const beacon = radiotap("00", wifiFrame("8000", "", Buffer.alloc(40)));
  const encrypted = radiotap("00", wifiFrame("0842", "", Buffer.alloc(90, 0x5a)));

  test.each([
    ["encrypted", encrypted],
    ["bad-checksum", radiotap("50", wifiFrame("0802", "", snap))],
    ["wifi-fragment", radiotap("00", wifiFrame("0806", "", snap))],
    ["ether-type", radiotap("00", wifiFrame("0802", "", Buffer.from(snap).fill(0x88, 6, 8)))],
    ["not-ip", radiotap("00", wifiFrame("0802", "", Buffer.from(snap).fill(0, 8, 9)))],
    ...[5, 30, 40, 70, 80].map((length) => ["cut-in-headers", plain.subarray(0, length)]),
  ])("are counted as %s, and those that hold no data are not (%#)", (code, frame) => {
    const nullData = radiotap("00", wifiFrame("4801", "", Buffer.alloc(0)));
    const { packets, gaps } = read(captureOf(127, [beacon, frame, plain, nullData, frame]));
    expect([packets.map(({ number }) => number), gaps]).toEqual([[3], { [code]: 2 }]);
  });

  test("are an error if there is nothing else, so that silence means no mDNS", () => {
    expect(() => read(captureOf(127, [beacon, encrypted]))).toThrow(
      /1 frame could not be read: encrypted Wi-Fi/,
    );
    expect(read(captureOf(127, [beacon]))).toEqual({ packets: [], gaps: {} });
  });
});

test("an aggregate gives each of its datagrams", () => {
  const frame = wifiFrame("8802", "8000", Buffer.concat([subframe(QUERY), subframe(IP_PACKETS[2])]));
  const { packets } = read(captureOf(105, [frame]));
  expect(packets.map(({ number, from }) => [number, from.address])).toEqual([
    [1, "198.51.100.1"],
    [1, "fe80::1"],
  ]);
});

test("Ethernet whose first byte looks like Wi-Fi's is still Ethernet", () => {
  const frames = [...new FrameReader().push(PCAP)].map(({ bytes }) => Buffer.from(bytes).fill(0x88, 0, 1));
  expect(read(captureOf(1, frames)).packets).toHaveLength(4);
});

test("unfinished fragments are given up once they hold 4 MiB, the oldest first", () => {
  const [start, rest] = IP_PACKETS.slice(3, 5);
  const stray = (id) => {
    const packet = Buffer.concat([rest], 60_020);
    packet.writeUInt16BE(packet.length, 2);
    packet.writeUInt16BE(100 + id, 4);
    return packet;
  };
  const across = (count) => {
    const frames = [start, ...Array.from({ length: count }, (_, id) => stray(id)), rest];
    const ethernet = (ip) => ({ time: 0, bytes: Buffer.concat([Buffer.alloc(12), Buffer.of(8, 0), ip]) });
    const { packets, gaps } = read(toPcap(frames.map(ethernet)));
    return [packets.length, gaps];
  };
  expect(across(69)).toEqual([1, {}]);
  expect(across(70)).toEqual([0, { incomplete: 1 }]);
});

describe("a broken record", () => {
  const name = Name.parse("Printer._ipp._tcp.local");
  const raw = (type, ...data) => ({
    name,
    type,
    class: 1,
    cacheFlush: true,
    ttl: 120,
    data: Uint8Array.from(data),
  });
  const whole = encode({ response: true, answers: [raw(16, 9, 65), raw(1, 1, 2, 3, 4)] });
  const described = (bytes) => brokenIn(readPacket({ bytes, to: {} }, 1)).map(describeBroken);
  const BAD_TXT = "the answer Printer._ipp._tcp.local TXT at byte 12 has bad data";

  test.each([
    [whole, [BAD_TXT]],
    [whole.subarray(0, -1), [BAD_TXT, "the answer Printer._ipp._tcp.local A at byte 49 is cut short"]],
    [whole.subarray(0, 39), ["the answer Printer._ipp._tcp.local TXT at byte 12 is cut short"]],
    [whole.subarray(0, 38), ["the answer at byte 12 is cut short"]],
    [Uint8Array.from(whole).fill(0xff, 50, 51), [BAD_TXT, "the answer A at byte 49 has a bad name"]],
  ])("is named by as much as can be read (%#)", (bytes, expected) => {
    expect(described(bytes)).toEqual(expected);
  });
});

describe("readCapture", () => {
  async function all(datagrams) {
    const list = [];
    for await (const datagram of datagrams) list.push(datagram);
    return list;
  }

  test("takes a path, a URL, bytes or a stream of either kind", async () => {
    const folder = mkdtempSync(join(tmpdir(), "earshot-capture-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "a.pcap");
    writeFileSync(path, PCAP);
    const expected = await all(readCapture(path));
    expect(expected).toHaveLength(4);
    expect(expected[0]).toEqual({
      time: SAMPLE_START,
      interface: null,
      from: { address: "198.51.100.1", port: 5353 },
      to: { address: "224.0.0.251", port: 5353 },
      hopLimit: 255,
      bytes: new Uint8Array(QUERY.subarray(28)),
      missing: 0,
    });
    const pieces = Readable.from([PCAP.subarray(0, 99), PCAP.subarray(99)]);
    for (const source of [pathToFileURL(path), new Uint8Array(PCAP), pieces, new Blob([PCAP]).stream()])
      expect(await all(readCapture(source))).toEqual(expected);
    await expect(all(readCapture(join(folder, "missing")))).rejects.toMatchObject({ code: "ENOENT" });
  });

  test("tells of gaps, and throws for what is no capture", async () => {
    const capture = readCapture(PCAP.subarray(0, -1));
    expect(await all(capture)).toHaveLength(3);
    expect(capture.gaps).toContainEqual({
      code: "cut-off",
      count: 6,
      message: expect.stringContaining("6 whole"),
    });
    await expect(all(readCapture(Buffer.from("No.\tTime")))).rejects.toMatchObject({ code: "not-a-capture" });
    await expect(all(readCapture(new Uint8Array(0)))).rejects.toMatchObject({
      name: "CaptureError",
      message: "The capture cannot be read: it is empty.",
    });
    await expect(all(readCapture(Readable.from(["text"])))).rejects.toThrow(/no encoding/);
  });

  test("stops waiting for a stream at its signal, and closes it", async () => {
    const [stream, stop] = [new PassThrough(), new AbortController()];
    const reading = all(readCapture(stream, { signal: stop.signal }));
    stop.abort();
    await expect(reading).rejects.toMatchObject({ name: "AbortError" });
    expect(stream.destroyed).toBe(true);
  });
});
