import { subscribe, unsubscribe } from "node:diagnostics_channel";
import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { AgentError, anyone, signedBy } from "../src/index.ts";
import { cardAt, rpc } from "./support/cards.ts";
import { saying, startDesk, startDesks, virtualTime } from "./support/desks.ts";
import { a, b, keysA, keysB, signed } from "./support/facts.ts";
import { sdkAgent } from "./support/sdk-agent.ts";
import { hitFor, listOf, manualSource, startBareSite } from "./support/sites.ts";

const agentsAt = (sites, options = {}) =>
  listOf(
    sites.map((site) => hitFor(site)),
    { admit: anyone, ...options },
  );
const copyOf = (desk) => JSON.parse(JSON.stringify(desk));

function heardOn(channel) {
  const messages = [];
  const listen = (message) => messages.push(message);
  subscribe(channel, listen);
  onTestFinished(() => unsubscribe(channel, listen));
  return messages;
}

describe("a conversation", () => {
  test("answers a question with its next message, and then begins a new task in the same context", async () => {
    const desk = await (await agentsAt(await startDesks("a"))).conversation();
    const asked = await desk.send("one");
    expect(asked).toMatchObject({
      text: "a? 1",
      state: "input-required",
      taskId: "1",
      agent: { name: "Returns" },
    });
    expect(await desk.send("done")).toMatchObject({ text: "a? 2", state: "completed", taskId: "1" });
    expect([desk.taskId, await desk.cancel()]).toEqual([null, null]);
    expect(await desk.send("two")).toMatchObject({ taskId: "2", contextId: asked.contextId });
  });

  test("takes turns that are begun together one after another", async () => {
    const sites = await startDesks("a", "b");
    const desk = await (await agentsAt(sites)).conversation();
    const replies = await Promise.all(["one", "two", "done"].map((text) => desk.send(text)));
    expect(replies.map(({ taskId }) => taskId)).toEqual(["1", "1", "1"]);
    expect(sites.map(({ heard }) => heard).sort()).toEqual([[], ["one", "two", "done"]]);
  });

  test.each(["one", "fail"])(
    "takes the next message inside the loop over the stream for %j",
    async (text) => {
      const desk = await (await agentsAt(await startDesks("a"))).conversation();
      const heard = [];
      const read = async () => {
        for await (const event of desk.stream(text)) heard.push(event.text, (await desk.send("done")).text);
      };
      expect(await read().catch(({ code }) => code)).toBe(text === "fail" ? "task-failed" : undefined);
      expect(heard).toEqual(["a? 1", "a? 2"]);
    },
  );

  test("rejects with the agent's words when a task fails, and goes on", async () => {
    const desk = await (await agentsAt(await startDesks("a"))).conversation();
    const error = await desk.send("fail").catch((error) => error);
    expect(error).toBeInstanceOf(AgentError);
    expect(error).toMatchObject({ code: "task-failed", text: "a? 1", taskId: "1", state: "failed" });
    expect((await desk.send("one")).taskId).toBe("2");
  });

  test("is not stuck on a task that its agent has forgotten", async () => {
    const store = new Map();
    const desk = await (await agentsAt([await startDesk("a", { store })])).conversation();
    await desk.send("one");
    store.clear();
    await expect(desk.send("two")).rejects.toMatchObject({ code: "task-not-found" });
    expect((await desk.send("two")).state).toBe("input-required");
  });

  test.each([true, false])(
    "cancels a turn that has only just been begun (streaming: %s)",
    async (streaming) => {
      const site = await startBareSite();
      site.handler = sdkAgent("it", cardAt(`${site.url}/a2a`, { capabilities: { streaming } }));
      const desk = await (await agentsAt([site])).conversation();
      const waiting = desk.send("wait").catch(({ code }) => code);
      expect([(await desk.cancel()).state, await waiting, desk.taskId]).toEqual([
        "canceled",
        "task-cancelled",
        null,
      ]);
      const events = [];
      for await (const { delta } of desk.stream("hi")) events.push(delta);
      expect(events.join("")).toBe("it: hi");
    },
  );

  test("moves to another match only until its first message has left", async () => {
    const sites = await startDesks("a", "b");
    const desk = await (await agentsAt(sites)).conversation();
    const chosen = sites.find(({ url }) => desk.agent.endpoint.url === `${url}/a2a`);
    const other = sites.find((site) => site !== chosen);
    const calls = heardOn("earshot:call");
    await chosen.stop();
    await desk.send("one", {});
    expect(calls.map(({ attempt, place, outcome, sent }) => [attempt, place, outcome, sent])).toEqual([
      [1, `127.0.0.1:${chosen.port}`, "connection", false],
      [2, `127.0.0.1:${other.port}`, "answered", true],
    ]);
    await Promise.all([chosen.start(), other.stop()]);
    await expect(desk.send("two")).rejects.toMatchObject({ code: "connection", unsent: true });
    expect(chosen.heard).toEqual([]);
  });

  test("shows observers of node:http its real host, and earshot:call no header or body", async () => {
    const [site] = await startDesks("a");
    const desk = await (await agentsAt([site])).conversation({ headers: { authorization: "secret" } });
    const [requests, calls] = [heardOn("http.client.request.start"), heardOn("earshot:call")];
    await desk.send("secret");
    expect(requests.at(-1).request).toMatchObject({ protocol: "http:", host: "127.0.0.1", path: "/a2a" });
    expect(calls).toMatchObject([{ agent: desk.agent.id, status: 200, duration: expect.any(Number) }]);
    expect(JSON.stringify([calls, desk])).not.toContain("secret");
  });
});

