// An agent built on the official SDK and advertised by Earshot: the command that the checker is given.
// It is started once for each scenario, so it runs from the build, which takes a quarter of the time.
import { once } from "node:events";
import { AgentCard, Message } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import { advertise, cardHandler } from "@earshot/a2a-profile";
import { CARD, SERVICE } from "@earshot/checker-fixtures/subject";
import express from "express";

const reply = Message.fromJSON({ messageId: "1", role: "ROLE_AGENT", parts: [{ text: "Bring it in." }] });
const requestHandler = new DefaultRequestHandler(AgentCard.fromJSON(CARD), new InMemoryTaskStore(), {
  execute: async (_, bus) => bus.publish(AgentEvent.message(reply)),
  cancelTask: async () => {},
});

const server = express()
  .use(cardHandler(CARD))
  .use("/a2a", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
  .listen(SERVICE.port);
await once(server, "listening");
await advertise({ server, card: CARD });
process.once("SIGTERM", () => server.close());
console.log("advertised");
