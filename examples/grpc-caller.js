// Finds a gRPC agent, such as grpc-agent.js. Earshot says where to dial, and the SDK's own transport does the rest.
import { AgentCard, Message, SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { GrpcTransportFactory } from "@a2a-js/sdk/client/grpc";
import { anyone, discover } from "earshot";

const agents = discover({ admit: anyone });
const agent = await agents.find({ tags: ["stock"], bindings: ["GRPC"], timeout: 10_000 });
const endpoint = await agent.pickEndpoint({ bindings: ["GRPC"] });
await agents.close();

const card = AgentCard.fromJSON({
  ...agent.card,
  supportedInterfaces: [{ ...endpoint, url: endpoint.target }],
});
const client = await new ClientFactory({ transports: [new GrpcTransportFactory()] }).createFromAgentCard(
  card,
);
const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text: "How many kettles?" }] };
const reply = await client.sendMessage(SendMessageRequest.fromJSON({ message }));
console.log(`${agent.name} at ${endpoint.target}:`, "parts" in reply ? Message.toJSON(reply) : reply);
