import { once } from "node:events";
import { createServer as createHttp2Server } from "node:http2";
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from "node:zlib";
import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { anyone, inspect, openRoster } from "../src/index.ts";
import { cardAt, inOldShape, rpc, skill } from "./support/cards.ts";
import { CARD_PATH, hitFor, listOf, startBareSite, startSite, temporaryPath } from "./support/sites.ts";

const card = cardAt("https://agent.example.com/");

/** Serves JSON by path, where a number is a status. */
const siteWith = (pagesOf) =>
  startBareSite((request, response) => {
    const page = pagesOf(`http://${request.headers.host}`)[request.url] ?? 404;
    return typeof page === "number" ? response.writeHead(page).end() : response.end(JSON.stringify(page));
  });

describe("a URL with a path", () => {
  const UNDER = `/team/kettle${CARD_PATH}`;
  test.each([
    ["is the card's", "/team/kettle/", () => ({ "/team/kettle/": card, [UNDER]: 500 }), "/team/kettle/"],
    ["has the card under it", "/team/kettle/", () => ({ [UNDER]: card }), UNDER],
    [
      "has it under it, without a slash and past a page that is no card",
      "/team/kettle",
      () => ({ "/team/kettle": { ok: true }, [UNDER]: card }),
      UNDER,
    ],
    [
      "is an endpoint that the origin's card lists",
      "/a2a/",
      (origin) => ({ "/a2a/": 405, [CARD_PATH]: cardAt(`${origin}/a2a`) }),
      CARD_PATH,
    ],
  ])("that %s is found", async (_, path, pagesOf, found) => {
    const site = await siteWith(pagesOf);
    expect(await inspect(site.url + path)).toMatchObject({ cardUrl: site.url + found, problems: [] });
  });

  test.each([
    ["/team/kettle", (origin) => ({ [CARD_PATH]: cardAt(`${origin}/team/toaster`) }), "does not list"],
    ["/team/kettle", () => ({ [CARD_PATH]: cardAt("http://other.example/team/kettle") }), "does not list"],
    ["/team/kettle", () => ({ [UNDER]: 401 }), "401"],
    ["/kettle.json", (origin) => ({ [CARD_PATH]: cardAt(`${origin}/kettle.json`) }), "404"],
  ])("%s does not get another agent's card (%#)", async (path, pagesOf, words) => {
    const { problems } = await inspect((await siteWith(pagesOf)).url + path);
    expect(problems).toMatchObject([{ code: "http-status", message: expect.stringContaining(words) }]);
  });
});

describe("compression", () => {
  const encoded = (coding, bytes) => (_, response) =>
    response.setHeader("content-encoding", coding).end(bytes);

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["br", brotliCompressSync],
    ["deflate, GZIP", (text) => gzipSync(deflateSync(text))],
  ])("%s is decoded, in a card and in a reply", async (coding, compress) => {
    const site = await startBareSite();
    const text = JSON.stringify(cardAt(site.url));
    site.handler = encoded(coding, compress(text));
    const response = await (await inspect(site.url, { admit: anyone })).fetch("");
    expect([await response.text(), response.headers.get("content-encoding")]).toEqual([text, null]);
  });

  test.each([
    ["too-large", "longer than the limit", gzipSync(" ".repeat(20_000_000))],
    ["connection", "cannot be decompressed", gzipSync(JSON.stringify(card)).subarray(0, 60)],
  ])("a card that is %s once decoded says so", async (code, words, bytes) => {
    const { problems } = await inspect((await startBareSite(encoded("gzip", bytes))).url);
    expect(problems).toMatchObject([{ code, message: expect.stringContaining(words) }]);
  });

  test("a coding that we do not know is named, unless the card is plain in spite of it", async () => {
    const sentAs = async (bytes) => await inspect((await startBareSite(encoded("zstd", bytes))).url);
    expect((await sentAs(Buffer.from("28b52ffd", "hex"))).problems).toMatchObject([
      { code: "not-json", message: expect.stringContaining('"zstd"') },
    ]);
    expect((await sentAs(JSON.stringify(card))).problems).toEqual([]);
  });

  test("holds no event of a stream back", async () => {
    const site = await startSite();
    site.handler = (_, response) => {
      const gzip = createGzip();
      gzip.pipe(response.setHeader("content-encoding", "gzip"));
      gzip.write("data: first\n\n", () => gzip.flush());
    };
    const reader = (await (await inspect(site.url, { admit: anyone })).fetch("")).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe("data: first\n\n");
    await reader.cancel();
  });
});

