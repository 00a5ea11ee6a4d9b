// Runs pods on the official SDK, each on its own addresses. A line of JSON starts one, or kills it.
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { createInterface } from "node:readline";
import { sdkAgent } from "@earshot/agent-directory-fixtures/sdk-agent";

const pods = new Map();
for await (const line of createInterface(process.stdin)) {
  const { name, addresses, port, card, tls } = JSON.parse(line);
  for (const server of pods.get(name) ?? []) server.close().closeAllConnections();
  const app = card && sdkAgent(name, card, { served: card });
  const servers = (addresses ?? []).map((address) =>
    (tls ? createTlsServer(tls, app) : createServer(app)).listen(port, address),
  );
  pods.set(name, servers);
  await Promise.all(servers.map((server) => once(server, "listening")));
  console.log(`${name} ${card ? "started" : "killed"}.`);
}
