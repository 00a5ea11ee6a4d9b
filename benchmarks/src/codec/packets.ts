import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import dnsPacket from "dns-packet";

export interface Packets {
  /** Where they came from, in words. */
  readonly source: string;
  readonly responses: readonly Buffer[];
  readonly queries: readonly Buffer[];
  /** How many were left out because dns-packet cannot read and write them. */
  readonly leftOut: number;
}

/** The same from the source and from a compiled program. */
const BENCHMARKS = dirname(createRequire(import.meta.url).resolve("@earshot/benchmarks/package.json"));

function suitsDnsPacket(packet: Buffer): boolean {
  try {
    return dnsPacket.encode(dnsPacket.decode(packet)).length > 0;
  } catch {
    return false;
  }
}

/** Real devices' packets if there is a corpus folder, or else the transcript of Apple's responder. */
export function loadPackets(corpus = process.env.EARSHOT_CORPUS): Packets {
  const file = corpus
    ? join(corpus, "device-packets.jsonl")
    : join(BENCHMARKS, "../conformance/data/apple-transcript.jsonl");
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const packets = lines.map((line) => Buffer.from(JSON.parse(line).hex, "hex")).filter(suitsDnsPacket);
  const isResponse = (packet: Buffer) => packet.readUInt8(2) >= 0x80;
  return {
    source: corpus ? "real devices" : "Apple's mDNSResponder",
    responses: packets.filter(isResponse),
    queries: packets.filter((packet) => !isResponse(packet)),
    leftOut: lines.length - packets.length,
  };
}
