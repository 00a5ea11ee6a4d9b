import type { MdnsError } from "../errors.ts";
import type { Claim } from "./claim.ts";
import { type Counters, zeroCounters } from "./counters.ts";
import { Interest } from "./interest.ts";
import type { Family, OutgoingDatagram } from "./link.ts";
import type { Overhearer, RecordEvent, Watch } from "./watch.ts";

export type CoreEvent =
  | { readonly kind: "record"; readonly watch: Watch | Overhearer; readonly event: RecordEvent }
  | { readonly kind: "reordered"; readonly watch: Watch }
  | { readonly kind: "announced" | "lost"; readonly claim: Claim }
  | { readonly kind: "trouble"; readonly error: MdnsError };

/** What every part of the core shares, and where its output gathers until the shell takes it. */
export class Context {
  readonly random: () => number;
  readonly counters: Counters = zeroCounters();
  readonly interest = new Interest();
  /** This machine's addresses on all links. */
  ownAddresses: ReadonlySet<string> = new Set();
  datagrams: OutgoingDatagram[] = [];
  events: CoreEvent[] = [];

  constructor(random: () => number) {
    this.random = random;
  }

  send(
    packets: readonly Uint8Array[],
    link: string,
    family: Family,
    route?: Pick<OutgoingDatagram, "to" | "oneShot">,
  ): void {
    for (const bytes of packets) this.datagrams.push({ bytes, link, family, ...route });
    this.counters.packetsSent += packets.length;
  }
}
