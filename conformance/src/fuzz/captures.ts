// Damages captures, and takes each through all that `earshot monitor --read` does with one.
import { deepStrictEqual } from "node:assert";
import type { NumberedPacket } from "@earshot/capture";
import { CaptureError, CaptureReader, PcapngWriter } from "@earshot/capture";
import { SAMPLE_CAPTURES } from "@earshot/capture-fixtures/sample-captures";
import { Conflicts, Summary } from "@earshot/checker";
import { packetJson, packetLines, summaryLines } from "@earshot/cli";
import { Dice } from "./dice.ts";

type Outcome = "whole" | "cutOff" | "refused";

const SAMPLES = [...SAMPLE_CAPTURES.values()];
const EDGES = [0, 1, 4, 8, 12, 17, 44, 0x7f, 0x80, 0xc0, 0xff];

function mutate(file: Buffer, dice: Dice): Buffer {
  const at = dice.below(file.length);
  const [head, tail] = [file.subarray(0, at), file.subarray(at)];
  const overwritten = (bytes: Uint8Array): Buffer =>
    Buffer.concat([head, bytes, tail.subarray(bytes.length)]);
  if (!dice.oneIn(4)) return overwritten(Buffer.alloc(dice.pick([1, 1, 2, 4]), dice.pick(EDGES)));
  return dice.pick([
    () => head,
    () => overwritten(dice.bytes(8)),
    () => Buffer.concat([head, tail.subarray(dice.below(16))]),
    () => Buffer.concat([file, dice.pick(SAMPLES)]),
  ])();
}

function read(file: Buffer, chunkSize: number): { packets: NumberedPacket[]; outcome: Outcome } {
  const reader = new CaptureReader();
  const packets: NumberedPacket[] = [];
  try {
    for (let at = 0; at < file.length; at += chunkSize)
      for (const packet of reader.push(file.subarray(at, at + chunkSize))) packets.push(packet);
    return { packets, outcome: reader.end().cutOffAfter === undefined ? "whole" : "cutOff" };
  } catch (error) {
    if (error instanceof CaptureError) return { packets, outcome: "refused" };
    throw error;
  }
}

const jsonOf = (packets: readonly NumberedPacket[]): string =>
  JSON.stringify(packets.map((packet) => JSON.parse(packetJson(packet))));
const payloadsOf = (packets: readonly NumberedPacket[]): unknown =>
  packets.map(({ from, to, bytes }) => [from, to, bytes]);

function exercise(file: Buffer, dice: Dice): Outcome {
  const { packets, outcome } = read(file, file.length);
  const inPieces = read(file, 1 + dice.below(100));
  deepStrictEqual([inPieces.outcome, jsonOf(inPieces.packets)], [outcome, jsonOf(packets)]);

  const [conflicts, summary, writer] = [new Conflicts(), new Summary(), new PcapngWriter()];
  for (const packet of packets) {
    const shown = conflicts.in(packet);
    packetLines(packet, shown);
    summary.add(packet, shown);
  }
  summaryLines(summary.report(), 80);
  const written = Buffer.concat([writer.header, ...packets.map((packet) => writer.blocksFor(packet))]);
  deepStrictEqual(payloadsOf(read(written, written.length).packets), payloadsOf(packets));
  return outcome;
}

/** Throws at the first fault, with the file. `deadline` is on the scale of `performance.now()`. */
export function fuzzCaptures(
  seed: number,
  count: number,
  deadline = Number.POSITIVE_INFINITY,
): Record<Outcome | "captures", number> {
  const dice = new Dice(seed);
  const totals = { captures: 0, whole: 0, cutOff: 0, refused: 0 };
  for (; totals.captures < count && performance.now() < deadline; totals.captures++) {
    let file = dice.pick(SAMPLES);
    for (let left = 1 + dice.below(4); left > 0; left--) file = mutate(file, dice);
    try {
      totals[exercise(file, dice)]++;
    } catch (cause) {
      throw new Error(`Capture ${totals.captures} of seed ${seed}: ${file.toString("base64")}`, { cause });
    }
  }
  return totals;
}
