// From a frame to the IP packet in it. The numbers are those of https://www.tcpdump.org/linktypes.html.
import type { Frame } from "./frames.ts";

/** The link type of Ethernet frames. */
export const ETHERNET = 1;
export const RAW_IP = 101;

const IP_TYPES = [0x0800, 0x86dd];
const VLAN_TYPES = [0x8100, 0x88a8, 0x9100];
/** AF_INET, and AF_INET6 as Linux, Windows, NetBSD, FreeBSD and macOS number it. */
const IP_FAMILIES = [2, 10, 23, 24, 28, 30];

export interface IpPacket {
  readonly bytes: Buffer;
  /** The frame's, unless its header tells better. Each VLAN is a link of its own, as in `eth0.20`. */
  readonly interface: string | null;
}

type Unwrap = (bytes: Buffer, link: string | null) => IpPacket | undefined;

function byEtherType(
  bytes: Buffer,
  typeAt: number,
  payloadAt: number,
  link: string | null,
): IpPacket | undefined {
  if (payloadAt >= bytes.length) return undefined;
  let [type, at, name] = [bytes.readUInt16BE(typeAt), payloadAt, link];
  // IEEE 802.1ad stacks two tags.
  for (; VLAN_TYPES.includes(type) && at + 4 < bytes.length && at < payloadAt + 16; at += 4) {
    const vlan = bytes.readUInt16BE(at) & 0xfff;
    if (vlan !== 0) name = `${name ?? "vlan"}.${vlan}`;
    type = bytes.readUInt16BE(at + 2);
  }
  return IP_TYPES.includes(type) ? { bytes: bytes.subarray(at), interface: name } : undefined;
}

const raw: Unwrap = (bytes, link) => ({ bytes, interface: link });

/** The family is 32 bits in the byte order of the machine that captured, so one end or the other holds it. */
const loopback: Unwrap = (bytes, link) =>
  IP_FAMILIES.includes(bytes[0] || bytes[3] || 0) ? raw(bytes.subarray(4), link) : undefined;

const linuxCooked2: Unwrap = (bytes) =>
  bytes.length > 20 ? byEtherType(bytes, 0, 20, `if${bytes.readUInt32BE(4)}`) : undefined;

/** What tcpdump writes on macOS for more than one interface: a header with the name, around another link layer. */
const pktap: Unwrap = (bytes) => {
  const unwrap = bytes.length > 36 ? LINK_LAYERS.get(bytes.readUInt32LE(8)) : undefined;
  if (unwrap === undefined || unwrap === pktap) return undefined;
  return unwrap(bytes.subarray(bytes.readUInt32LE(0)), bytes.toString("utf8", 12, 36).split("\0")[0] || null);
};

const LINK_LAYERS: ReadonlyMap<number, Unwrap> = new Map<number, Unwrap>([
  [ETHERNET, (bytes, link) => byEtherType(bytes, 12, 14, link)],
  [113, (bytes, link) => byEtherType(bytes, 14, 16, link ?? "any")], // Linux cooked, v1
  [276, linuxCooked2],
  [0, loopback],
  [108, loopback],
  ...[RAW_IP, 12, 14, 228, 229].map((linkType) => [linkType, raw] as const),
  [149, pktap],
  [258, pktap],
]);

export const isKnownLinkType = (linkType: number): boolean => LINK_LAYERS.has(linkType);

export function ipPacketIn(frame: Frame): IpPacket | undefined {
  return LINK_LAYERS.get(frame.linkType)?.(frame.bytes, frame.interface);
}
