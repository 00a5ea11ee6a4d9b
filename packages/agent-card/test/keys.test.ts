import { describe, expect, test, vi } from "vitest";
import { generateKey, keyThumbprint, publicKeys, readKeys, signCard, verifyCard } from "../src/index.ts";
import { card, jwks, key } from "./fixtures.ts";

const [publicKey] = jwks.keys;
const secret = { kty: "oct", k: "c2VjcmV0" };
const failure = (code, message) =>
  expect.objectContaining({ name: "CardError", code, message: expect.stringMatching(message) });

describe("keys as people have them", () => {
  const next = generateKey({ keyId: "next" });

  test("a list will do for a set", async () => {
    expect(publicKeys([key, { keys: [next] }])).toEqual(publicKeys({ keys: [key, next] }));
    expect(keyThumbprint(jwks)).toBe(keyThumbprint(key));
    expect((await verifyCard(signCard(card(), [key]).card, () => [publicKey])).status).toBe("verified");
  });

  test.each([
    [undefined],
    [null],
    ["secret"],
    [[null]],
    [{ keys: 1 }],
    [Buffer.from("{}")],
    [Promise.resolve(key)],
  ])("%o is refused", (given) => {
    for (const call of [publicKeys, keyThumbprint, (keys) => signCard(card(), keys)])
      expect(() => call(given)).toThrow(expect.objectContaining({ name: "CardError", code: "invalid-key" }));
  });

  test("an algorithm or an id in the wrong place is refused", () => {
    for (const options of ["EdDSA", null, { keyId: 1 }])
      expect(() => generateKey(options)).toThrow(failure("invalid-argument", /must be/));
  });

  test("verifying under each key alone tells which of them signed a card", async () => {
    const impostor = generateKey({ keyId: "kiln" });
    const signed = signCard(signCard(card(), key).card, next).card;
    const results = await Promise.all(
      [key, next, impostor, generateKey()].map((each) => verifyCard(signed, publicKeys(each))),
    );
    expect(results.map(({ status, thumbprint }) => [status, thumbprint])).toEqual([
      ["verified", keyThumbprint(key)],
      ["verified", keyThumbprint(next)],
      ["invalid", null],
      ["unknown-key", null],
    ]);
  });
});

describe("making keys", () => {
  test.each([
    ["ES256", "alg crv kid kty use x y"],
    ["PS256", "alg e kid kty n use"],
    ["EdDSA", "alg crv kid kty use x"],
  ])("the public half of a new %s key has just %s", (algorithm, members) => {
    const fresh = generateKey({ algorithm });
    const [published] = publicKeys({ ...fresh, note: "private" }).keys;
    expect(Object.keys(published).sort().join(" ")).toBe(members);
    expect(published).toMatchObject({ alg: algorithm, kid: keyThumbprint(published) });
  });

  test.each([{ algorithm: "HS256" }, { keyId: "" }])("%j is a misuse", (options) => {
    expect(() => generateKey(options)).toThrow(failure("invalid-argument", /must/));
  });

  test("a shared secret is never published", () => {
    expect(() => publicKeys(secret)).toThrow(failure("invalid-key", /not an EC, RSA or OKP key/));
  });

  test("thumbprints agree with RFC 7638 section 3.1, however the modulus is padded", () => {
    const n =
      "0vx7agoebGcQSuuPiLJXZptN9nndrQmbXEps2aiAFbWhM78LhWx4cbbfAAtVT86zwu1RK7aPFFxuhDR1L6tSoc_BJECPebWKRXjBZCiFV4n3oknjhMstn64tZ_2W-5JsGY4Hc5n9yBXArwl93lqt7_RN5w6Cf0h4QyQ5v-65YGjQR0_FDW2QvzqY368QQMicAtaSqzs8KJZgnYb9c7d0zgdAZHzu6qMQvRL5hajrn1n91CbOpbISD08qNLyrdkt-bFTWhAI4vMQFh6WeZu0fM4lFd2NcRwr3XPksINHaQ-G_xBniIqbw0Ls1jF44-csFCur-kEgU8awapJzKnqDKgw";
    for (const modulus of [n, `AAAA${n}`]) {
      expect(keyThumbprint({ kty: "RSA", n: modulus, e: "AQAB", kid: "any" })).toBe(
        "NzbLsXh8uDCcd-6MNwXF4W_7noWXFZAfHkxZsRGC9Xs",
      );
    }
  });
});

