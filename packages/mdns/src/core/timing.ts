// Every interval of the protocol, in milliseconds. Section numbers are those of RFC 6762.

export type Range = readonly [least: number, most: number];

export function pickFrom([least, most]: Range, random: () => number): number {
  return least + random() * (most - least);
}

/** 5.2 */
export const OPENING_QUERY_DELAY: Range = [20, 120];
/** The short end of that, for a question that an answer has led to: a device may take three in a row to resolve. */
export const FOLLOW_UP_DELAY: Range = [20, 50];
export const LEAST_QUERY_GAP = 1000;
export const MOST_QUERY_GAP = 3_600_000;
export const REFRESH_POINTS = [0.8, 0.85, 0.9, 0.95] as const;
export const REFRESH_JITTER: Range = [0, 0.02];

/** 6 */
export const SHARED_ANSWER_DELAY: Range = [20, 120];
export const TRUNCATED_QUERY_DELAY: Range = [400, 500];
export const MULTICAST_GAP = 1000;
export const DEFENCE_GAP = 250;

/** 6.4 */
export const MOST_AGGREGATION_DELAY = 500;

/** 8.1, 8.2 */
export const FIRST_PROBE_DELAY: Range = [0, 250];
export const PROBE_GAP = 250;
export const PROBE_COUNT = 3;
export const TIE_BREAK_PAUSE = 1000;
export const CONFLICT_COUNT = 15;
export const CONFLICT_WINDOW = 10_000;
export const CONFLICT_PAUSE = 5000;

/** 8.3, 8.4 */
export const ANNOUNCEMENT_COUNT = 2;
export const UPDATE_COUNT = 10;
export const UPDATE_WINDOW = 60_000;

/** 9 */
export const NO_FREE_NAME_AFTER = 60_000;

/** 10.1, 10.2: how long a withdrawn or replaced record lingers, so that its owner can rescue it. */
export const RESCUE_TIME = 1000;
/** When a withdrawn record that is still needed is asked for: after the rest of the goodbyes, and in time. */
export const RESCUE_QUERIES = [250] as const;
/** While a withdrawn record lingers, Avahi's reflector answers with it at its full TTL, which would bring it back. */
export const GOODBYE_HOLD = RESCUE_TIME + 250;

/** 10.3, 10.4, 10.5 */
export const LINK_CHANGE_GRACE = 5000;
export const RECONFIRM_GRACE = 10_000;
export const RECONFIRM_QUERIES = [0, 1000, 3000, 7000] as const;
export const UNANSWERED_QUERY_COUNT = 2;

/** How long our own packets may take to come back through a bridge or a reflector. */
export const ECHO_TIME = 5000;

/** The pause between two bursts of packets, which lets receivers empty their socket buffers. */
export const BURST_GAP = 20;

/** 10, in seconds. */
/** A shorter TTL is stretched to this, or its refreshes would flood the link. */
export const LEAST_TTL = 5;
export const HOST_TTL = 120;
export const OTHER_TTL = 4500;
export const LEGACY_TTL = 10;
