import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { scratch, start } from "../../cli/test/harness.ts";

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** Starts a console on these agents alone, and talks to it as its page would. */
export async function startConsole(agents, ...more) {
  const roster = scratch().path("roster.json");
  const urls = agents.flatMap(({ url }) => ["--url", url]);
  const command = start(["console", "--no-link", "--roster", roster, ...urls, ...more]);
  const url = await eventually(() => new URL(command.stdout.text));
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
    command,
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