describe("readKeys", () => {
  test.each([
    ["a set", JSON.stringify({ keys: [key] })],
    ["one key", JSON.stringify(key)],
    ["a list", [key]],
    [
      "a BOM, CRLF and indentation",
      Buffer.from(`\uFEFF${JSON.stringify(key, null, 2).replaceAll("\n", "\r\n")}\r\n`),
    ],
    ["a set with a key of another type", { keys: [secret, key] }],
  ])("reads %s", (_, source) => {
    expect(readKeys(source)).toEqual({ keys: [key] });
  });

  test.each([
    ["PEM", "-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n", /PEM/],
    ["UTF-16", Buffer.from(`\uFEFF${JSON.stringify(key)}`, "utf16le"), /UTF-8/],
    ["a card", card(), /JWKS/],
    ["only a secret", secret, /Shared secrets/],
    ["a key without y", { ...publicKey, y: undefined }, /"kiln" lacks its "y"/],
    ["a point off the curve", { ...publicKey, y: publicKey.x }, /damaged/],
    ["a numeric id", { ...publicKey, kid: 1 }, /kid/],
  ])("refuses %s", (_, source, message) => {
    expect(() => readKeys(source)).toThrow(failure("invalid-key", message));
  });

  test("does not quote a broken private key", () => {
    expect(() => readKeys('{"d":hunter2}')).toThrow(failure("invalid-key", /^(?!.*hunter)/));
  });
});

describe("key sources", () => {
  const signed = signCard(card(), key, { jku: "https://keys.example/jwks.json" }).card;

  test.each([
    ["one key", publicKey, "verified"],
    ["a set", jwks, "verified"],
    ["a set without that id", publicKeys(generateKey()), "unknown-key"],
    ["nothing", undefined, "unknown-key"],
  ])("a function sees the protected header, and may give %s", async (_, found, status) => {
    const { signal } = new AbortController();
    const find = vi.fn(async () => found);
    expect((await verifyCard(signed, find, { signal })).status).toBe(status);
    expect(find.mock.calls).toEqual([
      [{ alg: "ES256", kid: "kiln", typ: "JOSE", jku: "https://keys.example/jwks.json" }, { signal }],
    ]);
  });

  test("a function that fails leaves the key unknown, and says why", async () => {
    const result = await verifyCard(signed, () => Promise.reject(new Error("key server is down")));
    expect(result).toMatchObject({
      status: "unknown-key",
      reason: expect.stringContaining("key server is down"),
    });
  });

  test("an abort ends the wait for a function that never answers", async () => {
    const controller = new AbortController();
    const result = verifyCard(signed, () => new Promise(() => {}), { signal: controller.signal });
    controller.abort(new Error("enough"));
    await expect(result).rejects.toThrow("enough");
  });

  test("every key that shares the id is tried, and the one that verified is named", async () => {
    const keys = [secret, { ...secret, kid: "kiln" }, generateKey({ keyId: "kiln" }), publicKey];
    expect((await verifyCard(signed, { keys })).thumbprint).toBe(keyThumbprint(key));
  });

  test("a damaged key does not hide a good one with the same id", async () => {
    const damaged = { ...publicKey, y: publicKey.x };
    expect((await verifyCard(signed, { keys: [damaged, publicKey] })).status).toBe("verified");
    expect(await verifyCard(signed, { keys: [damaged] })).toMatchObject({
      status: "unknown-key",
      reason: expect.stringContaining("damaged"),
    });
  });

  test("a key without an id goes by its thumbprint", async () => {
    const { card: input } = signCard(card(), { ...key, kid: undefined });
    const result = await verifyCard(input, { keys: [{ ...publicKey, kid: undefined }] });
    expect(result).toMatchObject({ status: "verified", keyId: keyThumbprint(key) });
  });

  test("a bare key is a misuse, not an unknown key", async () => {
    await expect(verifyCard(signed, publicKey)).rejects.toEqual(failure("invalid-argument", /JWKS/));
  });
});

test("a key that is changed in place is no longer the key that it was", async () => {
  const signed = signCard(card(), key).card;
  const trusted = { ...publicKey };
  expect((await verifyCard(signed, { keys: [trusted] })).status).toBe("verified");
  const { x, y } = generateKey();
  Object.assign(trusted, { x, y });
  expect((await verifyCard(signed, { keys: [trusted] })).status).toBe("invalid");
});
