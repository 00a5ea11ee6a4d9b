import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A server on loopback for the length of a test. Its `handler` can be swapped. */
export async function serve(handler) {
  const site = { handler, requests: [], url: "", port: 0 };
  const server = createServer((request, response) => {
    site.requests.push(request);
    site.handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  site.port = server.address().port;
  site.url = `http://127.0.0.1:${site.port}`;
  return site;
}
