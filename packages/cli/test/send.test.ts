import { Writable } from "node:stream";
import { json } from "node:stream/consumers";
import { advertise } from "@earshot/a2a-profile";
import { VirtualNetwork } from "@earshot/mdns/testing";
import { describe, expect, test } from "vitest";
import { cardAt, rpc } from "../../agent-directory/test/support/cards.ts";
import { certificateAuthority } from "../../agent-directory/test/support/certificates.ts";
import { sdkAgent } from "../../agent-directory/test/support/sdk-agent.ts";
import { eventually, startBareSite, startSite } from "../../agent-directory/test/support/sites.ts";
import { Terminal } from "../src/terminal/terminal.ts";
import { earshot, main, paced, scratch, start, stream } from "./harness.ts";

const WAYS = ["JSONRPC", "HTTP+JSON"].flatMap((binding) =>
  ["1.0", "0.3"].flatMap((version) => [true, false].map((streaming) => [binding, version, streaming])),
);

async function sdkSite(
  protocolBinding = "JSONRPC",
  protocolVersion = "1.0",
  streaming = true,
  tls = undefined,
) {
  const site = await startSite({ tls });
  const supportedInterfaces = [rpc(`${site.url}/a2a`, { protocolBinding, protocolVersion })];
  const card = cardAt("", { supportedInterfaces, capabilities: { streaming } });
  return Object.assign(site, { card: undefined, own: card, handler: sdkAgent("it", card) });
}

/** An agent whose stream is these results, written a few bytes at a time. */
async function scripted(...results) {
  const site = await startSite();
  site.handler = async (request, response) => {
    site.asked = await json(request);
    response.setHeader("content-type", "text/event-stream");
    const events = results.map(
      (result) => `: ping\r\n\r\ndata: ${JSON.stringify({ jsonrpc: "2.0", id: 1, result })}\r\n\r\n`,
    );
    for (const byte of Buffer.from(events.join(""))) response.write(Uint8Array.of(byte));
    response.end();
  };
  return site;
}

const ids = { taskId: "t1", contextId: "c1" };
const status = (state, text) => ({
  statusUpdate: {
    ...ids,
    status: { state: `TASK_STATE_${state}`, message: text && { messageId: text, parts: [{ text }] } },
  },
});
const chunk = (text, append) => ({
  artifactUpdate: { ...ids, append, artifact: { artifactId: "a", parts: [{ text }] } },
});

describe.each(WAYS)("over %s %s, streaming: %s", (...way) => {
  test("prints the reply, and the state of its task", async () => {
    const { status, stdout, stderr } = await earshot("send", (await sdkSite(...way)).url, "héllo");
    expect({ status, stdout }).toEqual({ status: 0, stdout: "it: héllo\n" });
    expect(stderr).toMatch(/: completed\nTo go on, add: --context [\w-]+\n$/);
  });

  // 0.3 is sent a request that blocks, which names no task until it is over.
  const blocks = way[1] === "0.3" && !way[2];

  if (blocks)
    test("says that it cannot cancel when it is interrupted", async () => {
      const site = await sdkSite(...way);
      const command = start(["send", site.url, "wait"]);
      await eventually(() => expect(site.requests.at(-1)?.method).toBe("POST"));
      expect(await command.interrupt()).toMatchObject({
        status: "interrupted",
        stderr: expect.stringContaining("may still be working"),
      });
    });

  if (!blocks)
    test("cancels the task when it is interrupted", async () => {
      const command = start(["send", (await sdkSite(...way)).url, "wait", "--json"]);
      await eventually(() => expect(command.events().at(-1)).toMatchObject({ state: "working" }));
      expect((await command.interrupt()).status).toBe("interrupted");
      expect(command.events().at(-1)).toMatchObject({
        type: "task",
        state: "canceled",
        taskId: command.events()[0].taskId,
      });
    });
});

test("joins the pieces of an artifact, keeps progress off stdout, and lets no text steer the terminal", async () => {
  const site = await scripted(
    status("WORKING", "Thinking"),
    chunk("Zo", false),
    chunk("ë\n\x1b[2J", true),
    status("INPUT_REQUIRED", "Which?"),
  );
  expect(await earshot("send", site.url, "hi", "--task", "t1", "--context", "c1")).toMatchObject({
    status: 0,
    stdout: "Zoë\n\\u001b[2J\nWhich?\n",
    stderr: "Task t1: working. Thinking\nTask t1: input-required\nTo go on, add: --task t1 --context c1\n",
  });
  expect(site.asked.params.message).toMatchObject(ids);
});

test("splits no word, character or line end of a piped reply", async () => {
  const site = await scripted(
    chunk("Bo\ud83d", false),
    status("WORKING", "Hm"),
    chunk("\ude00o\r", true),
    chunk("\nk", true),
    status("COMPLETED"),
  );
  expect((await earshot("send", site.url, "hi")).stdout).toBe("Bo😀o\nk\n");
});

