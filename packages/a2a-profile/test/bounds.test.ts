import { describe, expect, test } from "vitest";
import { serve } from "../../agent-directory/test/sources/serve.ts";
import { cardAt, rpc } from "../../agent-directory/test/support/cards.ts";
import { a2aRegistry, anyone, catalog } from "../src/index.ts";
import { eventually, hitFor, loopbackStage, manualSource, startSite } from "./support/stage.ts";

describe("the bytes of a source's cards", () => {
  const large = () => startSite({ card: { description: "x".repeat(20_000) } });
  const limits = { maxHeldBytes: 50_000 };
  const outcomes = (agents) => agents.snapshot().map(({ problems }) => problems[0]?.code ?? "held");

  test("have a budget, which spares small cards and other sources", async () => {
    const stage = loopbackStage();
    const flood = manualSource([await large(), await large(), await large()].map((site) => hitFor(site)));
    const other = manualSource();
    const agents = await stage.discover({ sources: [flood, other], limits });
    expect(outcomes(agents).sort()).toEqual(["held", "held", "too-large"]);

    flood.context.put(hitFor(await large()));
    await agents.settled();
    expect(agents.snapshot()[3].problems[0].message).toContain("limits.maxHeldBytes");
    flood.context.put(hitFor(await startSite()));
    other.context.put(hitFor(await large()));
    await agents.settled();
    expect(outcomes(agents).slice(4)).toEqual(["held", "held"]);
  });

  test("count once however often they are fetched, and no longer when their hit goes", async () => {
    const stage = loopbackStage();
    const hits = [await large(), await large(), await large()].map((site) => hitFor(site));
    const source = manualSource(hits.slice(0, 2));
    const agents = await stage.discover({ sources: [source], limits });
    source.context.put(hits[2]);
    await agents.settled();
    for (const { id } of agents.snapshot()) await agents.probe(id);
    expect(outcomes(agents)).toEqual(["held", "held", "too-large"]);
    source.context.remove(hits[0].id);
    await stage.network.advance(5000);
    await eventually(() => expect(outcomes(agents)).toEqual(["held", "held"]));
  });
});

test("a card's first 32 interfaces become endpoints", async () => {
  const supportedInterfaces = Array.from({ length: 40 }, (_, n) => rpc(`https://agent.example.com/${n}`));
  const sources = [manualSource([{ id: "many", card: cardAt("", { supportedInterfaces }) }])];
  const [agent] = (await loopbackStage().discover({ sources })).snapshot();
  expect(agent.endpoints).toHaveLength(32);
  expect(agent.problems).toMatchObject([{ severity: "warning", code: "too-large" }]);
});

describe("a catalog", () => {
  test.each([
    { skills: "refund" },
    { skills: [null, { id: "refund", tags: [7] }] },
    { interfaces: [null, { url: 7 }, { url: "https://agent.example.com/", protocolBinding: 7 }] },
    { interfaces: {}, version: 7 },
  ])("whose adapter passes on the index %j is still listed", async (indexed) => {
    const hits = [{ id: "a", card: cardAt("https://agent.example.com/"), indexed }];
    const sources = [catalog({ name: "inventory", search: async () => hits })];
    const agents = await loopbackStage().discover({ sources, admit: anyone });
    expect(agents.select().agent.name).toBe("Returns");
  });

  test.each([
    ["entries", Array(10_001).fill({}), 1],
    ["bytes", [{ description: "x".repeat(15 * 2 ** 20) }], 5],
  ])("with too many %s in all is given up", async (_, agents, pages) => {
    const page = Buffer.from(JSON.stringify({ agents, total: agents.length * 6 }));
    const site = await serve((_, response) => response.end(page));
    await expect(a2aRegistry({ url: site.url }).search({})).rejects.toMatchObject({ code: "too-large" });
    expect(site.requests).toHaveLength(pages);
  });
});

test("a source that says `ready` after its run has ended is still refreshed", async () => {
  const [stage, contexts] = [loopbackStage(), []];
  const run = (context) => void contexts.push(context);
  await stage.discover({ sources: [{ strategy: "late", refresh: 10_000, run }] });
  contexts[0].ready();
  await stage.network.advance(10_000);
  expect(contexts).toHaveLength(2);
});

test("a hit that its source withdraws on being asked leaves no timer", async () => {
  const [stage, site] = [loopbackStage(), await startSite()];
  await site.stop();
  const source = manualSource([hitFor(site, { reconfirm: () => source.context.list([]) })]);
  const agents = await stage.discover({ sources: [source] });
  await agents.close();
  await stage.mdns.close();
  expect(stage.network.pendingTimers).toBe(0);
});
