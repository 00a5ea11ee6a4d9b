import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { DNSPacket } from "@homebridge/ciao/lib/coder/DNSPacket.js";
import dnsPacket from "dns-packet";

export interface Workload {
  /** The file that the packets came from. */
  readonly source: string;
  readonly responses: readonly Buffer[];
  readonly queries: readonly Buffer[];
  /** How many were left out because dns-packet cannot read and write them. */
  readonly leftOut: number;
}

function suitsDnsPacket(packet: Buffer): boolean {
  try {
    return dnsPacket.encode(dnsPacket.decode(packet)).length > 0;
  } catch {
    return false;
  }
}

/** Real devices' packets if there is a corpus folder, or else the transcript of Apple's responder. */
export function loadWorkload(corpus: string | undefined): Workload {
  const source = corpus ? "device-packets.jsonl" : "apple-transcript.jsonl";
  const file = corpus ? join(corpus, source) : new URL(`../../conformance/data/${source}`, import.meta.url);
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const packets = lines.map((line) => Buffer.from(JSON.parse(line).hex, "hex")).filter(suitsDnsPacket);
  const isResponse = (packet: Buffer) => packet.readUInt8(2) >= 0x80;
  return {
    source,
    responses: packets.filter(isResponse),
    queries: packets.filter((packet) => !isResponse(packet)),
    leftOut: lines.length - packets.length,
  };
}

const require = createRequire(import.meta.url);
const ciao: typeof DNSPacket = require("@homebridge/ciao/lib/coder/DNSPacket.js").DNSPacket;
require("@homebridge/ciao");

/** The packet as ciao writes it, without any entry that it cannot read. */
export function rewriteWithCiao(packet: Buffer): Buffer {
  return ciao.decode({ address: "192.0.2.1", family: "IPv4", port: 5353 }, packet).encode();
}
