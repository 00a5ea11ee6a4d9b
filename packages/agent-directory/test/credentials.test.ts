import { connect } from "node:net";
import { rootCertificates } from "node:tls";
import { inspect as show } from "node:util";
import * as sdk from "@a2a-js/sdk/client";
import { generateKey, publicKeys, signCard } from "@earshot/agent-card";
import { describe, expect, test, vi } from "vitest";
import { anyone, inspect, signedBy } from "../src/index.ts";
import { cardAt } from "./support/cards.ts";
import { certificateAuthority } from "./support/certificates.ts";
import { converse, sdkAgent } from "./support/sdk-agent.ts";
import { CARD_PATH, listOf, startBareSite, startSite } from "./support/sites.ts";

const { ca, issue } = certificateAuthority();
const SECRET = { authorization: "Bearer s3cret", "x-api-key": "s3cret" };
const secretsSeen = (site) => site.requests.map(({ headers }) => JSON.stringify(headers).includes("s3cret"));

/** The hit of an advertisement that leads to `site` under `host`. */
function advertised(site, host = "agent.local") {
  const url = Object.assign(new URL(site.url), { hostname: host }).href;
  return { id: "a", url, addresses: [{ address: "127.0.0.1" }], direct: true };
}

const agentAt = async (hit, options) => (await listOf([hit], { admit: anyone, ...options })).snapshot()[0];

describe("cardHeaders", () => {
  const asked = () => vi.fn(async () => SECRET);
  const hostsAsked = (cardHeaders) => cardHeaders.mock.calls.map(([{ url }]) => url.hostname);

  test("is asked for a URL that the caller gave, and its answer is kept nowhere", async () => {
    const [site, cardHeaders] = [await startSite(), asked()];
    const agents = await listOf([{ id: "a", url: site.url, direct: true }], { cardHeaders });
    expect([cardHeaders.mock.calls[0][0].url.href, secretsSeen(site)]).toEqual([
      site.url + CARD_PATH,
      [true],
    ]);
    expect(JSON.stringify([agents.snapshot(), agents.trace()])).not.toContain("s3cret");
  });

  test("is not asked for a URL that a third party gave", async () => {
    const site = await startSite();
    const cardHeaders = asked();
    const platform = { connect: (_, ready) => connect(site.port, "127.0.0.1", ready) };
    const { card } = await agentAt({ id: "a", url: "http://192.0.2.7/" }, { cardHeaders, platform });
    expect([card.name, secretsSeen(site), hostsAsked(cardHeaders)]).toEqual(["Returns", [false], []]);
  });

  test("is not asked for an advertiser without TLS, and the refusal says why", async () => {
    const [site, cardHeaders] = [
      await startBareSite((_, response) => response.writeHead(401).end()),
      asked(),
    ];
    const { problems } = await agentAt(advertised(site), { cardHeaders, ca });
    expect(problems).toMatchObject([{ status: 401, message: expect.stringContaining("your own CA") }]);
    expect(cardHeaders).not.toHaveBeenCalled();
  });

  test.each([
    ["its own name", ["agent.local"], { ca }, ["agent.local"]],
    ["its address", ["127.0.0.1"], { ca }, ["127.0.0.1"]],
    ["the caller's servername", ["fleet.example"], { ca, servername: "fleet.example" }, ["fleet.example"]],
    ["another name", ["other.local"], { ca }, []],
    ["a name among public authorities", ["agent.local"], { ca: [...rootCertificates, ca] }, []],
    ["a name, and no CA of the caller's", ["agent.local"], {}, []],
  ])(
    "for an advertiser with a certificate for %s is asked about just what was verified",
    async (_, names, options, hosts) => {
      const [site, cardHeaders] = [await startSite({ tls: issue(...names) }), asked()];
      await agentAt(advertised(site), { cardHeaders, ...options });
      expect([hostsAsked(cardHeaders), secretsSeen(site).includes(true)]).toEqual([hosts, hosts.length > 0]);
    },
  );

  test.each([() => Promise.reject(new Error("bad token s3cret")), () => ({ a: "s3cret\n." })])(
    "that fails leaves a problem without the secret (%#)",
    async (cardHeaders) => {
      const agent = await inspect((await startSite()).url, { cardHeaders });
      expect([agent.problems[0].code, show(agent, { depth: 9 }).includes("s3cret")]).toEqual([
        "credentials",
        false,
      ]);
    },
  );
});

