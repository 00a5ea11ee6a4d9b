// The frames of a pcap or pcapng file (draft-ietf-opsawg-pcap and -pcapng), read as its bytes arrive.

/** What a capture file holds of one frame on the link. */
export interface Frame {
  /** From 1, as Wireshark counts. */
  readonly number: number;
  /** Milliseconds since 1970. */
  readonly time: number;
  /** Null where the file names none. */
  readonly interface: string | null;
  readonly linkType: number;
  /** Part of a chunk that was pushed, so whoever keeps it keeps the chunk. */
  readonly bytes: Buffer;
}

/** The file cannot be read, or not past some point. */
export class CaptureError extends Error {
  override readonly name = "CaptureError";
  readonly code: "not-a-capture" | "damaged" | "unreadable";
  /** Follows "Cannot read FILE:". */
  readonly reason: string;

  constructor(code: CaptureError["code"], reason: string) {
    super(`The capture cannot be read: ${reason}.`);
    this.code = code;
    this.reason = reason;
  }
}

/** The limits of libpcap. A greater length is damage, and is not waited for. */
const MOST_FRAME_BYTES = 262_144;
const MOST_BLOCK_BYTES = 16 << 20;
const MOST_INTERFACES = 65_536;

const PCAP_HEADER = 24;
const PCAP_FLAVOURS = new Map([
  [0xa1b2c3d4, { frameHeader: 16, ticksPerSecond: 1e6 }],
  [0xa1b23c4d, { frameHeader: 16, ticksPerSecond: 1e9 }],
  [0xa1b2cd34, { frameHeader: 24, ticksPerSecond: 1e6 }],
]);

export const BLOCK = { section: 0x0a0d0d0a, interface: 1, oldPacket: 2, simplePacket: 3, packet: 6 } as const;
export const BYTE_ORDER_MAGIC = 0x1a2b3c4d;
export const OPTION = { end: 0, name: 2, description: 3, resolution: 9, offset: 14 } as const;
/** Journal entries and custom blocks, which Wireshark numbers as frames. */
const OTHER_FRAMES = [9, 0xbad, 0x40000bad];
/** A block's type and its length, which is given at both ends. */
const BLOCK_FRAMING = 12;
const LEAST_BODY = new Map<number, number>([
  [BLOCK.section, 16],
  [BLOCK.interface, 8],
  [BLOCK.oldPacket, 20],
  [BLOCK.simplePacket, 4],
  [BLOCK.packet, 20],
]);

interface CaptureInterface {
  readonly name: string | null;
  readonly linkType: number;
  readonly ticksPerSecond: number;
  readonly offsetSeconds: number;
}

/** A file header, a frame or a block: how much of it tells its length, that length, and what it holds. */
interface Unit {
  readonly lead: number;
  lengthOf(bytes: Buffer, at: number): number;
  read(bytes: Buffer): Frame | undefined;
}

/** Holds one unfinished frame or block at most, however long the file. */
export class FrameReader {
  /** How many frames there have been. */
  count = 0;
  #waiting: Buffer[] = [];
  #waitingBytes = 0;
  #wantedBytes = 0;
  #isLittleEndian = true;
  #interfaces: CaptureInterface[] = [];

