// The same few packets in every form of capture that the reader takes. None of the product's writer is used.
import { encode, Name } from "@earshot/dns-wire";
import { serviceRecords } from "@earshot/dnssd";

const hex = (text: string): Buffer => Buffer.from(text.replaceAll(" ", ""), "hex");
const join = (...parts: Uint8Array[]): Buffer => Buffer.concat(parts);

function unsigned(bytes: number, value: number, isLittleEndian = false): Buffer {
  const written = hex(value.toString(16).padStart(2 * bytes, "0"));
  return isLittleEndian ? written.reverse() : written;
}

const short = (value: number): Buffer => unsigned(2, value);
const udp = (port: number, payload: Uint8Array): Buffer =>
  join(short(port), short(port), short(8 + payload.length), short(0), payload);

function ipv4(payload: Buffer, fragment = 0): Buffer {
  const rest = hex("ff11 0000 c6336401 e00000fb");
  return join(hex("4500"), short(20 + payload.length), short(7), short(fragment), rest, payload);
}

/** With a hop-by-hop header, and a fragment header if there is a `fragment`. */
function ipv6(payload: Buffer, fragment?: number): Buffer {
  const extensions =
    fragment === undefined
      ? hex("1100 010400000000")
      : join(hex("2c00 010400000000 1100"), short(fragment), hex("00000007"));
  const addresses = hex(`fe80${"0".repeat(27)}1 ff02${"0".repeat(26)}fb`);
  return join(
    hex("60000000"),
    short(extensions.length + payload.length),
    hex("00ff"),
    addresses,
    extensions,
    payload,
  );
}

const QUERY = udp(
  5353,
  encode({
    questions: [{ name: Name.parse("_ipp._tcp.local"), type: "PTR", class: 1, unicastResponse: false }],
  }),
);
const RESPONSE = udp(
  5353,
  encode({
    response: true,
    authoritative: true,
    answers: serviceRecords({
      name: "Printer",
      type: "_ipp._tcp",
      host: "h1.local",
      port: 631,
      txt: { rp: "queue" },
    }),
  }),
);

/** A query over each family and a response in fragments over each, the last out of order. Frame 2 is not mDNS. */
export const IP_PACKETS = [
  ipv4(QUERY),
  ipv4(udp(53, QUERY.subarray(8))),
  ipv6(QUERY),
  ipv4(RESPONSE.subarray(0, 64), 0x2000),
  ipv4(RESPONSE.subarray(64), 64 / 8),
  ipv6(RESPONSE.subarray(64), 64),
  ipv6(RESPONSE.subarray(0, 64), 1),
];

/** Of the first frame, in milliseconds. Each other is a second later. */
export const SAMPLE_START = 1_700_000_000_250;

const isIpv4 = (ip: Buffer): boolean => ip[0] === 0x45;
const etherType = (ip: Buffer): Buffer => hex(isIpv4(ip) ? "0800" : "86dd");
const MACS = hex("01005e0000fb 020000000001");
const ethernet = (ip: Buffer): Buffer => join(MACS, etherType(ip), ip, hex("deadbeef"));

const snap = (ip: Buffer): Buffer => join(hex("aaaa03 000000"), etherType(ip), ip);
const THREE_ADDRESSES = "0000 01005e0000fb 020000000009 020000000001 1000";
/** `control` is the frame control field, and `more` what follows the sequence number. */
export const wifiFrame = (control: string, more: string, body: Buffer): Buffer =>
  join(hex(`${control} ${THREE_ADDRESSES} ${more}`), body);
export const subframe = (ip: Buffer): Buffer => {
  const bytes = join(MACS, short(8 + ip.length), snap(ip));
  return Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
};
/** With a second word of fields, then padding, the time, and the flags. */
export const radiotap = (flags: string, frame: Buffer): Buffer =>
  join(hex(`0000 1a00 03000080 00000000 00000000 1122334455667788 ${flags} 00`), frame);
const qosData = (ip: Buffer): Buffer => wifiFrame("8802", "0000", snap(ip));

