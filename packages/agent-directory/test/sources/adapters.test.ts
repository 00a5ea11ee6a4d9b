import { describe, expect, test } from "vitest";
import { a2aRegistry } from "../../src/sources/a2a-registry.ts";
import { readPages } from "../../src/sources/catalog-pages.ts";
import { googleAgentRegistry } from "../../src/sources/google-agent-registry.ts";
import {
  cardOf,
  communityEntry,
  communityRegistry,
  GOOGLE_PARENT,
  googleEntry,
  googleRegistry,
  sendJson,
} from "./catalog-servers.ts";
import { serve } from "./serve.ts";

const cards = Array.from({ length: 250 }, (_, n) =>
  cardOf(`Agent ${n}`, `https://a${n}.example.com/rpc`, [n % 50 === 0 ? "r&d" : "billing"]),
);
const invalidArgument = expect.objectContaining({ code: "invalid-argument" });

describe("the community registry", () => {
  const entries = cards.map((card, n) => communityEntry(card, `https://a${n}.example.com/card.json`));

  test("gives a pointer and its index for each entry of each page", async () => {
    const site = await serve(communityRegistry(entries));
    const hits = await a2aRegistry({ url: site.url }).search({});
    expect(hits.map(({ name }) => name)).toEqual(cards.map(({ name }) => name));
    expect(site.requests).toHaveLength(3);
    expect(hits[1]).toEqual({
      id: entries[1].id,
      name: "Agent 1",
      url: "https://a1.example.com/card.json",
      indexed: {
        name: "Agent 1",
        version: "1.0.0",
        skills: [{ id: "do-billing", tags: ["billing"] }],
        interfaces: [{ url: "https://a1.example.com/rpc" }],
      },
    });
  });

  test.each([
    [{ tags: ["r&d"] }, 5],
    [{ text: "agent 249" }, 1],
    [{ tags: ["none"] }, 0],
  ])("passes on the query %j", async (query, count) => {
    const site = await serve(communityRegistry(entries));
    expect(await a2aRegistry({ url: `${site.url}/api/` }).search(query)).toHaveLength(count);
  });

  test("misses nobody when an agent's uptime moves it between two pages", async () => {
    const order = [...entries];
    const site = await serve((request, response) => {
      if (site.requests.length === 2) order.push(order.shift());
      communityRegistry(order)(request, response);
    });
    const hits = await a2aRegistry({ url: site.url }).search({});
    expect(hits.map(({ name }) => name).sort()).toEqual(cards.map(({ name }) => name).sort());
  });

  test("fails, and withdraws nobody, when it can never give them all", async () => {
    const site = await serve((_, response) =>
      sendJson(response, 200, { agents: entries.slice(0, 100), total: 200 }),
    );
    await expect(a2aRegistry({ url: site.url }).search({})).rejects.toThrow("only 100 of its 200");
  });

  test("stops at an empty page, whatever the total says", async () => {
    const site = await serve((_, response) => sendJson(response, 200, { agents: [], total: 7 }));
    expect(await a2aRegistry({ url: site.url }).search({})).toEqual([]);
  });

  test("reports an entry that points nowhere, and keeps the rest", async () => {
    const site = await serve((_, response) =>
      sendJson(response, 200, { agents: [{ name: "Lost" }, null, { ...entries[0], skills: 3 }], total: 3 }),
    );
    const reports = [];
    const hits = await a2aRegistry({ url: site.url }).search({}, { report: (error) => reports.push(error) });
    expect(hits).toMatchObject([{ name: "Agent 0" }]);
    expect(reports).toMatchObject([
      { message: expect.stringContaining('"Lost"') },
      { code: "bad-advertisement" },
    ]);
  });

  test.each([
    ["source-failed", "Is it an a2a-registry?", (response) => sendJson(response, 200, { items: [] })],
    ["not-json", "JSON object", (response) => response.end("<!doctype html>")],
    ["http-status", '500: "boom\\u001b"', (response) => sendJson(response, 500, { detail: "boom\x1b" })],
  ])("fails with %s, and does not pass for empty", async (code, words, answer) => {
    const site = await serve((_, response) => answer(response));
    const search = a2aRegistry({ url: site.url }).search({});
    await expect(search).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
  });

  test("sends a login as Basic credentials, and keeps it out of its name", async () => {
    const site = await serve(communityRegistry([]));
    const registry = a2aRegistry({ url: `http://me:p%40ss@127.0.0.1:${site.port}/?key=secret` });
    await registry.search({});
    expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa("me:p@ss")}`);
    expect(site.requests[0].url).toContain("key=secret");
    expect(registry.name).toBe(`a2a-registry ${site.url}`);
  });

  test.each(["", "registry.example.com", "ftp://registry.example.com"])("refuses the URL %j", (url) => {
    expect(() => a2aRegistry({ url })).toThrow(invalidArgument);
  });
});

describe("Google Agent Registry", () => {
  async function registryOf(entries, token = "t0ken") {
    const searches = [];
    const site = await serve(googleRegistry(entries, "t0ken", searches));
    return { site, searches, registry: googleAgentRegistry({ url: site.url + GOOGLE_PARENT, token }) };
  }

  test("follows page tokens, and gives the embedded cards", async () => {
    const { registry, searches } = await registryOf(cards.map(googleEntry), async () => "t0ken\n");
    expect((await registry.search({ tags: ["billing"] })).map(({ card }) => card)).toEqual(cards);
    expect(searches).toEqual(Array(4).fill("skills.tags:billing"));
  });

  test("names the project to bill", async () => {
    const { site } = await registryOf([]);
    await googleAgentRegistry({
      url: site.url + GOOGLE_PARENT,
      token: "t0ken",
      quotaProject: "acme-1",
    }).search({});
    expect(site.requests[0].headers["x-goog-user-project"]).toBe("acme-1");
  });

  test("reads {} as no agents", async () => {
    const { registry, searches } = await registryOf([]);
    expect([await registry.search({}), searches]).toEqual([[], [undefined]]);
  });

  test("keeps a query from becoming search syntax", async () => {
    const { registry, searches } = await registryOf([]);
    await registry.search({ tags: ['a" OR (b*'], text: "NOT café" });
    expect(searches).toEqual(["skills.tags:a AND skills.tags:or AND skills.tags:b AND not AND café"]);
  });

  test("points at the endpoint, with its path, when there is no card, and leaves out what is not A2A", async () => {
    const entry = (name, type, ...interfaces) => ({
      name,
      displayName: name,
      protocols: [{ type, interfaces }],
    });
    const grpc = { url: "https://grpc.example.com", protocolBinding: "GRPC" };
    const rest = { url: "https://rest.example.com/v1", protocolBinding: "HTTP_JSON" };
    const { registry } = await registryOf([
      entry("Both", "A2A_AGENT", grpc, rest),
      entry("Custom", "CUSTOM", rest),
      entry("Only gRPC", "A2A_AGENT", grpc),
    ]);
    const reports = [];
    expect(await registry.search({}, { report: ({ message }) => reports.push(message) })).toMatchObject([
      {
        url: "https://rest.example.com/v1",
        indexed: { interfaces: [grpc, { protocolBinding: "HTTP+JSON" }] },
      },
    ]);
    expect(reports).toEqual([expect.stringContaining('"Only gRPC"')]);
  });

  test("keeps a refused token out of the error, even if the server repeats it", async () => {
    const { registry } = await registryOf([], "expired-secret");
    await expect(registry.search({})).rejects.toThrow(/answered 401: "Invalid: Bearer …"\.$/);
  });

  test("does not take the token through a redirect to another origin", async () => {
    const other = await serve(googleRegistry([], "t0ken"));
    const { registry, site } = await registryOf([]);
    site.handler = (request, response) =>
      response.writeHead(307, { location: other.url + request.url }).end();
    await expect(registry.search({})).rejects.toMatchObject({ code: "redirect" });
    expect(other.requests).toEqual([]);
  });

  test("takes a bare parent to mean Google's endpoint", () => {
    expect(googleAgentRegistry({ url: "projects/acme/locations/global", token: "t" }).name).toBe(
      `google-agent-registry https://agentregistry.googleapis.com${GOOGLE_PARENT}`,
    );
  });

  test.each([
    { url: "acme", token: "t" },
    { url: `http://registry.example.com${GOOGLE_PARENT}`, token: "t" },
    { url: GOOGLE_PARENT, token: "" },
    { url: GOOGLE_PARENT, token: "two\nlines" },
  ])("refuses %j", (options) => {
    expect(() => googleAgentRegistry(options)).toThrow(invalidArgument);
  });
});

