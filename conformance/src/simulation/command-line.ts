import { parseArgs } from "node:util";

/** Runs a simulation with the process's --seed and --runs. */
export async function runFromCommandLine(
  simulate: (seed: number, runs: number) => Promise<unknown>,
): Promise<void> {
  const { values } = parseArgs({
    options: { seed: { type: "string", default: "1" }, runs: { type: "string", default: "10000" } },
  });
  const [seed, runs] = [Number(values.seed), Number(values.runs)];
  if (!Number.isInteger(seed) || !Number.isInteger(runs) || runs < 1) {
    console.error("--seed takes a whole number, and --runs one above 0.");
    process.exit(2);
  }
  await simulate(seed, runs);
  console.log(`${runs} scenarios from seed ${seed} passed in ${Math.round(performance.now() / 1000)} s.`);
}
