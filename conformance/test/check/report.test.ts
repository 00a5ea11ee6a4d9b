import { decode } from "@earshot/dns-wire";
import { describe, expect, test } from "vitest";
import { readArguments } from "../../src/check/command.ts";
import { datagramIn } from "../../src/check/live/datagram.ts";
import { printable, toJson, toTable } from "../../src/check/report.ts";
import { readFrames, writeFrames } from "../../src/lan/pcap.ts";
import { FAULTS } from "./faults.ts";
import { checkVirtually } from "./virtual-stage.ts";

describe("reports", () => {
  const fault = { ...FAULTS["legacy-form"], hopLimit: 64 };
  const only = ["legacy-reply", "legacy-form", "hop-limit"];

  test("the table gives a failure's rule, what was seen and expected, and the packets", async () => {
    const table = toTable(await checkVirtually({ fault, only }));
    expect(table).toMatch(/^pass +legacy-reply +6762-6.7-a +MUST +answered to port 49152$/m);
    expect(table).toMatch(
      /^FAIL +legacy-form +6762-6.7-b +MUST +id 0 for 20133\n +expected: .+\n +packets: +6-7$/m,
    );
    expect(table).toMatch(/^WARN +hop-limit +6762-11-a +SHOULD +64 by multicast; 64 by unicast$/m);
    expect(table).toMatch(/1 passed, 1 failed, 1 warned, 0 skipped$/);
  });

  test("a verdict in JSON leads to the bytes that it rests on", async () => {
    const { verdicts, packets, totals } = toJson(await checkVirtually({ fault, only }));
    expect(totals).toEqual({ pass: 1, fail: 1, warn: 1, skip: 0 });
    const evidence = verdicts[1].packets.map((number) => packets[number - 1]);
    expect(evidence.map(({ sender, base64 }) => [sender, decode(Buffer.from(base64, "base64")).id])).toEqual([
      ["checker", 20133],
      ["responder", 0],
    ]);
  });

  test("text from the responder cannot steer the terminal", () => {
    expect(printable("a\u001b[2J\u009b\u202e é")).toBe("a\\u{1b}[2J\\u{9b}\\u{202e} é");
  });
});

describe("captures", () => {
  const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
  const MACS = "00".repeat(12);
  const UDP = "14e9 c000 000a 0000 beef";
  const ipv4 = hex(`${MACS} 0800 4500001e 00000000 4011 0000 c6336401 e00000fb ${UDP} 0000`);
  const ipv6 = hex(`${MACS} 86dd 60000000 000a 11ff fe80${"0".repeat(27)}1 ff02${"0".repeat(26)}fb ${UDP}`);

  test.each([
    [ipv4, "198.51.100.1", "224.0.0.251", 64],
    [ipv6, "fe80::1", "ff02::fb", 255],
  ])("a frame gives its datagram, without padding (%#)", (bytes, from, to, hopLimit) => {
    expect(datagramIn({ time: 1, bytes })).toMatchObject({
      from: { address: from, port: 5353 },
      to: { address: to, port: 49152 },
      hopLimit,
      bytes: hex("beef"),
    });
  });

  test("a fragment gives none", () => {
    expect(datagramIn({ time: 1, bytes: ipv6.subarray(0, -1) })).toBeUndefined();
  });

  test("the whole frames are read back, wherever the file ends", () => {
    const frames = [
      { time: 1_700_000_000_123.5, bytes: ipv4 },
      { time: 1_700_000_001_000, bytes: ipv6 },
    ];
    const file = writeFrames(frames);
    const firstEnd = writeFrames(frames.slice(0, 1)).length;
    expect(readFrames(file)).toEqual(frames);
    for (let end = 0; end < file.length; end++) {
      expect(readFrames(file.subarray(0, end))).toEqual(frames.slice(0, end < firstEnd ? 0 : 1));
    }
  });
});

describe("arguments", () => {
  test.each([
    [[], /either a command/],
    [["--instance", "Printer"], /both --instance and --interface/],
    [["--interface", "eth0", "--", "true"], /either a command/],
    [["--instance", "x".repeat(64), "--interface", "eth0"], /1 to 63 bytes/],
    [["--type", "http", "--", "true"], /such as _http._tcp/],
    [["--family", "4", "--", "true"], /IPv4 or IPv6/],
    [["--jobs", "0", "--", "true"], /from 1 to 64/],
    [["--only", "nope", "--", "true"], /no check or scenario nope/],
    [["--only", "hot-plug", "--instance", "Printer", "--interface", "eth0"], /in this mode/],
  ])("%j is refused", (args, message) => {
    expect(() => readArguments(args, "/")).toThrow(message);
  });

  test("what follows -- belongs to the command", () => {
    const args = ["--only", "a2a", "--type", "_ipp._tcp.local.", "--pcap", "x.pcap", "--", "serve", "--json"];
    const { plan, json, pcap } = readArguments(args, "/home");
    expect({ json, pcap, type: String(plan.target.type) }).toEqual({
      json: false,
      pcap: "/home/x.pcap",
      type: "_ipp._tcp.local",
    });
    expect(plan.scenarios.map(({ name }) => name)).toEqual(["a2a"]);
  });

  test("an instance name is one label, dots and all", () => {
    const { plan } = readArguments(["--instance", "Agent v1.2", "--interface", "eth0"], "/");
    expect(plan.target.instance.labelText(0)).toBe("Agent v1.2");
    expect(plan.scenarios.filter(({ disruptive }) => disruptive)).toEqual([]);
  });
});
