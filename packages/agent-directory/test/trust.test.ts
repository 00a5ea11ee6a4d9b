// Policies and pins, on facts that are made without a socket.
import { generateKey, keyThumbprint, publicKeys, readCard, signCard } from "@earshot/agent-card";
import { describe, expect, test, vi } from "vitest";
import { signBytes, signingInput } from "../../agent-card/src/signature/algorithms.ts";
import { payloadOf } from "../../agent-card/src/signature/forms.ts";
import { importPrivate } from "../../agent-card/src/signature/keys.ts";
import { coveredEndpoints, entryFor } from "../src/admission/pin.ts";
import { judge } from "../src/admission/verdict.ts";
import { factsOf } from "../src/card/facts.ts";
import { verify } from "../src/card/verify.ts";
import { anyOf, anyone, discover, followJku, openRoster, signedBy } from "../src/index.ts";
import { DEFAULT_LIMITS } from "../src/limits.ts";
import { cardAt, inOldShape, rpc } from "./support/cards.ts";
import { listOf, temporaryPath } from "./support/sites.ts";

const [a, b] = [generateKey(), generateKey()];
const [keysA, keysB] = [publicKeys(a), publicKeys(b)];
const [HTTPS, HTTP, LOCALHOST] = ["https://shop.example/", "http://shop.example/", "http://localhost:9000/"];
const cardWith = (...urls) => cardAt("", { supportedInterfaces: urls.map((url) => rpc(url)) });
const signed = (card, ...keys) => keys.reduce((result, key) => signCard(result, key).card, card);
const urlsOf = (endpoints) => endpoints.map(({ url }) => url);
const copyOf = (value) => JSON.parse(JSON.stringify(value));
const rulesOf = (keys, specificationOnly = undefined) => ({
  keys,
  specificationOnly,
  limits: DEFAULT_LIMITS,
});

/** The facts of a card that came from `address`, advertised under `host` unless `advertised` is null. */
async function factsFor(
  card,
  {
    keys = [],
    host = "shop.local",
    address = "192.0.2.7",
    advertised = [address],
    aliases = [],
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
    served: { url, base: url, address, headers: {}, at: 0 },
  });
}

/** The URLs at which a list would admit the card, or its refusal. */
async function verdictOn(card, policy, moreKeys = []) {
  const keys = [...(policy.keys ?? []), ...moreKeys];
  const { endpoints, refusal } = await judge(await factsFor(card, { keys }), policy, {
    rules: rulesOf(keys),
  });
  expect(endpoints.length === 0).toBe(refusal !== null);
  return refusal ?? urlsOf(endpoints);
}

/** The specification's form leaves a 0.3 card's `url` unsigned, and it can be changed afterwards. */
function withUnsignedUrl(key) {
  const card = inOldShape(cardAt(HTTPS));
  const header = Buffer.from(JSON.stringify({ alg: "ES256", kid: key.kid })).toString("base64url");
  const input = signingInput(header, payloadOf(copyOf(card), "spec").text);
  return {
    ...copyOf(card),
    signatures: [{ protected: header, signature: signBytes("ES256", importPrivate(key), input) }],
  };
}

