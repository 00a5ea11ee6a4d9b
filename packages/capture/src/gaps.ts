// What a capture lacks or hides, counted and put into words.

/** Why a frame, which may hold mDNS, could not be read. */
export interface Obstacle {
  readonly code:
    | "link-type"
    | "ether-type"
    | "encrypted"
    | "bad-checksum"
    | "wifi-fragment"
    | "cut-in-headers"
    | "not-ip";
  /** The link type or the EtherType. */
  readonly type?: number;
}

/** Something that a capture lacks, or that could not be read. */
export interface Gap {
  /** `shortened` and `incomplete` count mDNS packets, `cut-off` the frames before the cut, and the rest lost frames. */
  readonly code: Obstacle["code"] | "shortened" | "incomplete" | "cut-off";
  readonly count: number;
  /** A sentence or two, with the count and the cause. */
  readonly message: string;
}

/** How many link types or EtherTypes a message names. */
const MOST_TYPES = 8;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
const unreadFor = (count: number, cause: string): string =>
  `${counted(count, "frame")} could not be read: ${cause}`;

const MESSAGES: Readonly<Record<Gap["code"], (count: number, types: readonly number[]) => string>> = {
  "link-type": (count, types) =>
    unreadFor(
      count,
      `the link type is ${types.join(", ")}, not Ethernet, Wi-Fi, Linux cooked, loopback or raw IP.`,
    ),
  "ether-type": (count, types) =>
    unreadFor(
      count,
      `the EtherType is ${types.map((type) => `0x${type.toString(16).padStart(4, "0")}`).join(", ")}, not IP.`,
    ),
  encrypted: (count) =>
    unreadFor(count, "encrypted Wi-Fi. Capture without monitor mode, or decrypt the file with airdecap-ng."),
  "bad-checksum": (count) => unreadFor(count, "damaged on the air, by the radio's checksum."),
  "wifi-fragment": (count) => unreadFor(count, "Wi-Fi's own fragments are not joined."),
  "cut-in-headers": (count) => unreadFor(count, "cut short within the headers. Raise the snapshot length."),
  "not-ip": (count) => unreadFor(count, "labelled IP, but with no valid IP header."),
  shortened: (count) =>
    `Only the start of ${counted(count, "packet")} was captured. Raise the snapshot length.`,
  incomplete: (count) =>
    `Left out for lack of an IP fragment: ${counted(count, "packet")}. ` +
    "A capture filter by port loses fragments, and so does a short snapshot length.",
  "cut-off": (count) => `The capture is cut off after ${counted(count, "whole frame")}.`,
};

export class GapCounter {
  readonly #counts = new Map<Gap["code"], { count: number; readonly types: Set<number> }>();

  add({ code, type }: { readonly code: Gap["code"]; readonly type?: number }, count = 1): void {
    const entry = this.#counts.get(code) ?? { count: 0, types: new Set() };
    this.#counts.set(code, entry);
    entry.count += count;
    if (type !== undefined && entry.types.size < MOST_TYPES) entry.types.add(type);
  }

  list(): Gap[] {
    return [...this.#counts].map(([code, { count, types }]) => ({
      code,
      count,
      message: MESSAGES[code](count, [...types]),
    }));
  }
}
