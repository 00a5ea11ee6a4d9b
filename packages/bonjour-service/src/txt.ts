// TXT as bonjour-service has it: every value is text, keys keep their case, and of two with one key the last counts.

/** Bytes are sent as they are, and anything else as its text. */
export function toTxtInput(txt: object | undefined): Record<string, string | Uint8Array> {
  const entries = Object.entries(txt ?? {});
  return Object.fromEntries(
    entries.map(([key, value]) => [key, Buffer.isBuffer(value) ? value : `${value}`]),
  );
}

export function toTxtStrings(txt: object | undefined): Buffer[] {
  const entries = Object.entries(toTxtInput(txt));
  return entries.map(([key, value]) => Buffer.concat([Buffer.from(`${key}=`), Buffer.from(value)]));
}

/** An entry without a value is all key, `=` included, and its value is undefined. */
export function fromTxtStrings(strings: readonly Buffer[]): Record<string, string> {
  const entries = strings.filter(({ length }) => length > 1).map((bytes) => `${bytes}`.split(/=(.+)/s, 2));
  return Object.fromEntries(entries.map(([key, value]) => [key, value]));
}

/** Whether `txt` has every entry of `wanted`, whose key `binary` is an option and no entry. */
export function hasEntries(txt: Record<string, string>, wanted: object | undefined): boolean {
  return Object.entries(wanted ?? {}).every(
    ([key, value]) => key === "binary" || (Object.hasOwn(txt, key) && txt[key] === `${value}`),
  );
}
