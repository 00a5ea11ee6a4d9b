import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { anyOf, configured, openRoster, signedBy } from "@earshot/a2a-profile";
import { onTestFinished, vi } from "vitest";
import { LinkHealth, serveConsole } from "../src/index.ts";

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** Starts a console on these agents alone, and talks to it as its page would. */
export async function startConsole(agents, { keys, sources = [] } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "earshot-console-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const roster = join(folder, "roster.json");
  const opened = await openRoster(roster);
  const server = await serveConsole({
    sources: [configured(agents.map(({ url }) => url)), ...sources],
    roster: opened,
    keys,
    admit: keys ? anyOf(opened, signedBy(keys)) : opened,
    link: new LinkHealth(),
    port: 0,
  });
  onTestFinished(server.close);
  const url = new URL(server.url);
  const token = url.hash.replace("#token=", "");

  /** A header that is undefined is left out. */
  function open(method, path, headers) {
    const usual = {
      origin: url.origin,
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
    };
    const given = Object.entries({ ...usual, ...headers }).filter(([, value]) => value !== undefined);
    return request(url, { method, path, headers: Object.fromEntries(given), agent: false });
  }

  async function send(method, path, { body, headers } = {}) {
    return answerTo(open(method, path, headers).end(typeof body === "object" ? JSON.stringify(body) : body));
  }

  const page = { updates: [], agents: new Map(), roster: [], status: undefined };
  const [stream] = await once(open("GET", "/api/updates").end(), "response");
  const lines = createInterface({ input: stream }).on("error", () => {});
  lines.on("line", (line) => {
    const update = JSON.parse(line);
    page.updates.push(update);
    for (const row of update.agents) page.agents.set(row.id, row);
    for (const id of update.gone) page.agents.delete(id);
    page.roster = update.roster ?? page.roster;
    page.status = update.status ?? page.status;
  });
  const row = (name) => [...page.agents.values()].find((each) => each.name === name);

  return {
    close: server.close,
    url,
    token,
    roster,
    page,
    row,
    open,
    send,
    post: (action, body, headers?) => send("POST", `/api/${action}`, { body, headers }),
    entries: () => (existsSync(roster) ? JSON.parse(readFileSync(roster, "utf8")).agents : []),
    /** Waits until an agent is listed, and reads all about it. */
    async inspect(name) {
      const id = await eventually(() => row(name).id);
      return (await send("GET", `/api/agent?id=${id}`)).json;
    },
  };
}

export async function answerTo(sent) {
  const [response] = await once(sent, "response");
  const { statusCode: status, headers } = response;
  const body = await text(response);
  const isJson = headers["content-type"] === "application/json" && body !== "";
  return { status, headers, body, json: isJson ? JSON.parse(body) : undefined };
}
