import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { onTestFinished } from "vitest";

export const CARD_PATH = "/.well-known/agent-card.json";

export function cardOf(
  name,
  { url = "https://agents.example/a2a", tags = [name.toLowerCase()], ...more } = {},
) {
  return {
    name,
    description: `The ${name} agent`,
    version: "1.0.0",
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
    capabilities: { streaming: true },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [{ id: `do-${tags[0]}`, name: "Do it", description: "Does it", tags }],
    ...more,
  };
}

/** Serves `pages` (path to JSON) on loopback. They can be changed; a number is a status, and null never answers. */
export async function serve(pages, tls = undefined) {
  const requests = [];
  const answer = (request, response) => {
    requests.push(request);
    const { [request.url.replace(/\?.*/, "")]: page = 404 } = pages;
    if (typeof page === "number") response.writeHead(page).end();
    else if (page !== null) response.setHeader("content-type", "application/json").end(JSON.stringify(page));
  };
  const server = (tls ? createSecureServer(tls, answer) : createServer(answer)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { pages, port, requests, close, url: `${tls ? "https" : "http"}://127.0.0.1:${port}` };
}

export const serveCard = (card) => serve({ [CARD_PATH]: card });