describe("the facts", () => {
  test("say what each source of keys made of the card, and survive JSON", async () => {
    const facts = await factsFor(signed(cardWith(HTTPS, LOCALHOST), b), {
      keys: [keysA, async () => ({ ...b, kid: "other" })],
    });
    expect(copyOf(facts)).toEqual(facts);
    expect(facts.verifications).toMatchObject([
      { status: "unknown-key", key: null },
      { status: "verified", thumbprint: keyThumbprint(b) },
    ]);
    expect(facts.verifications[1].key).toEqual(keysB.keys[0]);
    expect(facts.signature).toEqual({
      status: "verified",
      keyId: b.kid,
      thumbprint: b.kid,
      form: "spec",
      unsigned: [],
      reason: null,
    });
    expect(facts.endpoints).toMatchObject([
      { signed: true, bound: true },
      { signed: true, bound: false },
    ]);
  });

  test("name the key that verified, among others with its id and one that cannot be used", async () => {
    const keys = { keys: [{ kty: "oct", kid: a.kid }, { ...keysB.keys[0], kid: a.kid }, ...keysA.keys] };
    expect((await factsFor(signed(cardWith(HTTPS), a), { keys: [keys] })).verifications[0].key).toEqual(
      keysA.keys[0],
    );
  });

  const wrong = { keys: [{ ...keysB.keys[0], kid: a.kid }] };
  test.each([
    ["verified", [wrong, keysA, keysB]],
    ["invalid", [keysB, wrong, keysB]],
    ["unknown-key", [keysB, () => undefined]],
    ["unknown-key", []],
  ])("give the best of them as the signature: %s (%#)", async (status, keys) => {
    expect((await factsFor(signed(cardWith(HTTPS), a), { keys })).signature).toMatchObject({
      status,
      keyId: a.kid,
    });
  });

  test("do not bind an endpoint that a good signature leaves out", async () => {
    const facts = await factsFor(withUnsignedUrl(a), { keys: [keysA] });
    expect(facts).toMatchObject({
      signature: { status: "verified" },
      endpoint: { signed: false, bound: false },
    });
  });

  test.each(["http://169.254.169.254/", "http://224.0.0.251/", "169.254.170.2:50051"])(
    "leave out the interface %s",
    async (url) => {
      const supportedInterfaces = [
        rpc(url, url.startsWith("http") ? {} : { protocolBinding: "GRPC" }),
        rpc(HTTPS),
      ];
      const { endpoints, problems } = await factsFor(cardAt("", { supportedInterfaces }));
      expect([urlsOf(endpoints), problems]).toMatchObject([
        [HTTPS],
        [{ severity: "warning", code: "forbidden-address" }],
      ]);
    },
  );
});

describe("signedBy", () => {
  test.each([
    [signed(cardWith(LOCALHOST, HTTP, HTTPS), a), {}, [HTTP, HTTPS]],
    [signed(cardWith(LOCALHOST, HTTP, HTTPS), a), { tls: true }, [HTTPS]],
    [signed(cardWith(HTTP), a), { tls: true }, "It has no bound endpoint with TLS."],
    [
      signed(cardWith(LOCALHOST), a),
      {},
      "Its endpoint is not bound. Its URL says localhost, which is whoever serves the card.",
    ],
    [withUnsignedUrl(a), {}, "Its endpoint is not bound. No verified signature covers its URL."],
    [cardWith(HTTPS), {}, "Its card is not signed."],
    [signed(cardWith(HTTPS), b), {}, `Its card is signed with the key "${b.kid}", which is not trusted.`],
    [
      { ...signed(cardWith(HTTPS), a), version: "2" },
      {},
      expect.stringMatching(/^Its signature is invalid\. The signature does not match/),
    ],
  ])("gives its verdict (%#)", async (card, options, verdict) => {
    expect(await verdictOn(card, signedBy(keysA, options))).toEqual(verdict);
  });

  test("takes no endpoint that only another signer's key binds", async () => {
    const card = signed(withUnsignedUrl(a), b);
    const policy = anyOf(
      Object.assign(() => false, { keys: [keysB] }),
      signedBy(keysA),
    );
    expect(await verdictOn(card, policy)).toContain("another signer's key");
    expect(await verdictOn(card, signedBy(keysB))).toEqual([HTTPS]);
  });

  test("inside a function works only with keys that the list has too", async () => {
    const [card, wrapped] = [signed(cardWith(HTTPS), a), (agent, review) => signedBy(keysA)(agent, review)];
    expect(await verdictOn(card, wrapped)).toContain("Give them as `keys` too");
    expect(await verdictOn(card, wrapped, [publicKeys(a)])).toEqual([HTTPS]);
  });

  test("asks a function for its keys once for a card", async () => {
    const source = vi.fn(() => keysA);
    await verdictOn(signed(cardWith(HTTPS), a), anyOf(signedBy(source)));
    expect(source.mock.calls).toMatchObject([[{ kid: a.kid }, { signal: expect.any(AbortSignal) }]]);
  });

  test("without a review answers for the first endpoint, and takes no copy's word", async () => {
    const ask = async (card, change = {}) =>
      signedBy(keysA)({ ...copyOf(await factsFor(card, { keys: [keysA] })), ...change });
    expect([
      await ask(signed(cardWith(HTTPS, LOCALHOST), a)),
      await ask(signed(cardWith(LOCALHOST, HTTPS), a)),
    ]).toEqual([true, false]);
    expect([await ask(signed(cardWith(HTTPS), a), { original: cardWith(HTTPS) }), await ask({})]).toEqual([
      false,
      false,
    ]);
  });

  test.each([
    [true, false],
    [false, true],
  ])(
    "without a review, under specificationOnly: %s, admitting an SDK's form is %s",
    async (specificationOnly, admits) => {
      const card = signed({ ...signed(cardAt(HTTPS, { capabilities: undefined }), a), capabilities: {} }, b);
      const facts = await factsFor(card, { keys: [keysB, keysA, { keys: [] }], specificationOnly });
      expect(await signedBy(keysA)(facts)).toBe(admits);
    },
  );
});

