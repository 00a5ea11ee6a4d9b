// serve-fleet PORT: one web server that has another agent's card at every path, and answers every message.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { cardOf } from "../agent-card.ts";

const message = { messageId: "1", role: "ROLE_AGENT", parts: [{ text: "It is on its way." }] };

createServer(async (request, response) => {
  const { method, url, headers } = request;
  const answer =
    method === "POST"
      ? { jsonrpc: "2.0", id: ((await json(request)) as { id: unknown }).id, result: { message } }
      : { ...cardOf(`Agent ${url?.slice(1)}`, `http://${headers.host}${url}/a2a`), capabilities: {} };
  response.setHeader("content-type", "application/json").end(JSON.stringify(answer));
}).listen(Number(process.argv[2]), () => console.log("listening"));
