import type { Family, IncomingDatagram } from "./link.ts";

/** As many as a socket holds while the event loop is busy. A packet that is forgotten is merely read like any other. */
const REMEMBERED_PACKETS = 1024;

/** What we have multicast on one link and not yet heard again. The system loops each packet back, in order. */
export class SentPackets {
  readonly #awaited: Record<Family, Uint8Array[]> = { IPv4: [], IPv6: [] };

  add(bytes: Uint8Array, family: Family): void {
    const awaited = this.#awaited[family];
    if (awaited.push(bytes) > REMEMBERED_PACKETS) awaited.shift();
  }

  /** True once for each packet sent, so a twin on this machine that sends the same bytes is still heard. */
  take({ bytes, family }: IncomingDatagram): boolean {
    const awaited = this.#awaited[family];
    const index = awaited.findIndex(
      (sent) => sent.length === bytes.length && Buffer.compare(sent, bytes) === 0,
    );
    // Those before it were lost on the way.
    awaited.splice(0, index + 1);
    return index >= 0;
  }
}
