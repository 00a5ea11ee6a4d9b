// For each line of JSON, finds the agent with that tag, talks to it through the SDK, and prints what happened.
import { createInterface } from "node:readline";
import * as sdk from "@a2a-js/sdk/client";
import { anyone, discover, signedBy } from "@earshot/a2a-profile";
import { converse } from "@earshot/agent-directory-fixtures/sdk-agent";

const { ca, keys } = JSON.parse(process.argv[2]);
const lists = {
  open: discover({ admit: anyone, ca }),
  strict: discover({ admit: signedBy(keys), ca, healthInterval: 1000 }),
};

async function call({ tag, list = "open" }) {
  const agent = await lists[list].find({ tags: [tag], timeout: 30_000 });
  const { name, address, dialect } = agent;
  return { name, address, dialect, ...(await converse(await agent.connect(sdk))) };
}

async function watchStrictList() {
  for await (const { type, reason, agent } of lists.strict.events()) {
    const attempt = agent.admitted ? undefined : await agent.connect(sdk).catch((error) => error.code);
    const { name, signature, admitted, refusal } = agent;
    console.log(
      JSON.stringify({ type, reason, name, signature: signature.status, admitted, refusal, attempt }),
    );
  }
}

void watchStrictList();
for await (const line of createInterface(process.stdin)) {
  const request = JSON.parse(line);
  const outcome = await call(request).catch((error) => ({ error: error.message }));
  console.log(JSON.stringify({ tag: request.tag, ...outcome }));
}
await Promise.all(Object.values(lists).map((list) => list.close()));
