// The classic pcap format, with Ethernet frames and microseconds, and the UDP datagram inside a frame.
import { SocketAddress } from "node:net";
import { endianness } from "node:os";
import type { Datagram } from "../wire.ts";

const MAGIC = 0xa1b2c3d4;
const ETHERNET = 1;
const FILE_HEADER = 24;
const FRAME_HEADER = 16;
const IP = 14;

export interface Frame {
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly bytes: Buffer;
}

/** Reads what tcpdump writes on this machine, as it comes. */
export async function* readFrames(chunks: AsyncIterable<Buffer>): AsyncGenerator<Frame> {
  let unread = Buffer.alloc(0);
  let isPastHeader = false;
  const word = (at: number) => unread[`readUInt32${endianness()}`](at);
  for await (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk]);
    if (!isPastHeader) {
      if (unread.length < FILE_HEADER) continue;
      if (word(20) !== ETHERNET) throw new Error("The interface is neither Ethernet nor Wi-Fi");
      unread = unread.subarray(FILE_HEADER);
      isPastHeader = true;
    }
    while (unread.length >= FRAME_HEADER && unread.length >= FRAME_HEADER + word(8)) {
      const end = FRAME_HEADER + word(8);
      yield { time: word(0) * 1000 + word(4) / 1000, bytes: unread.subarray(FRAME_HEADER, end) };
      unread = unread.subarray(end);
    }
  }
}

export function writeFrames(frames: readonly Frame[]): Buffer {
  const words = (...values: number[]) => {
    const bytes = Buffer.alloc(4 * values.length);
    for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 * index);
    return bytes;
  };
  const version = 2 | (4 << 16);
  return Buffer.concat([
    words(MAGIC, version, 0, 0, 0xffff, ETHERNET),
    ...frames.flatMap(({ time, bytes }) => {
      const microseconds = Math.round(time * 1000);
      return [words(Math.floor(microseconds / 1e6), microseconds % 1e6, bytes.length, bytes.length), bytes];
    }),
  ]);
}

/** For a frame that is known to hold UDP. Undefined if the datagram is not all there. */
export function datagramIn({ time, bytes: frame }: Frame): Datagram | undefined {
  const isIPv4 = frame.readUInt16BE(12) === 0x0800;
  const udp = IP + (isIPv4 ? 4 * (frame.readUInt8(IP) & 0xf) : 40);
  if (frame.length < udp + 8) return undefined;
  const end = udp + frame.readUInt16BE(udp + 4);
  if (frame.length < end) return undefined;
  const address = (index: 0 | 1) =>
    isIPv4
      ? frame.subarray(IP + 12 + 4 * index, IP + 16 + 4 * index).join(".")
      : ipv6At(frame, IP + 8 + 16 * index);
  return {
    time,
    from: { address: address(0), port: frame.readUInt16BE(udp) },
    to: { address: address(1), port: frame.readUInt16BE(udp + 2) },
    hopLimit: frame.readUInt8(IP + (isIPv4 ? 8 : 7)),
    bytes: frame.subarray(udp + 8, end),
    frame,
  };
}

function ipv6At(frame: Buffer, at: number): string {
  const address = frame.toString("hex", at, at + 16).replace(/.{4}(?!$)/g, "$&:");
  return new SocketAddress({ address, family: "ipv6" }).address;
}
