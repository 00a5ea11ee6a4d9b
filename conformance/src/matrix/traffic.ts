import { readFileSync } from "node:fs";
import { decode, type Message, type ResourceRecord } from "@earshot/dns-wire";
import type { Host } from "../lan/index.ts";
import { ETHERNET_HEADER, readFrames } from "../lan/pcap.ts";

/** An mDNS packet from a capture. */
export interface SentPacket {
  /** Milliseconds since 1970. */
  readonly time: number;
  /** The number of the host that sent it. */
  readonly sender: number;
  readonly message: Message;
}

const UDP_HEADER = 8;

/** Reads a capture of a LAN's first link, which may still be growing. */
export class Traffic {
  readonly file: string;
  readonly #packets: SentPacket[] = [];

  constructor(file: string) {
    this.file = file;
  }

  get packets(): readonly SentPacket[] {
    for (const { time, bytes } of readFrames(readFileSync(this.file)).slice(this.#packets.length)) {
      this.#packets.push(readPacket(time, bytes.subarray(ETHERNET_HEADER)));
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
