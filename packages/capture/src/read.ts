import { DatagramReader } from "./datagram.ts";
import { CaptureError, FrameReader } from "./frames.ts";
import { isKnownLinkType } from "./link-layers.ts";
import { type NumberedPacket, readPacket } from "./packet.ts";

/** What a capture lacked, once it is read to its end. */
export interface Gaps {
  /** The last whole frame, if the file ends inside the next. */
  readonly cutOffAfter: number | undefined;
  /** Packets of which only the start was captured. */
  readonly shortened: number;
  /** Packets that lack a fragment. */
  readonly incomplete: number;
  /** Those of frames that were passed over. */
  readonly unknownLinkTypes: readonly number[];
}

/** The mDNS packets of a pcap or pcapng file, as its bytes arrive. Throws only `CaptureError`. */
export class CaptureReader {
  readonly #frames = new FrameReader();
  readonly #datagrams = new DatagramReader();
  readonly #unknownLinkTypes = new Set<number>();
  #hasKnownLinkType = false;
  #shortened = 0;

  *push(chunk: Buffer): Generator<NumberedPacket> {
    for (const frame of this.#frames.push(chunk)) {
      if (isKnownLinkType(frame.linkType)) this.#hasKnownLinkType = true;
      else this.#unknownLinkTypes.add(frame.linkType);
      const datagram = this.#datagrams.read(frame);
      if (datagram === undefined) continue;
      if (datagram.missing > 0) this.#shortened++;
      yield readPacket(datagram, frame.number);
    }
  }

  end(): Gaps {
    const cutOffAfter = this.#frames.end() === "cut-off" ? this.#frames.count : undefined;
    const unknownLinkTypes = [...this.#unknownLinkTypes];
    if (unknownLinkTypes.length > 0 && !this.#hasKnownLinkType) {
      throw new CaptureError(
        "unknown-link-type",
        `its link type is ${unknownLinkTypes[0]}, not Ethernet, Linux cooked, loopback or raw IP. ` +
          "Capture Wi-Fi without monitor mode",
      );
    }
    this.#datagrams.end();
    return {
      cutOffAfter,
      shortened: this.#shortened,
      incomplete: this.#datagrams.incomplete,
      unknownLinkTypes,
    };
  }
}