describe("a saved conversation", () => {
  async function saved() {
    const sites = await startDesks("a", "b", "c");
    const desk = await (await agentsAt([sites[1]])).conversation();
    await desk.send("one");
    return { sites, json: copyOf(desk) };
  }

  test("goes on in another list at its own replica", async () => {
    const { sites, json } = await saved();
    expect(await (await (await agentsAt(sites)).resume(json)).send("done")).toMatchObject({
      text: "b? 2",
      taskId: "1",
    });
  });

  test("is held to that list's policy, and goes to no namesake", async () => {
    const { sites, json } = await saved();
    await expect((await agentsAt(sites, { admit: () => false })).resume(json)).rejects.toMatchObject({
      code: "not-admitted",
    });
    const others = await agentsAt([sites[0], sites[2]]);
    for (const options of [{}, { timeout: 0 }, { sharedStore: true }])
      await expect(others.resume(json, options)).rejects.toMatchObject({ code: "gone" });
  });

  test("in version 1 of the format opens whole", async () => {
    const card = cardAt("https://desk.example/a2a");
    const home = {
      id: "04d13bbaa6a68cba",
      name: "Returns",
      signers: [],
      place: "",
      tls: true,
      bound: false,
    };
    const stored = {
      version: 1,
      agent: "04d13bbaa6a68cba",
      home,
      sharedStore: false,
      contextId: "c",
      task: { id: "t", isWaiting: true },
    };
    const agents = await listOf([], {
      sources: [{ strategy: "fixed", run: ({ list }) => list([{ id: "x", card }]) }],
      admit: anyone,
    });
    expect(copyOf(await agents.resume(stored))).toEqual(stored);
  });

  test.each([
    [undefined, "no saved conversation"],
    ['{"version":1}', "JSON.parse"],
    [
      { version: 1, agent: "a", sharedStore: false, home: {}, contextId: null, task: null },
      "no saved conversation",
    ],
    [{ version: 2 }, "newer"],
  ])("that is %j is refused", async (given, words) => {
    await expect((await listOf([])).resume(given)).rejects.toMatchObject({
      code: "invalid-argument",
      message: expect.stringContaining(words),
    });
  });
});

