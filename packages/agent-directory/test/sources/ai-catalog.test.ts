import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { aiCatalog, catalog, discover } from "../../src/index.ts";
import { cardAt } from "../support/cards.ts";
import { serve } from "./serve.ts";

const CARD = "application/a2a-agent-card+json";
const ROOT = "/.well-known/ai-catalog.json";
const entry = (type, name, more) => ({
  identifier: `urn:air:example.com:${name}`,
  displayName: name,
  type,
  ...more,
});
const agent = (name, more = {}) => entry(CARD, name, { url: `https://example.com/${name}.json`, ...more });
const nested = (name, more) => entry("application/ai-catalog+json", name, more);
const listing = (...entries) => ({ specVersion: "1.0", entries });

/** Each path has a document, a status, or a function of the request's body. */
async function host(files) {
  const site = await serve(async (request, response) => {
    const file = files[request.url.replace(/\?.*/, "")] ?? 404;
    if (typeof file === "number") return response.writeHead(file).end();
    response.end(JSON.stringify(typeof file === "function" ? file(await json(request)) : file));
  });
  return Object.assign(site, { files });
}

async function search(adapter, query = {}) {
  const reports = [];
  const hits = await adapter.search(query, { report: (error) => reports.push(error) });
  return { hits, names: hits.map(({ name }) => name), reports };
}

test("a site's catalog gives its pointers, its embedded cards and those of the catalogs that it nests", async () => {
  const card = cardAt("https://example.com/a2a");
  const site = await host({
    [ROOT]: listing(
      agent("pointer", { version: "2.0.0" }),
      {
        identifier: "urn:x",
        displayName: "embedded",
        mediaType: "Application/A2A-Agent-Card+JSON; v=1",
        data: card,
      },
      entry("application/mcp-server-card+json", "tool", { url: "/tool" }),
      entry("application/ai-registry+json", "registry", { url: "/search" }),
      nested("bundle", { data: listing(agent("bundled")) }),
      nested("team", { url: "/teams/a.json" }),
    ),
    "/teams/a.json": listing(agent("relative", { url: "card.json" }), nested("loop", { url: `${ROOT}#top` })),
  });
  const { hits, reports } = await search(aiCatalog({ url: site.url }));
  expect(hits).toMatchObject([
    { name: "pointer", url: "https://example.com/pointer.json", indexed: { version: "2.0.0" } },
    { name: "embedded", card },
    { name: "bundled" },
    { name: "relative", url: `${site.url}/teams/card.json` },
  ]);
  expect(reports).toEqual([]);
  expect(site.requests).toHaveLength(2);
});

test.each([
  [{ version: "1.10.0" }, { version: "1.9.0" }],
  [{ version: "2.0.0" }, { version: "2.0.0-rc.1" }],
  [{ version: "2.0.0-rc.10" }, { version: "2.0.0-rc.2" }],
  [
    { version: "autumn", updatedAt: "2026-10-01T00:00:00Z" },
    { version: "spring", updatedAt: "2026-04-01T00:00:00Z" },
  ],
])("of one agent, %j is taken before %j", async (later, earlier) => {
  const site = await host({
    [ROOT]: listing(agent("a", later), agent("a", earlier), agent("b", earlier), agent("b", later)),
  });
  const { hits } = await search(aiCatalog({ url: site.url }));
  expect(hits.map(({ indexed }) => indexed.version)).toEqual([later.version, later.version]);
});

test("a nested catalog cannot take the place of its parent's entry", async () => {
  const copy = agent("a", { version: "9.0.0", url: "https://other.example/a.json" });
  const site = await host({
    [ROOT]: listing(agent("a", { version: "1.0.0" }), nested("n", { data: listing(copy) })),
  });
  const { hits } = await search(aiCatalog({ url: site.url }));
  expect(new Set(hits.map(({ id }) => id)).size).toBe(2);
});

test("an entry that cannot be used is reported, and the others are kept", async () => {
  const broken = [
    agent("both", { data: {} }),
    agent("none", { url: null }),
    agent("file", { url: "file:///card.json" }),
  ];
  const site = await host({
    [ROOT]: listing(null, 7, ...broken, nested("empty", { data: {} }), agent("good")),
  });
  const { names, reports } = await search(aiCatalog({ url: site.url }));
  expect(names).toEqual(["good"]);
  expect(reports.map(({ message }) => /"(\w+)"/.exec(message)[1])).toEqual(["both", "none", "file", "empty"]);
});

