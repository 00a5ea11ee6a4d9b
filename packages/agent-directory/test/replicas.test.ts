import { Message } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { anyone, discover, inspect } from "../src/index.ts";
import { cardAt, rpc } from "./support/cards.ts";
import { certificateAuthority } from "./support/certificates.ts";
import { converse, sdkAgent } from "./support/sdk-agent.ts";
import { eventually, hitFor, listOf, manualSource, startBareSite, startSite } from "./support/sites.ts";

const posts = (site) => site.requests.filter(({ method }) => method === "POST").length;
const message = (more = {}) => ({
  message: Message.fromJSON({
    messageId: crypto.randomUUID(),
    role: "ROLE_USER",
    parts: [{ text: "hi" }],
    ...more,
  }),
});
const whoAnswered = (task) => task.status.message.parts[0].content.value.replace(/:.*/, "");

/** Agents on the SDK that answer with their label. */
async function fleet(protocols = { a: {}, b: {}, c: {} }) {
  const sites = [];
  for (const [label, protocol] of Object.entries(protocols)) {
    const site = await startSite();
    const card = cardAt("", { name: label, supportedInterfaces: [rpc(`${site.url}/a2a`, protocol)] });
    sites.push(Object.assign(site, { card: undefined, handler: sdkAgent(label, card) }));
  }
  return sites;
}

describe("a card that lists two URLs", () => {
  async function pair() {
    const sites = await fleet({ a: {}, b: {} });
    const card = cardAt("", { supportedInterfaces: sites.map(({ url }) => rpc(`${url}/a2a`)) });
    sites[0].card = card;
    const agents = await listOf([hitFor(sites[0])], { admit: anyone, healthInterval: 20 });
    return { sites, agents, agent: await agents.find() };
  }

  test("is called at the second while the first, which served it, is dead, and leaves when both are", async () => {
    const { sites, agents, agent } = await pair();
    const client = await agent.connect(sdk);
    expect(whoAnswered(await client.sendMessage(message()))).toBe("a");
    await sites[0].stop();
    for (let n = 0; n < 20; n++)
      expect(await converse(client)).toMatchObject({ sent: "b: hello", streamed: "b: stream" });
    await agent.fetch("/a2a/tasks?x=1");
    expect(sites[1].requests.at(-1).url).toBe("/a2a/tasks?x=1");
    await sites[1].stop();
    await eventually(() => expect(agents.snapshot()).toEqual([]));
  });

  test.each([
    ["breaks off", (request) => request.socket.destroy()],
    ["is answered 502", (_, response) => response.writeHead(502).end()],
  ])("is not sent a message again that %s", async (_, handler) => {
    const { sites, agent } = await pair();
    sites[0].handler = handler;
    const client = await agent.connect(sdk);
    await expect(client.sendMessage(message())).rejects.toSatisfy((error) => !error.unsent);
    expect(sites.map(posts)).toEqual([1, 0]);
    expect(whoAnswered(await client.sendMessage(message()))).toBe("b");
  });

  test("is not called in cleartext because its https endpoint is down", async () => {
    const { ca, issue } = certificateAuthority();
    const [secure, plain] = [await startSite({ tls: issue("127.0.0.1") }), await startSite()];
    plain.card.supportedInterfaces.unshift(rpc(`${secure.url}/a2a`));
    const agent = await inspect(plain.url, { ca, admit: anyone });
    await secure.stop();
    await expect(agent.fetch("", { method: "POST" })).rejects.toMatchObject({
      errno: "ECONNREFUSED",
      unsent: true,
    });
    await expect((await agent.connect(sdk)).sendMessage(message())).rejects.toMatchObject({ unsent: true });
    expect(posts(plain)).toBe(0);
  });
});

