import { expect, test } from "vitest";
import { cardOf, serveCard } from "../../cli/test/agents.ts";
import { answerTo, startConsole } from "./operator.ts";

/** A console with one agent on its roster and one that could be admitted. */
async function guarded() {
  const agents = await Promise.all([
    serveCard(cardOf("Returns")),
    serveCard(cardOf("Billing", { url: "https://b.example" })),
  ]);
  const running = await startConsole(agents);
  const entry = (await running.post("admit", pick(await running.inspect("Billing")))).json;
  const admission = pick(await running.inspect("Returns"));
  const routes = [
    ["GET", "/api/updates"],
    ["GET", `/api/agent?id=${admission.id}`],
    ["GET", `/api/entry?id=${entry.id}`],
    ["POST", "/api/probe", admission],
    ["POST", "/api/admit", admission],
    ["POST", "/api/revoke", { id: entry.id }],
  ];

  async function expectRefused(headers, code, among = routes) {
    const fetches = agents[0].requests.length;
    for (const [method, path, body] of among) {
      const answer = await running.send(method, path, { body, headers });
      expect(answer, `${path} with ${JSON.stringify(headers)}`).toMatchObject({
        status: 403,
        json: { code },
      });
    }
    expect(running.entries()).toEqual([entry]);
    expect(agents[0].requests).toHaveLength(fetches);
  }
  return { ...running, admission, routes, expectRefused };
}

const pick = ({ id, revision }) => ({ id, revision });

test("it answers only to its own names and port", async () => {
  const { url, routes, expectRefused, post, admission } = await guarded();
  const { port } = url;
  for (const host of [`rebound.example:${port}`, `localhost.example:${port}`, "127.0.0.1", "localhost:1"]) {
    await expectRefused({ host, origin: `http://${host}` }, "wrong-host", [["GET", "/"], ...routes]);
  }
  const own = { host: `localhost:${port}`, origin: `http://localhost:${port}` };
  expect((await post("admit", admission, own)).status).toBe(200);
});

test("it answers only its own origin, and a change must name that", async () => {
  const { url, routes, expectRefused, send } = await guarded();
  const others = [
    "null",
    "http://other.example",
    "http://127.0.0.1:1",
    `https://${url.host}`,
    `${url.origin}0`,
  ];
  const preflight = ["OPTIONS", "/api/admit"];
  for (const origin of others)
    await expectRefused({ origin }, "wrong-origin", [["GET", "/"], preflight, ...routes]);
  const changes = routes.filter(([method]) => method === "POST");
  await expectRefused({ origin: undefined }, "wrong-origin", changes);
  expect((await send("GET", "/", { headers: { origin: undefined } })).status).toBe(200);
});

test("reading and changing need this run's token, which the page's files do not hold", async () => {
  const { token, expectRefused, send } = await guarded();
  const other = await startConsole([await serveCard(cardOf("Other"))]);
  const near = [token.slice(0, -1), `${token}x`, `${token.slice(0, -1)}é`, other.token, ""];
  for (const authorization of [undefined, token, ...near.map((each) => `Bearer ${each}`)]) {
    await expectRefused({ authorization }, "wrong-token");
  }
  for (const path of ["/", "/main.js", "/api.js"]) {
    const { status, body } = await send("GET", path, { headers: { authorization: undefined } });
    expect(status).toBe(200);
    expect(body).not.toContain(token);
  }
});

test("every response has the policy, and none invites another origin", async () => {
  const { send, admission } = await guarded();
  const answers = await Promise.all([
    ...["/", "/main.js", "/icon.svg", "/nothing", `/api/agent?id=${admission.id}`].map((path) =>
      send("GET", path),
    ),
    send("GET", "/", { headers: { host: "other.example" } }),
    send("OPTIONS", "/api/admit"),
  ]);
  for (const { headers } of answers) {
    const policy = headers["content-security-policy"];
    for (const directive of ["default-src", "frame-ancestors", "base-uri", "form-action", "trusted-types"]) {
      expect(policy.split("; ")).toContain(`${directive} 'none'`);
    }
    expect(policy).not.toMatch(/unsafe|[*:]/);
    expect(headers).toMatchObject({ "x-content-type-options": "nosniff", "cache-control": "no-store" });
    expect(Object.keys(headers).join()).not.toContain("access-control");
  }
});

test("only the page's files are served, and a GET changes nothing", async () => {
  const { send, admission, entries } = await guarded();
  const admitting = `/api/admit?${new URLSearchParams(admission)}`;
  for (const path of [
    "/../server.ts",
    "/%2e%2e/server.ts",
    "/..%2fserver.ts",
    "//main.js",
    "/%",
    "/__proto__",
    admitting,
  ]) {
    expect((await send("GET", path)).status, path).toBe(404);
  }
  expect((await send("PUT", "/main.js")).status).toBe(404);
  expect(entries()).toHaveLength(1);
});

test("a body must be a small JSON object", async () => {
  const { post, open, admission, entries } = await guarded();
  const padded = (length) => JSON.stringify(admission).padEnd(length);
  expect((await post("admit", padded(4097))).status).toBe(413);
  expect((await post("admit", admission, { "content-type": "text/plain" })).status).toBe(415);
  expect((await post("admit", admission, { "transfer-encoding": "chunked" })).status).toBe(411);
  for (const body of [
    "",
    "{",
    "null",
    "7",
    "[]",
    { id: admission.id },
    { ...admission, id: [admission.id] },
  ]) {
    expect((await post("admit", body)).status, JSON.stringify(body)).toBe(400);
  }

  // The refusal comes before any of the body is sent.
  const huge = open("POST", "/api/admit", { "content-length": 2 ** 40 }).on("error", () => {});
  huge.flushHeaders();
  expect(await answerTo(huge)).toMatchObject({ status: 413, headers: { connection: "close" } });

  expect(entries()).toHaveLength(1);
  expect((await post("admit", padded(4096))).status).toBe(200);
});
