// serve-fleet PORT: one web server that has another agent's card at every path.
import { createServer } from "node:http";
import { cardOf } from "../agent-card.ts";

createServer(({ url, headers }, response) => {
  const card = cardOf(`Agent ${url?.slice(1)}`, `http://${headers.host}${url}/a2a`);
  response.setHeader("content-type", "application/json").end(JSON.stringify(card));
}).listen(Number(process.argv[2]), () => console.log("listening"));
