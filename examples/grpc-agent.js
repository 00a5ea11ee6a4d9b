// An agent that speaks gRPC, with its card on a small HTTP server. Call it with grpc-caller.js.
import { createServer } from "node:http";
import { promisify } from "node:util";
import { AgentCard, Message } from "@a2a-js/sdk";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { A2AService, grpcService, UserBuilder } from "@a2a-js/sdk/server/grpc";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { advertise, cardHandler } from "earshot";
import { cardFor } from "./card.js";

const grpc = new Server();
const port = await promisify(grpc.bindAsync.bind(grpc))("[::]:0", ServerCredentials.createInsecure());
const card = cardFor("Stock", `localhost:${port}`, "GRPC");

const requestHandler = new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), {
  async execute(_request, bus) {
    const reply = {
      messageId: crypto.randomUUID(),
      role: "ROLE_AGENT",
      parts: [{ text: "Twelve are left." }],
    };
    bus.publish(AgentEvent.message(Message.fromJSON(reply)));
    bus.finished();
  },
  async cancelTask() {},
});
grpc.addService(A2AService, grpcService({ requestHandler, userBuilder: UserBuilder.noAuthentication }));

const serveCard = cardHandler(card);
const server = createServer(
  (request, response) => serveCard(request, response) || response.writeHead(404).end(),
);
const { name } = await advertise({ server: server.listen(0), card });
console.log(`Advertising "${name}"`);
