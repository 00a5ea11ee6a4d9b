// RFC 6762 16: a U+FEFF that is received is an ordinary character.
export const utf8Decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Where a name or an address is spelled out in UTF-8: one call then makes a string, faster than joining pieces. */
export const spelling = new Uint8Array(512);

/** Kept, because a new view costs half as much as the decoding. */
const prefixes: (Uint8Array | undefined)[] = Array.from(spelling, () => undefined);

export function spelledText(length: number): string {
  prefixes[length] ??= spelling.subarray(0, length);
  return utf8Decoder.decode(prefixes[length]);
}
