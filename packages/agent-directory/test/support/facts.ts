// Facts about agents, made without a socket.
import { sign } from "node:crypto";
import { generateKey, publicKeys, readCard, signCard } from "@earshot/agent-card";
import { factsOf } from "../../src/card/facts.ts";
import { verify } from "../../src/card/verify.ts";
import { DEFAULT_LIMITS } from "../../src/limits.ts";
import { cardAt, inOldShape, rpc } from "./cards.ts";

export const [a, b] = [generateKey(), generateKey()];
export const [keysA, keysB] = [publicKeys(a), publicKeys(b)];
export const [HTTPS, HTTP, LOCALHOST] = [
  "https://shop.example/",
  "http://shop.example/",
  "http://localhost:9000/",
];
export const cardWith = (...urls) => cardAt("", { supportedInterfaces: urls.map((url) => rpc(url)) });
export const signed = (card, ...keys) => keys.reduce((result, key) => signCard(result, key).card, card);
export const urlsOf = (endpoints) => endpoints.map(({ url }) => url);
export const copyOf = (value) => JSON.parse(JSON.stringify(value));
export const rulesOf = (keys, specificationOnly = undefined) => ({
  keys,
  specificationOnly,
  limits: DEFAULT_LIMITS,
});

/** The facts of a card that came from `address`, advertised under `host` unless `advertised` is null. */
export async function factsFor(
  card,
  {
    keys = [],
    host = "shop.local",
    address = "192.0.2.7",
    advertised = [address],
    aliases = [],
    onLink = undefined,
    specificationOnly = undefined,
  } = {},
) {
  const url = new URL(`http://${host}/.well-known/agent-card.json?key=k`);
  const hit = { id: "a", url: url.href, aliases, addresses: advertised?.map((each) => ({ address: each })) };
  const reading = readCard(card);
  const verified = await verify(reading, rulesOf(keys, specificationOnly), undefined);
  return factsOf(hit, verified, {
    reading,
    warnings: [],
    bytes: 0,
    onLink,
    served: { url, base: url, address, headers: {}, at: 0 },
  });
}

/** The specification's form leaves a 0.3 card's `url` unsigned, and it can be changed afterwards. */
export function withUnsignedUrl(key) {
  const card = inOldShape(cardAt(HTTPS));
  const header = Buffer.from(JSON.stringify({ alg: "ES256", kid: key.kid })).toString("base64url");
  const { url, preferredTransport, protocolVersion, ...known } = copyOf(card);
  const sorted = (_, value) =>
    value.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  const input = `${header}.${Buffer.from(JSON.stringify(known, sorted)).toString("base64url")}`;
  const signature = sign("sha256", Buffer.from(input), { key, format: "jwk", dsaEncoding: "ieee-p1363" });
  return { ...copyOf(card), signatures: [{ protected: header, signature: signature.toString("base64url") }] };
}
