// A name's hash is the sum of its labels' hashes, the nth times WEIGHT to the nth power. So it can be worked out
// from the front, as a packet is read, or from the parent's hash, as a name is built.

export const WEIGHT = 0x2c1b3c6d;

/** Keeps a hash among the integers that V8 does not box. */
export const HASH_MASK = 0x3fffffff;

/** Setting bit 5 folds case. It also merges a few other bytes, which a hash may do. */
export function mixByte(hash: number, byte: number): number {
  return Math.imul(hash ^ (byte | 0x20), 0x01000193);
}
