// All that a check may touch. Real sockets and the virtual network both provide it.

import type { Endpoint, SeenPacket } from "@earshot/capture";
import type { Name } from "@earshot/dns-wire";
import type { Family } from "@earshot/mdns";

/** Its time is the capture's, not when the checker got round to it. */
export interface Packet extends SeenPacket {
  /** Whether the checker sent it. */
  readonly ours: boolean;
  /** The Ethernet frame, where there was one. */
  readonly frame?: Buffer;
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

export interface PrintedLine {
  /** On the scale of the packets' times. */
  readonly time: number;
  readonly text: string;
}

/** The responder or querier under test, where the checker has started it. */
export interface Subject {
  /** Every address of its interface. */
  readonly addresses: readonly string[];
  /** Its exit status and last output, once it has failed. */
  readonly failure: string | undefined;
  readonly hasEnded: boolean;
  /** Its standard output so far. */
  readonly output: readonly PrintedLine[];
  /** Asks it to shut down cleanly. */
  stop(): void;
  setCable(state: "plugged" | "unplugged"): Promise<void>;
}

/** Where one scenario plays. */
export interface Stage {
  readonly wire: Wire;
  /** Just started. Absent when the responder is somebody else's. */
  readonly subject?: Subject;
  /** When the scenario begins. The packets before that brought a device to this point, and are not judged. */
  readonly since?: number;
  /** On a link with others: whether an instance or host name is the responder's own. No other is contested. */
  owns?(name: Name): boolean;
  /** On a link with others: what they sent. */
  readonly neighbours?: readonly Packet[];
  /** Whether it cost a restart of a device. */
  readonly wasRestarted?: boolean;
  close(): Promise<void>;
}