describe("a plain yes", () => {
  test.each([
    [[HTTPS, HTTP, LOCALHOST], [HTTPS]],
    [
      [HTTP, LOCALHOST, HTTPS],
      [HTTP, HTTPS],
    ],
    [
      [LOCALHOST, HTTP],
      [LOCALHOST, HTTP],
    ],
  ])("to %j admits %j", async (urls, admitted) => {
    expect(await verdictOn(signed(cardWith(...urls), a), () => true, [keysA])).toEqual(admitted);
  });

  test.each([
    [{}, anyone, "It has no usable card."],
    [cardWith("http://169.254.169.254/"), anyone, "None of its interfaces may be dialled."],
    [
      cardWith(HTTPS),
      (agent, review) => review.allow([{ ...agent.endpoint }]),
      "The policy allows no endpoint.",
    ],
    [cardWith(HTTPS), () => 1, "The policy said no."],
    [cardWith(HTTPS), anyOf(), "No policy was given."],
  ])("is not got by other means (%#)", async (card, policy, refusal) => {
    expect(await verdictOn(card, policy)).toBe(refusal);
  });
});

test("anyOf works without a review, and watches just what can be watched", async () => {
  const facts = await factsFor(cardWith(HTTPS));
  expect([
    await anyOf(() => Promise.reject(new Error()), anyone)(facts),
    await anyOf(() => false)(facts),
    await anyone(await factsFor({})),
  ]).toEqual([true, false, false]);
  const [stop, changed] = [vi.fn(), vi.fn()];
  const watched = Object.assign(() => true, { watch: vi.fn(() => stop) });
  anyOf(anyone, { policy: watched }).watch(changed)();
  expect([watched.watch.mock.calls, stop.mock.calls, anyOf(anyone).watch, anyOf(anyone).keys]).toEqual([
    [[changed]],
    [[]],
    undefined,
    [],
  ]);
});

describe("a list", () => {
  async function probing(card, options) {
    const agents = await listOf([{ id: "a", card }], options);
    const [{ id, admitted }] = agents.snapshot();
    return { admitted, again: async () => (await agents.probe(id)).admitted };
  }

  test.each([
    [
      "beside a key that verifies first",
      (keys) => ({ admit: anyOf(signedBy(keysA, { tls: true }), signedBy(keys)) }),
    ],
    ["though `keys` still has it", (keys) => ({ admit: signedBy(keys), keys: keysB })],
  ])("notices that a key is withdrawn %s", async (_, optionsFor) => {
    let keys = keysB;
    const { admitted, again } = await probing(
      signed(cardWith(HTTP), a, b),
      optionsFor(() => keys),
    );
    keys = { keys: [] };
    expect([admitted, await again()]).toEqual([true, false]);
  });

  test.each([
    ["alone", (policy) => policy],
    ["inside anyOf", (policy) => anyOf(() => false, anyOf(policy))],
  ])("asks a policy that threw again, %s, and one that answered no more", async (_, wrap) => {
    const policy = vi.fn(() => true).mockRejectedValueOnce(new Error("down"));
    const { admitted, again } = await probing(cardWith(HTTPS), { admit: wrap(policy) });
    expect([admitted, await again(), await again(), policy.mock.calls.length]).toEqual([
      false,
      true,
      true,
      2,
    ]);
  });

  test("does not ask anyOf again about the same facts", async () => {
    const policy = vi.fn(() => false);
    await (await probing(cardWith(HTTPS), { admit: anyOf(policy) })).again();
    expect(policy).toHaveBeenCalledOnce();
  });

  test.each([0, Number.POSITIVE_INFINITY])("takes a timeout of %d, as every call does", async (timeout) => {
    const agents = await listOf([{ id: "a", card: cardWith(HTTPS) }], { admit: anyone });
    expect((await agents.find({ timeout })).name).toBe("Returns");
    const waiting = agents.find({ tags: ["other"], timeout }).catch(({ code }) => code);
    await agents.close();
    expect(await waiting).toBe(timeout === 0 ? "no-matching-skill" : "closed");
  });
});