const LINK_LAYERS: Record<string, readonly [linkType: number, wrap: (ip: Buffer) => Buffer]> = {
  ethernet: [1, ethernet],
  vlan: [1, (ip) => join(MACS, hex("88a8 000a 8100 2014"), etherType(ip), ip)],
  cooked1: [113, (ip) => join(hex("0002 0001 0006 0200000000010000"), etherType(ip), ip)],
  cooked2: [276, (ip) => join(etherType(ip), hex("0000 00000003 0001 02 06 0200000000010000"), ip)],
  "macos-loopback": [0, (ip) => join(unsigned(4, isIpv4(ip) ? 2 : 30, true), ip)],
  "openbsd-loopback": [108, (ip) => join(unsigned(4, isIpv4(ip) ? 2 : 24), ip)],
  snap: [1, (ip) => join(MACS, short(8 + ip.length), snap(ip))],
  "vlan-snap": [1, (ip) => join(MACS, hex("8100 0000"), short(8 + ip.length), snap(ip))],
  "cooked-snap": [113, (ip) => join(hex("0002 0001 0006 0200000000010000 0004"), snap(ip))],
  "cooked-radiotap": [
    113,
    (ip) => join(hex("0002 0323 0006 0200000000010000 0004"), radiotap("00", qosData(ip))),
  ],
  llc: [100, snap],
  wifi: [105, (ip) => wifiFrame("0802", "", snap(ip))],
  "wifi-ht": [105, (ip) => wifiFrame("8881", "0000 00000000", snap(ip))],
  "wifi-wds": [105, (ip) => wifiFrame("8803", "020000000002 0000", snap(ip))],
  "wifi-mesh": [105, (ip) => wifiFrame("8802", "0001 011f01000000 020000000002", snap(ip))],
  "wifi-aggregate": [
    105,
    (ip) => wifiFrame("8802", "8000", join(MACS, hex("0009 aaaa03000000 887b 00 00"), subframe(ip))),
  ],
  "wifi-decrypted": [
    105,
    (ip) => wifiFrame("8842", "0000 0100002000000000", join(snap(ip), Buffer.alloc(8))),
  ],
  radiotap: [127, (ip) => radiotap("10", join(qosData(ip), hex("deadbeef")))],
  "radiotap-padded": [127, (ip) => radiotap("20", wifiFrame("8802", "0000 0000", snap(ip)))],
  prism: [119, (ip) => join(Buffer.concat([hex("44000000 90000000")], 144), qosData(ip))],
  avs: [163, (ip) => join(Buffer.concat([hex("80211001 00000040")], 64), qosData(ip))],
  ppi: [192, (ip) => join(hex("0000 0800 69000000"), qosData(ip))],
  // It says Ethernet, leaves the Protected bit set, and has both kinds where several components were captured.
  pktmon: [1, (ip) => (isIpv4(ip) ? wifiFrame("8841", "0000", snap(ip)) : ethernet(ip))],
  raw: [101, (ip) => ip],
  pktap: [
    258,
    (ip) => join(Buffer.concat([hex("6c000000 01000000 01000000"), Buffer.from("en0")], 108), ethernet(ip)),
  ],
};

type Container = (
  linkType: number,
  frames: Buffer[],
  number: (bytes: number, value: number) => Buffer,
) => Buffer;

const pcap =
  (magic: number, ticksPerMillisecond: number): Container =>
  (linkType, frames, number) => {
    const words = (...values: number[]): Buffer[] => values.map((value) => number(4, value));
    const [seconds, ticks] = [Math.floor(SAMPLE_START / 1000), (SAMPLE_START % 1000) * ticksPerMillisecond];
    return join(
      ...[number(4, magic), number(2, 2), number(2, 4), ...words(0, 0, 0xffff, linkType)],
      ...frames.flatMap((frame, index) => [
        ...words(seconds + index, ticks, frame.length, frame.length),
        frame,
      ]),
    );
  };

/** As from Wireshark on Windows, with a second interface, times in milliseconds and a block of statistics. */
const pcapng: Container = (linkType, frames, number) => {
  const aligned = (bytes: Buffer): Buffer => Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  const words = (...values: number[]): Buffer[] => values.map((value) => number(4, value));
  const block = (type: number, ...parts: Buffer[]): Buffer => {
    const length = 12 + join(...parts).length;
    return join(...words(type, length), ...parts, ...words(length));
  };
  const option = (code: number, value: string): Buffer =>
    join(number(2, code), number(2, value.length), aligned(Buffer.from(value)));
  const options = [option(2, "\\Device\\NPF_{0}"), option(3, "Wi-Fi"), option(9, "\x03"), option(0, "")];
  return join(
    block(0x0a0d0d0a, number(4, 0x1a2b3c4d), number(2, 1), number(2, 0), hex("ff".repeat(8))),
    block(1, number(2, 1), number(2, 0), ...words(0xffff)),
    block(1, number(2, linkType), number(2, 0), ...words(0xffff), ...options),
    ...frames.map((frame, index) => {
      const time = SAMPLE_START + 1000 * index;
      return block(
        6,
        ...words(1, Math.floor(time / 2 ** 32), time >>> 0, frame.length, frame.length),
        aligned(frame),
      );
    }),
    block(5, ...words(1, 0, 0)),
  );
};

const CONTAINERS = { pcap: pcap(0xa1b2c3d4, 1e3), nanosecond: pcap(0xa1b23c4d, 1e6), pcapng };

export const captureOf = (linkType: number, frames: Buffer[]): Buffer =>
  CONTAINERS.pcap(linkType, frames, (bytes, value) => unsigned(bytes, value, true));

/** By names such as `pcapng-vlan-big`. */
export const SAMPLE_CAPTURES: ReadonlyMap<string, Buffer> = new Map(
  Object.entries(CONTAINERS).flatMap(([format, contain]) =>
    Object.entries(LINK_LAYERS).flatMap(([layer, [linkType, wrap]]) =>
      ["little", "big"].map(
        (order) =>
          [
            `${format}-${layer}-${order}`,
            contain(linkType, IP_PACKETS.map(wrap), (bytes, value) =>
              unsigned(bytes, value, order === "little"),
            ),
          ] as const,
      ),
    ),
  ),
);
