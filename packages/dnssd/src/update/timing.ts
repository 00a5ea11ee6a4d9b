// Every wait of a zone's owners and pruners, in milliseconds unless it says otherwise.

/** An owner asks the primary at least this often whether its records are there. That changes nothing in the zone. */
export const CHECK_EVERY = 60_000;
/** In seconds. Every second check renews the lease, so 10,000 owners make about 90 changes a second. */
export const RENEW_AFTER = 90;
/** In seconds, on the primary's clock. */
export const LEASE = 180;
/** An owner that has a lease to keep tries again at least this often. */
export const LONGEST_RETRY = 20_000;
/**
 * A lease also lapses when the primary was down, or its clock was set. So a pruner then watches the primary take
 * updates for longer than any live owner stays away, and no clock decides a removal.
 */
export const LAST_CALL = CHECK_EVERY + 15_000;
export const WATCH_EVERY = 5000;
/** A service without a lease that is restarting gets a second chance. */
export const BETWEEN_KNOCKS = 2000;
export const KNOCK_TIMEOUT = 3000;

export const REQUEST_TIMEOUT = 5000;
/** Between looks at a zone that changes under us, or whose reads lag its updates. */
export const SETTLING = [0, 50, 100, 200, 400, 800, 1000, 1000, 1000, 1000] as const;

/** At `close()`, an update that is under way gets this long, so that the removal does not overtake it. */
export const CLOSING_GRACE = 1500;
export const CLOSING_REQUEST_TIMEOUT = 2000;
export const CLOSING_RETRIES = [250, 500, 1000, 1500] as const;
/** `close()` ends when the primary has taken nobody's update for this long. The command allows 5 s. */
export const CLOSING_SILENCE = 4000;
