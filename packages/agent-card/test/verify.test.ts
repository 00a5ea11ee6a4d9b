import { createHmac, generateKeyPairSync } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import {
  generateKey,
  isInterfaceSigned,
  keyThumbprint,
  publicKeys,
  readCard,
  signCard,
  verifyCard,
} from "../src/index.ts";
import {
  base64url,
  bearer,
  card,
  endpoint,
  jwks,
  key,
  legacyCard,
  rawSignature,
  sorted,
  vector,
  withParams,
} from "./fixtures.ts";

const signed = (input = card()) => signCard(input, key).card;
const statusOf = async (input, keys = jwks) => (await verifyCard(input, keys)).status;
const withSignature = (...parts) => card({ signatures: [rawSignature(sorted(card()), ...parts)] });

async function signedInterfaces(input, keys) {
  const reading = readCard(input);
  const verification = await verifyCard(input, keys);
  return reading.card.supportedInterfaces.map((entry) =>
    isInterfaceSigned(reading, verification, { ...entry }),
  );
}

test("[a2a-4-c] a signature made by hand verifies, and names its key", async () => {
  expect(await verifyCard(withSignature(), jwks)).toEqual({
    status: "verified",
    keyId: "kiln",
    thumbprint: keyThumbprint(key),
    form: "spec",
    unsigned: [],
    reason: null,
  });
});

test("[a2a-6-a] an unsigned card, or one by a stranger's key, vouches for nothing", async () => {
  expect(await verifyCard(card(), jwks)).toMatchObject({ status: "unsigned", keyId: null, thumbprint: null });
  expect(await verifyCard(signed(), { keys: [] })).toMatchObject({
    status: "unknown-key",
    keyId: "kiln",
    thumbprint: null,
  });
  expect(await signedInterfaces(card(), jwks)).toEqual([false]);
  expect(await signedInterfaces(signed(), { keys: [] })).toEqual([false]);
});

test("payloads are built from the JSON as received, not from its conversion", async () => {
  const reading = readCard(signed(legacyCard()));
  expect(await statusOf(reading.original)).toBe("verified");
  expect(await statusOf(reading.card)).toBe("invalid");
});

describe("nothing is coerced, aliased, chosen or lost", () => {
  test.each([
    { version: 3 },
    { capabilities: { streaming: 1 } },
    { defaultInputModes: "text/plain" },
    { iconUrl: [] },
  ])("the change %j", async (change) => {
    expect(await statusOf({ ...signed(card({ version: "3" })), ...change })).toBe("invalid");
  });

  test("a member renamed to snake_case", async () => {
    const { supportedInterfaces, ...rest } = signed();
    expect(await statusOf({ ...rest, supported_interfaces: supportedInterfaces })).toBe("invalid");
  });

  test("a second member of a oneof, even one that pruning would remove", async () => {
    const input = signed(card({ securitySchemes: { auth: bearer } }));
    input.securitySchemes.auth.mtlsSecurityScheme = {};
    expect(await statusOf(input)).toBe("invalid");
  });

  test("a member named __proto__", async () => {
    const text = JSON.stringify(signed(withParams({ cone: 6 })));
    expect(await statusOf(text.replace('"cone"', '"__proto__":{"admin":true},"cone"'))).toBe("invalid");
    expect((await verifyCard(text.replace("{", '{"__proto__":{"a":1},'), jwks)).unsigned).toEqual([
      "/__proto__",
    ]);
  });

  test("a lone surrogate is not the replacement character", async () => {
    expect(await statusOf({ ...signed(card({ name: "\ufffd" })), name: "\ud800" })).toBe("invalid");
  });

  test.each([
    { type: "apiKey", scheme: "bearer" },
    { type: "apiKey", scheme: "bearer", in: "" },
    { type: "mutualTLS", scheme: "bearer" },
  ])("the type that a2a-python 0.3 implies cannot become %j", async (scheme) => {
    const { card: input, jwks } = vector("py03-card");
    expect(await statusOf({ ...input, securitySchemes: { bearer: scheme } }, jwks)).toBe("invalid");
  });

  test.each([
    { preferredTransport: "GRPC" },
    { protocolVersion: "0.2.5" },
    { supportedInterfaces: [endpoint] },
  ])("the defaults that a2a-python 0.3 implies cannot become %j", async (change) => {
    const { card: input, jwks } = vector("py03-card");
    expect(await statusOf({ ...input, ...change }, jwks)).toBe("invalid");
  });
});