  /** The frames that `chunk` completes. */
  *push(chunk: Buffer): Generator<Frame> {
    this.#waiting.push(chunk);
    this.#waitingBytes += chunk.length;
    if (this.#waitingBytes < this.#wantedBytes) return;
    const bytes = Buffer.concat(this.#waiting);
    let at = 0;
    for (;;) {
      const unit = this.#next;
      this.#wantedBytes = at + unit.lead > bytes.length ? unit.lead : unit.lengthOf(bytes, at);
      if (at + this.#wantedBytes > bytes.length) break;
      const frame = unit.read(bytes.subarray(at, at + this.#wantedBytes));
      at += this.#wantedBytes;
      if (frame) yield frame;
    }
    this.#waiting = [bytes.subarray(at)];
    this.#waitingBytes = bytes.length - at;
  }

  /** How the file ended. */
  end(): "whole" | "cut-off" {
    if (this.#next === this.#magic) {
      throw this.#waitingBytes > 0 ? notACapture() : new CaptureError("not-a-capture", "it is empty");
    }
    return this.#waitingBytes > 0 ? "cut-off" : "whole";
  }

  readonly #magic: Unit = {
    lead: 4,
    lengthOf: (bytes) => {
      this.#isLittleEndian = !PCAP_FLAVOURS.has(bytes.readUInt32BE());
      const magic = this.#u32(bytes, 0);
      const flavour = PCAP_FLAVOURS.get(magic);
      if (flavour === undefined && magic !== BLOCK.section) throw notACapture();
      this.#next = flavour ? this.#pcapHeader(flavour.frameHeader, flavour.ticksPerSecond) : this.#block;
      return 0;
    },
    read: () => undefined,
  };

  #next: Unit = this.#magic;

  #pcapHeader(frameHeader: number, ticksPerSecond: number): Unit {
    const frames = (linkType: number): Unit => ({
      lead: frameHeader,
      lengthOf: (bytes, at) => {
        const length = this.#u32(bytes, at + 8);
        if (length > MOST_FRAME_BYTES) throw this.#damaged(`a frame claims ${length} bytes`);
        return frameHeader + length;
      },
      read: (bytes) => ({
        number: ++this.count,
        time: toTime(this.#u32(bytes, 0), this.#u32(bytes, 4) / ticksPerSecond),
        interface: null,
        linkType,
        bytes: bytes.subarray(frameHeader),
      }),
    });
    return {
      lead: PCAP_HEADER,
      lengthOf: () => PCAP_HEADER,
      read: (bytes) => {
        if (this.#u16(bytes, 4) !== 2) throw this.#damaged("its version is not 2");
        // The upper bits tell of a checksum after each frame, which the IP length leaves out anyway.
        this.#next = frames(this.#u32(bytes, 20) & 0xffff);
        return undefined;
      },
    };
  }

  readonly #block: Unit = {
    lead: BLOCK_FRAMING,
    lengthOf: (bytes, at) => {
      if (bytes.readUInt32BE(at) === BLOCK.section) {
        this.#isLittleEndian = bytes.readUInt32LE(at + 8) === BYTE_ORDER_MAGIC;
        if (this.#u32(bytes, at + 8) !== BYTE_ORDER_MAGIC) throw this.#damaged("a section has no byte order");
      }
      const length = this.#u32(bytes, at + 4);
      const least = BLOCK_FRAMING + (LEAST_BODY.get(this.#u32(bytes, at)) ?? 0);
      if (length % 4 === 0 && length >= least && length <= MOST_BLOCK_BYTES) return length;
      throw this.#damaged(`a block claims ${length} bytes`);
    },
    read: (block) => {
      if (this.#u32(block, block.length - 4) !== block.length) throw this.#damaged("a block has two lengths");
      const type = this.#u32(block, 0);
      const body = block.subarray(8, -4);
      if (type === BLOCK.packet) return this.#timedFrame(this.#u32(body, 0), body);
      if (type === BLOCK.oldPacket) return this.#timedFrame(this.#u16(body, 0), body);
      if (type === BLOCK.simplePacket) return this.#frame(0, 0, body.subarray(4, 4 + this.#u32(body, 0)));
      if (type === BLOCK.section) this.#interfaces = [];
      else if (type === BLOCK.interface) this.#addInterface(body);
      else if (OTHER_FRAMES.includes(type)) this.count++;
      return undefined;
    },
  };

  #timedFrame(index: number, body: Buffer): Frame {
    const end = 20 + this.#u32(body, 12);
    if (end > body.length) throw this.#damaged("a frame is longer than its block");
    return this.#frame(index, this.#u32(body, 4) * 2 ** 32 + this.#u32(body, 8), body.subarray(20, end));
  }

  #frame(index: number, ticks: number, bytes: Buffer): Frame {
    const on = this.#interfaces[index];
    if (on === undefined) throw this.#damaged(`a frame is from interface ${index}, which is not described`);
    const { name, linkType, ticksPerSecond, offsetSeconds } = on;
    const seconds = Math.floor(ticks / ticksPerSecond);
    const time = toTime(offsetSeconds + seconds, (ticks - seconds * ticksPerSecond) / ticksPerSecond);
    return { number: ++this.count, time, interface: name, linkType, bytes };
  }

  #addInterface(body: Buffer): void {
    if (this.#interfaces.length >= MOST_INTERFACES) throw this.#damaged("it has too many interfaces");
    const options = new Map<number, Buffer>();
    for (let at = 8; at + 4 <= body.length && this.#u16(body, at) !== OPTION.end; ) {
      const length = this.#u16(body, at + 2);
      options.set(this.#u16(body, at), body.subarray(at + 4, at + 4 + length));
      at += 4 + padded(length);
    }
    const text = (code: number): string | undefined =>
      options.get(code)?.toString("utf8", 0, 128).split("\0")[0];
    // On Windows the name is \Device\NPF_{GUID}, and people know the description.
    const isDevice = text(OPTION.name)?.startsWith("\\Device\\");
    const resolution = options.get(OPTION.resolution)?.[0] ?? 6;
    const offset = options.get(OPTION.offset);
    const readOffset = this.#isLittleEndian ? "readBigInt64LE" : "readBigInt64BE";
    this.#interfaces.push({
      name: (isDevice && text(OPTION.description)) || text(OPTION.name) || null,
      linkType: this.#u16(body, 0),
      ticksPerSecond: (resolution & 0x80 ? 2 : 10) ** (resolution & 0x7f),
      offsetSeconds: offset?.length === 8 ? Number(offset[readOffset]()) : 0,
    });
  }

  #u16(bytes: Buffer, at: number): number {
    return this.#isLittleEndian ? bytes.readUInt16LE(at) : bytes.readUInt16BE(at);
  }

  #u32(bytes: Buffer, at: number): number {
    return this.#isLittleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
  }

  #damaged(sign: string): CaptureError {
    const place = this.count > 0 ? `after frame ${this.count}` : "at its start";
    return new CaptureError("damaged", `it is damaged ${place}: ${sign}`);
  }
}

/** pcapng aligns everything to 32 bits. */
export const padded = (length: number): number => (length + 3) & ~3;

function toTime(seconds: number, fraction: number): number {
  return seconds * 1000 + Math.round(fraction * 1e6) / 1000;
}

function notACapture(): CaptureError {
  return new CaptureError(
    "not-a-capture",
    'it is neither pcap nor pcapng. If it is compressed or in another format, "editcap FILE NEW.pcapng" converts it',
  );
}
