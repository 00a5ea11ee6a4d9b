// Runs agents on a host of the test LAN. Each line of stdin is a list of orders, and is echoed by number when done.
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { advertise } from "@earshot/a2a-profile";

const CARD_PATH = "/.well-known/agent-card.json";
const servers = new Map();
const pages = new Map();
const advertisements = new Map();

function listen(port) {
  const server = createServer(({ url }, response) => {
    const page = pages.get(`${port}${url}`);
    if (page === undefined) console.log(`stray :${port}${url}`);
    if (typeof page === "object")
      response.setHeader("content-type", "application/json").end(JSON.stringify(page));
    else response.writeHead(page ?? 404).end();
  });
  return once(server.listen(port), "listening");
}

/** `serves` is a page or a status in place of the card. `silently` leaves the advertisement as it is. */
async function obey({ port, cardPath = CARD_PATH, card, serves = card, name, txt, silently, leave }) {
  const key = `${port}${cardPath}`;
  if (!servers.has(port)) servers.set(port, listen(port));
  await servers.get(port);
  const advertisement = advertisements.get(key);
  if (leave) {
    advertisements.delete(key);
    return advertisement.close();
  }
  pages.set(key, serves);
  if (silently) return;
  if (advertisement) advertisement.update({ card });
  else advertisements.set(key, await advertise({ port, cardPath, card, name, txt }));
}

let done = 0;
for await (const line of createInterface({ input: process.stdin })) {
  await Promise.all(JSON.parse(line).map(obey));
  console.log(`done ${++done}.`);
}
