// Serves and advertises a card from Hono. Any server that turns a Request into a Response does the same.

import { serve } from "@hono/node-server";
import { advertise, cardHandler } from "earshot";
import { Hono } from "hono";
import { cardFor } from "./card.js";

const card = cardFor("Returns desk", "http://localhost:8080/a2a");
const serveCard = cardHandler(card);

const app = new Hono();
app.use(async (context, next) => serveCard(context.req.raw) ?? next());
app.get("/health", (context) => context.text("ok"));

const { name } = await advertise({ server: serve({ fetch: app.fetch, port: 8080 }), card });
console.log(`Advertising "${name}"`);
