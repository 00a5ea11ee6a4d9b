// All of `earshot monitor` but its help: from a source of packets, through the filter, to the outputs.
import { createReadStream } from "node:fs";
import { addAbortSignal } from "node:stream";
import type { NumberedPacket } from "@earshot/capture";
import { CaptureError, CaptureReader } from "@earshot/capture";
import { Conflicts, Summary } from "@earshot/checker";
import type { Context } from "../command.ts";
import { codeOf, Failure, UsageError } from "../errors.ts";
import { fileFailure } from "../files.ts";
import { count, type Line } from "../terminal/text.ts";
import { milliseconds } from "../values.ts";
import { stopped, within } from "../waiting.ts";
import { packetJson, packetLines } from "./describe.ts";
import { packetFilter } from "./filter.ts";
import { Recording } from "./recording.ts";
import { summaryLines } from "./summary-view.ts";
import { withTap } from "./tap.ts";

/** Enough to share a system call, and few enough to be gone before the garbage collector has to move them. */
const LINES_AT_ONCE = 128;

interface MonitorOptions extends Readonly<Record<"host" | "type" | "name" | "interface", string[]>> {
  readonly read: string | undefined;
  readonly pcap: string | undefined;
  readonly timeout: string | undefined;
  readonly summary: boolean;
  readonly json: boolean;
}

/** Takes packets as they come, many at once from a file. What came before a failure is still put out. */
type Sink = (packets: Iterable<NumberedPacket>) => void;

export async function runMonitor(options: MonitorOptions, context: Context): Promise<number> {
  const { read, pcap, json } = options;
  const { terminal } = context;
  if (read !== undefined && (options.timeout !== undefined || options.interface.length > 0))
    throw new UsageError("--timeout and --interface are for listening, so they do not go with --read.");
  const duration = options.timeout === undefined ? undefined : milliseconds("--timeout", options.timeout, 0);
  const passes = packetFilter(options);
  const conflicts = new Conflicts();
  const summary = options.summary ? new Summary() : undefined;
  const recording = pcap === undefined ? undefined : new Recording(pcap, read);

  const sink: Sink = (packets) => {
    const lines: Line[] = [];
    const kept: NumberedPacket[] = [];
    try {
      for (const packet of packets) {
        // Before the filter, which may hide the rival.
        const shown = json && !summary ? [] : conflicts.in(packet);
        if (!passes(packet)) continue;
        if (recording) kept.push(packet);
        if (summary) summary.add(packet, shown);
        else if (json) lines.push(packetJson(packet));
        else for (const line of packetLines(packet, shown)) lines.push(line);
        if (lines.length >= LINES_AT_ONCE) terminal.print(lines.splice(0));
      }
    } finally {
      terminal.print(lines);
      if (kept.length > 0) recording?.add(kept);
    }
  };

  const damage = await (read === undefined
    ? listen(options.interface, duration, sink, () => recording?.add([]), context)
    : readCapture(read, sink, context));
  recording?.close();
  if (summary && json) terminal.printJson(summary.report());
  else if (summary) terminal.print(summaryLines(summary.report(), terminal.stdout.width));
  if (damage) throw damage;
  return 0;
}

async function listen(
  interfaces: readonly string[],
  duration: number | undefined,
  sink: Sink,
  onReady: () => void,
  context: Context,
): Promise<undefined> {
  const failed = new AbortController();
  const onPacket = (packet: NumberedPacket): void => {
    try {
      sink([packet]);
    } catch (error) {
      failed.abort(error);
    }
  };
  await withTap(interfaces, context, onPacket, async ({ links, assertHeard }) => {
    onReady();
    if (links.length > 0) context.terminal.note(`Listening on ${links.map(({ name }) => name).join(", ")}.`);
    await within(duration, context, (signal) => Promise.race([stopped(signal), stopped(failed.signal)]));
    failed.signal.throwIfAborted();
    if (links.length === 0) assertHeard();
  });
  return undefined;
}

/** Resolves to the damage that stopped it, if there were packets before that. */
async function readCapture(
  path: string,
  sink: Sink,
  { terminal, signal }: Context,
): Promise<Failure | undefined> {
  const isPiped = path === "-";
  const name = isPiped ? "the standard input" : path;
  const reader = new CaptureReader();
  let damage: Failure | undefined;
  try {
    for await (const chunk of addAbortSignal(signal, isPiped ? process.stdin : createReadStream(path))) {
      sink(reader.push(chunk));
      await terminal.stdout.drained(signal);
    }
    reader.end();
  } catch (error) {
    // Ctrl-C is how a capture that is piped in ends.
    if (!(signal.aborted && isPiped)) {
      if (error instanceof Failure || codeOf(error) === undefined) throw error;
      damage = fileFailure("read", name, error instanceof CaptureError ? error.reason : error);
      if (!(error instanceof CaptureError && error.code === "damaged")) throw damage;
    }
  }
  for (const { message } of reader.gaps) terminal.warn(message);
  if (reader.packets === 0 && !damage)
    terminal.note(`No mDNS in the ${count(reader.frames, "frame")} of ${name}.`);
  return damage;
}
