import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, test } from "vitest";
import { Lan, until } from "../src/lan/index.ts";
import { stage } from "./cli/stage.ts";

const file = (path) => fileURLToPath(new URL(path, import.meta.url));
const PYTHON = file("../.peers/fasta2a/bin/python");

/** Asks in one process, and goes on in another. Each prints a line of JSON at its end. */
async function converse(host, onFirstChunk = () => {}) {
  const opening = `
    import { anyone, discover } from "@earshot/a2a-profile";
    const agents = discover({ admit: anyone });`;
  const lastWords = async (running) => JSON.parse(await running.waitForLine(/^\{/, { timeout: 60_000 }));
  const asked = await lastWords(
    host.script(`${opening}
      const desk = await agents.conversation({ about: "who books teas?", timeout: 30_000 });
      const { text, state } = await desk.send("tea");
      console.log(JSON.stringify({ text, state, desk }));`),
  );
  const second = host.script(`${opening}
    const desk = await agents.resume(${JSON.stringify(asked.desk)}, { timeout: 30_000 });
    const deltas = [];
    for await (const { delta } of desk.stream("large")) if (delta && deltas.push(delta) === 1) console.log("first chunk");
    const waiting = desk.send("wait").catch((error) => error.code);
    await desk.cancel();
    console.log(JSON.stringify({ deltas, cancelled: await waiting, isSameContext: desk.contextId === ${JSON.stringify(asked.desk.contextId)} }));`);
  await second.waitForLine("first chunk", { timeout: 60_000 });
  onFirstChunk();
  return { question: asked.text, state: asked.state, ...(await lastWords(second)) };
}

const ENDING = { state: "input-required", cancelled: "task-cancelled", isSameContext: true };

describe.concurrent("a question, a streamed answer and a cancel", () => {
  const ways = ["JSONRPC", "HTTP+JSON"].flatMap((binding) => [
    ["1.3", binding, "1.0"],
    ["0.3", binding, "0.3"],
  ]);
  test.for(ways)("with the JS SDK %s over %s", async (way, { expect }) => {
    await using lan = await Lan.create({ hosts: 2 });
    const shop = lan.host(1).node(file("agents/tea-shop.ts"), way);
    await shop.waitForLine("ready", { timeout: 60_000 });
    expect(await converse(lan.host(2), () => shop.writeLine("go"))).toEqual({
      question: "Assam\nWhich size?",
      deltas: ["Boo", "ked."],
      ...ENDING,
    });
  });

  test.skipIf(!existsSync(PYTHON))("with FastA2A, which does not stream", async (context) => {
    const { lan, start, run } = await stage(context, { hosts: 2 });
    const host = lan.host(1);
    host.spawn(PYTHON, [file("agents/fasta2a_agent.py"), host.ipv4, "8080"]);
    const isUp = async () => (await run(host, "inspect", `http://${host.ipv4}:8080`)).code === 0;
    await until("FastA2A to listen", isUp, { timeout: 60_000 });
    start(host, "advertise", `http://${host.ipv4}:8080`);
    context
      .expect(await converse(lan.host(2)))
      .toEqual({ question: "Which size?", deltas: ["Booked."], ...ENDING });
  });
});

test("settled() has all five agents on the link", async ({ expect }) => {
  await using lan = await Lan.create({ hosts: 2 });
  const advertiser = lan.host(1).script(`
    import { createServer } from "node:http";
    import { advertise, cardHandler } from "@earshot/a2a-profile";
    import { cardAt } from "@earshot/agent-directory-fixtures/cards";
    await Promise.all([1, 2, 3, 4, 5].map((n) => {
      const card = cardAt("http://localhost:800" + n, { name: "Agent " + n });
      return advertise({ server: createServer(cardHandler(card)).listen(8000 + n), card });
    }));
    console.log("ready");`);
  await advertiser.waitForLine("ready", { timeout: 60_000 });
  const caller = lan.host(2).script(`
    import { discover } from "@earshot/a2a-profile";
    const agents = discover().unref();
    await agents.ready();
    await agents.settled();
    console.log("listed", agents.snapshot().length);`);
  expect(await caller.waitForLine("listed", { timeout: 60_000 })).toBe("listed 5");
});
