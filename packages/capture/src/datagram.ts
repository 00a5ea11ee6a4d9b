// The UDP datagrams to or from port 5353 among a capture's frames.
import { SocketAddress } from "node:net";
import type { IpPacket } from "./ether-types.ts";
import { Reassembler } from "./fragments.ts";
import type { Frame } from "./frames.ts";
import { GapCounter, type Obstacle } from "./gaps.ts";
import { contentOf } from "./link-layers.ts";
import { type Datagram, MDNS_PORT } from "./packet.ts";

export const UDP = 17;
export const UDP_HEADER = 8;
const FRAGMENT_HEADER = 44;
/** Hop-by-hop options, routing and destination options (RFC 8200 4). */
const EXTENSION_HEADERS = [0, 43, 60];
const REMEMBERED_ADDRESSES = 4096;

interface IpHeader {
  /** Where the source is. The destination follows it. */
  readonly addressAt: number;
  readonly addressBytes: 4 | 16;
  readonly hopLimit: number;
  readonly payloadAt: number;
  readonly end: number;
  readonly fragment: { readonly id: number; readonly offset: number; readonly isLast: boolean } | undefined;
}

/** Takes the mDNS datagrams out of frames, and joins their fragments. */
export class DatagramReader {
  /** Whether any frame has had an IP packet that could be read, mDNS or not. */
  hasReadIp = false;
  readonly #gaps: GapCounter;
  readonly #fragments = new Reassembler((start) => {
    if (isMdns(start)) this.#gaps.add({ code: "incomplete" });
  });
  readonly #ipv6Texts = new Map<string, string>();

  constructor(gaps = new GapCounter()) {
    this.#gaps = gaps;
  }

  /** A datagram in fragments comes with the frame that completes it. Only Wi-Fi has several in a frame. */
  read(frame: Frame): Datagram[] {
    const content = contentOf(frame);
    const datagrams: Datagram[] = [];
    let obstacle = "code" in content ? content : undefined;
    for (const packet of "code" in content ? [] : content) {
      const header = udpCarrier(packet.bytes);
      if (header !== undefined && "code" in header) {
        obstacle = header;
        continue;
      }
      this.hasReadIp = true;
      const datagram = header && this.#datagramIn(packet, header, frame.time);
      if (datagram) datagrams.push(datagram);
    }
    if (obstacle) this.#gaps.add(obstacle);
    return datagrams;
  }

  #datagramIn(packet: IpPacket, header: IpHeader, time: number): Datagram | undefined {
    const { addressAt, addressBytes, hopLimit, payloadAt, end, fragment } = header;
    const ip = packet.bytes;
    let udp: Buffer | undefined = ip.subarray(payloadAt, end);
    if (fragment) {
      const { id, offset, isLast } = fragment;
      const key = `${packet.interface} ${ip.toString("hex", addressAt, addressAt + 2 * addressBytes)} ${id}`;
      udp = this.#fragments.add(key, time, { offset, isLast, bytes: udp });
    }
    if (udp === undefined || !isMdns(udp)) return undefined;
    const length = Math.max(udp.readUInt16BE(4), UDP_HEADER);
    if (length > udp.length) this.#gaps.add({ code: "shortened" });
    return {
      time,
      interface: packet.interface,
      from: { address: this.#address(ip, addressAt, addressBytes), port: udp.readUInt16BE(0) },
      to: { address: this.#address(ip, addressAt + addressBytes, addressBytes), port: udp.readUInt16BE(2) },
      hopLimit,
      bytes: udp.subarray(UDP_HEADER, length),
      missing: Math.max(length - udp.length, 0),
      toAccessPoint: packet.toAccessPoint,
    };
  }

  end(): void {
    this.#fragments.end();
  }

  #address(ip: Buffer, at: number, length: 4 | 16): string {
    if (length === 4) return `${ip[at]}.${ip[at + 1]}.${ip[at + 2]}.${ip[at + 3]}`;
    const hex = ip.toString("hex", at, at + length);
    let text = this.#ipv6Texts.get(hex);
    if (text === undefined) {
      if (this.#ipv6Texts.size >= REMEMBERED_ADDRESSES) this.#ipv6Texts.clear();
      text = new SocketAddress({ address: hex.replace(/.{4}(?!$)/g, "$&:"), family: "ipv6" }).address;
      this.#ipv6Texts.set(hex, text);
    }
    return text;
  }
}

function isMdns(udp: Buffer): boolean {
  return udp.length >= UDP_HEADER && (udp.readUInt16BE(0) === MDNS_PORT || udp.readUInt16BE(2) === MDNS_PORT);
}

const CUT: Obstacle = { code: "cut-in-headers" };
const NOT_IP: Obstacle = { code: "not-ip" };

/** The header of an IP packet, or undefined if it carries something other than UDP. */
function udpCarrier(ip: Buffer): IpHeader | Obstacle | undefined {
  if (ip.length < 20) return CUT;
  const version = ip.readUInt8(0) >> 4;
  if (version !== 4 && version !== 6) return NOT_IP;
  const header = version === 4 ? ipv4Header(ip) : ipv6Header(ip);
  if (header === undefined || "code" in header || header.fragment?.offset) return header;
  if (header.payloadAt + UDP_HEADER > header.end) return NOT_IP;
  return header.payloadAt + UDP_HEADER > ip.length ? CUT : header;
}

function ipv4Header(ip: Buffer): IpHeader | Obstacle | undefined {
  const payloadAt = 4 * (ip.readUInt8(0) & 0xf);
  if (payloadAt < 20) return NOT_IP;
  if (ip[9] !== UDP) return undefined;
  const flags = ip.readUInt16BE(6);
  const [offset, isLast] = [8 * (flags & 0x1fff), (flags & 0x2000) === 0];
  const fragment = offset > 0 || !isLast ? { id: ip.readUInt16BE(4), offset, isLast } : undefined;
  // Windows leaves the length 0 for the network card to fill in.
  const end = ip.readUInt16BE(2) || ip.length;
  return { addressAt: 12, addressBytes: 4, hopLimit: ip.readUInt8(8), payloadAt, end, fragment };
}

function ipv6Header(ip: Buffer): IpHeader | Obstacle | undefined {
  let fragment: IpHeader["fragment"];
  let [next, at] = [ip.readUInt8(6), 40];
  while (next !== UDP) {
    const isFragment = next === FRAGMENT_HEADER;
    if (fragment || !(isFragment || EXTENSION_HEADERS.includes(next))) return undefined;
    if (at + 8 > ip.length) return CUT;
    if (isFragment) {
      const flags = ip.readUInt16BE(at + 2);
      fragment = { id: ip.readUInt32BE(at + 4), offset: flags & 0xfff8, isLast: (flags & 1) === 0 };
    }
    [next, at] = [ip.readUInt8(at), at + (isFragment ? 8 : 8 * (1 + ip.readUInt8(at + 1)))];
  }
  if (at > ip.length) return CUT;
  const end = 40 + ip.readUInt16BE(4);
  return { addressAt: 8, addressBytes: 16, hopLimit: ip.readUInt8(7), payloadAt: at, end, fragment };
}
