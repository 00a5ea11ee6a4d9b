// The Discovery Proxy's waits, and its caps on clients. Times are in milliseconds unless they are TTLs.

/** RFC 8766 5.5.1 allows 10 s. With 7, a goodbye gets through a resolver's cache and then a browser's in 15 s. */
export const MOST_TTL = 7;
/** RFC 8766 6.1 */
export const NEGATIVE_TTL = 10;
/** Of a denial that rests on less than the 6 s of silence that RFC 8766 5.6 asks for. */
export const EARLY_NEGATIVE_TTL = 2;
export const SURE_SILENCE = 6000;

/**
 * By then the link has answered a second query (RFC 6762 5.2, 6), which makes up for lost packets. A list, and a
 * denial, wait for that and no longer: Debian's Unbound drops a reply that takes more than 1.9 s.
 */
export const PATIENCE = 1300;
/**
 * A resolver times its tries by the quickest replies, so a busy Unbound spends all five in 0.7 s. After this many
 * it is sent to TCP, where it waits. A quiet one, and a stub, have their answer before they ask so often.
 */
export const MOST_UDP_TRIES = 3;
/** Long enough for a one-shot query to leave, and too short for a multicast one (RFC 6762 5.2). */
export const ONE_SHOT_ONLY = 10;
/** Several hosts or links may answer for any other name, each after a delay of its own. */
export const GATHERING = 300;
/** A long list comes in many packets, and is taken to be whole after this much quiet. */
export const LULL = 150;
/** How long a list that keeps growing, or lacks a part, may hold up the first answer. */
export const LONGEST_GATHERING = 1500;
/** A denial by NSEC comes with no event, so waiting queries are looked at this often. */
export const RECHECK = 50;

/** A question outlives its last use by this, so a client that polls is answered at once. */
export const IDLE_WATCH = 20_000;
/** 2,000 instances, each with SRV, TXT, A and AAAA, are more than one DNS message can list. */
export const MOST_WATCHES = 16_384;
/**
 * For lists, and again for other names. RFC 8766 9.3 asks for 20 packets a second, and an unanswered question is
 * sent five times on two families.
 */
export const NEW_QUESTIONS = { perSecond: 1, burst: 128 };
/** No client may have more than half of them. */
export const MOST_WAITING_QUERIES = 2048;
export const MOST_REMEMBERED_CLIENTS = 4096;

/** A forged source address draws no more than this many replies, none longer than its query. */
export const REFUSALS_PER_SECOND = 50;

/** Replies are kept until the link changes, and at most this long, so that their watches count as used. */
export const REPLY_LIFE = 1000;
export const MOST_REPLY_BYTES = 4 * 2 ** 20;

/** How often a wildcard listener looks for addresses that have come or gone. */
export const ADDRESS_SCAN = 1000;
export const MOST_CONNECTIONS = 256;
/** Clients that are not allowed get their refusal, but cannot crowd out the others. */
export const MOST_REFUSED_CONNECTIONS = 8;
/** RFC 7766 6.2.3. Counted from the last whole query, so a trickle of bytes does not hold a connection. */
export const IDLE_CONNECTION = 10_000;
/** Far more than a question and its EDNS options take. */
export const MOST_QUERY_BYTES = 4096;
/** Replies that a client has left unread. */
export const MOST_UNSENT_BYTES = 256 * 1024;
