// bare-fleet COUNT ADDRESS: the least that reading the cards of serve-fleet takes. It finds nobody and validates nothing.
import { get, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";

/** As many as Earshot starts at once. */
const AT_ONCE = 32;
const cards: unknown[] = [];
let left = Number(process.argv[2]);

async function fetchRest(): Promise<void> {
  while (left-- > 0) {
    const url = `http://${process.argv[3]}/${left}`;
    cards.push(
      await json(await new Promise<IncomingMessage>((resolve) => get(url, { agent: false }, resolve))),
    );
  }
}

const startedAt = performance.now();
await Promise.all(Array.from({ length: AT_ONCE }, fetchRest));
console.log(JSON.stringify({ seconds: (performance.now() - startedAt) / 1000 }));