test("a nested catalog that is down keeps its agents, and one that is gone loses them", async () => {
  const site = await host({
    [ROOT]: listing(agent("own"), nested("team", { url: "/team" })),
    "/team": listing(agent("theirs")),
  });
  const adapter = aiCatalog({ url: site.url });
  await search(adapter);
  site.files["/team"] = 500;
  for (const _ of [1, 2])
    expect(await search(adapter)).toMatchObject({ names: ["own", "theirs"], reports: [{ status: 500 }] });
  site.files["/team"] = 404;
  expect(await search(adapter)).toMatchObject({ names: ["own"], reports: [{ status: 404 }] });
});

test("nesting ends at four levels, and a search at 100 documents or 10,000 entries", async () => {
  const chain = (depth) =>
    listing(agent(`${depth}`), ...(depth < 9 ? [nested("n", { data: chain(depth + 1) })] : []));
  const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const site = await host({
    "/deep.json": chain(0),
    "/wide.json": listing(...many(500, (index) => nested(`${index}`, { url: `/leaf?${index}` }))),
    "/full.json": listing(nested("n", { data: listing(...many(10_000, agent)) })),
    "/leaf": listing(),
  });
  const read = (path) => search(aiCatalog({ url: site.url + path }));
  await expect(read("/wide.json")).rejects.toThrow("more than 100 pages");
  expect(site.requests.length).toBeLessThanOrEqual(100);
  await expect(read("/full.json")).rejects.toThrow("more than 10000 entries");
  expect(await read("/deep.json")).toMatchObject({ names: [..."01234"], reports: [{ code: "too-large" }] });
});

test("the login stays with the catalog's origin, and nothing that it lists leads elsewhere on this host", async () => {
  const other = await host({});
  const site = await host({
    [ROOT]: listing(
      agent("near", { url: "/card" }),
      nested("own", { url: "/own" }),
      nested("other", { url: other.url }),
    ),
    "/own": listing(),
  });
  const adapter = aiCatalog({ url: site.url.replace("//", "//ann:sesame@") });
  const errors = [];
  const agents = discover({ sources: [catalog(adapter)], onError: (error) => errors.push(error) });
  onTestFinished(() => agents.close());
  await agents.settled();
  expect(errors).toMatchObject([{ code: "forbidden-address" }]);
  expect(agents.snapshot()).toMatchObject([{ problems: [{ code: "forbidden-address" }] }]);
  expect(other.requests).toEqual([]);
  expect(site.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill(`Basic ${btoa("ann:sesame")}`),
  );
  expect(JSON.stringify([adapter.name, await search(adapter)])).not.toContain("sesame");
});

test.each([
  ["/api/search", "/api/search"],
  ["/api/", "/api/search"],
  ["", "/search"],
])("a registry at %j is searched page by page", async (given, path) => {
  const bodies = [];
  const site = await host({
    [path](body) {
      bodies.push(body);
      return body.pageToken
        ? { results: [agent("b")], pageToken: null }
        : { results: [agent("a")], pageToken: "2" };
    },
  });
  const { names } = await search(aiCatalog({ url: site.url + given }), { text: "refunds", tags: ["shop"] });
  const first = { query: { text: "refunds", filter: { type: [CARD], tags: ["shop"] } }, pageSize: 100 };
  expect(names).toEqual(["a", "b"]);
  expect(bodies).toEqual([first, { ...first, pageToken: "2" }]);
});

test.each([
  [{}, "answered 404"],
  [{ [ROOT]: 503 }, "answered 503"],
  [{ [ROOT]: { agents: [] } }, "no `entries`"],
  [{ [ROOT]: { specVersion: "2.0", entries: [] } }, "only 1.x"],
  [{ "/search": 401 }, "answered 401"],
])("a site with %j fails the search", async (files, words) => {
  await expect(search(aiCatalog({ url: (await host(files)).url }))).rejects.toThrow(words);
});
