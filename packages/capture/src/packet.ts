// An mDNS packet as an onlooker sees it, whether from a file or a socket.
import { decode, encode, type Message, WireError } from "@earshot/dns-wire";
import { Repeats } from "./repeats.ts";

type Family = "IPv4" | "IPv6";

/** RFC 6762 2. */
export const MDNS_PORT = 5353;
/** The multicast address of each family (RFC 6762 3). */
export const GROUP: Readonly<Record<Family, string>> = { IPv4: "224.0.0.251", IPv6: "ff02::fb" };

/** One end of a datagram. */
export interface Endpoint {
  readonly address: string;
  readonly port: number;
}

/** A UDP datagram to or from port 5353. */
export interface Datagram {
  /** In milliseconds. */
  readonly time: number;
  readonly interface: string | null;
  readonly from: Endpoint;
  readonly to: Endpoint;
  /** A socket does not tell it. */
  readonly hopLimit: number | undefined;
  readonly bytes: Uint8Array;
  /** How many more bytes were sent than the capture kept. */
  readonly missing: number;
  /** On Wi-Fi, whether it was on its way to the access point, which sends it again. */
  readonly toAccessPoint?: true | undefined;
}

/** A datagram with its message decoded. */
export interface SeenPacket extends Datagram {
  readonly multicast: boolean;
  /** What could be read of it. */
  readonly message: Message;
  /** Whether it is too short to be a message, which leaves `message` empty. */
  readonly headless: boolean;
}

/** With its place in a capture, from 1. */
export type NumberedPacket = SeenPacket & { readonly number: number };

/** The family of an IP address. */
export const familyOf = (address: string): Family => (address.includes(":") ? "IPv6" : "IPv4");

const NO_MESSAGE = decode(encode({}));
const messages = new Repeats<Message>();

function messageIn(bytes: Uint8Array): Message {
  try {
    return decode(bytes);
  } catch (error) {
    if (error instanceof WireError) return NO_MESSAGE;
    throw error;
  }
}

/** Decodes as much of a datagram as can be read. */
export function readPacket(datagram: Datagram, number: number): NumberedPacket {
  // Not a spread, which is slow over millions of packets.
  const { time, from, to, hopLimit, bytes, missing, toAccessPoint } = datagram;
  const multicast = to.address === GROUP.IPv4 || to.address === GROUP.IPv6;
  const message = messages.of(bytes, () => messageIn(bytes));
  const headless = message === NO_MESSAGE;
  const link = datagram.interface;
  return {
    number,
    time,
    interface: link,
    from,
    to,
    hopLimit,
    bytes,
    missing,
    toAccessPoint,
    multicast,
    message,
    headless,
  };
}
