import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { GROUP, MDNS_PORT, PcapngWriter } from "@earshot/capture";
import { requireTool } from "@earshot/conformance/lan";
import { loadPackets } from "../codec/packets.ts";
import { BIN } from "../compile.ts";
import { atMost, type Figure } from "../figure.ts";

const FILE_BYTES = 1e9;
/** Each round has another id, so that the monitor gains nothing by remembering packets that repeat. */
const IDS = 128;
const OTHER = { to: { address: "198.51.100.254", port: 9 }, bytes: new Uint8Array(1472) };

/** The captured packets over and over, each followed by a full frame of other traffic. */
function writeCapture(file: string): void {
  const { responses, queries } = loadPackets();
  const writer = new PcapngWriter();
  const payloads = [...responses, ...queries];
  const blocks = payloads.flatMap((bytes, index) => {
    const from = { address: `198.51.100.${index + 1}`, port: MDNS_PORT };
    const shared = { time: 1.7e12 + 10 * index, interface: "eth0", hopLimit: 255, missing: 0 };
    return [
      { ...shared, from, to: { address: GROUP.IPv4, port: MDNS_PORT }, bytes },
      { ...shared, from: { ...from, port: 9 }, ...OTHER },
    ];
  });
  const round = (id: number): Buffer => {
    for (const bytes of payloads) bytes.writeUInt16BE(id);
    return Buffer.concat(blocks.map((datagram) => writer.blocksFor(datagram)));
  };
  // Only the first round describes the interface.
  writeFileSync(file, Buffer.concat([writer.header, round(0)]));
  const rounds = Buffer.concat(Array.from({ length: IDS }, (_, id) => round(id)));
  for (let size = 0; size < FILE_BYTES; size += rounds.length) appendFileSync(file, rounds);
}

async function measure(command: string, ...args: string[]): Promise<{ seconds: number; megabytes: number }> {
  const startedAt = performance.now();
  const child = spawn(command, args, { stdio: "ignore" });
  let kibibytes = 0;
  const timer = setInterval(() => {
    const peak = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${child.pid}/status`, "ascii"));
    kibibytes = Number(peak?.[1] ?? kibibytes);
  }, 100);
  const [status] = await once(child, "exit").finally(() => clearInterval(timer));
  if (status !== 0) throw new Error(`${command} ended with status ${status}`);
  return { seconds: (performance.now() - startedAt) / 1000, megabytes: (kibibytes * 1024) / 1e6 };
}

export async function capture(): Promise<Figure[]> {
  requireTool("tshark");
  const folder = mkdtempSync(join(tmpdir(), "earshot-bench-"));
  try {
    const file = join(folder, "link.pcapng");
    writeCapture(file);
    const earshot = await measure(process.execPath, BIN, "monitor", "--read", file);
    const tshark = await measure("tshark", "-n", "-r", file);
    return [
      {
        work: "Read a capture of 1 GB",
        unit: "s",
        earshot: { name: "Earshot", value: earshot.seconds },
        peers: [{ name: "tshark", value: tshark.seconds }],
        target: { text: "no slower than tshark", isMet: earshot.seconds <= tshark.seconds },
      },
      atMost(150, "MB", "Memory to read a capture of 1 GB", earshot.megabytes, [
        { name: "tshark", value: tshark.megabytes },
      ]),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