test("prints the documented members of each event, with only its new text", async () => {
  const results = [status("WORKING", "Hm"), chunk("Booked.", false), status("COMPLETED", "Booked.")];
  const command = start(["send", (await scripted(...results)).url, "hi", "--json"]);
  await command.done;
  expect(command.events()).toEqual([
    { type: "status", ...ids, state: "working", text: "Hm", result: results[0] },
    { type: "artifact", ...ids, state: null, text: "Booked.", result: results[1] },
    { type: "status", ...ids, state: "completed", text: "", result: results[2] },
  ]);
});

test("gives up on a silent agent after --idle-timeout", async () => {
  expect(await earshot("send", (await sdkSite()).url, "wait", "--idle-timeout", "0.05")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("nothing new for 50 ms"),
  });
});

test("reads no further while stdout is blocked", async () => {
  const site = await scripted(chunk("a", false), chunk("b", true), status("COMPLETED"));
  const waiting = [];
  const stdout = new Writable({ highWaterMark: 1, write: (_text, _encoding, done) => waiting.push(done) });
  const terminal = new Terminal(stdout, stream(), {});
  const done = main(["send", site.url, "hi"], {
    terminal,
    environment: {},
    signal: new AbortController().signal,
  });
  for (const _ of "ab\n") {
    await eventually(() => expect(stdout.listenerCount("drain")).toBe(1));
    expect(stdout.writableLength).toBe(1);
    waiting.pop()();
  }
  expect(await done).toBe(0);
});

test.each([
  [[status("FAILED", "No stock")], "failed. No stock"],
  [[status("AUTH_REQUIRED", "Sign in")], "auth-required. Sign in\nTo go on, add: --task t1"],
  [[], "without a reply"],
  [[{ hello: 1 }], "no A2A message"],
])("exits 1 for the answer %j", async (results, words) => {
  expect(await earshot("send", (await scripted(...results)).url, "hi")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(words),
  });
});

test.each([
  [[]],
  [["hi"]],
  [["Returns", "hi", "--tag", "x"]],
  [["http://a.example", "hi", "--header", "s3cret"]],
  [["http://a.example", "hi", "--client-key", "k"]],
])("send %j is misuse", async (words) => {
  const { status, stderr } = await earshot("send", ...words);
  expect([status, stderr.includes("s3cret")]).toEqual([2, false]);
});

test("takes a token and a client certificate, from files as Windows saves them", async () => {
  const [{ ca, issue }, files] = [certificateAuthority(), scratch()];
  const site = await sdkSite("JSONRPC", "1.0", true, { ...issue("127.0.0.1"), ca, requestCert: true });
  const { cert, key } = issue("me");
  const saved = (name, text) => files.write(name, `\ufeff${text.replaceAll("\n", "\r\n")}`);
  const flags = [
    "--ca",
    saved("ca.pem", ca),
    "--client-cert",
    saved("me.pem", key + cert),
    "--header",
    `@${saved("headers", "\nAuthorization: Bearer t\n")}`,
  ];
  expect((await earshot("send", site.url, "hi", ...flags)).stdout).toBe("it: hi\n");
  expect(site.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer t", "Bearer t"]);
});

test.each(["", "# none yet\n"])(
  "a header file that holds only %j is refused, and nothing is sent",
  async (text) => {
    const site = await sdkSite("JSONRPC", "1.0", true);
    const { status, stderr } = await earshot(
      "send",
      site.url,
      "hi",
      "--header",
      `@${scratch().write("headers", text)}`,
    );
    expect([status, site.requests]).toEqual([1, []]);
    expect(stderr).toContain("holds no header");
  },
);

describe("on the link", () => {
  function machine() {
    const network = new VirtualNetwork();
    const host = network.addHost({ links: [], loopback: true });
    const { finish, until } = paced(network);
    return { network, host, until, finish, run: (...words) => finish(start(words, { host }).done) };
  }

  test("an agent is sent nothing until it is admitted, and the refusal says how", async () => {
    const [{ network, host, run }, site] = [machine(), await sdkSite()];
    await network.run(advertise({ server: site.server, card: site.own, mdns: host.mdns }));
    const roster = ["--roster", scratch().path("roster.json")];
    expect(await run("send", "Returns", "hi", ...roster)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"earshot admit"'),
    });
    expect(site.requests.map(({ method }) => method)).not.toContain("POST");
    await run("admit", "Returns", ...roster);
    for (const who of [["returns"], ["--tag", "returns"]])
      expect((await run("send", ...who, "hi", ...roster)).stdout).toBe("it: hi\n");
    expect((await run("send", "Retruns", "hi", ...roster)).stderr).toContain('Did you mean "Returns"?');
  });

  test("advertise says that a virtual host turns clients away, and --host and --port mend it", async () => {
    const { host, run, until, finish } = machine();
    const serve = (request, response) =>
      /^(127|shop)/.test(request.headers.host)
        ? response.end(JSON.stringify(cardAt("http://a.example/")))
        : response.writeHead(404).end();
    const [site, proxy] = [await startBareSite(serve), await startBareSite(serve)];
    expect(await run("advertise", site.url)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/404.*--host/),
    });
    const command = start(["advertise", site.url, "--host", "shop", "--port", `${proxy.port}`], { host });
    await until(() => command.stdout.text.includes(`at shop.local:${proxy.port} `));
    expect((await finish(command.interrupt())).status).toBe(0);
  });
});
