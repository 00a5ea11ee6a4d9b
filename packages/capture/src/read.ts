import { createReadStream } from "node:fs";
import { addAbortSignal, Readable } from "node:stream";
import { DatagramReader } from "./datagram.ts";
import { CaptureError, FrameReader } from "./frames.ts";
import { type Gap, GapCounter } from "./gaps.ts";
import { type Datagram, type NumberedPacket, readPacket } from "./packet.ts";

/** The mDNS packets of a pcap or pcapng file, as its bytes arrive. Throws only `CaptureError`. */
export class CaptureReader {
  /** How many it has given. */
  packets = 0;
  readonly #gaps = new GapCounter();
  readonly #frames = new FrameReader();
  readonly #datagrams = new DatagramReader(this.#gaps);

  /** How many frames there have been, mDNS or not. */
  get frames(): number {
    return this.#frames.count;
  }

  /** So far. */
  get gaps(): Gap[] {
    return this.#gaps.list();
  }

  *push(chunk: Buffer): Generator<NumberedPacket> {
    for (const frame of this.#frames.push(chunk))
      for (const datagram of this.#datagrams.read(frame)) {
        this.packets++;
        yield readPacket(datagram, frame.number);
      }
  }

  /** Completes `gaps`. Throws if they are all that the file has, where silence would say that it holds no mDNS. */
  end(): void {
    const lost = this.gaps;
    if (this.#frames.end() === "cut-off") this.#gaps.add({ code: "cut-off" }, this.frames);
    this.#datagrams.end();
    if (lost.length === 0 || this.#datagrams.hasReadIp) return;
    const causes = lost.map(({ message }) => message).join(" ");
    throw new CaptureError("unreadable", `it has no IP packet to read. ${causes.slice(0, -1)}`);
  }
}

/** The mDNS datagrams of a capture, in the order of the file. */
export interface CapturedDatagrams extends AsyncIterable<Datagram> {
  /** What the capture lacks, or could not be read. It is complete when the iteration has ended. */
  readonly gaps: readonly Gap[];
}

/**
 * Reads a pcap or pcapng file from a path, a stream or its bytes, in constant memory. The iteration throws
 * `CaptureError` if it is no capture, is damaged, or has only frames that cannot be read.
 *
 * @example
 * for await (const { time, from, bytes } of readCapture("office.pcapng")) console.log(time, from, decode(bytes));
 */
export function readCapture(
  source: string | URL | Uint8Array | AsyncIterable<Uint8Array>,
  { signal }: { readonly signal?: AbortSignal | undefined } = {},
): CapturedDatagrams {
  let reader: CaptureReader | undefined;
  return {
    get gaps() {
      return reader?.gaps ?? [];
    },
    async *[Symbol.asyncIterator]() {
      const own = new CaptureReader();
      reader = own;
      const stream = streamOf(source);
      for await (const chunk of signal ? addAbortSignal(signal, stream) : stream) {
        if (!ArrayBuffer.isView(chunk))
          throw new TypeError("A capture is bytes. Open its stream with no encoding.");
        for (const packet of own.push(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength))) {
          signal?.throwIfAborted();
          const { number, multicast, message, headless, ...datagram } = packet;
          // A copy, or whoever keeps one datagram would keep its whole chunk.
          yield { ...datagram, bytes: new Uint8Array(packet.bytes) };
        }
      }
      own.end();
    },
  };
}

function streamOf(source: Parameters<typeof readCapture>[0]): Readable {
  if (typeof source === "string" || source instanceof URL) return createReadStream(source);
  if (source instanceof Readable) return source;
  return Readable.from(ArrayBuffer.isView(source) ? [source] : source);
}
