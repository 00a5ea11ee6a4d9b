import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cardHandler } from "@earshot/a2a-profile";
import { onTestFinished, vi } from "vitest";
import { discover } from "../../src/index.ts";
import { cardAt } from "./cards.ts";

export const CARD_PATH = "/.well-known/agent-card.json";

/** Waits for what real sockets bring. */
export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

/** An agent on loopback for the length of a test. It serves `card`, and everything else with `handler`. */
export async function startSite({
  tls = undefined,
  address = "127.0.0.1",
  port: wanted = 0,
  card = {},
} = {}) {
  const server = tls ? createTlsServer(tls) : createServer();
  await once(server.listen(wanted, address), "listening");
  const { port } = server.address();
  const url = `${tls ? "https" : "http"}://${address}:${port}`;
  const site = {
    server,
    port,
    url,
    requests: [],
    card: cardAt(`${url}/a2a`, card),
    handler: (_request, response) => response.writeHead(404).end(),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
    start: () => once(server.listen(port, address), "listening"),
  };
  const serveCard = cardHandler(() => site.card);
  server.on("request", (request, response) => {
    site.requests.push(request);
    if (!site.card || !serveCard(request, response)) site.handler(request, response);
  });
  onTestFinished(site.stop);
  return site;
}

/** A site that leaves every request, the card's too, to `handler`. */
export async function startBareSite(handler) {
  return Object.assign(await startSite(), { card: undefined, handler });
}

/** A source whose hits the test gives. `context` is there once the list has started it. */
export function manualSource(hits = [], strategy = "manual") {
  const source = {
    strategy,
    context: undefined,
    run(context) {
      source.context = context;
      context.list(hits);
    },
  };
  return source;
}

export const hitFor = (site, more = {}) => ({ id: site.url, url: site.url, direct: true, ...more });

export function record(agents) {
  const events = [];
  void (async () => {
    for await (const event of agents.events()) events.push([event.type, event.reason].join(" ").trim());
  })();
  return events;
}

export async function temporaryPath(name) {
  const folder = await mkdtemp(join(tmpdir(), "earshot-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return join(folder, name);
}

/** A list of these hits, once each has been fetched. */
export async function listOf(hits, options = {}) {
  const agents = discover({ sources: [manualSource(hits)], ...options });
  onTestFinished(() => agents.close());
  await agents.settled();
  return agents;
}
