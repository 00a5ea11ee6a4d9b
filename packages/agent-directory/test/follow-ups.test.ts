import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, test } from "vitest";
import { inTurn, Router } from "../src/call/router.ts";
import { anyone } from "../src/index.ts";
import { certificateAuthority } from "./support/certificates.ts";
import { saying, startDesk, startDesks } from "./support/desks.ts";
import { hitFor, listOf, manualSource } from "./support/sites.ts";

const agentsAt = (sites, options = {}) =>
  listOf(
    sites.map((site) => hitFor(site)),
    { admit: anyone, ...options },
  );
const clientAt = async (sites, options = {}) => (await agentsAt(sites)).connect(sdk, options);
const whoAnswered = (task) => task.status.message.parts[0].content.value.replace(/\?.*/, "");
const idsOf = ({ id, contextId }) => ({ taskId: id, contextId });

describe("two replicas that each number a task 1", () => {
  test("are not sent a cancel that could be meant for either, and get the follow-ups that name a context", async () => {
    const sites = await startDesks("a", "b");
    const client = await clientAt(sites);
    const tasks = [await client.sendMessage(saying("one")), await client.sendMessage(saying("one"))];
    await expect(client.cancelTask({ id: "1" })).rejects.toMatchObject({ code: "ambiguous", unsent: true });
    for (const task of tasks)
      expect(whoAnswered(await client.sendMessage(saying("two", idsOf(task))))).toBe(whoAnswered(task));
    expect(sites.map(({ heard }) => heard)).toEqual([
      ["one", "two"],
      ["one", "two"],
    ]);
  });

  test("are each cancelled by their own conversation, though their contexts are numbered too", async () => {
    const sites = await Promise.all(["a", "b"].map((label) => startDesk(label, { numbersContexts: true })));
    const agents = await agentsAt(sites);
    const desks = [await agents.conversation(), await agents.conversation()];
    const [{ text }] = [await desks[0].send("one"), await desks[1].send("one")];
    expect(await desks[0].cancel()).toMatchObject({ state: "canceled" });
    expect(sites.map(({ heard }) => heard.includes("cancel 1"))).toEqual([text[0] === "a", text[0] === "b"]);
  });
});

describe("a second worker", () => {
  async function begun() {
    const sites = await startDesks("a", "b", "c");
    const task = await (await clientAt([sites[1]])).sendMessage(saying("one"));
    return { sites, task };
  }

  test.each([
    ["task and context", idsOf],
    ["task", ({ id }) => ({ taskId: id })],
    ["context", ({ contextId }) => ({ contextId })],
  ])("finds the owner of a %s, and sends the message to nobody else", async (_, pick) => {
    const { sites, task } = await begun();
    await (await clientAt(sites)).sendMessage(saying("two", pick(task)));
    expect(sites.map(({ heard }) => heard)).toEqual([[], ["one", "two"], []]);
  });

  test.each(["before", "after"])(
    "says that an owner which stopped %s it looked cannot be reached",
    async (when) => {
      const { sites, task } = await begun();
      if (when === "before") await sites[1].stop();
      const client = await clientAt(sites);
      await sites[1].stop();
      for (const call of [
        () => client.sendMessage(saying("two", idsOf(task))),
        () => client.getTask({ id: task.id }),
      ])
        await expect(call()).rejects.toMatchObject({ code: "owner-unreachable", unsent: true });
    },
  );

  test("says that there is no such task once all have said so", async () => {
    const client = await clientAt((await begun()).sites);
    await expect(client.getTask({ id: "9" })).rejects.toMatchObject({ reason: "TASK_NOT_FOUND" });
  });

  test("does not take a lone replica's task 1 for the one that it is given", async () => {
    const { sites, task } = await begun();
    await (await clientAt([sites[0]])).sendMessage(saying("another's"));
    await expect((await clientAt([sites[0]])).sendMessage(saying("two", idsOf(task)))).rejects.toMatchObject({
      code: "task-not-found",
    });
    expect(sites[0].heard).toEqual(["another's"]);
  });

  test("does not give a context to the one replica that is left, unless the caller has chosen it", async () => {
    const { sites, task } = await begun();
    const agents = await agentsAt([sites[0]]);
    await expect(agents.conversation({ contextId: task.contextId })).rejects.toMatchObject({
      code: "ambiguous",
    });
    expect((await (await agents.find()).conversation({ contextId: "mine" })).contextId).toBe("mine");
  });

  test("opens a conversation in a context only where it is, or not at all", async () => {
    const { sites, task } = await begun();
    const agents = await agentsAt(sites);
    expect((await (await agents.conversation({ contextId: task.contextId })).send("two")).text).toBe("b? 2");
    await expect(agents.conversation({ contextId: "unheard of" })).rejects.toMatchObject({
      code: "ambiguous",
    });
  });
});

