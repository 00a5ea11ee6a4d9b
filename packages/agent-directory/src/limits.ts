import { invalid, positive } from "./arguments.ts";

/** Every cap that a caller can change. Times are in milliseconds. */
export interface Limits {
  /** For one card, from the first connection to the last byte. Also for connecting to make a call. */
  readonly fetchTimeout: number;
  readonly maxCardBytes: number;
  readonly maxCardDepth: number;
  /** Card fetches in flight. One host gets at most half of them. */
  readonly maxFetches: number;
  /** Hits kept from one source. Later ones are reported and left out. */
  readonly maxHits: number;
  /** The cards of one source together, as received. Those of up to 8 KiB are not counted, and always fit. */
  readonly maxHeldBytes: number;
  /** How long a card is kept when its server does not say. */
  readonly defaultCardLife: number;
  /** The least, so that `no-cache` does not become a busy loop. */
  readonly minCardLife: number;
  /** The most, so that a withdrawn card or key is noticed. */
  readonly maxCardLife: number;
}

export const DEFAULT_LIMITS: Limits = {
  fetchTimeout: 5_000,
  maxCardBytes: 1024 * 1024,
  maxCardDepth: 64,
  maxFetches: 256,
  maxHits: 10_000,
  maxHeldBytes: 64 * 1024 * 1024,
  defaultCardLife: 60_000,
  minCardLife: 5_000,
  maxCardLife: 3_600_000,
};

/** The deepest that a card can be read. */
const DEPTH_CEILING = 256;

export function limitsFrom(changes: Partial<Limits> = {}): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(limits, name)) {
      throw invalid(`There is no limit called ${name}. Use one of: ${Object.keys(limits).join(", ")}.`);
    }
    if (value !== undefined) limits[name as keyof Limits] = positive(`limits.${name}`, value);
  }
  positive("limits.maxCardDepth", limits.maxCardDepth, DEPTH_CEILING);
  return limits;
}
