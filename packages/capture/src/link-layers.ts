// From a frame to the IP packets in it. The numbers are those of https://www.tcpdump.org/linktypes.html.
import { byEtherType, bySnap, type Content, ip, NOTHING, unread } from "./ether-types.ts";
import type { Frame } from "./frames.ts";
import { isPlainWifiData, radiotap, wifi } from "./wifi.ts";

/** The link type of Ethernet frames. */
export const ETHERNET = 1;
export const RAW_IP = 101;

/** AF_INET, and AF_INET6 as Linux, Windows, NetBSD, FreeBSD and macOS number it. */
const IP_FAMILIES = [2, 10, 23, 24, 28, 30];

type Unwrap = (bytes: Buffer, link: string | null) => Content;

/** For a header of at least this many bytes. */
const past =
  (length: number, unwrap: Unwrap): Unwrap =>
  (bytes, link) =>
    bytes.length > length ? unwrap(bytes, link) : unread("cut-in-headers");

/** Windows' pktmon labels the frames of every adapter Ethernet, those of Wi-Fi too. */
const ethernet = past(14, (bytes, link) =>
  isPlainWifiData(bytes) ? wifi(bytes, link) : byEtherType(bytes.readUInt16BE(12), bytes.subarray(14), link),
);

/** The family is 32 bits in the byte order of the machine that captured, so one end or the other holds it. */
const loopback = past(4, (bytes, link) =>
  IP_FAMILIES.includes(bytes[0] || bytes[3] || 0) ? ip(bytes.subarray(4), link) : NOTHING,
);

/** Linux's kinds of device whose frames keep their own header under the cooked one. */
const MONITOR_DEVICES = new Map([
  [801, 105],
  [802, 119],
  [803, 127],
]);
const NETLINK_DEVICE = 824;

function cooked(device: number, protocol: number, payload: Buffer, link: string): Content {
  const linkType = MONITOR_DEVICES.get(device);
  if (linkType !== undefined) return contentOf({ linkType, bytes: payload, interface: link });
  return device === NETLINK_DEVICE ? NOTHING : byEtherType(protocol, payload, link);
}

const linuxCooked = past(16, (bytes, link) =>
  cooked(bytes.readUInt16BE(2), bytes.readUInt16BE(14), bytes.subarray(16), link ?? "any"),
);

const linuxCooked2 = past(20, (bytes) =>
  cooked(bytes.readUInt16BE(8), bytes.readUInt16BE(0), bytes.subarray(20), `if${bytes.readUInt32BE(4)}`),
);

/** The frame inside a header that names its link type. Such headers do not nest. */
function inner(linkType: number, bytes: Buffer, link: string | null): Content {
  if ([pktap, ppi].some((outer) => outer === LINK_LAYERS.get(linkType))) return unread("link-type", linkType);
  return contentOf({ linkType, bytes, interface: link });
}

/** What tcpdump writes on macOS for more than one interface. */
const pktap: Unwrap = past(36, (bytes) => {
  const name = bytes.toString("utf8", 12, 36).split("\0")[0] || null;
  return inner(bytes.readUInt32LE(8), bytes.subarray(bytes.readUInt32LE(0)), name);
});

/** Per-Packet Information, as from Kismet and AirPcap. */
const ppi: Unwrap = past(8, (bytes, link) =>
  inner(bytes.readUInt32LE(4), bytes.subarray(bytes.readUInt16LE(2)), link),
);

/** Prism's and AVS's headers give their length in the second word, which is small in one byte order. */
const radioHeader = past(8, (bytes, link) =>
  wifi(bytes.subarray(Math.min(bytes.readUInt32LE(4), bytes.readUInt32BE(4))), link),
);

const LINK_LAYERS: ReadonlyMap<number, Unwrap> = new Map<number, Unwrap>([
  [ETHERNET, ethernet],
  [113, linuxCooked],
  [276, linuxCooked2],
  [0, loopback],
  [108, loopback],
  ...[RAW_IP, 12, 14, 228, 229].map((linkType) => [linkType, ip] as const),
  [149, pktap],
  [258, pktap],
  [100, (bytes, link) => bySnap(bytes, link) ?? NOTHING], // LLC/SNAP alone (RFC 1483)
  [105, wifi],
  [127, radiotap],
  [119, radioHeader],
  [163, radioHeader],
  [192, ppi],
]);

export function contentOf(frame: Pick<Frame, "linkType" | "bytes" | "interface">): Content {
  return (
    LINK_LAYERS.get(frame.linkType)?.(frame.bytes, frame.interface) ?? unread("link-type", frame.linkType)
  );
}
