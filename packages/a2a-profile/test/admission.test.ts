import { describe, expect, test, vi } from "vitest";
import { cardAt, rpc } from "../../agent-directory/test/support/cards.ts";
import { certificateAuthority } from "../../agent-directory/test/support/certificates.ts";
import {
  anyOf,
  anyone,
  followJku,
  generateKey,
  inspect,
  publicKeys,
  signCard,
  signedBy,
} from "../src/index.ts";
import { eventually, hitFor, loopbackStage, manualSource, serviceFor, startSite } from "./support/stage.ts";

const [key, otherKey] = [generateKey(), generateKey()];
const keys = publicKeys(key);
const REAL = "https://agent.example.com/";
const signed = (card, by = key, options = {}) => signCard(card, by, options).card;
const signedWith = (...urls) => signed(cardAt("", { supportedInterfaces: urls.map((url) => rpc(url)) }));

async function judged(card, options) {
  return await inspect(serviceFor(Object.assign(await startSite(), { card })), options);
}

describe("signedBy", () => {
  test.each([
    ["verified", signed(cardAt(REAL)), null],
    ["unsigned", cardAt(REAL), "not signed"],
    ["unknown-key", signed(cardAt(REAL), otherKey), "not trusted"],
    [
      "invalid",
      { ...signed(cardAt(REAL)), supportedInterfaces: [rpc("https://evil.example.com/")] },
      "invalid",
    ],
    ["verified", signedWith("http://localhost:9000/"), "not bound"],
    ["verified", signedWith("http://agent.local:9000/"), "not bound"],
  ])("[a2a-4-c] finds a card %s (%#)", async (status, card, refusal) => {
    const agent = await judged(card, { admit: signedBy(keys) });
    expect(agent).toMatchObject({
      signature: { status },
      admitted: !refusal,
      refusal: refusal && expect.stringContaining(refusal),
    });
  });

  test("is not satisfied by a key that only the list knows", async () => {
    const agent = await judged(signed(cardAt(REAL), otherKey), {
      admit: signedBy(keys),
      keys: publicKeys(otherKey),
    });
    expect(agent).toMatchObject({ signature: { status: "verified" }, admitted: false });
  });

  describe.each([
    [false, true],
    [true, false],
  ])("with specificationOnly: %s, admitting an SDK's form is %s", (specificationOnly, admitted) => {
    // The SDKs leave empty capabilities out of what they sign.
    const bare = cardAt("http://agent.example.com/", { capabilities: undefined });
    const inSdkForm = { ...signed(bare), capabilities: {} };

    test("alone", async () => {
      const agent = await judged(inSdkForm, { admit: signedBy(keys), specificationOnly });
      expect(agent.admitted).toBe(admitted);
    });

    test("beside a signature that another policy's key has verified", async () => {
      const admit = anyOf(signedBy(publicKeys(otherKey), { tls: true }), signedBy(keys));
      const agent = await judged(signed(inSdkForm, otherKey), { admit, specificationOnly });
      expect(agent).toMatchObject({ signature: { keyId: otherKey.kid }, admitted });
    });
  });

  test("admits only the bound endpoints, and with `tls` only the secure ones", async () => {
    const card = signedWith("http://localhost:9000/", "http://agent.example.com/", REAL);
    const agent = await judged(card, { admit: signedBy(keys) });
    expect(agent.endpoints.map(({ url }) => url)).toEqual(["http://agent.example.com/", REAL]);
    await expect(agent.fetch("http://localhost:9000/")).rejects.toMatchObject({ code: "foreign-url" });
    expect((await judged(card, { admit: signedBy(keys, { tls: true }) })).endpoints).toMatchObject([
      { url: REAL },
    ]);
  });

  test("an impostor with a copy of a bound .local card fails at the certificate, whatever servername says", async () => {
    const { ca, issue } = certificateAuthority();
    const impostor = await startSite({ tls: issue("impostor.local") });
    impostor.card = signedWith(`https://agent.local:${impostor.port}/`);
    const options = { ca, servername: "impostor.local", admit: signedBy(keys) };
    const agent = await inspect(serviceFor(impostor, { txt: { tls: "1" } }), options);
    await expect(agent.fetch("", { method: "POST" })).rejects.toMatchObject({ code: "certificate" });
    expect(impostor.requests).toHaveLength(1);
  });

  test("a key function that hangs leaves the key unknown", async () => {
    const options = { admit: signedBy(() => new Promise(() => {})), limits: { fetchTimeout: 1000 } };
    expect(await judged(signed(cardAt(REAL)), options)).toMatchObject({
      signature: { status: "unknown-key" },
      admitted: false,
    });
  });
});

