import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { encode, Name, type ResourceRecord } from "@earshot/dns-wire";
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

const OWNERS = [
  "Zoë’s MacBook Pro",
  "Printer v1.2",
  "客厅电视",
  "Küche",
  "Гостиная",
  "HP LaserJet 4.0 (Büro)",
  "🎵 Studio",
];

/** Responses about instances with dots or letters outside ASCII in their names: whole services, or eight PTRs each. */
export function realNameResponses(kind: "services" | "pointers"): Buffer[] {
  const type = Name.parse("_airplay._tcp.local");
  const instance = (number: number): Name => type.child(`${OWNERS[number % OWNERS.length]} ${number}`);
  const pointer = (target: Name): ResourceRecord => {
    return { name: type, type: "PTR", class: 1, cacheFlush: false, ttl: 4500, target };
  };
  return Array.from({ length: 42 }, (_, number) => {
    const [name, host] = [instance(number), Name.parse(`device-${number}.local`)];
    const unique = { class: 1, cacheFlush: true, ttl: 120 };
    const answers: ResourceRecord[] =
      kind === "pointers"
        ? Array.from({ length: 8 }, (_, index) => pointer(instance(8 * number + index)))
        : [
            pointer(name),
            { ...unique, name, type: "SRV", priority: 0, weight: 0, port: 7000, target: host },
            {
              ...unique,
              name,
              type: "TXT",
              strings: ["txtvers=1", "model=J305"].map((text) => Buffer.from(text)),
            },
            { ...unique, name: host, type: "A", address: `192.168.1.${number + 2}` },
          ];
    return Buffer.from(encode({ response: true, authoritative: true, answers }));
  });
}