describe("a redirect", () => {
  const redirecting = (location) => (_, response) => response.writeHead(307, { location }).end();

  test("to the address and port being dialled is followed, without credentials", async () => {
    const site = await startBareSite((request, response) => {
      if (request.headers.host.startsWith("localhost"))
        return redirecting(site.url + request.url)(request, response);
      response.end(JSON.stringify(cardAt(`http://localhost:${site.port}/a2a`)));
    });
    const agent = await inspect(`http://me:s3cret@localhost:${site.port}`, {
      admit: anyone,
      cardHeaders: () => SECRET,
    });
    expect((await agent.fetch("", { method: "POST", body: "{}", headers: SECRET })).status).toBe(200);
    expect(secretsSeen(site)).toEqual([true, false, true, false]);
    expect(site.requests[1].headers.authorization).toBeUndefined();
  });

  test("from http to https on the same host is followed, and the certificate checked", async () => {
    const secure = await startSite({ tls: issue("agent.local") });
    const plain = await startBareSite(redirecting(`https://agent.local:${secure.port}${CARD_PATH}`));
    expect((await agentAt(advertised(plain), { ca, cardHeaders: () => SECRET })).card).toEqual(secure.card);
    expect([secretsSeen(plain), secretsSeen(secure)]).toEqual([[false], [true]]);
    expect((await agentAt(advertised(plain))).problems).toMatchObject([{ code: "certificate" }]);
  });

  test.each([
    ["another port", (port) => `http://127.0.0.1:${port + 1}/`],
    ["https on another host", (port) => `https://other.local:${port}/`],
    ["another name for the same port", (port) => `http://other.local:${port}/`],
  ])("to %s is not", async (_, locationFor) => {
    const site = await startBareSite((request, response) =>
      redirecting(locationFor(site.port))(request, response),
    );
    expect((await agentAt(advertised(site))).problems).toMatchObject([{ code: "redirect" }]);
  });
});

describe("a certificate for the address alone", () => {
  test("does for a card, and for an endpoint that is not bound", async () => {
    const site = await startSite({ tls: issue("127.0.0.1") });
    site.card = cardAt(`https://localhost:${site.port}/a2a`);
    expect((await (await agentAt(advertised(site), { ca })).fetch("")).status).toBe(404);
  });

  test("does not let a copier answer for a bound name, nor stand in for servername", async () => {
    const [key, site] = [generateKey(), await startSite({ tls: issue("127.0.0.1") })];
    site.card = signCard(cardAt(`https://agent.local:${site.port}/a2a`), key).card;
    const agent = await agentAt(advertised(site), { ca, admit: signedBy(publicKeys(key)) });
    await expect(agent.fetch("")).rejects.toMatchObject({ code: "certificate" });
    expect((await agentAt(advertised(site), { ca, servername: "fleet.example" })).card).toBeNull();
  });
});

describe("mutual TLS", () => {
  const demanding = (more = {}) =>
    startSite({ tls: { ...issue("127.0.0.1"), ca, requestCert: true, ...more } });

  test("works for cards and calls, with a token that is asked for each request", async () => {
    const site = await demanding();
    site.handler = sdkAgent("it", site.card);
    const agent = await inspect(site.url, { ca, clientCertificate: issue("gateway"), admit: anyone });
    let tokens = 0;
    const headers = async () => ({ authorization: `Bearer ${++tokens}` });
    expect((await converse(await agent.connect(sdk, { headers }))).sent).toBe("it: hello");
    await agent.fetch("/other", { headers });
    expect(site.requests.slice(1).map((request) => request.headers.authorization)).toEqual([
      "Bearer 1",
      "Bearer 2",
      "Bearer 3",
    ]);
  });

  test.each(["TLSv1.2", "TLSv1.3"])(
    "in %s, without a certificate, says that one is wanted",
    async (maxVersion) => {
      const { problems } = await inspect((await demanding({ maxVersion })).url, { ca });
      expect(problems[0].message).toContain("client certificate");
    },
  );

  test.each([
    [{ cert: "client.pem", key: "client.key" }, "not a file's name"],
    [{ cert: issue("a").cert }, "{ cert, key }"],
    [{ cert: issue("a").cert, key: issue("b").key }, "not the certificate's"],
  ])("refuses a certificate that cannot be shown (%#)", async (clientCertificate, words) => {
    await expect(inspect("https://127.0.0.1:9", { clientCertificate })).rejects.toThrow(words);
  });
});
