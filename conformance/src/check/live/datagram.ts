// The UDP datagram inside an Ethernet frame.
import { SocketAddress } from "node:net";
import { ETHERNET_HEADER, type Frame } from "../../lan/pcap.ts";
import type { Datagram } from "../wire.ts";

const IP = ETHERNET_HEADER;

/** For a frame that is known to hold UDP. Undefined if the datagram is not all there. */
export function datagramIn({ time, bytes: frame }: Frame): Datagram | undefined {
  const isIPv4 = frame.readUInt16BE(12) === 0x0800;
  const udp = IP + (isIPv4 ? 4 * (frame.readUInt8(IP) & 0xf) : 40);
  if (frame.length < udp + 8) return undefined;
  const end = udp + frame.readUInt16BE(udp + 4);
  if (frame.length < end) return undefined;
  const address = (index: 0 | 1): string =>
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
