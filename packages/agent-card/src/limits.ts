/** Far above any published card, and small enough to parse and canonicalise without a noticeable pause. */
export const DEFAULT_MAX_BYTES = 1024 * 1024;

/** The card's own structure is 8 levels deep; the rest is room for extension parameters. */
export const DEFAULT_MAX_DEPTH = 64;

/** The most a caller may allow: every walk over a card is recursive. */
export const DEPTH_CEILING = 256;

/** Time goes by values, not bytes, and a mebibyte can hold half a million. This allows thousands of skills. */
export const MAX_VALUES = 50_000;

/** A name is repeated in the pointer of every problem under it. */
export const MAX_NAME_LENGTH = 1024;

/** A list of a hundred thousand wrong values must not become as many messages. */
export const MAX_PROBLEMS = 100;

/** Each signature may cost a key lookup and five public-key operations. */
export const MAX_SIGNATURES = 16;

/** RFC 7518, sections 3.3 and 3.5. */
export const MIN_RSA_BITS = 2048;
