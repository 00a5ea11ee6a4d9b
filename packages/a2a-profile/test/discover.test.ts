import { describe, expect, test, vi } from "vitest";
import { cardAt } from "../../agent-directory/test/support/cards.ts";
import {
  advertise,
  anyone,
  discover,
  generateKey,
  localLink,
  publicKeys,
  signCard,
  signedBy,
} from "../src/index.ts";
import {
  CARD_PATH,
  eventually,
  hitFor,
  loopbackStage,
  manualSource,
  record,
  serviceFor,
  startSite,
} from "./support/stage.ts";

const namesIn = (agents) =>
  agents
    .snapshot()
    .map(({ name }) => name)
    .sort();

describe("the link", () => {
  test("[a2a-4-a] [a2a-5-b] lists an agent with its card, until it says goodbye", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    const publication = await stage.publish(site, { name: "Returns v1.2" });
    const agents = await stage.discover({ admit: anyone });
    const events = record(agents);
    const agent = await agents.find();
    const cardUrl = `http://${publication.host.toLowerCase()}:${site.port}${CARD_PATH}`;
    expect(agent).toMatchObject({
      name: "Returns v1.2",
      cardUrl,
      card: site.card,
      doors: [{ strategy: "mdns" }],
    });
    await stage.network.run(publication.close());
    await stage.network.advance(1500);
    expect(events).toEqual(["added", "removed goodbye"]);
    await expect(agent.fetch("/a2a")).rejects.toMatchObject({ code: "gone" });
  });

  test("[a2a-3.2-b] leaves out our own agent though it was renamed, and keeps its namesake on this host", async () => {
    const [stage, theirs, ours] = [loopbackStage(), await startSite(), await startSite()];
    const agents = await stage.discover();
    await stage.publish(theirs);
    const own = await stage.network.run(
      advertise({ server: ours.server, card: ours.card, mdns: stage.mdns }),
    );
    expect(own.name).toBe("Returns (2)");
    expect(namesIn(await stage.discover({ includeOwn: true }))).toEqual(["Returns", "Returns (2)"]);
    await agents.settled();
    expect(agents.snapshot()).toMatchObject([{ service: { port: theirs.port } }]);
  });

  test("fetches again when the advertisement changes", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    const own = await stage.network.run(
      advertise({ server: site.server, card: site.card, mdns: stage.mdns }),
    );
    const agents = await stage.discover({ includeOwn: true });
    site.card = { ...site.card, version: "2.0.0" };
    own.update({ card: site.card });
    await stage.network.advance(3000);
    await eventually(() => expect(agents.snapshot()).toMatchObject([{ card: { version: "2.0.0" } }]));
  });

  test("[a2a-6-a] discovery alone admits nobody, and asks for nothing but the card", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    await stage.publish(site);
    const [agent] = (await stage.discover()).snapshot();
    expect(agent).toMatchObject({
      admitted: false,
      signature: { status: "unsigned" },
      endpoint: { bound: false },
    });
    await expect(agent.fetch("/a2a", { method: "POST" })).rejects.toMatchObject({ code: "not-admitted" });
    await expect(agent.pickEndpoint()).rejects.toThrow(/not admitted/);
    expect(site.requests.map(({ method, url }) => `${method} ${url}`)).toEqual([`GET ${CARD_PATH}`]);
  });

  test("closing leaves no timer", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    const agents = await stage.discover({
      sources: [localLink(), manualSource([hitFor(site)])],
      healthInterval: 1000,
    });
    await agents.close();
    await stage.network.run(stage.mdns.close());
    expect(stage.network.pendingTimers).toBe(0);
    await expect(agents.find()).rejects.toMatchObject({ code: "closed" });
  });
});

describe("liveness", () => {
  const tick = (stage, check) =>
    eventually(async () => {
      await stage.network.advance(100);
      check();
    });

  test("a health check removes a dead agent whose responder lives on, and brings it back", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    await stage.publish(site);
    const agents = await stage.discover({ admit: anyone, healthInterval: 1000 });
    const events = record(agents);
    const agent = await agents.find();
    await site.stop();
    await stage.network.advance(1000);
    await eventually(() => expect(events).toEqual(["added", "removed unreachable"]));
    await site.start();
    await tick(stage, () => expect(events).toEqual(["added", "removed unreachable", "added"]));
    expect((await agent.fetch("/a2a")).status).toBe(404);
  });

  test("a failed call has the hit reconfirmed and the card checked, and the next call need not wait", async () => {
    const [stage, site, reconfirm] = [loopbackStage(), await startSite(), vi.fn()];
    const agents = await stage.discover({
      admit: anyone,
      sources: [manualSource([hitFor(site, { reconfirm })])],
    });
    const agent = await agents.find();
    await site.stop();
    await expect(agent.fetch("/a2a")).rejects.toMatchObject({ code: "connection" });
    expect(reconfirm).toHaveBeenCalled();
    await eventually(() =>
      expect(agents.get(agent.id)).toMatchObject({ card: null, problems: [{ code: "connection" }] }),
    );
    await site.start();
    expect((await agent.fetch("/a2a")).status).toBe(404);
  });

  test("an agent that was down at first is tried again", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    await site.stop();
    const agents = await stage.discover({ sources: [manualSource([hitFor(site)])] });
    expect(agents.snapshot()).toMatchObject([{ card: null }]);
    await site.start();
    await tick(stage, () => expect(agents.snapshot()).toMatchObject([{ card: site.card }]));
  });
});

