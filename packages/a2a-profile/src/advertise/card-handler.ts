import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { CardSource } from "@earshot/agent-card";
import { CARD_PATH, checkEveryOption, invalid } from "@earshot/agent-directory/internal";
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

/**
 * Serves a card with `ETag`, `Cache-Control` and 304. A function is asked on each request, for a card that changes.
 *
 * @example
 * const serveCard = cardHandler(card);
 * createServer((request, response) => serveCard(request, response) || response.writeHead(404).end());
 */
export function cardHandler(
  card: CardSource | (() => CardSource),
  options: CardHandlerOptions = {},
): CardHandler {
  checkEveryOption("cardHandler", options, { path: "string", maxAge: "other" });
  const { path = CARD_PATH, maxAge = 60 } = options;
  if (!path.startsWith("/")) throw invalid("path must begin with a slash.");
  if (!Number.isSafeInteger(maxAge) || maxAge < 0) {
    throw invalid("maxAge must be a whole number of seconds.");
  }
  const current = currentOf(card);

  return (request, response, next) => {
    if (request.url?.split("?")[0] !== path) {
      next?.();
      return false;
    }
    if (request.method !== "GET" && request.method !== "HEAD") {
      response.writeHead(405, { allow: "GET, HEAD" }).end();
      return true;
    }
    const { body, etag } = current();
    const caching = { etag, "cache-control": `max-age=${maxAge}` };
    const held = request.headers["if-none-match"]?.split(",").map((tag) => tag.trim().replace(/^W\//, ""));
    if (held?.includes(etag) || held?.includes("*")) response.writeHead(304, caching).end();
    else
      response
        .writeHead(200, { ...caching, "content-type": "application/json", "content-length": body.length })
        .end(body);
    return true;
  };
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
