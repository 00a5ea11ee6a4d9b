// The classic pcap format: little-endian, with Ethernet frames and microseconds.

const MAGIC = 0xa1b2c3d4;
const ETHERNET = 1;
const FILE_HEADER = 24;
const FRAME_HEADER = 16;

export const ETHERNET_HEADER = 14;

export interface Frame {
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly bytes: Buffer;
}

/** The whole frames in a capture, which may still be growing. */
export function readFrames(file: Buffer): Frame[] {
  const frames: Frame[] = [];
  let at = FILE_HEADER;
  while (at + FRAME_HEADER <= file.length) {
    const end = at + FRAME_HEADER + file.readUInt32LE(at + 8);
    if (end > file.length) break;
    const time = file.readUInt32LE(at) * 1000 + file.readUInt32LE(at + 4) / 1000;
    frames.push({ time, bytes: file.subarray(at + FRAME_HEADER, end) });
    at = end;
  }
  return frames;
}

export function writeFrames(frames: readonly Frame[]): Buffer {
  const words = (...values: number[]): Buffer => {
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