test("a relative url is taken from the card's, with a warning, and a roster holds it to its server", async () => {
  const site = Object.assign(await startSite(), { card: inOldShape(cardAt("/a2a")) });
  const agent = await inspect(site.url, { admit: anyone });
  expect(agent).toMatchObject({
    admitted: true,
    endpoint: { url: `${site.url}/a2a`, bound: false },
    problems: [{ pointer: "/url" }],
  });
  await agent.fetch("");
  expect(site.requests.at(-1).url).toBe("/a2a");
  expect((await (await openRoster(await temporaryPath("roster.json"))).admit(agent)).pin.addresses).toEqual([
    "127.0.0.1",
  ]);
});

describe("an error names its cause", () => {
  test("for agents without a card, beside a healthy one", async () => {
    const broken = await Promise.all(
      [401, 500, 502, 503].map((status) => siteWith(() => ({ [CARD_PATH]: status }))),
    );
    const hits = broken.map((site, n) => hitFor(site, { name: `Broken ${n}` }));
    const agents = await listOf([
      ...hits,
      { id: "w", card: { ...card, skills: [skill("forecast", "weather")] } },
    ]);
    await expect(agents.find({ tags: ["returns"], timeout: 0 })).rejects.toThrow(
      /"Broken 0" has no .* 401 .*"Broken 2".* 1 more/,
    );
  });

  test("for a body that is cut off", async () => {
    const site = await startBareSite(({ socket }) =>
      socket.end("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n{"),
    );
    expect((await inspect(site.url)).problems[0].message).toMatch(/broke off before its end: aborted\.$/);
  });

  test("for cleartext HTTP/2", async () => {
    const server = createHttp2Server().listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    expect((await inspect(`http://127.0.0.1:${server.address().port}`)).problems[0].message).toContain(
      "only HTTP/2",
    );
  });

  test("for the 0.3 SDK, and for gRPC in connect", async () => {
    const supportedInterfaces = [rpc("agent.example.com:443", { protocolBinding: "GRPC" })];
    const agents = await listOf([{ id: "a", card: { ...card, supportedInterfaces } }], { admit: anyone });
    const agent = await agents.find();
    await expect(agent.connect(await import("a2a-sdk-0.3/client"))).rejects.toThrow(
      "version 0.3 of @a2a-js/sdk",
    );
    for (const each of [agent, agents])
      await expect(each.connect(sdk, { bindings: ["GRPC"] })).rejects.toThrow("pickEndpoint");
  });

  const rest = (reason) => ({ error: { code: 400, details: [{ reason }] } });
  test.each([
    ["HTTP+JSON", 400, rest("EXTENDED_AGENT_CARD_NOT_CONFIGURED"), "no-extended-card", "It has none."],
    ["HTTP+JSON", 400, rest("VERSION_NOT_SUPPORTED"), "no-extended-card", "version 1.0"],
    ["JSONRPC", 200, { error: { code: -32009 } }, "no-extended-card", "version 1.0"],
    ["JSONRPC", 400, { error: { code: -32007 } }, "no-extended-card", "It has none."],
    ["JSONRPC", 403, "Forbidden", "http-status", "credentials"],
  ])(
    "for an extended card over %s that is answered %d %j",
    async (protocolBinding, status, body, code, words) => {
      const site = await startSite({ card: { capabilities: { extendedAgentCard: true } } });
      site.card.supportedInterfaces[0].protocolBinding = protocolBinding;
      site.handler = (_, response) => response.writeHead(status).end(JSON.stringify(body));
      const asking = (await inspect(site.url, { admit: anyone })).extendedCard({
        headers: async () => ({ token: "t" }),
      });
      await expect(asking).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
      expect(site.requests.at(-1).headers.token).toBe("t");
    },
  );
});
