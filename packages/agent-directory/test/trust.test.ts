import { keyThumbprint, publicKeys } from "@earshot/agent-card";
import { describe, expect, test, vi } from "vitest";
import { judge, policyOf } from "../src/admission/verdict.ts";
import { anyOf, anyone, discover, followJku, signedBy } from "../src/index.ts";
import { cardAt, rpc } from "./support/cards.ts";
import {
  a,
  b,
  cardWith,
  copyOf,
  factsFor,
  HTTP,
  HTTPS,
  keysA,
  keysB,
  LOCALHOST,
  rulesOf,
  signed,
  urlsOf,
  withUnsignedUrl,
} from "./support/facts.ts";
import { listOf } from "./support/sites.ts";

/** The URLs at which a list would admit the card, or its refusal. */
async function verdictOn(card, policy, moreKeys = []) {
  const keys = [...(policy.keys ?? []), ...moreKeys];
  const { endpoints, refusal } = await judge(await factsFor(card, { keys }), policy, {
    rules: rulesOf(keys),
  });
  expect(endpoints.length === 0).toBe(refusal !== null);
  return refusal ?? urlsOf(endpoints);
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
  ])("asks a policy that threw again, %s", async (_, wrap) => {
    const policy = vi.fn(() => true).mockRejectedValueOnce(new Error("down"));
    const { admitted, again } = await probing(cardWith(HTTPS), { admit: wrap(policy) });
    expect([admitted, await again(), policy.mock.calls.length]).toEqual([false, true, 2]);
  });

  test("asks the policy again at a probe, though the facts are the same", async () => {
    const policy = vi.fn(() => false).mockReturnValueOnce(true);
    const { admitted, again } = await probing(cardWith(HTTPS), { admit: anyOf(policy) });
    expect([admitted, await again()]).toEqual([true, false]);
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
    ...["tls", "CA", "ca_file", "specificationonly", "dialet", "serverName", "helthInterval", "id"].map(
      (name) => [() => discover({ sources: [], [name]: true }), name],
    ),
  ])("of a call that decides trust is refused (%#)", (call, words) => {
    expect(call).toThrow(
      expect.objectContaining({ code: "invalid-argument", message: expect.stringContaining(words) }),
    );
  });
});

test.each([
  ["{", "not-json"],
  [JSON.stringify({ ...cardWith(HTTPS), description: "x".repeat(2 ** 20) }), "too-large"],
  ["{}", "invalid-card"],
])("an unusable card has no digest, and a problem that names the hop (%#)", async (text, code) => {
  const { digest, problems } = await factsFor(text);
  expect([digest, problems[0]]).toMatchObject([null, { severity: "error", code }]);
});

test("a card's warnings are deviations, and an unsigned card says so", async () => {
  const { problems, signature } = await factsFor({ ...cardWith(HTTPS), capabilities: [] }, { keys: [keysA] });
  expect(problems).toMatchObject([{ severity: "warning", code: "card-deviation", pointer: "/capabilities" }]);
  expect(signature).toEqual({
    status: "unsigned",
    keyId: null,
    thumbprint: null,
    form: null,
    unsigned: [],
    reason: null,
  });
});

test("a source of keys that has none leaves the key unknown", async () => {
  const { signature } = await factsFor(signed(cardWith(HTTPS), a), { keys: [keysB, () => undefined] });
  expect(signature).toMatchObject({
    status: "unknown-key",
    reason: expect.stringContaining("No trusted key"),
  });
});

test("anyone admits every endpoint, and no policy admits nobody", async () => {
  expect(await verdictOn(cardWith(HTTPS, LOCALHOST), anyone)).toEqual([HTTPS, LOCALHOST]);
  expect(await verdictOn(cardWith(HTTPS), policyOf())).toContain("No policy admits anyone");
});

test.each([
  ["no signature", cardWith(HTTPS)],
  ["an unknown key's", signed(cardWith(HTTPS), b)],
  ["a bad one", { ...signed(cardWith(HTTPS), a), version: "2" }],
])("an endpoint under %s is neither signed nor bound", async (_, card) => {
  expect((await factsFor(card, { keys: [keysA] })).endpoint).toMatchObject({ signed: false, bound: false });
});