describe("a list's client", () => {
  const MIXED = {
    a: {},
    b: { protocolBinding: "HTTP+JSON" },
    c: { protocolVersion: "0.3" },
    d: { protocolBinding: "HTTP+JSON", protocolVersion: "0.3" },
  };
  const clientFor = async (sites, admit = anyone) =>
    (
      await listOf(
        sites.map((site) => hitFor(site)),
        { admit },
      )
    ).connect(sdk, { tags: ["returns"] });

  test("spreads conversations over all bindings and versions, and keeps each where it began", async () => {
    const client = await clientFor(await fleet(MIXED));
    expect(client).toBeInstanceOf(sdk.Client);
    const tasks = await Promise.all(Array.from({ length: 8 }, () => client.sendMessage(message())));
    expect(tasks.map(whoAnswered).sort().join("")).toBe("aabbccdd");
    for (const task of tasks.toReversed()) {
      expect(whoAnswered(await client.sendMessage(message({ contextId: task.contextId })))).toBe(
        whoAnswered(task),
      );
      expect((await client.getTask({ id: task.id })).id).toBe(task.id);
    }
  });

  test("keeps a context that the caller names, and one that a stream began", async () => {
    const client = await clientFor(await fleet());
    const named = await Promise.all([1, 2, 3].map(() => client.sendMessage(message({ contextId: "mine" }))));
    expect(new Set(named.map(whoAnswered)).size).toBe(1);
    const events = [];
    for await (const { payload } of client.sendMessageStream(message())) events.push(payload.value);
    const next = await client.sendMessage(message({ contextId: events[0].contextId }));
    expect(whoAnswered(next)).toBe(whoAnswered(events.at(-1)));
  });

  test("looks for a task that another client began", async () => {
    const sites = await fleet();
    const { id } = await (await clientFor([sites[2]])).sendMessage(message());
    expect(whoAnswered(await (await clientFor(sites)).getTask({ id }))).toBe("c");
  });

  test.each(Object.keys(MIXED))(
    "passes over %s when it is dead, but does not move its conversations",
    async (label) => {
      const sites = await fleet({ [label]: MIXED[label], z: {} });
      const client = await clientFor(sites);
      const { contextId } = await client.sendMessage(message());
      await sites[0].stop();
      for (let n = 0; n < 4; n++) expect(whoAnswered(await client.sendMessage(message()))).toBe("z");
      await expect(client.sendMessage(message({ contextId }))).rejects.toMatchObject({ code: "connection" });
      expect(posts(sites[1])).toBe(4);
    },
  );

  test("follows agents as they come and go, and sends nothing to one that is not admitted", async () => {
    const [a, b, c] = await fleet();
    const source = manualSource([hitFor(a), hitFor(c)]);
    const agents = await listOf([], { sources: [source], admit: ({ name }) => name !== "c" });
    const client = await agents.connect(sdk);
    source.context.list([hitFor(c)]);
    await expect(client.sendMessage(message())).rejects.toMatchObject({ code: "not-admitted" });
    source.context.put(hitFor(b));
    await agents.settled();
    expect([whoAnswered(await client.sendMessage(message())), posts(c)]).toEqual(["b", 0]);
  });
});

describe("a call under way", () => {
  async function calling() {
    const site = await startSite();
    const responses = [];
    site.handler = (request, response) =>
      responses.push(request.url === "/stream" ? response.write("x") && response : response);
    const source = manualSource([hitFor(site)]);
    const agents = await listOf([], { sources: [source], admit: anyone, healthInterval: 20 });
    const agent = await agents.find();
    const calls = ["/call", "/stream"]
      .map(async (path) => (await agent.fetch(path)).text().catch((error) => error.code))
      .map((call) => call.catch((error) => error.code));
    await eventually(() => expect(responses).toHaveLength(2));
    return { site, source, agents, responses, outcomes: Promise.all(calls) };
  }

  test("ends with `gone` when the health check finds silence", async () => {
    const { site, outcomes } = await calling();
    site.card = undefined;
    expect(await outcomes).toEqual(["gone", "gone"]);
  });

  test.each([
    ["says goodbye", ({ source, site }) => source.context.remove(site.url, "goodbye")],
    ["stops listening", ({ site }) => site.server.close()],
  ])("is finished by an agent that %s", async (_, leave) => {
    const scene = await calling();
    leave(scene);
    await eventually(() => expect(scene.agents.snapshot()).toEqual([]));
    for (const response of scene.responses) response.end("done");
    expect(await scene.outcomes).toEqual(["done", "xdone"]);
  });
});

test("an agent that goes and comes back unchanged is called through the object that was held", async () => {
  const site = await startSite();
  const source = manualSource([hitFor(site, { id: "first" })]);
  const agents = await listOf([], { sources: [source], admit: anyone });
  const held = await agents.find();
  source.context.list([]);
  await expect(held.fetch("")).rejects.toMatchObject({ code: "gone" });
  source.context.put(hitFor(site, { id: "second" }));
  await agents.settled();
  expect((await held.fetch("")).status).toBe(404);
});

test("settled() does not wait for a hit that was removed while another's card was on its way", async () => {
  const [slow, silent] = [await startBareSite(() => {}), await startBareSite(() => {})];
  const source = manualSource([hitFor(slow), hitFor(silent)]);
  const agents = discover({ sources: [source] });
  onTestFinished(() => agents.close());
  const settled = agents.settled({ signal: AbortSignal.timeout(3000) });
  await eventually(() => expect(slow.requests).toHaveLength(1));
  source.context.remove(silent.url);
  await slow.stop();
  await expect(settled).resolves.toBeUndefined();
});
