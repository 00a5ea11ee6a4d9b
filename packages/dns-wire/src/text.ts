/** Where a name or an address is spelled out, a byte at a time. */
export const spelling: number[] = Array.from({ length: 512 }, () => 0);

/** One call makes a flat string, faster than joining pieces and than a TextDecoder. */
export function spelledBytes(length: number): string {
  return String.fromCharCode.apply(null, spelling.slice(0, length));
}
