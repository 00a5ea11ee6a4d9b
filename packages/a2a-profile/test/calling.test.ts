import { once } from "node:events";
import { text } from "node:stream/consumers";
import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, test } from "vitest";
import { cardAt, rpc, skill } from "../../agent-directory/test/support/cards.ts";
import { certificateAuthority } from "../../agent-directory/test/support/certificates.ts";
import { converse, sdkAgent } from "../../agent-directory/test/support/sdk-agent.ts";
import { anyone, generateKey, inspect, publicKeys, signCard } from "../src/index.ts";
import { hitFor, loopbackStage, manualSource, serviceFor, startSite } from "./support/stage.ts";

const PROTOCOLS = [
  ["JSONRPC", "1.0"],
  ["HTTP+JSON", "1.0"],
  ["JSONRPC", "0.3"],
  ["HTTP+JSON", "0.3"],
];
const headers = { authorization: "Bearer open-sesame" };
const offersMore = { capabilities: { streaming: true, extendedAgentCard: true } };

async function agentWith(handler, card = {}) {
  const site = Object.assign(await startSite({ card }), { handler });
  return { site, agent: await inspect(site.url, { admit: anyone }) };
}

async function sdkSite(changes) {
  const site = await startSite();
  const card = cardAt("", {
    ...offersMore,
    supportedInterfaces: [rpc(`http://localhost:${site.port}/a2a`, changes)],
  });
  const handler = sdkAgent("it", card, { extended: { ...card, skills: [skill("audit", "internal")] } });
  return Object.assign(site, { card: undefined, handler });
}

describe("connect", () => {
  test.each(PROTOCOLS)("gives the SDK's client for %s %s", async (protocolBinding, protocolVersion) => {
    const site = await sdkSite({ protocolBinding, protocolVersion });
    const client = await (await inspect(site.url, { admit: anyone })).connect(sdk, { headers });
    expect(client).toBeInstanceOf(sdk.Client);
    expect(await converse(client)).toEqual({ sent: "it: hello", streamed: "it: stream", events: 3 });
    expect(site.requests.at(-1).headers).toMatchObject({ ...headers, "a2a-version": protocolVersion });
  });

  test("takes the first interface of a binding, with its tenant", async () => {
    const supportedInterfaces = ["first", "last"].map((path) => rpc(`/${path}`, { tenant: path }));
    const site = await startSite();
    site.card.supportedInterfaces = supportedInterfaces.map((each) => ({
      ...each,
      url: site.url + each.url,
    }));
    let body = "";
    site.handler = async (request, response) => {
      body = await text(request);
      response.writeHead(500).end();
    };
    await expect(converse(await (await inspect(site.url, { admit: anyone })).connect(sdk))).rejects.toThrow();
    expect([site.requests.at(-1).url, JSON.parse(body).params.tenant]).toEqual(["/first", "first"]);
  });

  test("says no-shared-binding for gRPC, whose address is there to dial", async () => {
    const supportedInterfaces = [rpc("0.0.0.0:50051", { protocolBinding: "GRPC" })];
    const { agent } = await agentWith(undefined, { supportedInterfaces });
    await expect(agent.connect(sdk)).rejects.toMatchObject({ code: "no-shared-binding" });
    expect((await agent.pickEndpoint({ bindings: ["grpc"] })).target).toBe("127.0.0.1:50051");
  });
});

