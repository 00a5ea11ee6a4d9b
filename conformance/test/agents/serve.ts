// Runs and advertises the SDK agents that its argument describes, as JSON.
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { advertise } from "@earshot/a2a-profile";
import { sdkAgent } from "@earshot/agent-directory-fixtures/sdk-agent";
import { publish } from "@earshot/dnssd";

async function start({ label, card, port, listen = "::", tls, host, verbatim, hidden, addresses }) {
  const agent = sdkAgent(label, card, { served: verbatim ? card : undefined });
  const server = tls ? createTlsServer(tls, agent) : createServer(agent);
  server.on("request", ({ method }) => method === "POST" && console.log(`called ${label}`));
  await once(server.listen(port, listen), "listening");
  if (addresses) await publish({ name: card.name, type: "_a2a._tcp", port, addresses });
  else if (!hidden) await advertise({ server, card, host });
}

await Promise.all(JSON.parse(process.argv[2]).map(start));
console.log("ready");