describe("sources together", () => {
  const embedded = (name) => ({ id: name, card: cardAt("https://agent.example.com/", { name }) });

  test("one that fails is reported and retried with back-off; its hits stay and the others carry on", async () => {
    const [stage, onError, times] = [loopbackStage(), vi.fn(), []];
    const flaky = {
      strategy: "flaky",
      refresh: 1000,
      run({ list, clock }) {
        times.push(clock.now());
        if (times.length === 1) return list([embedded("Old")]);
        if (times.length === 5) throw Object.assign(new Error("slow down"), { retryAfter: 20_000 });
        if (times.length < 5) throw new Error("down");
        list([embedded("New")]);
      },
    };
    const agents = await stage.discover({ sources: [flaky, manualSource([embedded("Other")])], onError });
    await stage.network.advance(15_000);
    expect(namesIn(agents)).toEqual(["Old", "Other"]);
    expect(onError.mock.calls[0]).toMatchObject([{ code: "source-failed" }, flaky]);
    expect(agents.trace().sources).toMatchObject([
      { error: expect.stringContaining("slow down") },
      { error: null },
    ]);
    await stage.network.advance(15_000);
    expect(times.slice(1, 6).map((time, n) => Math.floor((time - times[n] + 1) / 1000))).toEqual([
      1, 1, 2, 4, 20,
    ]);
    expect(namesIn(agents)).toEqual(["New", "Other"]);
    expect(agents.trace().sources[0].error).toBeNull();
  });

  test("one that hangs is given up and tried again", async () => {
    const [{ network, mdns }, signals] = [loopbackStage(), []];
    const hanging = {
      strategy: "slow",
      timeout: 2000,
      run: ({ signal }) => new Promise(() => signals.push(signal)),
    };
    const agents = discover({ mdns, sources: [hanging] });
    await expect(network.run(agents.ready())).rejects.toMatchObject({ code: "timeout" });
    await network.advance(1500);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    await agents.close();
    expect(signals[1].aborted).toBe(true);
  });

  test("hits past the limit are reported once and left out", async () => {
    const onError = vi.fn();
    const sources = [manualSource(["A", "B", "C", "D"].map(embedded))];
    expect(namesIn(await loopbackStage().discover({ sources, limits: { maxHits: 2 }, onError }))).toEqual([
      "A",
      "B",
    ]);
    expect(onError.mock.calls).toMatchObject([[{ code: "too-large" }, {}]]);
  });

  test("an agent behind two doors is listed once, and stays when one closes", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    await stage.publish(site, { name: "On the link" });
    const byUrl = manualSource([hitFor(site)]);
    const agents = await stage.discover({ sources: [localLink(), byUrl] });
    const [{ id, name, doors }] = agents.snapshot();
    expect([namesIn(agents), doors.map(({ strategy }) => strategy).sort()]).toEqual([
      ["On the link"],
      ["manual", "mdns"],
    ]);
    byUrl.context.list([]);
    expect(agents.snapshot()).toMatchObject([{ id, name, doors: [{ strategy: "mdns" }] }]);
  });

  test("the same bound endpoint merges, and entries part when it no longer does", async () => {
    const [key, site, mirror] = [generateKey(), await startSite(), await startSite()];
    const own = mirror.card;
    site.card = signCard(site.card, key).card;
    mirror.card = site.card;
    const sources = [
      manualSource([hitFor(site), hitFor(mirror), { id: "embedded", card: site.card, direct: true }]),
    ];
    const agents = await loopbackStage().discover({ sources, admit: signedBy(publicKeys(key)) });
    expect(agents.snapshot().map(({ doors }) => doors.length)).toEqual([3]);
    mirror.card = own;
    await agents.probe(agents.snapshot()[0].id);
    expect(agents.snapshot().map(({ doors, admitted }) => [doors.length, admitted])).toEqual([
      [2, true],
      [1, false],
    ]);
  });

  test("a stranger cannot join an entry by its name, its unsigned endpoint or its host name", async () => {
    const [site, stranger] = [await startSite(), await startSite()];
    stranger.card = site.card;
    const service = serviceFor(site, {
      host: "localhost",
      addresses: [{ address: "127.0.0.2", interface: null }],
    });
    const sources = [
      manualSource([hitFor(site, { url: `http://localhost:${site.port}` })]),
      manualSource(
        [hitFor(stranger), { id: "x", service, direct: true }, { id: "y", card: site.card }],
        "others",
      ),
    ];
    const agents = await loopbackStage().discover({ sources });
    expect(agents.snapshot().map(({ doors }) => doors.length)).toEqual([1, 1, 1, 1]);
  });

  test("two instances with one card URL are two doors of one agent", async () => {
    const [stage, site] = [loopbackStage(), await startSite()];
    for (const name of ["A", "B"]) await stage.publish(site, { name });
    expect((await stage.discover()).snapshot().map(({ doors }) => doors.length)).toEqual([2]);
  });
});

test.each([
  { sources: [localLink] },
  { admit: true },
  { keys: "jwks.json" },
  { healthInterval: 0 },
  { limits: { fetchTimeout: Number.NaN } },
  { limits: { timeout: 1 } },
])("discover refuses bad options at once (%#)", (options) => {
  expect(() => discover({ sources: [], ...options })).toThrow(
    expect.objectContaining({ code: "invalid-argument" }),
  );
});

test("an agent that says goodbye and comes back is called through the object that was held", async () => {
  const [stage, site] = [loopbackStage(), await startSite()];
  const publication = await stage.publish(site);
  const agents = await stage.discover({ admit: anyone });
  const held = await agents.find();
  await stage.network.run(publication.close());
  await stage.network.advance(2000);
  expect(agents.snapshot()).toEqual([]);
  await stage.publish(site);
  await stage.network.advance(2000);
  await agents.settled();
  expect((await held.fetch("")).status).toBe(404);
});
