import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { FrameReader, toPcap } from "@earshot/capture";
import { describe, expect, test } from "vitest";
import { IP_PACKETS, SAMPLE_CAPTURES, SAMPLE_START, wifiFrame } from "../../capture/test/sample-captures.ts";
import { earshot, scratch } from "./harness.ts";

const PCAP = SAMPLE_CAPTURES.get("pcap-ethernet-little");
const PCAPNG = SAMPLE_CAPTURES.get("pcapng-ethernet-little");

async function read(bytes, ...options) {
  const result = await earshot("monitor", "--json", "--read", scratch().write("a.pcap", bytes), ...options);
  const { status, stdout, stderr } = result;
  return {
    status,
    stderr,
    packets: stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  };
}

const readFrames = (file) => [...new FrameReader().push(file)];
const patched = (file, at, ...bytes) => Buffer.from(file).fill(Buffer.from(bytes), at, at + bytes.length);

describe("earshot monitor --read", () => {
  test.each([...SAMPLE_CAPTURES.keys()])("reads %s", async (form) => {
    const { status, stderr, packets } = await read(SAMPLE_CAPTURES.get(form));
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(
      packets.map(({ time, source, destination }) => [
        time - SAMPLE_START,
        source.address,
        destination.address,
      ]),
    ).toEqual([
      [0, "198.51.100.1", "224.0.0.251"],
      [2000, "fe80::1", "ff02::fb"],
      [4000, "198.51.100.1", "224.0.0.251"],
      [6000, "fe80::1", "ff02::fb"],
    ]);
    expect(packets[1].message.questions).toMatchObject([{ name: "_ipp._tcp.local", type: "PTR" }]);
    for (const { message } of packets.slice(2)) {
      expect(message.skipped).toEqual([]);
      expect(message.answers).toContainEqual(expect.objectContaining({ type: "TXT", strings: ["rp=queue"] }));
    }
  });

  test.each([
    ["pcap-ethernet-little", null],
    ["pcap-vlan-little", "vlan.10.20"],
    ["pcap-cooked1-little", "any"],
    ["pcap-cooked2-little", "if3"],
    ["pcap-pktap-little", "en0"],
    ["pcapng-raw-big", "Wi-Fi"],
  ])("names the interface of %s", async (form, name) => {
    expect((await read(SAMPLE_CAPTURES.get(form))).packets[0].interface).toBe(name);
  });

  test("reads files that were joined, whatever their byte orders", async () => {
    expect((await read(Buffer.concat([PCAPNG, SAMPLE_CAPTURES.get("pcapng-raw-big")]))).packets).toHaveLength(
      8,
    );
  });

  test.each([
    [PCAP.subarray(0, -1), 3, /cut off after 6 whole frames/],
    [PCAPNG.subarray(0, -30), 3, /cut off after 6 whole frames/],
    [patched(PCAP, 52, 0x88, 0x47), 3, /1 frame could not be read: the EtherType is 0x8847/],
    [toPcap(readFrames(PCAP).slice(1, 2)), 0, /No mDNS in the 1 frame of/],
    [PCAP.subarray(0, 10), 0, /cut off after 0 whole frames/],
    [toPcap(readFrames(PCAP).slice(0, 4)), 2, /lack of an IP fragment: 1 packet/],
    [
      toPcap([{ time: 0, bytes: readFrames(PCAP)[0].bytes.subarray(0, 60) }]),
      1,
      /Only the start of 1 packet/,
    ],
  ])("gives what an incomplete file holds, and says so (%#)", async (bytes, length, warning) => {
    expect(await read(bytes)).toMatchObject({
      status: 0,
      packets: { length },
      stderr: expect.stringMatching(warning),
    });
  });

  test.each([
    ["", 0, /it is empty/],
    ["No.\tTime\tSource\n", 0, /neither pcap nor pcapng/],
    [gzipSync(PCAP), 0, /compressed .*editcap/],
    [patched(PCAP, 20, 147), 0, /7 frames could not be read: the link type is 147/],
    [
      Buffer.concat([PCAP, Buffer.alloc(16, 0xff)]),
      4,
      /damaged after frame 7: a frame claims 4294967295 bytes/,
    ],
    [patched(PCAPNG, PCAPNG.length - 1, 1), 4, /damaged after frame 7: a block has two lengths/],
  ])("names the cause when it cannot go on (%#)", async (bytes, length, cause) => {
    expect(await read(bytes)).toMatchObject({
      status: 1,
      packets: { length },
      stderr: expect.stringMatching(cause),
    });
  });

  test("names a broken record by its owner and type", async () => {
    const broken = Buffer.from(SAMPLE_CAPTURES.get("pcap-raw-little"));
    broken[broken.indexOf("rp=queue") - 1] = 99;
    const { skipped } = (await read(broken)).packets[2].message;
    expect(skipped).toMatchObject([{ name: "Printer._ipp._tcp.local", type: "TXT", code: "bad-rdata" }]);
    for (const options of [[], ["--summary"]]) {
      const { stdout } = await earshot("monitor", "--read", scratch().write("b.pcap", broken), ...options);
      expect(stdout).toMatch(/the answer Printer._ipp._tcp.local TXT at byte \d+ has bad data/);
    }
  });

  test.each([
    ["0801", []],
    ["0802", ["once-a-second"]],
  ])("tells an access point's copy from a station's repeat (%s)", async (first, broken) => {
    const [start, rest] = IP_PACKETS.slice(3, 5);
    const frames = [first, "0802"].flatMap((control, n) =>
      [start, rest].map((ip) => ({
        time: 200 * n,
        bytes: wifiFrame(control, "aaaa030000000800", ip),
      })),
    );
    const file = scratch().write("c.pcap", toPcap(frames));
    const { json } = await earshot("monitor", "--summary", "--json", "--read", file);
    expect([json.packets, json.broken.map(({ id }) => id)]).toEqual([2, broken]);
  });

  test("--pcap keeps the packets that pass the filter, with their times and interfaces", async () => {
    const copy = scratch().path("copy.pcapng");
    const { packets } = await read(PCAPNG, "--type", "SRV", "--pcap", copy);
    expect(packets).toHaveLength(2);
    expect((await read(readFileSync(copy))).packets).toEqual(packets);
  });

  test("--pcap spares the file that is read, and an older file when there is nothing to read", async () => {
    const file = scratch().write("a.pcap", PCAP);
    expect((await earshot("monitor", "--read", file, "--pcap", file)).status).toBe(2);
    expect((await earshot("monitor", "--read", `${file}.missing`, "--pcap", file)).stderr).toMatch(
      /no such file/,
    );
    expect(readFileSync(file)).toEqual(PCAP);
  });
});
