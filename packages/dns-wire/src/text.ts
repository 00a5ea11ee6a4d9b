/** Where a name or an address is spelt, as UTF-16, before it becomes a string. Each byte may need a backslash. */
export const codes = new Uint16Array(512);

const c = codes;
const chars = String.fromCharCode as (...codes: unknown[]) => string;

/**
 * The first `length` of `codes`. This is the dearest step of decoding, and arguments that are written out are much
 * quicker than a spread array or a TextDecoder. So a few too many are passed, and the string is cut.
 */
export function textOf(length: number): string {
  if (length > 48) return longText(length);
  // One wide character left over from an earlier name would double the size of this string.
  for (let at = length; at % 16 !== 0; at++) c[at] = 0;
  return (length <= 16 ? first16() : length <= 32 ? first32() : first48()).slice(0, length);
}

function longText(length: number): string {
  const all = new Array<unknown>(length);
  for (let at = 0; at < length; at++) all[at] = c[at];
  return chars(...all);
}

// biome-ignore format: a table
const first16 = (): string => chars(
  c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11], c[12], c[13], c[14], c[15],
);

// biome-ignore format: a table
const first32 = (): string => chars(
  c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11], c[12], c[13], c[14], c[15],
  c[16], c[17], c[18], c[19], c[20], c[21], c[22], c[23], c[24], c[25], c[26], c[27],
  c[28], c[29], c[30], c[31],
);

// biome-ignore format: a table
const first48 = (): string => chars(
  c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11], c[12], c[13], c[14], c[15],
  c[16], c[17], c[18], c[19], c[20], c[21], c[22], c[23], c[24], c[25], c[26], c[27],
  c[28], c[29], c[30], c[31], c[32], c[33], c[34], c[35], c[36], c[37], c[38], c[39],
  c[40], c[41], c[42], c[43], c[44], c[45], c[46], c[47],
);
