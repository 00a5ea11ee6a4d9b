// The services of every row, as the A2A profile advertises them.

/** No captured packet mentions this type, so all of them are irrelevant to its browser. */
export const SERVICE_TYPE = "_agents._tcp";

export const TXT = { card: "/.well-known/agent-card.json", proto: "jsonrpc", v: "1.0" };

export function firstNumbers(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function serviceNumber(index: number): { name: string; type: string; port: number } {
  return { name: `Agent ${index + 1}`, type: SERVICE_TYPE, port: 10_000 + index };
}
