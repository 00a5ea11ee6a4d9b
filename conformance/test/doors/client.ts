// Discovers as /run/client.json says, and answers each line of input: [id, command, argument].
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Message, SendMessageRequest } from "@a2a-js/sdk";
import * as sdk from "@a2a-js/sdk/client";
import * as earshot from "@earshot/a2a-profile";

const { doors, keys, ca } = JSON.parse(readFileSync("/run/client.json", "utf8"));
const polled = (adapter) => earshot.catalog(adapter, { refresh: 500 });
const open = {
  ...earshot,
  community: (options) => polled(earshot.a2aRegistry(options)),
  google: (options) => polled(earshot.googleAgentRegistry({ ...options, ca })),
};
const agents = earshot.discover({
  sources: doors.map(([door, ...options]) => open[door](...options)),
  admit: earshot.signedBy(keys),
  ca,
  onError: ({ code, message }, { strategy, name }) =>
    console.log(JSON.stringify({ source: `${strategy} ${name}`, code, message })),
});

const commands = {
  list: () =>
    agents.snapshot().map(({ name, admitted, doors, problems }) => ({ name, admitted, doors, problems })),
  trace: (query) => agents.trace(query),
  async call(query) {
    const client = await agents.select(query).agent.connect(sdk);
    const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text: "Who are you?" }] };
    return Message.toJSON(await client.sendMessage(SendMessageRequest.fromJSON({ message }))).parts[0].text;
  },
};

for await (const line of createInterface(process.stdin)) {
  const [id, command, argument] = JSON.parse(line);
  const result = await Promise.resolve(argument)
    .then(commands[command])
    .catch(({ code, message }) => ({ code, message }));
  console.log(JSON.stringify({ id, result }));
}
