import type { MdnsError } from "../errors.ts";
import type { Claim } from "./claim.ts";
import { type Counters, zeroCounters } from "./counters.ts";
import { Interest } from "./interest.ts";
import type { Endpoint, Family, OutgoingDatagram } from "./link.ts";
import type { RecordEvent, Watch } from "./watch.ts";

export type CoreEvent =
  | { readonly kind: "record"; readonly watch: Watch; readonly event: RecordEvent }
  | { readonly kind: "announced" | "lost"; readonly claim: Claim }
  | { readonly kind: "trouble"; readonly error: MdnsError };

/** What every part of the core shares, and where its output gathers until the shell takes it. */
export class Context {
  readonly random: () => number;
  readonly sendsOneShots: boolean;
  readonly counters: Counters = zeroCounters();
  readonly interest = new Interest();
  /** This machine's addresses on all links. */
  ownAddresses: ReadonlySet<string> = new Set();
  datagrams: OutgoingDatagram[] = [];
  events: CoreEvent[] = [];

  constructor(random: () => number, sendsOneShots: boolean) {
    this.random = random;
    this.sendsOneShots = sendsOneShots;
  }

  send(packets: readonly Uint8Array[], link: string, family: Family, to?: Endpoint): void {
    for (const bytes of packets) this.datagrams.push({ bytes, link, family, to });
    this.counters.packetsSent += packets.length;
  }

  sendOneShots(packets: readonly Uint8Array[], link: string, family: Family): void {
    for (const bytes of packets) this.datagrams.push({ bytes, link, family, oneShot: true });
    this.counters.packetsSent += packets.length;
  }
}
