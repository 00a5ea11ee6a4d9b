// TXT as bonjour-service has it: every value is text, keys keep their case, and of two with one key the last counts.
import type { Txt } from "@earshot/dnssd";

export type TxtStyle = "bonjour-service" | "bonjour";

/** Any key goes. Bytes are sent as they are, and anything else as its text. */
export function toTxtStrings(txt: object | undefined): Buffer[] {
  return Object.entries(txt ?? {}).map(([key, value]) =>
    Buffer.concat([Buffer.from(`${key}=`), Buffer.isBuffer(value) ? value : Buffer.from(`${value}`)]),
  );
}

/** As bonjour and bonjour-hap read it: keys in lower case, flags as `true`, and values as bytes if `binary`. */
export function inBonjourStyle(txt: Txt, binary: boolean): Record<string, string> {
  const read = (bytes: Buffer): Buffer | string => (binary ? bytes : bytes.toString());
  return Object.fromEntries(
    Object.entries(txt).map(([key, value]) => [key, value === true || read(Buffer.from(value))]),
  ) as Record<string, string>;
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