describe("what the signature leaves uncovered", () => {
  test.each([
    [{ "a/b~": 1 }, ["/a~1b~0"]],
    [{ securityRequirements: [{}] }, ["/securityRequirements"]],
    [{ securitySchemes: { m: { mtlsSecurityScheme: {} } } }, ["/securitySchemes"]],
    [{ defaultInputModes: ["", "text/plain"] }, ["/defaultInputModes/0"]],
    [{ securityRequirements: [], iconUrl: "", provider: { url: "" }, documentationUrl: null }, []],
  ])("after adding %j is %j", async (addition, unsigned) => {
    expect(await verifyCard({ ...signed(), ...addition }, jwks)).toMatchObject({
      status: "verified",
      unsigned,
    });
  });

  test("specificationOnly refuses the additions that the SDKs' pruning allows", async () => {
    const input = { ...signed(), securityRequirements: [{}] };
    expect((await verifyCard(input, jwks, { specificationOnly: true })).status).toBe("invalid");
  });

  test("well-formed schemes cannot be added, and others are listed and not read", async () => {
    expect(await statusOf({ ...signed(), securitySchemes: { bearer } })).toBe("invalid");
    const input = { ...signed(), securitySchemes: { old: { type: "http", scheme: "basic" } } };
    expect((await verifyCard(input, jwks)).unsigned).toEqual(["/securitySchemes"]);
    expect(readCard(input).card.securitySchemes).toEqual({});
  });

  test("of two good signatures, the one that covers more is reported", async () => {
    const input = card({ shelf: 4 });
    const signatures = [rawSignature(sorted(card())), rawSignature(sorted(input))];
    expect(await verifyCard({ ...input, signatures }, jwks)).toMatchObject({ form: "served", unsigned: [] });
  });

  test("so it is when neither covers all, in either order", async () => {
    const input = card({ shelf: 4, defaultInputModes: ["", "text/plain"] });
    const narrow = rawSignature(sorted(card({ defaultInputModes: ["text/plain"] })));
    const wide = rawSignature(sorted({ ...input, shelf: undefined }));
    for (const signatures of [
      [narrow, wide, null],
      [null, wide, narrow],
    ]) {
      expect(await verifyCard({ ...input, signatures }, jwks)).toMatchObject({ unsigned: ["/shelf"] });
    }
  });

  test("no key is asked for after a signature that covers all", async () => {
    const find = vi.fn(() => jwks);
    const [good] = withSignature().signatures;
    await verifyCard(card({ signatures: [good, good] }), find);
    expect(find).toHaveBeenCalledOnce();
  });
});

describe("no endpoint outside the payload is trusted", () => {
  test.each([
    ["js-es256", [true]],
    ["js-unknown-fields-added", [true]],
    ["py-hybrid-card", [true, true]],
    ["py03-card", [true]],
    ["js-v03-url-changed", [false]],
    ["tampered-interface-url", [false]],
  ])("%s", async (id, expected) => {
    expect(await signedInterfaces(vector(id).card, vector(id).jwks)).toEqual(expected);
  });

  test("nor a 0.3 card's additional interface", async () => {
    const { card: input, jwks } = vector("js-v03-url-changed");
    input.additionalInterfaces = [{ url: "https://third.example", transport: "HTTP+JSON" }];
    expect(await signedInterfaces(input, jwks)).toEqual([false, false]);
  });

  test.each([{ url: "https://other.example" }, { tenant: "other" }])(
    "nor an interface changed by %j",
    async (change) => {
      const input = signed();
      expect(
        isInterfaceSigned(readCard(input), await verifyCard(input, jwks), { ...endpoint, ...change }),
      ).toBe(false);
    },
  );
});

