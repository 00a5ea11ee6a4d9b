import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import { type DiscoverOptions, discover, type KeySource, type Roster } from "@earshot/a2a-profile";
import { ACTIONS } from "./actions.ts";
import { readAssets } from "./assets.ts";
import { checkSite, checkToken, Refusal, readBody, SECURITY_HEADERS } from "./guards.ts";
import { Overview } from "./overview.ts";
import { FETCH_TIMEOUT, LEAST_CARD_LIFE } from "./presence.ts";
import type { Rejection } from "./protocol.ts";
import { type LinkHealth, SourceHealth } from "./status.ts";
import { updates } from "./updates.ts";

const LOOPBACK = "127.0.0.1";

/** The profile's errors that are the caller's to mend. Any other is a 500. */
const STATUSES = new Map([
  ["not-found", 404],
  ["gone", 404],
  ["not-admitted", 422],
]);

export interface ConsoleServer {
  /** The token is in the fragment, which a browser sends to nobody. */
  readonly url: string;
  close(): Promise<void>;
}

export interface ConsoleOptions extends Omit<DiscoverOptions, "limits" | "mdns" | "onError" | "includeOwn"> {
  readonly roster: Roster;
  readonly keys?: KeySource | undefined;
  readonly link: LinkHealth;
  /** 0 is any free one. */
  readonly port: number;
}

/** Discovers agents, and serves the page on loopback. */
export async function serveConsole({
  roster,
  link,
  port,
  ...options
}: ConsoleOptions): Promise<ConsoleServer> {
  const token = randomBytes(24).toString("base64url");
  const assets = await readAssets();
  const health = { link, sources: new SourceHealth() };
  const limits = { minCardLife: LEAST_CARD_LIFE, fetchTimeout: FETCH_TIMEOUT };
  const agents = discover({
    ...options,
    limits,
    mdns: link.mdns,
    onError: health.sources.onError,
    includeOwn: true,
  });
  const subject = { agents, roster, keys: options.keys, health };
  const overview = new Overview(subject);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    checkSite(request);
    const { method, url = "" } = request;
    const [path = "", query] = url.split("?", 2);
    const asset = method === "GET" || method === "HEAD" ? assets.get(path) : undefined;
    if (asset) return void response.setHeader("content-type", asset.type).end(asset.bytes);

    if (path.startsWith("/api/")) checkToken(request, token);
    const left = new AbortController();
    const { signal } = left;
    response.on("close", () => left.abort());
    if (method === "GET" && path === "/api/updates")
      return pipeline(updates(overview, signal), response.setHeader("content-type", "application/x-ndjson"));
    const action = ACTIONS.get(`${method} ${path}`);
    if (!action) throw new Refusal(404, "no-route", "The console has no such page.");
    const fields =
      method === "GET" ? Object.fromEntries(new URLSearchParams(query)) : await readBody(request);
    sendJson(response, 200, await action({ ...subject, overview, signal }, fields));
  }

  const server = createServer((request, response) => {
    response.setHeaders(SECURITY_HEADERS);
    answer(request, response).catch((error) => reject(response, error));
  });
  const close = async (): Promise<void> => {
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
    await agents.close();
  };
  await once(server.listen(port, LOOPBACK), "listening").catch((error) =>
    close().then(() => Promise.reject(error)),
  );
  return { url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/#token=${token}`, close };
}

function reject(response: ServerResponse, error: Error & { code?: string }): void {
  if (response.headersSent) return void response.destroy();
  const rejection: Rejection = { code: error.code ?? "failed", message: error.message };
  // Whatever is left of the request stays unread.
  response.setHeader("connection", "close");
  sendJson(
    response,
    error instanceof Refusal ? error.status : (STATUSES.get(rejection.code) ?? 500),
    rejection,
  );
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  const text = JSON.stringify(body);
  response.writeHead(status, { "content-type": "application/json" }).end(text);
}
