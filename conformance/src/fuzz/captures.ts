// Damages captures, and takes each through all that `earshot monitor --read` does with one.
import { deepStrictEqual } from "node:assert";
import type { Gap, NumberedPacket } from "@earshot/capture";
import { CaptureError, CaptureReader, FrameReader, PcapngWriter } from "@earshot/capture";
import { captureOf, SAMPLE_CAPTURES } from "@earshot/capture-fixtures/sample-captures";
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

/** Leaves the file sound, so that every frame reaches its link layer: cut, with bits flipped, or under another label. */
function mutateHeaders(file: Buffer, dice: Dice): Buffer {
  const framesOf = (bytes: Buffer) => [...new FrameReader().push(bytes)];
  const frames = framesOf(file).map(({ bytes }) => {
    const frame = Buffer.from(dice.oneIn(4) ? bytes.subarray(0, dice.below(bytes.length)) : bytes);
    for (let left = dice.below(4); left > 0 && frame.length > 0; left--) {
      const at = dice.below(Math.min(frame.length, dice.pick([4, 32, 80, 200])));
      frame[at] = dice.oneIn(4) ? dice.pick(EDGES) : frame.readUInt8(at) ^ (1 << dice.below(8));
    }
    return frame;
  });
  return captureOf(dice.pick(framesOf(dice.oneIn(8) ? dice.pick(SAMPLES) : file)).linkType, frames);
}

function read(file: Buffer, chunkSize: number): { packets: NumberedPacket[]; gaps: Gap[]; outcome: Outcome } {
  const reader = new CaptureReader();
  const packets: NumberedPacket[] = [];
  try {
    for (let at = 0; at < file.length; at += chunkSize)
      for (const packet of reader.push(file.subarray(at, at + chunkSize))) packets.push(packet);
    reader.end();
    const { gaps } = reader;
    return { packets, gaps, outcome: gaps.some(({ code }) => code === "cut-off") ? "cutOff" : "whole" };
  } catch (error) {
    if (error instanceof CaptureError) return { packets, gaps: reader.gaps, outcome: "refused" };
    throw error;
  }
}

const jsonOf = (packets: readonly NumberedPacket[]): string =>
  JSON.stringify(packets.map((packet) => JSON.parse(packetJson(packet))));
const payloadsOf = (packets: readonly NumberedPacket[]): unknown =>
  packets.map(({ from, to, bytes }) => [from, to, bytes]);

function exercise(file: Buffer, dice: Dice): (Outcome | Gap["code"])[] {
  const { packets, gaps, outcome } = read(file, file.length);
  const inPieces = read(file, 1 + dice.below(100));
  deepStrictEqual(
    [inPieces.outcome, inPieces.gaps, jsonOf(inPieces.packets)],
    [outcome, gaps, jsonOf(packets)],
  );

  const [conflicts, summary, writer] = [new Conflicts(), new Summary(), new PcapngWriter()];
  for (const packet of packets) {
    const shown = conflicts.in(packet);
    packetLines(packet, shown);
    summary.add(packet, shown);
  }
  summaryLines(summary.report(), 80);
  const written = Buffer.concat([writer.header, ...packets.map((packet) => writer.blocksFor(packet))]);
  deepStrictEqual(payloadsOf(read(written, written.length).packets), payloadsOf(packets));
  return [outcome, ...gaps.map(({ code }) => code)];
}

/** Throws at the first fault, with the file. `deadline` is on the scale of `performance.now()`. */
export function fuzzCaptures(
  seed: number,
  count: number,
  deadline = Number.POSITIVE_INFINITY,
): { captures: number } & Partial<Record<Outcome | Gap["code"], number>> {
  const dice = new Dice(seed);
  const totals: ReturnType<typeof fuzzCaptures> = { captures: 0 };
  for (; totals.captures < count && performance.now() < deadline; totals.captures++) {
    let file = dice.pick(SAMPLES);
    if (dice.oneIn(2)) file = mutateHeaders(file, dice);
    else for (let left = 1 + dice.below(4); left > 0; left--) file = mutate(file, dice);
    try {
      for (const seen of exercise(file, dice)) totals[seen] = (totals[seen] ?? 0) + 1;
    } catch (cause) {
      throw new Error(`Capture ${totals.captures} of seed ${seed}: ${file.toString("base64")}`, { cause });
    }
  }
  return totals;
}
