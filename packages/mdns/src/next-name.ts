const LABEL_BYTES = 63;

/** After this many losses the number jumps at random, so that a crowd with one name spreads out quickly. */
const ORDERLY_RENAMES = 8;

/**
 * The label to try after losing `label` for the time that `losses` counts from 0 (RFC 6762 9). The number stands
 * between the two `marks`.
 *
 * @example
 * nextName("Printer (2)", [" (", ")"], 1, Math.random); // "Printer (3)"
 */
export function nextName(
  label: string,
  [before, after]: readonly [before: string, after: string],
  losses: number,
  random: () => number,
): string {
  const start = label.lastIndexOf(before);
  const digits = label.slice(start + before.length, label.length - after.length);
  const isNumbered = start > 0 && label.endsWith(after) && /^[1-9]\d{0,8}$/.test(digits);
  const step = losses < ORDERLY_RENAMES ? 1 : 1 + Math.floor(random() * 100);
  const suffix = `${before}${(isNumbered ? Number(digits) : 1) + step}${after}`;
  const stem = isNumbered ? label.slice(0, start) : label;
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(LABEL_BYTES - suffix.length));
  return stem.slice(0, read) + suffix;
}
