// The long fuzzing run: pnpm fuzz [--seed N] [--packets N] [--cards N] [--captures N] [--minutes N]
import { parseArgs } from "node:util";
import { fuzzCaptures } from "./captures.ts";
import { fuzzCards } from "./cards.ts";
import { fuzzPackets } from "./packets.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    packets: { type: "string", default: "10000000" },
    cards: { type: "string", default: "200000" },
    captures: { type: "string", default: "1000000" },
    minutes: { type: "string", default: "90" },
  },
});

function wholeNumber(option: keyof typeof values): number {
  if (/^\d+$/.test(values[option])) return Number(values[option]);
  console.error(`--${option} takes a whole number.`);
  process.exit(2);
}

const [seed, packets, cards] = [wholeNumber("seed"), wholeNumber("packets"), wholeNumber("cards")];
const deadline = wholeNumber("minutes") * 60_000;
console.log(await fuzzCards(seed, cards, deadline));
console.log(fuzzCaptures(seed, wholeNumber("captures"), deadline));
console.log(await fuzzPackets(seed, packets, deadline));
const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
console.log(`No fault in ${Math.round(performance.now() / 1000)} s, with at most ${megabytes} MB in use.`);
