/**
 * Only the first labels are hashed. They tell names apart (an instance and its service, a host and its domain),
 * and the rest, such as `_tcp.local`, would double the cost of discarding a packet.
 */
export const HASHED_LABELS = 2;

/** FNV-1a. Setting bit 5 folds case; it also merges a few other bytes, which a hash may do. */
export function mixByte(hash: number, byte: number): number {
  return Math.imul(hash ^ (byte | 0x20), 0x01000193);
}

/** Keeps a hash among the integers that V8 does not box. */
export function finishHash(hash: number): number {
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
