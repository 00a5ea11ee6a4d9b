// Serves and advertises a card from Fastify.
import { advertise, cardHandler } from "earshot";
import Fastify from "fastify";
import { cardFor } from "./card.js";

const card = cardFor("Returns desk", "http://localhost:8080/a2a");
const serveCard = cardHandler(card);

const app = Fastify();
app.addHook("onRequest", (request, reply, next) => {
  if (serveCard(request.raw, reply.raw, next)) reply.hijack();
});
app.get("/health", async () => "ok");
await app.listen({ port: 8080, host: "::" });

const { name } = await advertise({ server: app.server, card });
console.log(`Advertising "${name}"`);
