// How long the checker waits and how much it forgives, in milliseconds.
import type { Packet } from "./wire.ts";

/** From the start of the command to its first packet about the service. */
export const START_TIME = 60_000;
/** For a renamed or replugged service to come back. Avahi holds off for 20 s after many conflicts. */
export const RECOVERY_TIME = 25_000;
/** For a reply, however late. */
export const REPLY_TIME = 2000;
/** Without a reply, before the responder counts as silent. Longer than any delay that RFC 6762 allows. */
export const SILENCE = 1100;
/** For the rest of a reply that is split over several packets. */
export const BURST = 30;
/** For a querier to print what it has heard. */
export const PRINT_TIME = 3000;
/** Without an announcement, before questions begin. */
export const SETTLING = 2200;

/** Allowed on either side of a probe's 250 ms, and below a least gap of a second or more. */
export const GAP_SLACK = 50;
/** A timer may fire this much early. */
export const EARLY_SLACK = 2;
/** A reply may take this much longer than its delay to get through both kernels. */
export const LATE_SLACK = 10;

export function gapsBetween(packets: readonly Packet[]): number[] {
  return packets.slice(1).map((packet, index) => packet.time - (packets[index] as Packet).time);
}

export function ms(...durations: number[]): string {
  return `${durations.map((duration) => Math.round(duration)).join(", ")} ms`;
}
