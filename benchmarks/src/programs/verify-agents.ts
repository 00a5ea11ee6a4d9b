// verify-agents COUNT KEYS: discovers agents until COUNT have cards that those keys signed, then chooses among them.
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { discover, readKeys, signedBy } from "@earshot/a2a-profile";
import { heapUsed } from "../heap.ts";

export interface Verification {
  readonly seconds: number;
  readonly mostSockets: number;
  readonly connections: number;
  /** In milliseconds, as is `hundredFinds`. */
  readonly longestStall: number;
  readonly hundredFinds: number;
  readonly kilobytesEach: number;
}

/** For the addresses that other links have yet to bring. */
const AFTERMATH = 3000;
const count = Number(process.argv[2]);

const sockets = new Set<Socket>();
let [mostSockets, connections] = [0, 0];
subscribe("net.client.socket", (message) => {
  for (const socket of sockets) if (socket.destroyed) sockets.delete(socket);
  mostSockets = Math.max(mostSockets, sockets.add((message as { socket: Socket }).socket).size);
  connections++;
});

const heapBefore = heapUsed();
const delay = monitorEventLoopDelay();
delay.enable();
const verified = new Set<string>();
const startedAt = performance.now();
const agents = discover({ admit: signedBy(readKeys(process.argv[3] ?? "")) });
for await (const { agent } of agents.events()) {
  if (agent.admitted && agent.signature.status === "verified") verified.add(agent.id);
  if (verified.size === count) break;
}
const seconds = (performance.now() - startedAt) / 1000;
if (connections === 0) throw new Error("This Node does not report its connections, so none were counted");
await sleep(AFTERMATH);
const longestStall = delay.max / 1e6;

sockets.clear();
const kilobytesEach = (heapUsed() - heapBefore) / count / 1000;

// Half of the queries match every agent, and half just one.
const findingFrom = performance.now();
for (let n = 1; n <= 100; n++)
  await agents.find({ tags: [n % 2 ? "returns" : `agent-${Math.ceil((n * count) / 100)}`] });
const hundredFinds = performance.now() - findingFrom;

const verification: Verification = {
  seconds,
  mostSockets,
  connections,
  longestStall,
  hundredFinds,
  kilobytesEach,
};
console.log(JSON.stringify(verification));
await agents.close();
