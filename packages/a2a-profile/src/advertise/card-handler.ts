import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { CardSource } from "@earshot/agent-card";
import { CARD_PATH } from "@earshot/agent-directory";
import { checkEveryOption, invalid } from "../arguments.ts";
import { usableCard } from "./usable-card.ts";

/** Where a card is served, and how long clients may keep it. */
export interface CardHandlerOptions {
  /** The default is `/.well-known/agent-card.json`. */
  readonly path?: string;
  /** Seconds for which clients may keep the card. The default is 60. */
  readonly maxAge?: number;
}

/** Returns whether it answered. If not, it calls `next` when there is one, as Express middleware does. */
export type CardHandler = (request: IncomingMessage, response: ServerResponse, next?: () => void) => boolean;

/** For servers in the style of `fetch`, such as Hono, Bun and Deno. Undefined says that the request is not for the card. */
type FetchCardHandler = (request: Request) => Response | undefined;

/**
 * Serves a card with `ETag`, `Cache-Control` and 304. A function is asked on each request, for a card that changes.
 *
 * @example
 * const serveCard = cardHandler(card);
 * createServer((request, response) => serveCard(request, response) || response.writeHead(404).end());
 * hono.use(async (context, next) => serveCard(context.req.raw) ?? next());
 */
export function cardHandler(
  card: CardSource | (() => CardSource),
  options: CardHandlerOptions = {},
): FetchCardHandler & CardHandler {
  checkEveryOption("cardHandler", options, { path: "string", maxAge: "other" });
  const { path = CARD_PATH, maxAge = 60 } = options;
  if (!path.startsWith("/")) throw invalid("path must begin with a slash.");
  if (!Number.isSafeInteger(maxAge) || maxAge < 0) {
    throw invalid("maxAge must be a whole number of seconds.");
  }
  const current = currentOf(card);

  const answer = (method: string | undefined, held: string | null | undefined): Answer => {
    if (method !== "GET" && method !== "HEAD") return { status: 405, headers: { allow: "GET, HEAD" } };
    const { body, etag } = current();
    const caching = { etag, "cache-control": `max-age=${maxAge}` };
    const tags = held?.split(",").map((tag) => tag.trim().replace(/^W\//, ""));
    if (tags?.includes(etag) || tags?.includes("*")) return { status: 304, headers: caching };
    const headers = { ...caching, "content-type": "application/json", "content-length": String(body.length) };
    return { status: 200, headers, body: method === "GET" ? body : undefined };
  };
  const forFetch: FetchCardHandler = ({ url, method, headers }) => {
    if (new URL(url).pathname !== path) return undefined;
    const { body, ...init } = answer(method, headers.get("if-none-match"));
    return new Response(body, init);
  };
  const forNode: CardHandler = ({ url, method, headers }, response, next) => {
    if (typeof response?.writeHead !== "function") {
      throw invalid(
        "Give the handler Node's request and response (Fastify's request.raw and reply.raw), or a Request (Hono's c.req.raw).",
      );
    }
    if (url?.split("?")[0] !== path) {
      next?.();
      return false;
    }
    const { status, headers: sent, body } = answer(method, headers["if-none-match"]);
    response.writeHead(status, sent).end(body);
    return true;
  };
  // Express counts a handler's parameters.
  const handler = (request: Request & IncomingMessage, response: ServerResponse, next?: () => void) =>
    typeof request?.headers?.get === "function" ? forFetch(request) : forNode(request, response, next);
  return handler as FetchCardHandler & CardHandler;
}

interface Answer {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body?: Buffer | undefined;
}

interface Representation {
  readonly body: Buffer;
  readonly etag: string;
}

function currentOf(card: CardSource | (() => CardSource)): () => Representation {
  if (typeof card === "function") return () => represent(card());
  const fixed = represent(usableCard(card).original);
  return () => fixed;
}

function represent(card: CardSource): Representation {
  const body = Buffer.from(
    typeof card === "string" || card instanceof Uint8Array ? card : JSON.stringify(card),
  );
  return { body, etag: `"${createHash("sha256").update(body).digest("base64url").slice(0, 22)}"` };
}
