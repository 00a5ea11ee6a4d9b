/** An IP version. */
export type Family = "IPv4" | "IPv6";

export interface LinkAddress {
  /** In canonical text form, without a zone. */
  readonly address: string;
  readonly family: Family;
  readonly prefixLength: number;
}

/** One network interface in use. */
export interface Link {
  readonly name: string;
  readonly loopback: boolean;
  /** The families on which multicast works here. Never empty. */
  readonly families: readonly Family[];
  readonly addresses: readonly LinkAddress[];
  /** What follows the `%` of a link-local IPv6 address here, if not the name: on Windows, a number. */
  readonly zone?: string;
}

export interface Endpoint {
  /** Without a zone: the link is given beside it. */
  readonly address: string;
  readonly port: number;
}

/** Where a packet came from. */
export interface Sender extends Endpoint {
  readonly family: Family;
  /** Of the packet, in bytes. */
  readonly size: number;
}

/** A datagram as a transport hands it to the stack. */
export interface IncomingDatagram extends Endpoint {
  readonly bytes: Uint8Array;
  readonly link: string;
  readonly family: Family;
  /** Known to have been sent to our own address rather than to the group. */
  readonly unicast: boolean;
  /** It came to the port from which one-shot queries leave. */
  readonly oneShot?: boolean;
}

/** A datagram as the stack hands it to a transport. */
export interface OutgoingDatagram {
  readonly bytes: Uint8Array;
  readonly link: string;
  readonly family: Family;
  /** Absent for the mDNS group. */
  readonly to?: Endpoint;
  /** It is for `Transport.sendOneShot`. */
  readonly oneShot?: boolean;
}

/** Holds on to none of the datagram's bytes. */
export function senderOf({ address, port, family, bytes }: IncomingDatagram): Sender {
  return Object.freeze({ address, port, family, size: bytes.length });
}

export const MDNS_PORT = 5353;
