// list-fleet COUNT DOMAIN SERVER: discovers agents in DOMAIN until COUNT have cards, and prints the seconds taken.
// Then it prints the seconds of CPU for a minute, in which each card is fetched again.
import { setTimeout as sleep } from "node:timers/promises";
import { discover, dnsDomain } from "@earshot/a2a-profile";

const [count, domain = "", server = ""] = process.argv.slice(2);
const withCards = new Set<string>();
const startedAt = performance.now();
const agents = discover({ sources: [dnsDomain(domain, { servers: [server] })], onError: console.error });
for await (const { agent } of agents.events()) {
  if (agent.card) withCards.add(agent.id);
  if (withCards.size === Number(count)) break;
}
// The list stays open, so that its memory can be read.
console.log(JSON.stringify({ seconds: (performance.now() - startedAt) / 1000 }));
const before = process.cpuUsage();
await sleep(60_000);
const { user, system } = process.cpuUsage(before);
console.log(JSON.stringify({ upkeep: (user + system) / 1e6 }));
