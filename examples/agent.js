// An agent built on the official SDK, advertised on the network until Ctrl-C. Call it with caller.js.
import { once } from "node:events";
import { createServer } from "node:http";
import { AgentCard, Message } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import { advertise, cardHandler } from "earshot";
import express from "express";

const app = express();
const server = createServer(app).listen(0);
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const card = {
  name: "Returns desk",
  description: "Takes back what was bought.",
  version: "1.0.0",
  // Callers that use Earshot dial "localhost" at the address that served this card.
  supportedInterfaces: [
    { url: `http://localhost:${port}/a2a`, protocolBinding: "JSONRPC", protocolVersion: "1.0" },
  ],
  capabilities: { streaming: false },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "return", name: "Return an order", description: "Starts a return.", tags: ["returns"] }],
};

const requestHandler = new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), {
  async execute(_request, bus) {
    const parts = [{ text: "Your return is on its way." }];
    bus.publish(
      AgentEvent.message(Message.fromJSON({ messageId: crypto.randomUUID(), role: "ROLE_AGENT", parts })),
    );
    bus.finished();
  },
  async cancelTask() {},
});
app.use(cardHandler(card));
app.use("/a2a", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));

// Closing the server sends the goodbye.
process.once("SIGINT", () => server.close());
const { name } = await advertise({ server, card });
console.log(`Advertising "${name}" on port ${port}`);
