import { connect, Server } from "node:net";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { expect, test } from "vitest";
import { anyone, inspect } from "../src/index.ts";
import { eventually, hitFor, listOf, startSite } from "./support/sites.ts";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
const connectionsAt = ({ server }) =>
  new Promise((resolve) => server.getConnections((_, count) => resolve(count)));

test.each([
  ["short", (response) => response.end("x")],
  ["long", (response) => response.end(Buffer.alloc(4_000_000))],
  ["endless", (response) => response.write("x")],
])("%s responses that are dropped unread hold no socket", async (_, answer) => {
  const site = await startSite();
  site.handler = (_, response) => answer(response);
  const agents = await listOf([hitFor(site)], { admit: anyone });
  const agent = await agents.find();
  for (let n = 0; n < 20; n++) await agent.fetch("");
  await agents.close();
  await eventually(async () => {
    collect();
    expect(await connectionsAt(site)).toBe(0);
  });
});

test("a body that is kept without its response can still be read after a collection", async () => {
  const site = await startSite();
  const open = [];
  site.handler = (_, response) => open.push(response) && response.write("a");
  const { body } = await (await inspect(site.url, { admit: anyone })).fetch("");
  collect();
  await new Promise(setImmediate);
  open[0].end("b");
  expect(await new Response(body).text()).toBe("ab");
});

test("a reset by a server that has answered is not taken for a wish for https", async () => {
  const site = await startSite();
  site.handler = (request) => request.socket.resetAndDestroy();
  const error = await (await inspect(site.url, { admit: anyone })).fetch("").catch((error) => error);
  expect([error.code, error.unsent, /https/.test(error.message)]).toEqual(["connection", undefined, false]);
});

/** A list of one server's cards. Time stands still for its connections, so none is closed for being idle. */
async function manyCardsAt(site, count, options = {}) {
  const network = new VirtualNetwork();
  const platform = { clock: network.clock, connect: ({ host, port }, ready) => connect(port, host, ready) };
  const hits = Array.from({ length: count }, (_, id) => ({
    id: `${id}`,
    url: `${site.url}/${id}.json`,
    direct: true,
  }));
  return { network, agents: await listOf(hits, { admit: anyone, platform, ...options }) };
}

/** Returns what each connection was asked for. */
function serveNamed(site, prefix = "") {
  const served = new Map();
  site.handler = ({ url, socket }, response) => {
    served.set(socket, [...(served.get(socket) ?? []), url]);
    response.setHeader("cache-control", url === "/3.json" ? "no-cache" : "max-age=60");
    response.end(JSON.stringify({ ...site.card, name: prefix + url }));
  };
  return served;
}

test.each([
  ["keeps", 40],
  ["closes", 300],
])(
  "300 cards of a server that %s its connections all arrive, over %d at most, and none stays open",
  async (way, most) => {
    const site = await startSite();
    let connections = 0;
    site.server.on("connection", () => connections++);
    site.handler = ({ url, socket }, response) =>
      response.end(JSON.stringify({ ...site.card, name: url }), () => way === "closes" && socket.destroy());
    const { agents, network } = await manyCardsAt(site, 300);
    expect(agents.snapshot().filter(({ card }) => card)).toHaveLength(300);
    expect(connections).toBeLessThanOrEqual(most);
    await network.advance(10);
    await eventually(async () => expect(await connectionsAt(site)).toBe(0));
  },
);

test("a card that came over a kept connection does not say who has the port now", async () => {
  const site = await startSite();
  const served = serveNamed(site);
  const { agents } = await manyCardsAt(site, 100);
  const last = [...served.values()].findLast(({ length }) => length > 1).at(-1);
  await agents
    .snapshot()
    .find(({ name }) => name === last)
    .fetch("");
  expect([...served.values()].flat().filter((url) => url === last)).toHaveLength(2);
});

test("a kept connection does not bring back an agent whose port another program has taken", async () => {
  const site = await startSite();
  const before = serveNamed(site);
  const { agents, network } = await manyCardsAt(site, 8, { limits: { minCardLife: 5 } });
  // This closes the listening socket alone.
  Server.prototype.close.call(site.server);
  const after = serveNamed(await startSite({ port: site.port }), "Other ");
  await agents.probe(agents.snapshot().find(({ name }) => name === "/3.json").id).catch(() => {});
  await network.advance(5);
  const timesAsked = (served) => [...served.values()].flat().filter((url) => url === "/3.json").length;
  await eventually(() => expect([before, after].map(timesAsked)).toEqual([2, 2]));
  expect(
    agents
      .snapshot()
      .map(({ name }) => name)
      .filter((name) => name.endsWith("/3.json")),
  ).toEqual(["Other /3.json"]);
});