test("a context of the caller's whose first message was never sent begins wherever the next one goes", async () => {
  const [dead, living] = await startDesks("dead", "living");
  const source = manualSource([hitFor(dead)]);
  const agents = await listOf([], { sources: [source], admit: anyone });
  const client = await agents.connect(sdk);
  await dead.stop();
  await expect(client.sendMessage(saying("one", { contextId: "mine" }))).rejects.toMatchObject({
    unsent: true,
  });
  source.context.put(hitFor(Object.assign(living, { card: { ...living.card, name: "Another" } })));
  await agents.settled();
  expect(whoAnswered(await client.sendMessage(saying("one", { contextId: "mine" })))).toBe("living");
});

test("a request does not fail over from an agent with TLS to one without", async () => {
  const { ca, issue } = certificateAuthority();
  const [secure, plain] = [await startDesk("secure", { tls: issue("127.0.0.1") }), await startDesk("plain")];
  const client = await (await agentsAt([plain, secure], { ca })).connect(sdk);
  for (const _ of [1, 2]) await client.sendMessage(saying("one"));
  await secure.stop();
  await expect(client.sendMessage(saying("two"))).rejects.toMatchObject({ unsent: true });
  expect(plain.heard).toEqual([]);
});

test("a method that a newer SDK adds is routed like the rest, and its transport sends nothing", async () => {
  class Client extends sdk.Client {
    peek(params, options) {
      return this.transport.getTask(params, options);
    }
  }
  class ClientFactory extends sdk.ClientFactory {
    createFromAgentCard = async (card) =>
      Object.setPrototypeOf(await super.createFromAgentCard(card), Client.prototype);
  }
  const sites = await startDesks("a", "b", "c");
  await (await clientAt([sites[2]])).sendMessage(saying("one"));
  const client = await (await agentsAt(sites)).connect({ ...sdk, ClientFactory });
  expect(whoAnswered(await client.peek({ id: "1" }))).toBe("c");
  await expect(client.transport.getTask({ id: "1" })).rejects.toMatchObject({ code: "invalid-argument" });
});

describe("the router", () => {
  const routerWith = (...claims) => {
    const router = new Router((a, b) => a === b);
    for (const [taskId, contextId, home] of claims) router.learn({ taskId, contextId }, home);
    return router;
  };

  test.each([
    [{ taskId: "1" }, "ambiguous"],
    [{ taskId: "1", contextId: "x" }, "a"],
    [{ taskId: "1", contextId: "z" }, "unknown"],
    [{ taskId: "7", contextId: "y" }, "b"],
    [{ taskId: "7", contextId: "both" }, "unknown"],
    [{ taskId: "2", contextId: "both" }, "a"],
    [{ contextId: "both" }, "ambiguous"],
    // Task ids and context ids are apart.
    [{ contextId: "2" }, "unknown"],
    [{}, "unknown"],
  ])("sends %j to: %s", (ids, where) => {
    const routing = routerWith(
      ["1", "x", "a"],
      ["1", "y", "b"],
      ["2", "both", "a"],
      ["3", "both", "b"],
    ).route(ids);
    expect(routing.home ?? routing.type).toBe(where);
  });

  test("looks at as few of 5,000 as of 8 to choose one", () => {
    const looks = (count) => {
      const seen = new Set();
      inTurn([...Array(count).keys()], { next: 0 }, (item) => seen.add(item) && 0).next();
      return seen.size;
    };
    expect(looks(5000)).toBe(looks(8));
  });
});