describe("agent.fetch", () => {
  const echo = async (request, response) =>
    response
      .writeHead(201, { "set-cookie": ["a=1", "b=2"] })
      .end(`${request.method} ${request.url} ${await text(request)}`);

  test("takes what fetch takes, and reuses its connection", async () => {
    const { site, agent } = await agentWith(echo);
    const send = async (...parameters) => (await agent.fetch(...parameters)).text();
    expect(await send("/x?y", { method: "POST", body: "é" })).toBe("POST /x?y é");
    expect(
      await send(new Request(`${site.url}/x`, { method: "PUT", body: new URLSearchParams({ a: "b" }) })),
    ).toBe("PUT /x a=b");
    expect(await send(new URL(site.url), { method: "POST", body: new Blob(["flow"]).stream() })).toBe(
      "POST / flow",
    );
    expect(new Set(site.requests.slice(1).map(({ socket }) => socket)).size).toBe(1);
    const response = await agent.fetch("", { method: "HEAD" });
    expect(response).toMatchObject({ status: 201, url: `${site.url}/a2a`, body: null });
    expect(response.headers.getSetCookie()).toEqual(["a=1", "b=2"]);
  });

  test("streams, and a cancel or an abort closes the connection", async () => {
    const { site, agent } = await agentWith((_, response) => response.write("first"));
    for (const how of ["cancel", "abort"]) {
      const controller = new AbortController();
      const reader = (await agent.fetch("/", { signal: controller.signal })).body.getReader();
      expect(Buffer.from((await reader.read()).value).toString()).toBe("first");
      const closed = once(site.requests.at(-1).socket, "close");
      if (how === "cancel") await reader.cancel();
      else {
        controller.abort(new Error("enough"));
        await expect(reader.read()).rejects.toThrow("enough");
      }
      await closed;
    }
  });

  test("an abort ends the wait for an answer", async () => {
    const controller = new AbortController();
    const { agent } = await agentWith(() => controller.abort(new Error("enough")));
    await expect(agent.fetch("/", { signal: controller.signal })).rejects.toThrow("enough");
    await expect(agent.fetch("/", { signal: controller.signal })).rejects.toThrow("enough");
  });

  test("a stream that is cut off is an error", async () => {
    const { site, agent } = await agentWith((_, response) => response.write("first"));
    const response = await agent.fetch("/");
    await site.stop();
    await expect(response.text()).rejects.toMatchObject({ code: "connection" });
  });

  test("stays at the agent's origin, in URLs and in redirects", async () => {
    const other = await startSite();
    const moves = { "/away": [307, other.url], "/kept": [307, "/end"], "/seen": [303, "/end"] };
    const { agent } = await agentWith((request, response) => {
      const [status, location] = moves[request.url] ?? [];
      return status ? response.writeHead(status, { location }).end() : echo(request, response);
    });
    const post = { method: "POST", body: "b", headers };
    expect(await (await agent.fetch("/kept", post)).text()).toBe("POST /end b");
    expect(await (await agent.fetch("/seen", post)).text()).toBe("GET /end ");
    expect((await agent.fetch("/away", { redirect: "manual" })).status).toBe(307);
    await expect(agent.fetch("/away", post)).rejects.toMatchObject({ code: "redirect" });
    await expect(agent.fetch(other.url, post)).rejects.toMatchObject({ code: "foreign-url" });
    expect(other.requests).toEqual([]);
  });

  test.each(["localhost", "agent.local"])(
    "reaches https://%s under the certificate that served the card",
    async (host) => {
      const { ca, issue } = certificateAuthority();
      const site = await startSite({ tls: issue("agent.local") });
      site.card = cardAt(`https://${host}:${site.port}/a2a`);
      const agent = await inspect(serviceFor(site, { txt: { tls: "1" } }), { ca, admit: anyone });
      expect((await agent.fetch("")).status).toBe(404);
      expect(agent.card).toEqual(site.card);
    },
  );

  test("a third party's embedded card cannot send a call to loopback", async () => {
    const site = await startSite();
    const agents = await loopbackStage().discover({
      admit: anyone,
      sources: [manualSource([{ id: "a", card: site.card }])],
    });
    expect(agents.snapshot()).toMatchObject([
      { admitted: false, endpoints: [], problems: [{ code: "forbidden-address" }] },
    ]);
  });
});

describe("the extended card", () => {
  test.each(PROTOCOLS)(
    "comes over %s %s with the caller's credentials",
    async (protocolBinding, protocolVersion) => {
      const agent = await inspect((await sdkSite({ protocolBinding, protocolVersion })).url, {
        admit: anyone,
      });
      expect((await agent.extendedCard({ headers })).card.skills).toMatchObject([{ id: "audit" }]);
    },
  );

  test("is asked for under the tenant, verified by itself, and kept nowhere", async () => {
    const [key, site] = [generateKey(), await startSite()];
    const supportedInterfaces = [rpc(`${site.url}/a2a/`, { protocolBinding: "HTTP+JSON", tenant: "a b" })];
    site.card = signCard(cardAt("", { ...offersMore, supportedInterfaces }), key).card;
    let extended = { ...site.card, skills: [skill("audit", "internal")] };
    site.handler = (_, response) => response.end(JSON.stringify(extended));
    const agents = await loopbackStage().discover({
      sources: [manualSource([hitFor(site)])],
      admit: anyone,
      keys: publicKeys(key),
    });
    const agent = await agents.find();
    expect((await agent.extendedCard({ headers })).signature.status).toBe("invalid");
    extended = signCard(extended, key).card;
    expect((await agent.extendedCard({ headers })).signature.status).toBe("verified");
    expect(site.requests.at(-1).url).toBe("/a2a/a%20b/extendedAgentCard");
    expect(JSON.stringify([agents.snapshot(), agents.trace()])).not.toMatch(/audit|sesame/);
  });

  test("is not asked of an agent that offers none or is not admitted", async () => {
    const { site, agent } = await agentWith((_, response) => response.writeHead(401).end());
    await expect(agent.extendedCard({ headers })).rejects.toMatchObject({ code: "no-extended-card" });
    site.card = { ...site.card, ...offersMore };
    await expect((await inspect(site.url)).extendedCard({ headers })).rejects.toMatchObject({
      code: "not-admitted",
    });
    expect(site.requests.filter((request) => request.headers.authorization)).toEqual([]);
    const admitted = await inspect(site.url, { admit: anyone });
    await expect(admitted.extendedCard({ headers })).rejects.toThrow(/401.*credentials/);
  });
});
