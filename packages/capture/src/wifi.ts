// IEEE 802.11 data frames (clause 9.3.2), bare or after a radiotap header (radiotap.org).
import { bySnap, type Content, type IpPacket, isSnapAt, NOTHING, unread } from "./ether-types.ts";
import { padded } from "./frames.ts";

/** In the first byte. */
const [VERSION_AND_TYPE, DATA, NO_DATA, QOS] = [0x0f, 0x08, 0x40, 0x80];
/** In the second. */
const [TO_DS, FROM_DS, MORE_FRAGMENTS, PROTECTED, HT_CONTROL] = [0x01, 0x02, 0x04, 0x40, 0x80];
/** In the QoS field. */
const AGGREGATE = 0x80;
const LEAST_HEADER = 24;
/** Two addresses and a length. */
const SUBFRAME_HEADER = 14;
/** Drivers that decrypt may leave the Protected bit, as Windows does, and the header of CCMP, TKIP or WEP. */
const CIPHER_HEADERS = [0, 8, 4];
/** An 802.11s mesh puts these before the payload, with up to two more addresses. */
const MESH_HEADERS = [0, 6, 12, 18];

const isData = (bytes: Buffer): boolean => ((bytes[0] ?? 0) & (VERSION_AND_TYPE | NO_DATA)) === DATA;

interface Body {
  /** Undefined if nothing in it can be recognised. */
  readonly at: number | undefined;
  readonly isAggregate: boolean;
  readonly headerEnd: number;
}

function bodyOf(bytes: Buffer, isPadded: boolean): Body {
  const [kind = 0, flags = 0] = bytes;
  const qosAt = LEAST_HEADER + (flags & TO_DS && flags & FROM_DS ? 6 : 0);
  const length = kind & QOS ? qosAt + 2 + (flags & HT_CONTROL ? 4 : 0) : qosAt;
  const headerEnd = isPadded ? padded(length) : length;
  const isAggregate = (kind & QOS) !== 0 && ((bytes[qosAt] ?? 0) & AGGREGATE) !== 0;
  const at = (flags & PROTECTED ? CIPHER_HEADERS : [0])
    .map((cipher) => headerEnd + cipher)
    .find((start) => snapIn(bytes, start + (isAggregate ? SUBFRAME_HEADER : 0)) !== undefined);
  return { at, isAggregate, headerEnd };
}

function snapIn(bytes: Buffer, at: number): number | undefined {
  return MESH_HEADERS.map((mesh) => at + mesh).find((start) => isSnapAt(bytes, start));
}

/** Whether it is a data frame that can be read. Seven fixed bits and six fixed bytes tell it from Ethernet. */
export function isPlainWifiData(bytes: Buffer): boolean {
  if (!isData(bytes)) return false;
  const { at, isAggregate } = bodyOf(bytes, false);
  // Further in, those bytes may be the payload of an Ethernet frame.
  return at !== undefined && isSnapAt(bytes, at + (isAggregate ? SUBFRAME_HEADER : 0));
}

export function wifi(bytes: Buffer, link: string | null, isPadded = false): Content {
  if (bytes.length > 0 && !isData(bytes)) return NOTHING;
  if (bytes.length < LEAST_HEADER) return unread("cut-in-headers");
  const flags = bytes.readUInt8(1);
  const { at, isAggregate, headerEnd } = bodyOf(bytes, isPadded);
  if (at === undefined && flags & PROTECTED) return unread("encrypted");
  if (flags & MORE_FRAGMENTS || bytes.readUInt8(22) & 0xf) return unread("wifi-fragment");
  if (at === undefined) return bytes.length < headerEnd + 3 ? unread("cut-in-headers") : NOTHING;

  const packets: IpPacket[] = [];
  let obstacle: Content | undefined;
  const body = bytes.subarray(at);
  for (const payload of isAggregate ? subframesIn(body) : [body]) {
    const content = bySnap(payload.subarray(snapIn(payload, 0)), link) ?? NOTHING;
    if ("code" in content) obstacle = content;
    else packets.push(...content);
  }
  if (obstacle && packets.length === 0) return obstacle;
  const toAccessPoint = (flags & (TO_DS | FROM_DS)) === TO_DS;
  return toAccessPoint ? packets.map((packet) => ({ ...packet, toAccessPoint })) : packets;
}

/** Those of an A-MSDU, in which an access point may send multicast to each station on its own. */
function* subframesIn(body: Buffer): Generator<Buffer> {
  for (let at = 0; at + SUBFRAME_HEADER < body.length; ) {
    const end = at + SUBFRAME_HEADER + body.readUInt16BE(at + 12);
    yield body.subarray(at + SUBFRAME_HEADER, end);
    at = padded(end);
  }
}

/** Of the fields that are present. */
const [HAS_TIME, HAS_FLAGS, MORE_FIELDS] = [0x1, 0x2, 0x80000000];
/** Of the Flags field. */
const [DATA_PADDING, BAD_CHECKSUM] = [0x20, 0x40];

export function radiotap(bytes: Buffer, link: string | null): Content {
  const length = bytes.length >= 8 ? bytes.readUInt16LE(2) : Number.POSITIVE_INFINITY;
  if (length > bytes.length) return unread("cut-in-headers");
  const present = bytes.readUInt32LE(4);
  let at = 8;
  while (at + 4 <= length && bytes.readUInt32LE(at - 4) & MORE_FIELDS) at += 4;
  // Each field is aligned to its size, and only the time comes before the flags.
  if (present & HAS_TIME) at = 8 * Math.ceil(at / 8) + 8;
  const flags = present & HAS_FLAGS && at < length ? bytes.readUInt8(at) : 0;
  if (flags & BAD_CHECKSUM) return unread("bad-checksum");
  // A header alone tells of a transmission that had no frame.
  return length === bytes.length ? NOTHING : wifi(bytes.subarray(length), link, (flags & DATA_PADDING) !== 0);
}
