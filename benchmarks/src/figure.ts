/** What one stack measured, or why it has no figure. */
export interface Reading {
  readonly name: string;
  readonly value: number | undefined;
  /** Such as "found 125 in 5 s". */
  readonly note?: string | undefined;
}

export interface Target {
  readonly text: string;
  readonly isMet: boolean;
}

/** One line of the table. Less is always better. */
export interface Figure {
  readonly work: string;
  readonly unit: string;
  readonly earshot: Reading;
  readonly peers: readonly Reading[];
  readonly target?: Target;
}

/** One or more figures that are measured together, and chosen by one name. */
export type Row = () => Promise<Figure[]>;

/** Three significant digits, but never fewer than the whole part has. */
export function rounded(value: number): string {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", digits);
}

export function amount(value: number, unit: string): string {
  return unit === "×" ? `${rounded(value)}×` : `${rounded(value)} ${unit}`;
}

/** A figure whose target is a ceiling in its own unit. */
export function atMost(
  most: number,
  unit: string,
  work: string,
  earshot: Reading | number,
  peers: readonly Reading[] = [],
): Figure {
  const reading = typeof earshot === "number" ? { name: "Earshot", value: earshot } : earshot;
  const isMet = reading.value !== undefined && reading.value <= most;
  return { work, unit, earshot: reading, peers, target: { text: `≤ ${amount(most, unit)}`, isMet } };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] as number) + (sorted[sorted.length >> 1] as number)) / 2;
}
