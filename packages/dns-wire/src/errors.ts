/** Why bytes could not be read or written. */
export type WireErrorCode =
  "short-header" | "bad-name" | "bad-rdata" | "invalid-field" | "too-large" | "out-of-order";

/**
 * The only error that the codec throws.
 *
 * @example
 * try { decode(bytes); } catch (error) { if (error instanceof WireError) console.log(error.code); }
 */
export class WireError extends Error {
  override readonly name = "WireError";
  readonly code: WireErrorCode;
  /** What could not be encoded, such as `answers[2].port`. */
  readonly field: string | undefined;

  constructor(code: WireErrorCode, message: string, field?: string) {
    super(field === undefined ? message : `${field} ${message}`);
    this.code = code;
    this.field = field;
  }
}

export function invalid(field: string, rule: string): WireError {
  return new WireError("invalid-field", rule, field);
}

/** The same error, with the entry that holds the field named too. */
export function within(entry: string, error: unknown): unknown {
  if (!(error instanceof WireError) || error.field === undefined) return error;
  return new WireError(error.code, error.message.slice(error.field.length + 1), `${entry}.${error.field}`);
}

/** `most` is one less than a power of two. */
export function unsigned(field: string, value: number, most: number): number {
  if ((value & most) >>> 0 === value) return value;
  throw invalid(field, `must be a whole number from 0 to ${most}, not ${value}`);
}
