import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { cardDigest, generateKey, publicKeys, signCard, verifyCard } from "../src/index.ts";
import { canonicalise, PYTHON, PYTHON_FLOATS } from "../src/signature/canonical.ts";
import {
  bearer,
  card,
  jwks,
  key,
  legacyCard,
  rawSignature,
  sorted,
  summarise,
  withParams,
} from "./fixtures.ts";
import { sdkAccepts, sdkSign } from "./sdk.ts";

describe.each(["ES256", "ES384", "RS256", "PS256", "EdDSA"])("%s", (algorithm) => {
  const key = generateKey({ algorithm });

  test("a card that we sign verifies here and in @a2a-js/sdk", async () => {
    const { card: signed, warnings } = signCard(card(), key);
    expect(warnings).toEqual([]);
    expect((await verifyCard(signed, publicKeys(key), { specificationOnly: true })).status).toBe("verified");
    expect(await sdkAccepts(signed, key)).toBe(true);
    expect(await sdkAccepts({ ...signed, name: "Other" }, key)).toBe(false);
  });

  test("a card that @a2a-js/sdk signs verifies here", async () => {
    const signed = await sdkSign(card(), key);
    expect((await verifyCard(signed, publicKeys(key))).status).toBe("verified");
    expect((await verifyCard({ ...signed, name: "Other" }, publicKeys(key))).status).toBe("invalid");
  });
});

test("the payload drops plain defaults and keeps required and optional ones (A2A 8.4.1)", () => {
  const deterministic = generateKey({ algorithm: "EdDSA", keyId: "e" });
  const kept = { description: "", skills: [], iconUrl: "", capabilities: { streaming: false } };
  const input = card({ ...kept, capabilities: { streaming: false, extensions: [] }, securitySchemes: {} });
  const expected = rawSignature(
    sorted(card(kept)),
    { alg: "EdDSA", typ: "JOSE", kid: "e" },
    deterministic,
    null,
  );
  expect(signCard(input, deterministic).card).toEqual({ ...input, signatures: [expected] });
  expect(input).not.toHaveProperty("signatures");
});

test.each([
  [card({ capabilities: {} }), ["sdk-differs /capabilities"], false],
  [
    card({ securitySchemes: { bearer }, securityRequirements: [{ schemes: { bearer: { list: [] } } }] }),
    ["sdk-differs /securityRequirements"],
    false,
  ],
  [withParams({ list: ["a", null] }), ["sdk-differs /capabilities/extensions/0/params/list/1"], false],
  [withParams(JSON.parse('{"__proto__":"x"}')), ["sdk-differs"], false],
  [legacyCard(), ["sdk-differs"], false],
  [
    card({ version: "3", capabilities: { streaming: "yes" } }),
    ["wrong-type /capabilities/streaming", "sdk-differs /capabilities/streaming"],
    false,
  ],
  [card({ shelf: 4 }), ["not-signed /shelf"], true],
  [card({ name: "Four à pain" }), ["python-sdk-differs"], true],
  [withParams({ cone: 6 }), ["python-sdk-differs"], true],
])("signing warns %# of what an SDK will make of the card", async (input, expected, accepted) => {
  const { card: signed, warnings } = signCard(input, key);
  expect(summarise(warnings)).toEqual(expected.map((warning) => `warning ${warning}`));
  expect(await sdkAccepts(signed, key)).toBe(accepted);
  expect((await verifyCard(signed, jwks)).status).toBe("verified");
});

test("signing again replaces this key's signature and keeps the others", async () => {
  const other = generateKey();
  const both = signCard(signCard(card(), key).card, other).card;
  const again = signCard(JSON.stringify(both), { keys: [key, ...publicKeys(other).keys] }).card;
  expect(again.signatures).toEqual([both.signatures[1], expect.anything()]);
  for (const signer of [key, other])
    expect((await verifyCard(again, publicKeys(signer))).status).toBe("verified");
});

test.each([
  [
    "a card without an endpoint",
    [card({ supportedInterfaces: [] }), key],
    "invalid-card",
    /no usable endpoint/,
  ],
  ["a 17th signature", [card({ signatures: Array(16).fill({}) }), key], "invalid-card", /limit is 16/],
  ["a public key", [card(), jwks], "invalid-key", /private key/],
  ["two private keys", [card(), { keys: [key, generateKey()] }], "invalid-key", /several/],
  ["a key for encryption", [card(), { ...key, use: "enc" }], "invalid-key", /suits none/],
  ["halves of two keys", [card(), { ...key, d: generateKey().d }], "invalid-key", /private part/],
  ["a cleartext jku", [card(), key, { jku: "http://keys.example" }], "invalid-argument", /https/],
])("signing refuses %s", (_, args, code, message) => {
  expect(() => signCard(...args)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test("a digest is of the content: not of spacing, order or signatures, but of unknown members too", () => {
  const digest = `sha256:${createHash("sha256").update(sorted(card())).digest("hex")}`;
  expect(cardDigest(JSON.stringify(card(), null, 2))).toBe(digest);
  expect(cardDigest(signCard(card(), key).card)).toBe(digest);
  expect(cardDigest(card({ shelf: null }))).not.toBe(digest);
});

test("Python's JSON is reproduced at its thresholds", () => {
  const numbers = [0.0001, 0.00009, -1.5e-7, 1e15, 1e16, 1e100, -3];
  expect(canonicalise(numbers, PYTHON_FLOATS)).toBe(
    "[0.0001,9e-05,-1.5e-07,1000000000000000.0,1e+16,1e+100,-3.0]",
  );
  expect(canonicalise([-3, 0.5, 1e-7], PYTHON)).toBe("[-3,0.5,1e-07]");
  expect(canonicalise({ "🌱": 1, "！": 2, ab: 3, a: 4 }, PYTHON)).toBe(
    '{"a":4,"ab":3,"\\uff01":2,"\\ud83c\\udf31":1}',
  );
});
