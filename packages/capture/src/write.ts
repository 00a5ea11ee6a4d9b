// Captures for Wireshark: pcap of frames that were captured, and pcapng of datagrams that a socket gave.
import { encodeRdata, Name } from "@earshot/dns-wire";
import { UDP, UDP_HEADER } from "./datagram.ts";
import { BLOCK, BYTE_ORDER_MAGIC, type Frame, OPTION, padded } from "./frames.ts";
import { ETHERNET, RAW_IP } from "./link-layers.ts";
import { type Datagram, familyOf } from "./packet.ts";

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt32LE(value, 4 * index);
  return bytes;
}

/** A whole pcap file of Ethernet frames. */
export function toPcap(frames: readonly Pick<Frame, "time" | "bytes">[]): Buffer {
  const version = 2 | (4 << 16);
  return Buffer.concat([
    words(0xa1b2c3d4, version, 0, 0, 0xffff, ETHERNET),
    ...frames.flatMap(({ time, bytes }) => {
      const microseconds = Math.round(time * 1000);
      return [words(Math.floor(microseconds / 1e6), microseconds % 1e6, bytes.length, bytes.length), bytes];
    }),
  ]);
}

const aligned = (bytes: Buffer): Buffer => Buffer.concat([bytes], padded(bytes.length));

function block(type: number, ...parts: Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 12);
  return Buffer.concat([words(type, length), ...parts, words(length)]);
}

/** Gives a pcapng file piece by piece. Unlike pcap, it keeps each datagram's interface. */
export class PcapngWriter {
  readonly header = block(BLOCK.section, words(BYTE_ORDER_MAGIC, 1, 0xffffffff, 0xffffffff));
  readonly #interfaces = new Map<string | null, number>();

  blocksFor(datagram: Datagram): Buffer {
    const blocks: Buffer[] = [];
    const index = this.#interfaces.get(datagram.interface) ?? this.#interfaces.size;
    if (index === this.#interfaces.size) {
      this.#interfaces.set(datagram.interface, index);
      const name = Buffer.from(datagram.interface ?? "");
      const options = name.length > 0 ? [words(OPTION.name | (name.length << 16)), aligned(name)] : [];
      blocks.push(block(BLOCK.interface, words(RAW_IP, 0), ...options, words(OPTION.end)));
    }
    const ip = ipPacketOf(datagram);
    const microseconds = Math.max(Math.round(datagram.time * 1000), 0);
    const time = [Math.floor(microseconds / 2 ** 32) >>> 0, microseconds >>> 0];
    blocks.push(
      block(BLOCK.packet, words(index, ...time, ip.length, ip.length + datagram.missing), aligned(ip)),
    );
    return Buffer.concat(blocks);
  }
}

/** An IP address as it is on the wire. */
export function addressBytes(address: string): Uint8Array {
  const type = familyOf(address) === "IPv4" ? "A" : "AAAA";
  return encodeRdata({ name: Name.parse("."), type, class: 1, cacheFlush: false, ttl: 0, address });
}

const shorts = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer).swap16();

/** RFC 1071. */
function checksum(...parts: Uint8Array[]): number {
  const sum = Buffer.concat(parts).reduce((total, byte, index) => total + (index % 2 ? byte : byte << 8), 0);
  return 0xffff - (sum % 0xffff);
}

/** An unknown hop limit is written as 255, so that the file shows no fault that was not seen. */
function ipPacketOf({ from, to, hopLimit = 255, bytes, missing }: Datagram): Buffer {
  const addresses = Buffer.concat([addressBytes(from.address), addressBytes(to.address)]);
  const length = UDP_HEADER + bytes.length + missing;
  const udpSum = checksum(addresses, shorts(UDP, length, from.port, to.port, length), bytes);
  const udp = [shorts(from.port, to.port, length, udpSum), bytes];
  if (familyOf(from.address) === "IPv6") {
    return Buffer.concat([shorts(0x6000, 0, length, (UDP << 8) | hopLimit), addresses, ...udp]);
  }
  const start = shorts(0x4500, Math.min(20 + length, 0xffff), 0, 0, (hopLimit << 8) | UDP);
  return Buffer.concat([start, shorts(checksum(start, addresses) % 0xffff), addresses, ...udp]);
}