describe("a function", () => {
  test.each([
    [async () => true, null],
    [() => "yes", "The policy said no."],
    [(_, review) => review.refuse("Not today."), "Not today."],
    [() => Promise.reject(new Error("boom")), "The policy failed: boom"],
    [anyOf(signedBy(keys), anyone), null],
    [anyOf(signedBy(keys), () => false), "Its card is not signed. The policy said no."],
  ])("admits only by saying true (%#)", async (admit, refusal) => {
    expect(await judged(cardAt(REAL), { admit })).toMatchObject({ admitted: refusal === null, refusal });
  });

  test("that says yes to a bound endpoint does not open an unbound one", async () => {
    const agent = await judged(signedWith(REAL, "http://localhost:9000/"), {
      keys,
      admit: ({ endpoint }) => endpoint.bound,
    });
    expect(agent.endpoints).toMatchObject([{ url: REAL }]);
  });

  test("may take its time, and an answer about an earlier card does not count", async () => {
    const [site, answers] = [await startSite(), []];
    const admit = vi.fn(() => new Promise((resolve) => answers.push(resolve)));
    const agents = await loopbackStage().discover({ sources: [manualSource([hitFor(site)])], admit });
    const [{ id, refusal }] = agents.snapshot();
    expect(refusal).toContain("not answered yet");
    site.card = { ...site.card, version: "2.0.0" };
    await agents.probe(id);
    expect(admit.mock.calls[0][1].signal.aborted).toBe(true);
    answers[0](true);
    await expect(agents.get(id).fetch("")).rejects.toMatchObject({ code: "not-admitted" });
    answers[1](true);
    await eventually(() =>
      expect(agents.get(id)).toMatchObject({ admitted: true, card: { version: "2.0.0" } }),
    );
  });
});

describe("followJku", () => {
  const { ca, issue } = certificateAuthority();

  async function keyServer() {
    const site = await startSite({ tls: issue("localhost") });
    site.handler = (_, response) => response.end(JSON.stringify(keys));
    return Object.assign(site, { origin: `https://localhost:${site.port}` });
  }

  test("fetches keys once from a listed origin, and never from another", async () => {
    const [listed, unlisted] = [await keyServer(), await keyServer()];
    const admit = signedBy(followJku([listed.origin], { ca }));
    const admits = async (jku) => (await judged(signed(cardAt(REAL), key, { jku }), { admit })).admitted;
    expect([await admits(`${listed.origin}/jwks`), await admits(`${listed.origin}/jwks`)]).toEqual([
      true,
      true,
    ]);
    expect(await admits(`${unlisted.origin}/jwks`)).toBe(false);
    listed.handler = (_, response) => response.writeHead(302, { location: `${unlisted.origin}/jwks` }).end();
    expect(await admits(`${listed.origin}/moved`)).toBe(false);
    expect([listed.requests.length, unlisted.requests.length]).toEqual([2, 0]);
  });

  test.each(["http://keys.example.com", "https://keys.example.com/path", "keys.example.com"])(
    "refuses to list %s",
    (origin) => {
      expect(() => followJku([origin])).toThrow(/not an HTTPS origin/);
    },
  );
});
