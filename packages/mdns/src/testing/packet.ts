import { decode, type Message } from "@earshot/dns-wire";
import type { Endpoint, Family } from "../core/link.ts";
import type { VirtualHost } from "./host.ts";
import type { VirtualLink } from "./link.ts";

/** A datagram as it was sent, whether or not it arrived. */
export interface VirtualPacket {
  readonly time: number;
  readonly sender: VirtualHost;
  readonly link: VirtualLink;
  readonly family: Family;
  readonly from: Endpoint;
  /** Absent for the mDNS group. */
  readonly to: Endpoint | undefined;
  readonly bytes: Uint8Array;
  /** Decoded when first read, which throws if `bytes` are no message. */
  readonly message: Message;
}

export function packetOf(fields: Omit<VirtualPacket, "message">): VirtualPacket {
  let message: Message | undefined;
  return {
    ...fields,
    get message() {
      message ??= decode(fields.bytes);
      return message;
    },
  };
}
