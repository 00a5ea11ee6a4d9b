import { expect, test } from "vitest";
import { CaptureReader, FrameReader, PcapngWriter, toPcap } from "../src/index.ts";
import { SAMPLE_CAPTURES, SAMPLE_START } from "./sample-captures.ts";

const PCAP = SAMPLE_CAPTURES.get("pcap-ethernet-little");
const WHOLE = { cutOffAfter: undefined, shortened: 0, incomplete: 0, unknownLinkTypes: [] };

function read(file, chunkSize = file.length) {
  const reader = new CaptureReader();
  const packets = [];
  for (let at = 0; at < file.length; at += chunkSize)
    packets.push(...reader.push(file.subarray(at, at + chunkSize)));
  return { packets, gaps: reader.end() };
}

test.each([...SAMPLE_CAPTURES])("%s gives the same datagrams, whole or byte by byte", (_, file) => {
  const { packets, gaps } = read(file);
  expect(packets.map(({ time, from, to }) => [time - SAMPLE_START, from.address, to.address])).toEqual([
    [0, "198.51.100.1", "224.0.0.251"],
    [2000, "fe80::1", "ff02::fb"],
    [4000, "198.51.100.1", "224.0.0.251"],
    [6000, "fe80::1", "ff02::fb"],
  ]);
  expect(gaps).toEqual(WHOLE);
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
  expect(read(PCAP.subarray(0, -1)).gaps.cutOffAfter).toBe(6);
  expect(read(toPcap(frames.slice(0, 4))).gaps).toEqual({ ...WHOLE, incomplete: 1 });
  const start = { time: 0, bytes: frames[0].bytes.subarray(0, 60) };
  expect(read(toPcap([start])).gaps).toEqual({ ...WHOLE, shortened: 1 });
});

test.each([
  ["not-a-capture", Buffer.from("No.\tTime\tSource\n")],
  ["unknown-link-type", Buffer.from(PCAP).fill(127, 20, 21)],
  ["damaged", Buffer.concat([PCAP, Buffer.alloc(16, 0xff)])],
])("a file that cannot be read throws %s", (code, file) => {
  expect(() => read(file)).toThrow(expect.objectContaining({ code }));
});
