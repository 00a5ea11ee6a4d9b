// The codec beside dns-packet (speed) and ciao (size).
import { createRequire } from "node:module";
import { getHeapStatistics } from "node:v8";
import {
  decode,
  encode,
  type Message,
  type MessageInit,
  MessageReader,
  Name,
  type ResourceRecord,
} from "@earshot/dns-wire";
import type { DNSPacket } from "@homebridge/ciao/lib/coder/DNSPacket.js";
import dnsPacket from "dns-packet";
import { Bench } from "tinybench";
import { median } from "../figure.ts";
import { loadPackets, realNameResponses } from "./packets.ts";

export interface CodecSpeed {
  readonly work: string;
  /** Nanoseconds a packet. */
  readonly earshot: number;
  readonly dnsPacket: number;
  /** How many times faster Earshot is meant to be. */
  readonly target: number;
}

export interface CodecSize {
  readonly packets: number;
  /** Bytes in all. */
  readonly earshot: number;
  readonly ciao: number;
  readonly dnsPacket: number;
  /** How many packets came out larger from Earshot than from ciao. */
  readonly largerThanCiao: number;
}

export interface CodecResults {
  readonly speeds: readonly CodecSpeed[];
  readonly size: CodecSize;
  /** Bytes. */
  readonly garbagePerRecord: number;
}

/** Looking at a character makes V8 finish a string that it has only noted as a concatenation. */
function read(text: string): number {
  return text.charCodeAt(text.length - 1);
}

function readOurs(record: ResourceRecord): number {
  const owner = read(record.name.toString());
  switch (record.type) {
    case "PTR":
    case "SRV":
      return owner + read(record.target.toString());
    case "A":
    case "AAAA":
      return owner + read(record.address);
    case "NSEC":
      return owner + read(record.next.toString());
    default:
      return owner;
  }
}

function readTheirs(record: dnsPacket.Answer): number {
  const owner = read(record.name);
  switch (record.type) {
    case "SRV":
      return owner + read(record.data.target);
    case "PTR":
    case "A":
    case "AAAA":
      return owner + read(record.data);
    case "NSEC":
      return owner + read(record.data.nextDomain);
    default:
      return owner;
  }
}

function readWithEarshot(packet: Buffer): number {
  const { questions, answers, authorities, additionals } = decode(packet);
  let sum = 0;
  for (const { name } of questions) sum += read(name.toString());
  for (const record of answers) sum += readOurs(record);
  for (const record of authorities) sum += readOurs(record);
  for (const record of additionals) sum += readOurs(record);
  return sum;
}

function readWithDnsPacket(packet: Buffer): number {
  const { questions = [], answers = [], authorities = [], additionals = [] } = dnsPacket.decode(packet);
  let sum = 0;
  for (const { name } of questions) sum += read(name);
  for (const record of answers) sum += readTheirs(record);
  for (const record of authorities) sum += readTheirs(record);
  for (const record of additionals) sum += readTheirs(record);
  return sum;
}

const WANTED = ["_a2a._tcp.local", "returns._a2a._tcp.local", "warehouse-3f9a1c.local"];
const wantedHashes = new Set(WANTED.map((name) => Name.parse(name).hash));

function countWanted(packet: Buffer): number {
  const reader = new MessageReader(packet);
  let count = 0;
  while (reader.next()) if (wantedHashes.has(reader.nameHash())) count++;
  return count;
}

/** Gives every entry names of its own, as a program that builds records would, and not the decoder's shared ones. */
function withSeparateNames(message: Message): MessageInit {
  const { questions, answers, authorities, additionals } = message;
  for (const entry of [...questions, ...answers, ...authorities, ...additionals]) {
    for (const [key, value] of Object.entries(entry)) {
      if (value instanceof Name) Object.assign(entry, { [key]: Name.parse(value.toString()) });
    }
  }
  return message;
}

/** One pass over all the inputs. */
function pass<Input>(inputs: readonly Input[], work: (input: Input) => number): () => number {
  return () => inputs.reduce((sum, input) => sum + work(input), 0);
}

