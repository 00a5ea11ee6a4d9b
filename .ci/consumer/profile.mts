// A program that imports only the profile. It is type-checked and run against the installed tarballs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { type AgentCard, advertise, anyone, cardHandler, discover } from "@earshot/a2a-profile";

const card: AgentCard = {
  name: "Consumer",
  description: "Answers every request with its path.",
  version: "1.0.0",
  supportedInterfaces: [
    { url: "http://localhost:8080/rpc", protocolBinding: "JSONRPC", protocolVersion: "1.0" },
  ],
  capabilities: {},
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "echo", name: "Echo", description: "Echoes.", tags: ["echo"] }],
};
const serveCard = cardHandler(card);
const server = createServer((request, response) => serveCard(request, response) || response.end(request.url));
await once(server.listen(8080), "listening");
await advertise({ server, card });

const agents = discover({ admit: anyone, includeOwn: true });
const agent = await agents.find({ tags: ["echo"], timeout: 10_000 });
assert.equal(await (await agent.fetch("/rpc")).text(), "/rpc");
await agents.close();
server.close();
