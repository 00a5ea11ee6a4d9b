// The long simulation of zones: pnpm simulate:zones [--seed N] [--runs N]
import { parseArgs } from "node:util";
import { simulateZones } from "./simulation.ts";

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, runs: { type: "string", default: "2000" } },
});
const [seed, runs] = [Number(values.seed), Number(values.runs)];
if (!Number.isInteger(seed) || !Number.isInteger(runs) || runs < 1) {
  console.error("--seed takes a whole number, and --runs one above 0.");
  process.exit(2);
}
console.log(await simulateZones(seed, runs));
console.log(`${runs} histories from seed ${seed} passed in ${Math.round(performance.now() / 1000)} s.`);
