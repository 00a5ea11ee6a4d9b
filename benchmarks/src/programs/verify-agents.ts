// verify-agents COUNT KEYS: discovers agents until COUNT have cards that those keys signed.
import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { discover, readKeys, signedBy } from "@earshot/a2a-profile";

export interface Verification {
  readonly seconds: number;
  readonly mostSockets: number;
}

const sockets = new Set<Socket>();
let mostSockets = 0;
subscribe("net.client.socket", (message) => {
  for (const socket of sockets) if (socket.destroyed) sockets.delete(socket);
  mostSockets = Math.max(mostSockets, sockets.add((message as { socket: Socket }).socket).size);
});

const verified = new Set<string>();
const startedAt = performance.now();
for await (const { agent } of discover({ admit: signedBy(readKeys(process.argv[3] ?? "")) })) {
  if (agent.admitted && agent.signature.status === "verified") verified.add(agent.id);
  if (verified.size < Number(process.argv[2])) continue;
  if (mostSockets === 0) throw new Error("This Node does not report its connections, so none were counted");
  const verification: Verification = { seconds: (performance.now() - startedAt) / 1000, mostSockets };
  console.log(JSON.stringify(verification));
  break;
}
