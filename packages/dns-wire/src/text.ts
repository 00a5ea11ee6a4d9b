const LONGEST_TEXT = 256;

const arrays = Array.from({ length: LONGEST_TEXT }, (): number[] | undefined => undefined);

/** A reused array of exactly `length` character codes, to spell a name or an address in. */
export function codesFor(length: number): number[] {
  arrays[length] ??= [...new Uint8Array(length)];
  return arrays[length];
}

/** One call makes a flat string, faster than joining pieces and than a TextDecoder. */
export function textOf(codes: number[]): string {
  return String.fromCharCode.apply(null, codes);
}
