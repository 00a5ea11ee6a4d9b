import { readFileSync } from "node:fs";
import { decode, type Message, type ResourceRecord } from "@earshot/dns-wire";
import type { Host } from "../lan/index.ts";

/** An mDNS packet from a capture. */
export interface SentPacket {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The number of the host that sent it. */
  readonly sender: number;
  readonly message: Message;
}

const FILE_HEADER = 24;
const FRAME_HEADER = 16;
const ETHERNET_HEADER = 14;
const UDP_HEADER = 8;

/** Reads a capture of a LAN's first link, which may still be growing. */
export class Traffic {
  readonly file: string;
  readonly #packets: SentPacket[] = [];
  #offset = FILE_HEADER;

  constructor(file: string) {
    this.file = file;
  }

  get packets(): readonly SentPacket[] {
    const bytes = readFileSync(this.file);
    while (this.#offset + FRAME_HEADER <= bytes.length) {
      const header = bytes.subarray(this.#offset);
      const end = FRAME_HEADER + header.readUInt32LE(8);
      if (end > header.length) break;
      const time = header.readUInt32LE(0) * 1000 + header.readUInt32LE(4) / 1000;
      this.#packets.push(readPacket(time, header.subarray(FRAME_HEADER + ETHERNET_HEADER, end)));
      this.#offset += end;
    }
    return this.#packets;
  }

  messagesFrom(host: Host): Message[] {
    return this.packets.filter(({ sender }) => sender === host.number).map(({ message }) => message);
  }

  /** Every record of this type in the host's responses. */
  recordsFrom<Type extends ResourceRecord["type"]>(
    host: Host,
    type: Type,
  ): (ResourceRecord & { type: Type })[] {
    return this.messagesFrom(host)
      .filter(({ response }) => response)
      .flatMap(({ answers, additionals }) => [...answers, ...additionals])
      .filter((record): record is ResourceRecord & { type: Type } => record.type === type);
  }
}

/**
 * Of a datagram in fragments, such as systemd-resolved's for 200 services, this reads the first.
 * Each address of the nth host ends in n, for n up to 9.
 */
function readPacket(time: number, ip: Buffer): SentPacket {
  const isIpv4 = ip.readUInt8(0) >> 4 === 4;
  const sender = ip.readUInt8(isIpv4 ? 15 : 23);
  return { time, sender, message: decode(ip.subarray((isIpv4 ? 20 : 40) + UDP_HEADER)) };
}
