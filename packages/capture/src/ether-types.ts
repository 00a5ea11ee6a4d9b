// What follows an EtherType: VLAN tags, LLC/SNAP, and in the end IP or something else.
import type { Obstacle } from "./gaps.ts";

export interface IpPacket {
  readonly bytes: Buffer;
  /** The frame's, unless its header tells better. Each VLAN is a link of its own, as in `eth0.20`. */
  readonly interface: string | null;
  readonly toAccessPoint?: true;
}

/** The IP packets of a frame, or why there is no telling. */
export type Content = readonly IpPacket[] | Obstacle;

export const NOTHING: Content = [];
export const ip = (bytes: Buffer, link: string | null): Content => [{ bytes, interface: link }];
export const unread = (code: Obstacle["code"], type?: number): Content =>
  type === undefined ? { code } : { code, type };

const IP_TYPES = [0x0800, 0x86dd];
const VLAN_TYPES = [0x8100, 0x88a8, 0x9100];
const MOST_VLAN_TAGS = 4;
/** Below this, the field is IEEE 802.3's length, and LLC follows. */
const LEAST_TYPE = 0x0600;
const JUMBO_LLC = 0x8870;

/** What every LAN carries beside IP. Any other type may be a tunnel, or a frame that is not what its file says. */
const WITHOUT_IP = new Set([
  ...[0x0806, 0x8035, 0x0842, 0x888e, 0x88c7, 0x890d], // ARP, RARP, wake-on-LAN, 802.1X, 802.11's own
  ...[0x8808, 0x8809, 0x88cc, 0x88d9, 0x8902, 0x9000, 0x8899, 0x893a], // switches and their topology
  ...[0x22ea, 0x22f0, 0x88f5, 0x88f6, 0x88f7], // AVB and PTP
  ...[0x887b, 0x88e1, 0x8912, 0x8863, 0x8892, 0x886c], // HomePlug, PPPoE discovery, PROFINET, Broadcom
  ...[0x809b, 0x80f3, 0x8137], // AppleTalk, IPX
]);

export const SNAP_HEADER = 8;

/** RFC 1042, and IEEE 802.1H, which differs in the last byte of the organisation. */
export function isSnapAt(bytes: Buffer, at: number): boolean {
  if (at + SNAP_HEADER > bytes.length || bytes.readUInt32BE(at) !== 0xaaaa0300) return false;
  return [0, 0xf8].includes(bytes.readUInt16BE(at + 4));
}

/** Undefined unless the bytes begin with a SNAP header that holds an EtherType. */
export function bySnap(bytes: Buffer, link: string | null): Content | undefined {
  if (!isSnapAt(bytes, 0)) return undefined;
  const type = bytes.readUInt16BE(6);
  return isLlc(type) ? NOTHING : byEtherType(type, bytes.subarray(SNAP_HEADER), link, false);
}

const isLlc = (type: number): boolean => type < LEAST_TYPE || type === JUMBO_LLC;

export function byEtherType(type: number, payload: Buffer, link: string | null, mayBeLlc = true): Content {
  let [next, at, name] = [type, 0, link];
  for (; VLAN_TYPES.includes(next) && at < 4 * MOST_VLAN_TAGS; at += 4) {
    if (at + 4 > payload.length) return unread("cut-in-headers");
    const vlan = payload.readUInt16BE(at) & 0xfff;
    if (vlan !== 0) name = `${name ?? "vlan"}.${vlan}`;
    next = payload.readUInt16BE(at + 2);
  }
  const rest = at === 0 ? payload : payload.subarray(at);
  if (IP_TYPES.includes(next)) return ip(rest, name);
  // Other LLC is spanning tree and its like.
  if (isLlc(next)) return (mayBeLlc && bySnap(rest, name)) || NOTHING;
  return WITHOUT_IP.has(next) ? NOTHING : unread("ether-type", next);
}
