import { unicodeEscape } from "../json.ts";

/** JSON in which `undefined` marks what was left out, so that the rest keeps its place. */
export type Sparse = undefined | null | boolean | number | string | Sparse[] | { [member: string]: Sparse };

/** The three things on which serialisers of sorted JSON disagree. */
export interface Style {
  string(text: string): string;
  number(value: number): string;
  /** Undefined sorts by UTF-16 code unit. */
  compare?(a: string, b: string): number;
}

/** RFC 8785, which is defined in terms of JavaScript's own serialisation. */
export const JCS: Style = { string: JSON.stringify, number: JSON.stringify };

/** Python's `json.dumps(sort_keys=True)` of values that came through protobuf, where every number is a float. */
export const PYTHON_FLOATS: Style = {
  string: (text) => JSON.stringify(text).replace(/[\u007f-\uffff]+/g, unicodeEscape),
  number: pythonFloat,
  compare: byCodePoint,
};

/** The same, of values in which integers stayed integers. */
export const PYTHON: Style = {
  ...PYTHON_FLOATS,
  number: (value) => (Number.isSafeInteger(value) ? String(value) : pythonFloat(value)),
};

export function canonicalise(value: Sparse, style: Style): string {
  if (typeof value === "string") return style.string(value);
  if (typeof value === "number") return style.number(value);
  if (typeof value !== "object" || value === null) return String(value);
  let text = "";
  if (Array.isArray(value)) {
    for (const element of value)
      if (element !== undefined) text += (text && ",") + canonicalise(element, style);
    return `[${text}]`;
  }
  for (const name of Object.keys(value).sort(style.compare)) {
    if (value[name] !== undefined)
      text += `${text && ","}${style.string(name)}:${canonicalise(value[name], style)}`;
  }
  return `{${text}}`;
}

/** Python's `repr`: the same digits as JavaScript, but other thresholds and a two-digit exponent. */
function pythonFloat(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16))
    return value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function byCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
