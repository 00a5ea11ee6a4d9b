const HTTP_BINDINGS = ["JSONRPC", "HTTP+JSON"];
const STANDARD_BINDINGS = [...HTTP_BINDINGS, "GRPC"];
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\w.-]+):\d+$/i;
/** Any scheme with a host, or gRPC's `dns:///host`. Never a file or a socket on the caller's own machine. */
const NAMES_A_HOST = /^(dns:\/\/\/|(?!file:|unix:|javascript:|data:)[a-z][a-z\d+.-]*:\/\/)[^/]/i;

/** The specification's spelling of a standard binding, or undefined for a custom one. */
export function standardBinding(name: string): string | undefined {
  const folded = name.toUpperCase().replace("JSON-RPC", "JSONRPC");
  return STANDARD_BINDINGS.find((binding) => binding === folded);
}

/** `1.0` from `1`, `1.0` or `1.0.2`. Patch numbers play no part in choosing a protocol version. */
export function majorMinor(version: string): string | undefined {
  const match = /^v?(\d{1,4})(?:\.(\d{1,4})(?:[.+-][\w.+-]*)?)?$/.exec(version);
  return match ? `${Number(match[1])}.${Number(match[2] ?? 0)}` : undefined;
}

/** Whether a client of this binding could dial the URL as it is written. */
export function isDialable(url: string, binding: string): boolean {
  // URL parsers drop or rewrite these, each in its own way, so the host dialled might not be the one shown.
  if (/[\s\\\p{Cc}]/u.test(url)) return false;
  if (HTTP_BINDINGS.includes(binding)) return /^https?:\/\/[^/]/i.test(url) && URL.canParse(url);
  if (HOST_AND_PORT.test(url)) return URL.canParse(`http://${url}`);
  return NAMES_A_HOST.test(url) && URL.canParse(url);
}
