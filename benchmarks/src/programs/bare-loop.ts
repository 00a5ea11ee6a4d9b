// bare-loop AGENTS: the least that checking known agents takes. It finds nobody and validates nothing.
import { createPublicKey, verify } from "node:crypto";
import { get, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";

/** As many as Earshot starts at once. */
const AT_ONCE = 32;
const { keys, address, ports } = JSON.parse(process.argv[2] ?? "");

/** RFC 8785, for cards whose member names are no numbers. */
const sorted = (_: string, value: unknown): unknown =>
  typeof value === "object" && value && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const startedAt = performance.now();
const key = createPublicKey({ key: keys[0], format: "jwk" });

async function checkRest(): Promise<void> {
  for (let port = ports.pop(); port; port = ports.pop()) {
    const url = `http://${address}:${port}/.well-known/agent-card.json`;
    const response = await new Promise<IncomingMessage>((resolve) => get(url, { agent: false }, resolve));
    const { signatures, ...card } = (await json(response)) as {
      signatures: [Record<"protected" | "signature", string>];
    };
    const input = `${signatures[0].protected}.${Buffer.from(JSON.stringify(card, sorted)).toString("base64url")}`;
    const signature = Buffer.from(signatures[0].signature, "base64url");
    if (!verify("sha256", Buffer.from(input), { key, dsaEncoding: "ieee-p1363" }, signature))
      throw new Error(`${url} is not signed`);
  }
}

await Promise.all(Array.from({ length: AT_ONCE }, checkRest));
console.log(JSON.stringify({ seconds: (performance.now() - startedAt) / 1000 }));
