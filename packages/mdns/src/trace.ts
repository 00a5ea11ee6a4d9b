// Shows each packet of a stack to the diagnostics channel `earshot:packet`, and on stderr with NODE_DEBUG=earshot.
import { channel } from "node:diagnostics_channel";
import { debuglog } from "node:util";
import { decode, type Message, WireError } from "@earshot/dns-wire";
import {
  type Endpoint,
  type Family,
  type IncomingDatagram,
  MDNS_PORT,
  type OutgoingDatagram,
} from "./core/link.ts";
import { GROUP } from "./node/sockets.ts";

const packetChannel = channel("earshot:packet");
const debug = debuglog("earshot");
const isDebugging = debug.enabled;

interface TracedPacket extends Endpoint {
  readonly direction: "sent" | "received";
  readonly interface: string;
  readonly family: Family;
  readonly bytes: Uint8Array;
  /** Decoded when it is first read. Null if `bytes` are too short to be a message. */
  readonly message: Message | null;
}

export function traceReceived(datagram: IncomingDatagram): void {
  if (isDebugging || packetChannel.hasSubscribers) trace("received", datagram, datagram);
}

export function traceSent(datagram: OutgoingDatagram): void {
  if (isDebugging || packetChannel.hasSubscribers)
    trace("sent", datagram, datagram.to ?? { address: GROUP[datagram.family], port: MDNS_PORT });
}

function trace(
  direction: TracedPacket["direction"],
  { link, family, bytes: shared }: OutgoingDatagram,
  { address, port }: Endpoint,
): void {
  // A subscriber may keep or change its bytes.
  const bytes = new Uint8Array(shared);
  let message: Message | null | undefined;
  const packet: TracedPacket = {
    direction,
    interface: link,
    family,
    address,
    port,
    bytes,
    get message() {
      message ??= decodeOrNull(bytes);
      return message;
    },
  };
  if (isDebugging) debug("%s", describe(packet));
  packetChannel.publish(packet);
}

function decodeOrNull(bytes: Uint8Array): Message | null {
  try {
    return decode(bytes);
  } catch (error) {
    if (error instanceof WireError) return null;
    throw error;
  }
}

function describe({ direction, interface: link, address, port, bytes, message }: TracedPacket): string {
  const parts = [
    `${direction} ${bytes.length} bytes on ${link} ${direction === "sent" ? "to" : "from"} ${address} port ${port}`,
  ];
  for (const section of ["questions", "answers", "authorities", "additionals"] as const) {
    const entries = message?.[section].map(
      (each) => `${each.name} ${each.type}${"ttl" in each ? ` ${each.ttl} s` : ""}`,
    );
    if (entries?.length) parts.push(`${section}: ${entries.join(", ")}`);
  }
  // Names come from the network, and must not steer the terminal.
  return parts.join("; ").replace(/[\p{C}\p{Zl}\p{Zp}]/gu, encodeURIComponent);
}
