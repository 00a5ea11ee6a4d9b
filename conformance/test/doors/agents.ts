// Serves the agents in /run/agents.json with the official SDK. Each answers a message with its own name.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { AgentCard, Message } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import { advertise } from "@earshot/a2a-profile";
import express from "express";

function answerAs(card) {
  const executor = {
    async execute(_, bus) {
      const parts = [{ text: card.name }];
      bus.publish(
        AgentEvent.message(Message.fromJSON({ messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts })),
      );
      bus.finished();
    },
    async cancelTask() {},
  };
  const requestHandler = new DefaultRequestHandler(
    AgentCard.fromJSON(card),
    new InMemoryTaskStore(),
    executor,
  );
  return jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication });
}

const { agents, tls } = JSON.parse(readFileSync("/run/agents.json", "utf8"));
const app = express().use((request, _, next) => {
  console.log(JSON.stringify({ method: request.method, path: request.path, headers: request.headers }));
  next();
});
for (const { card, cardUrl } of agents) {
  app.get(new URL(cardUrl).pathname, (_, response) => response.json(card));
  app.use(new URL(card.supportedInterfaces[0].url).pathname, answerAs(card));
}

const server = createHttpServer(app).listen(8080);
await once(server, "listening");
if (tls) await once(createHttpsServer(tls, app).listen(443), "listening");
for (const { card, cardUrl } of agents.filter(({ onLink }) => onLink)) {
  await advertise({ server, card, cardPath: new URL(cardUrl).pathname });
}
console.log("serving");
