// All that a check may touch. Real sockets and the virtual network both provide it.
import { decode, encode, type Message, WireError } from "@earshot/dns-wire";
import type { Family } from "@earshot/mdns";

export const MDNS_PORT = 5353;
export const GROUP: Readonly<Record<Family, string>> = { IPv4: "224.0.0.251", IPv6: "ff02::fb" };

export interface Endpoint {
  readonly address: string;
  readonly port: number;
}

export interface Datagram {
  /** In milliseconds, taken by the capture rather than when the checker got round to it. */
  readonly time: number;
  readonly from: Endpoint;
  readonly to: Endpoint;
  readonly hopLimit: number;
  readonly bytes: Uint8Array;
  /** The Ethernet frame, where there was one. */
  readonly frame?: Uint8Array;
}

export interface Packet extends Datagram {
  /** Whether the checker sent it. */
  readonly ours: boolean;
  readonly multicast: boolean;
  /** What could be read of it. */
  readonly message: Message;
  readonly malformed: boolean;
}

export interface Route {
  /** An address to send to in place of the group. */
  readonly to?: string;
  /** Send from a port other than 5353. */
  readonly legacy?: boolean;
}

export interface HttpRequest extends Endpoint {
  readonly tls: boolean;
  readonly host: string;
  readonly path: string;
}

export type HttpReply = { readonly status: number; readonly body: string } | { readonly error: string };

/** One address family of one link, seen from the checker's host. */
export interface Wire {
  readonly family: Family;
  /** Every mDNS packet so far, the checker's own included. */
  readonly packets: readonly Packet[];
  /** On the scale of the packets' times. */
  now(): number;
  sleep(milliseconds: number): Promise<void>;
  /** Resolves with the packet as it was captured. Packets leave in the order of the calls. */
  send(bytes: Uint8Array, route: Route): Promise<Packet>;
  get(request: HttpRequest): Promise<HttpReply>;
}

/** A responder that the checker has started itself. */
export interface Responder {
  /** Every address of its interface. */
  readonly addresses: readonly string[];
  /** Its exit status and last output, once it has failed. */
  readonly failure: string | undefined;
  /** Asks it to shut down cleanly. */
  stop(): void;
  setCable(state: "plugged" | "unplugged"): Promise<void>;
}

/** Where one scenario plays. */
export interface Stage {
  readonly wire: Wire;
  /** Just started. Absent when the responder is somebody else's. */
  readonly responder?: Responder;
  close(): Promise<void>;
}

export function readPacket(datagram: Datagram, ours: boolean): Packet {
  const multicast = Object.values(GROUP).includes(datagram.to.address);
  try {
    const message = decode(datagram.bytes);
    return { ...datagram, ours, multicast, message, malformed: message.skipped.length > 0 };
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    return { ...datagram, ours, multicast, message: decode(encode({})), malformed: true };
  }
}
