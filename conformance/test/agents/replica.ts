// replica SDK CARD: an agent on version 1 or 0.3 of the official SDK, on loopback for a proxy. Prints each text it gets.
import { once } from "node:events";
import { inOldShape } from "@earshot/agent-directory-fixtures/cards";
import { sdkAgent } from "@earshot/agent-directory-fixtures/sdk-agent";
import { DefaultRequestHandler, InMemoryTaskStore } from "a2a-sdk-0.3/server";
import { agentCardHandler, jsonRpcHandler, UserBuilder } from "a2a-sdk-0.3/server/express";
import express from "express";

const card = JSON.parse(process.argv[3]);

function oldAgent() {
  const requestHandler = new DefaultRequestHandler(inOldShape(card), new InMemoryTaskStore(), {
    async execute({ userMessage, contextId }, bus) {
      const parts = [{ kind: "text", text: `${card.name}: ${userMessage.parts[0].text}` }];
      bus.publish({ kind: "message", messageId: crypto.randomUUID(), role: "agent", contextId, parts });
      bus.finished();
    },
  });
  return express()
    .use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }))
    .use("/a2a", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
}

const app = express()
  .use(express.json(), ({ body, headers }, _, next) => {
    const text = body?.params?.message?.parts[0].text;
    if (text) console.log(JSON.stringify({ text, token: headers.authorization }));
    next();
  })
  .use(process.argv[2] === "0.3" ? oldAgent() : sdkAgent(card.name, card));
await once(app.listen(8080, "127.0.0.1"), "listening");
console.log("ready");