describe("paging", () => {
  /** Reads two pages from a server that gives these replies in turn, and then good ones. */
  async function readTwoPages(...replies) {
    const site = await serve((_, response) => {
      const [status, retryAfter] = replies.shift() ?? [200];
      sendJson(
        response,
        status,
        { error: "Rate limit exceeded" },
        retryAfter ? { "retry-after": retryAfter } : {},
      );
    });
    const waits = [];
    const paging = {
      request: (_, count) => (count < 2 ? { url: new URL(site.url) } : undefined),
      entries: () => [{}],
    };
    const result = await readPages(paging, async (delay) => waits.push(Math.round(delay))).catch(
      (error) => error,
    );
    return { result, waits };
  }

  test("leaves a busy first page to the source's back-off", async () => {
    expect(await readTwoPages([429, "7"])).toMatchObject({
      result: {
        code: "http-status",
        retryAfter: 7000,
        message: expect.stringContaining("Rate limit exceeded"),
      },
      waits: [],
    });
  });

  test("waits for a busy later page, as long as it is told", async () => {
    const replies = [[200], [429, "7"], [503], [503, "Thu, 01 Jan 2015 00:00:00 GMT"]];
    expect(await readTwoPages(...replies)).toEqual({ result: [{}, {}], waits: [7000, 1300, 0] });
  });

  test.each([
    ["after five attempts", Array(5).fill([503]), [1000, 1300, 1690, 2197]],
    ["when told to wait long", [[429, "3600"]], []],
    ["on any other status", [[403]], []],
  ])("gives up on a later page %s, with no partial result", async (_, replies, waits) => {
    expect(await readTwoPages([200], ...replies)).toMatchObject({ result: { code: "http-status" }, waits });
  });

  test("ends when the pages do not", async () => {
    const site = await serve((_, response) => sendJson(response, 200, { nextPageToken: "again" }));
    const search = googleAgentRegistry({ url: site.url + GOOGLE_PARENT, token: "t" }).search({});
    await expect(search).rejects.toMatchObject({ code: "too-large" });
    expect(site.requests).toHaveLength(100);
  });
});