describe("algorithms and keys must match", () => {
  const rsa = generateKey({ algorithm: "RS256", keyId: "kiln" });
  const anyAlgorithm = (jwk) => publicKeys({ ...jwk, alg: undefined });

  test("ES384 with a P-256 key", async () => {
    expect(
      await statusOf(withSignature({ alg: "ES384", kid: "kiln" }, key, "sha384"), anyAlgorithm(key)),
    ).toBe("invalid");
  });

  test("an RSA signature that calls itself ES256", async () => {
    expect(await statusOf(withSignature({ alg: "RS256", kid: "kiln" }, rsa), anyAlgorithm(rsa))).toBe(
      "verified",
    );
    expect(await statusOf(withSignature({ alg: "ES256", kid: "kiln" }, rsa), anyAlgorithm(rsa))).toBe(
      "invalid",
    );
  });

  test("a 1024-bit RSA key", async () => {
    const jwk = { format: "jwk" };
    const { privateKey } = generateKeyPairSync("rsa", {
      modulusLength: 1024,
      publicKeyEncoding: jwk,
      privateKeyEncoding: jwk,
    });
    const weak = { ...privateKey, kid: "kiln" };
    expect(await statusOf(withSignature({ alg: "RS256", kid: "kiln" }, weak), publicKeys(weak))).toBe(
      "invalid",
    );
  });

  test.each([{ alg: "ES384" }, { use: "enc" }, { key_ops: ["encrypt"] }])(
    "a key limited to %j",
    async (limit) => {
      expect(await verifyCard(signed(), { keys: [{ ...jwks.keys[0], ...limit }] })).toMatchObject({
        status: "invalid",
        reason: expect.stringContaining("is not one for ES256"),
      });
    },
  );

  test("a key that is limited to verifying verifies", async () => {
    expect(await statusOf(signed(), { keys: [{ ...jwks.keys[0], key_ops: ["verify"] }] })).toBe("verified");
  });

  test("HMAC, even with a secret that the caller holds", async () => {
    const header = base64url('{"alg":"HS256","kid":"s"}');
    const signature = createHmac("sha256", "secret")
      .update(`${header}.${base64url(sorted(card()))}`)
      .digest("base64url");
    const keys = { keys: [{ kty: "oct", kid: "s", k: base64url("secret") }] };
    expect(await statusOf(card({ signatures: [{ protected: header, signature }] }), keys)).toBe("invalid");
  });

  test("a key carried in the card is neither used nor passed on", async () => {
    const input = withSignature({ alg: "ES256", kid: "kiln", jwk: jwks.keys[0] });
    input.signatures[0].header = { jwk: jwks.keys[0], jku: "https://keys.example" };
    const find = vi.fn();
    expect(await statusOf(input, find)).toBe("unknown-key");
    expect(find.mock.calls[0][0]).toEqual({ alg: "ES256", kid: "kiln" });
  });
});

describe("malformed signatures", () => {
  const [good] = withSignature().signatures;

  test.each([
    ["no list", good, /not a list/],
    ["null", [null], /protected/],
    ["a header that is not JSON", [{ ...good, protected: "AAAA" }], /not a JSON object/],
    ["no kid", withSignature({ alg: "ES256" }).signatures, /kid/],
    ["an inherited name as alg", withSignature({ alg: "constructor", kid: "kiln" }).signatures, /algorithm/],
    ["an empty crit", withSignature({ alg: "ES256", kid: "kiln", crit: [] }).signatures, /crit/],
    ["junk that Node's decoder would skip", [{ ...good, signature: `${good.signature}!` }], /base64url/],
    ["a short value", [{ ...good, signature: "AA" }], /does not match/],
    ["17 signatures", Array(17).fill(good), /limit of 16/],
  ])("%s", async (_, signatures, reason) => {
    expect(await verifyCard(card({ signatures }), jwks)).toMatchObject({
      status: "invalid",
      reason: expect.stringMatching(reason),
    });
  });

  test("do not spoil a good one", async () => {
    expect(await statusOf(card({ signatures: [...Array(15).fill(null), good] }))).toBe("verified");
  });

  test("are reported before a signature by an unknown key", async () => {
    expect(await statusOf(card({ signatures: [good, null] }), { keys: [] })).toBe("invalid");
  });

  test("what is no JSON object is an error, not a status", async () => {
    await expect(verifyCard("<html>", jwks)).rejects.toMatchObject({
      code: "invalid-card",
      problems: [{ code: "not-json" }],
    });
  });
});
