// Finds an agent that handles returns, such as agent.js, and sends it a message.
import { Message, SendMessageRequest } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import { anyone, discover } from "earshot";

// `anyone` suits a developer's machine. Elsewhere use `signedBy(keys)` or a roster.
const agents = discover({ admit: anyone });
try {
  const agent = await agents.find({ tags: ["returns"], timeout: 10_000 });
  const client = await agent.connect(sdk);
  const message = {
    messageId: crypto.randomUUID(),
    role: "ROLE_USER",
    parts: [{ text: "Return order 1182." }],
  };
  const reply = await client.sendMessage(SendMessageRequest.fromJSON({ message }));
  console.log(`${agent.name} at ${agent.address}:`, "parts" in reply ? Message.toJSON(reply) : reply);
} finally {
  await agents.close();
}