const ROUNDS = 7;
const ROUND_TIME = 140;

/** The two sides take turns, and the round with the median ratio counts, so that a change of load meets both. */
function race(earshot: () => number, peer: () => number): [number, number] {
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const bench = new Bench({
      time: ROUND_TIME,
      warmup: round === 0,
      warmupTime: 500,
      throws: true,
    });
    const tasks = bench
      .add("Earshot", earshot, { async: false })
      .add("dns-packet", peer, { async: false })
      .runSync();
    return tasks.map(({ result }) => (result.state === "completed" ? result.latency.p50 : Number.NaN));
  }) as [number, number][];
  return rounds.sort(([a, b], [c, d]) => b / a - d / c)[ROUNDS >> 1] as [number, number];
}

const require = createRequire(import.meta.url);
const ciao: typeof DNSPacket = require("@homebridge/ciao/lib/coder/DNSPacket.js").DNSPacket;
// Loading the whole package registers its record types with its decoder.
require("@homebridge/ciao");

function rewriteWithCiao(packet: Buffer): Buffer {
  return ciao.decode({ address: "192.0.2.1", family: "IPv4", port: 5353 }, packet).encode();
}

/** Both encoders get what ciao could read of each packet, so that they write the same entries. */
function compareSizes(packets: readonly Buffer[]): CodecSize {
  const size = { packets: packets.length, earshot: 0, ciao: 0, dnsPacket: 0, largerThanCiao: 0 };
  for (const fromCiao of packets.map(rewriteWithCiao)) {
    const { length } = encode(decode(fromCiao));
    size.earshot += length;
    size.ciao += fromCiao.length;
    size.dnsPacket += dnsPacket.encodingLength(dnsPacket.decode(fromCiao));
    if (length > fromCiao.length) size.largerThanCiao++;
  }
  return size;
}

/** How much more garbage a packet of many records makes than one of none, in whole bytes for each record. */
function measureGarbage(responses: readonly Buffer[]): number {
  const passes = 100;
  const answers = responses.flatMap((packet) => decode(packet).answers).slice(0, 100);
  const [none = 0, many = 0] = [{}, { answers }].map((message) => {
    const packet = Buffer.from(encode(message));
    // The median leaves out the rounds in which the compiler or the collector ran.
    const rounds = Array.from({ length: 21 }, () => {
      const before = getHeapStatistics().used_heap_size;
      for (let count = 0; count < passes; count++) countWanted(packet);
      return getHeapStatistics().used_heap_size - before;
    });
    return median(rounds);
  });
  return Math.round(Math.abs(many - none) / passes / answers.length);
}

export function measureCodec(): CodecResults {
  const { responses, queries } = loadPackets();
  const ours = responses.map((packet) => withSeparateNames(decode(packet)));
  const theirs = responses.map((packet) => dnsPacket.decode(packet));

  const row = (work: string, packets: number, target: number, earshot: () => number, peer: () => number) => {
    const [own, other] = race(earshot, peer);
    return { work, earshot: (own * 1e6) / packets, dnsPacket: (other * 1e6) / packets, target };
  };
  const decoding = (work: string, target: number, packets: readonly Buffer[]) =>
    row(work, packets.length, target, pass(packets, readWithEarshot), pass(packets, readWithDnsPacket));
  const speeds = [
    decoding("Decode a response", 5, responses),
    decoding("Decode a service with a real name", 5, realNameResponses("services")),
    decoding("Decode eight PTRs to real names", 5, realNameResponses("pointers")),
    decoding("Decode a query", 2, queries),
    row(
      "Encode a response",
      responses.length,
      5,
      pass(ours, (each) => encode(each).length),
      pass(theirs, (each) => dnsPacket.encode(each).length),
    ),
    row(
      "Check and discard an irrelevant response",
      responses.length,
      15,
      pass(responses, countWanted),
      pass(responses, (each) => dnsPacket.decode(each).id ?? 0),
    ),
  ];
  return {
    speeds,
    garbagePerRecord: measureGarbage(responses),
    size: compareSizes([...responses, ...queries]),
  };
}