describe("an unknown option", () => {
  test.each([
    [() => signedBy(keysA, { TLS: true }), 'signedBy() has no option "TLS". Did you mean "tls"?'],
    [() => signedBy(keysA, { tls: "yes" }), "true or false"],
    [() => signedBy(undefined), "Keys must be a JWKS"],
    [() => anyOf(null), "admit must be"],
    [() => followJku([], { CA: "" }), '"CA"'],
    ...["tls", "CA", "ca_file", "specificationonly", "dialet", "serverName"].map((name) => [
      () => discover({ sources: [], [name]: true }),
      name,
    ]),
  ])("that would admit more is refused (%#)", (call, words) => {
    expect(call).toThrow(
      expect.objectContaining({ code: "invalid-argument", message: expect.stringContaining(words) }),
    );
  });

  test("elsewhere is a warning", async () => {
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    await listOf([], { helthInterval: 1000, id: 7 });
    expect(warn.mock.calls.map(([message]) => message)).toEqual([
      expect.stringContaining('Did you mean "healthInterval"?'),
      expect.stringContaining('"id"'),
    ]);
  });
});

describe("a pin", () => {
  const approve = async (card, place) =>
    entryFor(await factsFor(card, { keys: [keysA], ...place }), new Date(0));
  const covered = async (entry, card, place) =>
    urlsOf(coveredEndpoints(entry, await factsFor(card, { keys: [keysA], ...place })));

  test("of a copy is the key, as of the agent itself", async () => {
    const agent = (
      await listOf([{ id: "a", card: signed(cardWith(HTTPS), a) }], { keys: keysA })
    ).snapshot()[0];
    const roster = await openRoster(await temporaryPath("roster.json"));
    for (const copy of [copyOf(agent), structuredClone(agent)]) {
      expect((await roster.admit(copy)).pin).toEqual({
        kind: "key",
        key: keysA.keys[0],
        thumbprint: a.kid,
        addresses: [],
      });
    }
  });

  test.each([
    ["card", (copy) => (copy.card.name = "Payroll")],
    ["digest", (copy) => (copy.digest = "sha256:0")],
    ["signature", (copy) => (copy.original.signatures = signed(cardWith(HTTP), a).signatures)],
    ["key", (copy) => (copy.verifications[0].key = { ...keysB.keys[0], kid: a.kid })],
    ["original", (copy) => (copy.original = null)],
  ])("is refused to a copy whose %s was changed", async (_, change) => {
    const copy = copyOf(await factsFor(signed(cardWith(HTTPS), a), { keys: [keysA] }));
    change(copy);
    await expect(entryFor(copy, new Date())).rejects.toMatchObject({
      code: "not-admitted",
      message: expect.stringContaining("not the card that was verified"),
    });
  });

  test.each([
    [{}, "it has no usable card. This is not"],
    [{ ...signed(cardWith(HTTPS), a), version: "2" }, "its signature is invalid"],
    [cardWith("http://169.254.169.254/"), "none of its interfaces"],
  ])("is refused to an unfit card (%#)", async (card, words) => {
    await expect(approve(card)).rejects.toThrow(words);
  });

  test("is the key that verified, whichever source had it, and the card if the key leaves an endpoint out", async () => {
    expect((await approve(signed(cardWith(HTTPS), a), { keys: [keysB, keysA] })).pin.thumbprint).toBe(a.kid);
    expect((await approve(withUnsignedUrl(a))).pin.kind).toBe("card");
  });

  test("has an id for each key and name, card and place, and no query in its URL", async () => {
    const cards = [
      cardWith(HTTPS),
      cardWith(HTTP),
      signed(cardWith(HTTPS), a),
      signed(cardAt(HTTPS, { name: "Other" }), a),
      cardWith(LOCALHOST),
    ];
    const entries = await Promise.all([
      ...cards.map((card) => approve(card)),
      approve(cardWith(LOCALHOST), { address: "192.0.2.8" }),
    ]);
    expect(new Set(entries.map(({ id }) => id)).size).toBe(6);
    expect((await approve(signed(cardWith(HTTP), a))).id).toBe(entries[2].id);
    expect(entries[0]).toMatchObject({
      id: expect.stringMatching(/^[\da-f]{12}$/),
      cardUrl: "http://shop.local/.well-known/agent-card.json",
    });
  });

  test("on a key holds beside another signer, and only for what that key signs", async () => {
    const entry = await approve(signed(cardWith(HTTPS), a));
    expect(await covered(entry, signed(cardWith(HTTPS), b, a), { keys: [keysB, keysA] })).toEqual([HTTPS]);
    expect(await covered(entry, signed(cardWith(HTTPS), b), { keys: [keysB, keysA] })).toEqual([]);
    expect(await covered(entry, signed(withUnsignedUrl(a), b), { keys: [keysB, keysA] })).toEqual([]);
  });

  test("on a key covers a renamed agent only at an endpoint and tenant that were approved", async () => {
    const entry = await approve(signed(cardWith(HTTPS, HTTP), a));
    const renamed = (...supportedInterfaces) =>
      covered(entry, signed(cardAt("", { name: "New", supportedInterfaces }), a));
    expect(await renamed(rpc("https://new.example/"), rpc(HTTP))).toEqual(["https://new.example/", HTTP]);
    expect([
      await renamed(rpc(HTTPS, { tenant: "other" })),
      await renamed(rpc("https://new.example/")),
    ]).toEqual([[], []]);
  });

  test("on a card does not cover it under a bad signature", async () => {
    const card = cardWith(HTTPS);
    expect(
      await covered(await approve(card), { ...card, signatures: signed(cardWith(HTTP), a).signatures }),
    ).toEqual([]);
  });

  test("holds an endpoint that anyone could answer to the advertised addresses, and no other endpoint", async () => {
    const card = cardWith(LOCALHOST, HTTPS);
    const entry = await approve(card, { advertised: ["192.0.2.9", "192.0.2.7", "192.0.2.1"] });
    expect(entry.pin.addresses).toEqual(["192.0.2.1", "192.0.2.7", "192.0.2.9"]);
    expect([
      await covered(entry, card, { address: "192.0.2.9" }),
      await covered(entry, card, { address: "192.0.2.8" }),
    ]).toEqual([[LOCALHOST, HTTPS], [HTTPS]]);
    expect((await approve(card, { advertised: null })).pin.addresses).toEqual(["192.0.2.7"]);
  });

  test("of an embedded card holds such an endpoint to having no server", async () => {
    const card = cardWith("http://shop.local/");
    const embedded = (await listOf([{ id: "a", card }])).snapshot()[0];
    const [bare, served] = [await entryFor(embedded, new Date()), await approve(card)];
    expect([
      bare.pin.addresses,
      coveredEndpoints(bare, embedded).length,
      coveredEndpoints(served, embedded),
      await covered(bare, card),
    ]).toEqual([[], 1, [], []]);
  });

  test.each([
    ["shop.local", "stranger.local", false],
    ["shop-0a1b2c.local", "stranger.local", false],
    ["shop-floor.local", "shop-floor.local", true],
    ["shopping.local", "moved.local", true],
    ["desk.local", "moved.local", true],
  ])(
    "on a card that says shop.local, approved under %s, covers the same address under %s: %s",
    async (before, host, isCovered) => {
      const card = cardWith("http://shop.local/");
      const entry = await approve(card, { host: before });
      expect(await covered(entry, card, { host })).toHaveLength(Number(isCovered));
      expect(await covered(entry, card, { host: "shop-ffffff.local", aliases: ["shop.local"] })).toHaveLength(
        1,
      );
      expect(await covered(entry, card, { host, advertised: null })).toHaveLength(1);
    },
  );
});
