import { once } from "node:events";
import { get } from "node:http";
import { generateKey, publicKeys, signCard } from "@earshot/a2a-profile";
import { expect, test, vi } from "vitest";
import { cardOf, serveCard } from "./agents.ts";
import { earshot, scratch, start } from "./harness.ts";

test("it shows what --url and --keys give, prints its URL alone, and stops with a page still open", async () => {
  const key = generateKey();
  const agent = await serveCard(signCard(cardOf("Returns"), key).card);
  const keys = scratch().write("keys.json", publicKeys(key));
  const command = start(["console", "--no-link", "--url", agent.url, "--keys", keys]);
  const url = await vi.waitFor(() => new URL(command.stdout.text), 30_000);
  const headers = { authorization: `Bearer ${url.hash.replace("#token=", "")}` };
  const [page] = await once(get(`${url.origin}/api/updates`, { headers }), "response");
  let shown = "";
  page.on("error", () => {}).on("data", (chunk) => (shown += chunk));
  await vi.waitFor(() => expect(shown).toContain('"state":"trusted"'), 30_000);

  const { status, stdout } = await command.interrupt();
  expect(status).toBe(0);
  expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}\n$/);
  await expect(once(get(url, { agent: false }), "response")).rejects.toThrow(`ECONNREFUSED ${url.host}`);
});

test("a --port that is taken, or is no port at all, is explained", async () => {
  const agent = await serveCard(cardOf("Returns"));
  const on = (port) => earshot("console", "--no-link", "--url", agent.url, "--port", String(port));
  const taken = await on(agent.port);
  expect(taken).toMatchObject({ status: 1, stdout: "" });
  expect(taken.stderr).toContain(`Cannot listen on port ${agent.port}: another program has it.`);
  for (const port of ["65536", "http", "1.5"]) expect((await on(port)).status).toBe(2);
});

test("it does not start on a damaged roster", async () => {
  const roster = scratch().write("roster.json", "{");
  const result = await earshot("console", "--no-link", "--url", "http://127.0.0.1:1", "--roster", roster);
  expect(result).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(`${roster} is damaged`),
  });
});
