// The codec beside dns-packet (speed) and ciao (size). Build first, then: node --import tsx benchmarks/src/codec.ts

import { fileURLToPath } from "node:url";
import type * as Wire from "@earshot/dns-wire";
import dnsPacket from "dns-packet";
import { Bench } from "tinybench";
import { loadWorkload, rewriteWithCiao } from "./codec-packets.ts";

// By URL, because the package's name would lead a TypeScript loader to the source.
const { decode, encode, MessageReader, Name }: typeof Wire = await import(
  new URL("../../packages/dns-wire/dist/index.js", import.meta.url).href
);

export interface CodecSpeed {
  readonly work: string;
  readonly packets: number;
  /** Nanoseconds a packet. */
  readonly earshot: number;
  readonly dnsPacket: number;
  /** How many times faster Earshot is, and how many it is meant to be. */
  readonly ratio: number;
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
  readonly source: string;
  readonly leftOut: number;
  readonly speeds: readonly CodecSpeed[];
  readonly size: CodecSize;
}

/** Looking at a character makes V8 finish a string that it has only noted as a concatenation. */
function read(text: string): number {
  return text.charCodeAt(text.length - 1);
}

function readOurs(record: Wire.ResourceRecord): number {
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
function withSeparateNames(message: Wire.Message): Wire.MessageInit {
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

/** The two sides take turns, and the round with the median ratio counts, so that a change of load meets both. */
function race(earshot: () => number, peer: () => number, milliseconds: number): [number, number] {
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const bench = new Bench({
      time: milliseconds / ROUNDS / 2,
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

/**
 * Measures the built codec, for about `milliseconds` on each row after warming up.
 *
 * @example
 * console.table(benchmarkCodec().speeds);
 */
export function benchmarkCodec({
  corpus = process.env.EARSHOT_CORPUS,
  milliseconds = 2000,
} = {}): CodecResults {
  const { source, leftOut, responses, queries } = loadWorkload(corpus);
  const ours = responses.map((packet) => withSeparateNames(decode(packet)));
  const theirs = responses.map((packet) => dnsPacket.decode(packet));

  const row = (work: string, packets: number, target: number, earshot: () => number, peer: () => number) => {
    const [own, other] = race(earshot, peer, milliseconds);
    const each = 1e6 / packets;
    return { work, packets, earshot: own * each, dnsPacket: other * each, ratio: other / own, target };
  };
  const count = responses.length;
  const speeds = [
    row("Decode responses", count, 5, pass(responses, readWithEarshot), pass(responses, readWithDnsPacket)),
    row(
      "Decode queries",
      queries.length,
      2,
      pass(queries, readWithEarshot),
      pass(queries, readWithDnsPacket),
    ),
    row(
      "Encode responses",
      count,
      5,
      pass(ours, (each) => encode(each).length),
      pass(theirs, (each) => dnsPacket.encode(each).length),
    ),
    row(
      "Discard responses",
      count,
      15,
      pass(responses, countWanted),
      pass(responses, (each) => dnsPacket.decode(each).id ?? 0),
    ),
  ];
  return { source, leftOut, speeds, size: compareSizes([...responses, ...queries]) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { source, leftOut, speeds, size } = benchmarkCodec();
  console.log(`${source}, without ${leftOut} that dns-packet refuses; nanoseconds a packet`);
  const rounded = (_: string, value: unknown) =>
    typeof value === "number" ? Number(value.toPrecision(3)) : value;
  console.table(JSON.parse(JSON.stringify(speeds, rounded)));
  console.table({ bytes: size });
}
