// list-pods COUNT KEYS OPTIONS: lists a cluster until one admitted agent has COUNT places.
import { discover, kubernetes, readKeys, signedBy } from "@earshot/a2a-profile";

const [count, keys = "", options = ""] = process.argv.slice(2);
const startedAt = performance.now();
const agents = discover({ sources: [kubernetes(JSON.parse(options))], admit: signedBy(readKeys(keys)) });
for await (const { agent } of agents.events())
  if (agent.admitted && agent.places.length === Number(count)) break;
console.log(JSON.stringify({ seconds: (performance.now() - startedAt) / 1000 }));