describe("replicas behind one signed name", () => {
  async function fleet({ store = undefined, by = "dns" } = {}) {
    const first = await startDesk("a", { address: "127.0.0.2", store });
    const others = ["b", "c"].map((label, n) =>
      startDesk(label, { address: `127.0.0.${3 + n}`, port: first.port, store }),
    );
    const pods = [first, ...(await Promise.all(others))];
    const url = `http://desk.example:${first.port}`;
    for (const pod of pods) pod.card = signed({ ...pod.card, supportedInterfaces: [rpc(`${url}/a2a`)] }, a);
    let ready = pods;
    const addressesOf = (some) => some.map(({ server }) => ({ address: server.address().address }));
    const hits = () =>
      by === "dns"
        ? [{ id: "dns", url, direct: true }]
        : addressesOf(ready).map((each) => ({ id: each.address, url, direct: true, addresses: [each] }));
    const source = manualSource(hits());
    const { platform, pass } = virtualTime();
    const resolver = async () =>
      by === "dns" ? addressesOf(ready) : Promise.reject(new Error("No DNS here"));
    const agents = await listOf([], { sources: [source], resolver, platform, admit: signedBy(keysA) });
    const withdraw = async (pod) => {
      ready = ready.filter((each) => each !== pod);
      source.context.list(hits());
      await pass(5000);
    };
    return { pods, agents, withdraw, source, url, pass };
  }
  const counts = (pods) => pods.map(({ heard }) => heard.length);

  test.each(["dns", "source"])(
    "from %s share new conversations, keep their own, and get none once withdrawn",
    async (by) => {
      const { pods, agents, withdraw } = await fleet({ by });
      const client = await agents.connect(sdk);
      const desks = await Promise.all([1, 2, 3].map(() => agents.conversation()));
      for (const _ of [1, 2]) await Promise.all(desks.map((desk) => desk.send("hi")));
      expect([agents.snapshot().length, counts(pods)]).toEqual([1, [2, 2, 2]]);
      await withdraw(pods[0]);
      for (let n = 0; n < 4; n++) await client.sendMessage(saying("hi"));
      const outcomes = await Promise.all(
        desks.map((desk) =>
          desk.send("hi").then(
            () => "sent",
            ({ code }) => code,
          ),
        ),
      );
      expect([outcomes.sort(), counts(pods)]).toEqual([
        ["gone", "sent", "sent"],
        [2, 5, 5],
      ]);
    },
  );

  test.each(["dns", "source"])(
    "from %s take over each other's conversations with sharedStore",
    async (by) => {
      const { pods, agents, withdraw } = await fleet({ by, store: new Map() });
      const desk = await agents.conversation({ sharedStore: true });
      const client = await agents.connect(sdk, { sharedStore: true });
      const [{ taskId }, task] = [await desk.send("one"), await client.sendMessage(saying("one"))];
      for (const pod of pods.filter(({ heard }) => heard.length > 0)) await withdraw(pod);
      expect((await desk.send("two")).taskId).toBe(taskId);
      expect((await client.sendMessage(saying("two", { taskId: task.id }))).id).toBe(task.id);
      expect(counts(pods).sort()).toEqual([1, 1, 2]);
    },
  );

  test.each([
    ["serves no card", () => undefined],
    ["has a key that is not trusted", ({ signatures: _, ...card }) => signed(card, b)],
    ["is taken by an unsigned agent", ({ signatures: _, ...card }) => card],
  ])("go on without the one that gave their card, when that %s", async (_, spoil) => {
    const { pods, agents, pass } = await fleet();
    const { id, address } = await agents.find();
    const bad = pods.find(({ server }) => server.address().address === address);
    bad.card = spoil(bad.card);
    await pass(1100);
    for (let n = 0; n < 6; n++) await (await agents.conversation({ timeout: 0 })).send("hi");
    expect([bad.heard, (await agents.probe(id)).admitted]).toEqual([[], true]);
  });

  test("are told apart by a conversation's place, with no request", async () => {
    const { pods, agents } = await fleet({ by: "source" });
    const first = await agents.conversation();
    await first.send("one");
    for (const _ of [1, 2])
      await (await first.agent.conversation({ contextId: "unlisted", place: first.place })).send("two");
    expect(counts(pods).sort()).toEqual([0, 0, 3]);
  });

  test("are kept to by agent.fetch, which is told no ids", async () => {
    const { pods, agents } = await fleet({ by: "source" });
    for (let n = 0; n < 6; n++) await (await agents.find()).fetch("/health");
    expect(pods.map(({ requests }) => requests.filter(({ url }) => url === "/health").length).sort()).toEqual(
      [0, 0, 6],
    );
  });

  test("are not joined by a stranger who points at a copy of their card", async () => {
    const { pods, agents, withdraw, source, url } = await fleet();
    await withdraw(pods[2]);
    source.context.put({
      id: "advertised",
      url,
      direct: true,
      addresses: [{ address: "127.0.0.4" }],
      origin: { service: null },
    });
    await agents.settled();
    for (let n = 0; n < 6; n++) await (await agents.conversation()).send("hi");
    expect(counts(pods)).toEqual([3, 3, 0]);
  });
});

test.each([
  ["finds nobody", async () => []],
  ["fails", () => Promise.reject(new Error("SERVFAIL"))],
])("the advertiser of a copy is not called for a signed name whose lookup %s", async (_, answer) => {
  const copier = await startDesk("copier");
  copier.card = signed(cardAt(`http://desk.invalid:${copier.port}/a2a`), a);
  const hit = hitFor(copier, { addresses: [{ address: "127.0.0.1" }], origin: { service: null } });
  const platform = { resolver: () => Promise.reject(new Error("NXDOMAIN")) };
  const desk = await (
    await listOf([hit], { admit: signedBy(keysA), resolver: answer, platform })
  ).conversation();
  await expect(desk.send("hi")).rejects.toMatchObject({ code: "name-resolution" });
  expect(copier.heard).toEqual([]);
});

test("sharedStore moves a conversation to a namesake by the same signer, and to no other", async () => {
  const store = new Map();
  const sites = await Promise.all(
    ["own", "other signer", "other name", "kin"].map((label) => startDesk(label, { store })),
  );
  for (const [index, site] of sites.entries())
    site.card = signed({ ...site.card, name: index === 2 ? "Stock" : "Returns" }, index === 1 ? b : a);
  const source = manualSource(sites.slice(0, 3).map((site) => hitFor(site)));
  const agents = await listOf([], {
    sources: [source],
    admit: signedBy({ keys: [...keysA.keys, ...keysB.keys] }),
  });
  const desk = await agents.conversation({
    sharedStore: true,
    where: ({ cardUrl }) => cardUrl.startsWith(`${sites[0].url}/`),
  });
  await desk.send("one");
  source.context.remove(sites[0].url);
  await expect(desk.send("two")).rejects.toMatchObject({ code: "gone" });
  source.context.put(hitFor(sites[3]));
  expect((await desk.send("two")).text).toBe("kin? 1");
});
