import { describe, expect, test } from "vitest";
import { DIALECTS, message, scripted, task } from "./scripted.ts";

const [RPC, OLD_RPC, REST, OLD_REST] = DIALECTS;

test.each([
  [RPC, "POST /a2a", { method: "GetTask", params: { id: "a/b", historyLength: 0, tenant: "x y" } }],
  [OLD_RPC, "POST /a2a", { method: "tasks/get", params: { id: "a/b", historyLength: 0 } }],
  [REST, "GET /a2a/x%20y/tasks/a%2Fb?historyLength=0", undefined],
  [OLD_REST, "GET /a2a/v1/tasks/a%2Fb?historyLength=0", undefined],
])("%j asks for a task with %s", async (dialect, line, body) => {
  const { client, requests } = scripted(dialect, { polls: [task("working", "Hm")], tenant: "x y" });
  expect(await client.getTask("a/b")).toMatchObject({ taskId: "t", state: "working", note: "Hm" });
  const [{ method, url, json, headers }] = requests;
  expect(`${method} ${url.replace("http://agent.test", "")}`).toBe(line);
  expect(json).toEqual(body && { jsonrpc: "2.0", id: 1, ...body });
  expect(headers["a2a-version"]).toBe(dialect[1]);
});

test.each(DIALECTS)("%s %s always lists the output modes that it accepts", async (...dialect) => {
  const agent = scripted(dialect, { answer: message("Hi") });
  await agent.ask();
  const waiting = dialect[1] === "0.3" ? { blocking: true } : { returnImmediately: true };
  expect(agent.sent[0].configuration).toEqual({ acceptedOutputModes: [], ...waiting });
});

test.each([
  [RPC, 200, { jsonrpc: "2.0", error: { code: -32001, message: "No" } }, "task-not-found"],
  [RPC, 404, { message: "Not Found" }, "http-status"],
  [RPC, 200, { jsonrpc: "2.0", error: { code: -32603, message: "No" } }, "agent-error"],
  [RPC, 200, "<html>", "invalid-answer"],
  [REST, 404, { error: { code: 404, details: [{ reason: "TASK_NOT_FOUND" }] } }, "task-not-found"],
  [REST, 404, { detail: "Not Found" }, "http-status"],
  [REST, 401, undefined, "http-status"],
  [OLD_REST, 404, { code: -32001, message: "No" }, "task-not-found"],
  [OLD_REST, 404, { message: "Task not found" }, "task-not-found"],
  [OLD_REST, 404, { code: -32601, message: "No" }, "unsupported-operation"],
])("%j: %i %j for a task is %s", async (dialect, status, body, code) => {
  await expect(scripted(dialect, { polls: [{ status, body }] }).client.getTask("t")).rejects.toMatchObject({
    code,
  });
});

test.each([
  [RPC, 200, { result: { tasks: [{ contextId: "other" }] } }, false],
  [RPC, 200, { error: { code: -32601 } }, undefined],
  [RPC, 200, { error: { code: -32603 } }, "agent-error"],
  [REST, 200, { tasks: [{ contextId: "c" }] }, true],
  [REST, 200, {}, false],
  [REST, 200, undefined, "invalid-answer"],
  [REST, 404, undefined, undefined],
  [REST, 401, undefined, "http-status"],
  [OLD_RPC, 500, undefined, undefined],
])("%j: %i %j for a context gives %s", async (dialect, status, body, outcome) => {
  const { client, requests } = scripted(dialect, { polls: [{ status, body }] });
  expect(await client.hasContext("c").catch(({ code }) => code)).toBe(outcome);
  expect(requests).toHaveLength(dialect === OLD_RPC ? 0 : 1);
});

describe("the extended card", () => {
  const cardFrom = (dialect, status, body, options) =>
    scripted(dialect, { polls: [{ status, body }] }).client.getExtendedCard(options);

  test("comes as JSON from an envelope, and otherwise as its bytes", async () => {
    expect(await cardFrom(RPC, 200, { jsonrpc: "2.0", result: { name: "A" } })).toEqual({ name: "A" });
    expect(`${await cardFrom(REST, 200, { name: "A" })}`).toBe('{"name":"A"}');
    await expect(cardFrom(REST, 200, { name: "A" }, { maxBytes: 5 })).rejects.toMatchObject({
      code: "too-large",
    });
  });

  test.each([
    [RPC, 200, { error: { code: -32601 } }, "no-extended-card"],
    [RPC, 200, { error: { code: -32007 } }, "no-extended-card"],
    [RPC, 200, { error: { code: -32009 } }, "version-not-supported"],
    [RPC, 200, { error: { code: -32600 } }, "agent-error"],
    [RPC, 200, undefined, "invalid-answer"],
    [RPC, 400, undefined, "http-status"],
    [REST, 400, undefined, "no-extended-card"],
    [REST, 400, { error: { details: [{ reason: "VERSION_NOT_SUPPORTED" }] } }, "version-not-supported"],
    [OLD_REST, 500, { code: -32007 }, "no-extended-card"],
    [REST, 404, { message: "No" }, "http-status"],
  ])("%j: %i %j is %s", async (dialect, status, body, code) => {
    await expect(cardFrom(dialect, status, body)).rejects.toMatchObject({ code });
  });
});

test.each([
  [[], {}],
  [undefined, {}],
  [[{ text: 1 }], {}],
  [[{ text: "a", data: {} }], {}],
  [[{ bytes: "aGk=" }], {}],
  [[{ url: "http://a.test", mimeType: "text/plain" }], {}],
  [[{ data: [1] }], {}],
  [[{ data: { big: 1n } }], {}],
  ["hi", { taskId: "" }],
  ["hi", { task: "t" }],
  ["hi", { maxBytes: 0 }],
  ["hi", { idleTimeout: "1" }],
])("refuses to send %o with %o", (content, options) => {
  const { client } = scripted(OLD_RPC, {});
  expect(() => client.send(content, options)).toThrow(expect.objectContaining({ code: "invalid-argument" }));
});

test("lets no id lead to another path", async () => {
  const { client, requests } = scripted(REST, {});
  await expect(client.getTask("..")).rejects.toMatchObject({ code: "invalid-argument" });
  expect(requests).toEqual([]);
});
