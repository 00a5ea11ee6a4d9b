// Text from the network or a user, made fit for a message.

/** Sets text from the network apart from our own words, and keeps it from steering a terminal. */
export function quote(text: string): string {
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text.slice(0, 200)).replace(/[\p{Cc}\p{Bidi_Control}]/gu, escaped);
}

export function withoutUser(url: string | URL): string {
  return String(url).replace(/^([^/?#]*\/\/)?[^/?#]*@/, "$1");
}

/** A URL fit for a message, a trace or a file: a user, a query and a fragment can all hold credentials. */
export function redact(url: string | URL): string {
  const text = String(url);
  // An unescaped "/" or "#" in a password leaves a URL unreadable, and the end of its login unknown.
  const unreadable = text.includes("://") && !URL.canParse(text);
  return (unreadable ? text.replace(/\/\/.*@/s, "//") : withoutUser(text)).replace(/[?#].*/s, "");
}

/** Each entry of a TXT record as `key=value`, with bytes in hexadecimal. `show` writes a value that is text. */
export function txtEntries(
  txt: Readonly<Record<string, string | true | Uint8Array>>,
  show: (text: string) => string = String,
): string[] {
  return Object.entries(txt).map(([key, value]) => {
    if (value === true) return key;
    return `${key}=${typeof value === "string" ? show(value) : `0x${Buffer.from(value).toString("hex")}`}`;
  });
}
