// gateway TLS: sends 1,000 messages to three replicas, four at a time. Stops at 300 and 600 until it reads a line.
import { createInterface } from "node:readline";
import { Message } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import { anyone, discover } from "@earshot/a2a-profile";

let tokens = 0;
const headers = async () => ({ authorization: `Bearer token-${++tokens}` });
const agents = discover({
  ...JSON.parse(process.argv[2]),
  admit: anyone,
  cardHeaders: headers,
  healthInterval: 2000,
});
for await (const _ of agents.events())
  if (agents.snapshot().filter(({ admitted }) => admitted).length === 3) break;
const client = await agents.connect(sdk, { tags: ["returns"], timeout: 10_000, headers });

const input = createInterface(process.stdin)[Symbol.asyncIterator]();
const failures = [];
let sent = 0;

async function sendUpTo(last) {
  while (sent < last) {
    const text = `message ${++sent}`;
    const message = Message.fromJSON({ messageId: text, role: "ROLE_USER", parts: [{ text }] });
    await client
      .sendMessage({ message })
      .catch(({ code, message }) => failures.push({ text, code, message }));
  }
}

for (const last of [300, 600, 1000]) {
  await Promise.all([1, 2, 3, 4].map(() => sendUpTo(last)));
  console.log(JSON.stringify({ sent, failures }));
  if (last < 1000) await input.next();
}
await agents.close();
process.stdin.destroy();
