// The whole directory, with Node's HTTP and the official SDK, on virtual time and connections in memory.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { Caller } from "./caller.ts";
import { type Scenario, scenarios } from "./scenario.ts";
import { type Delivery, World } from "./world.ts";

/** Throws at the first call that breaks a rule. */
export async function play(scenario: Scenario): Promise<readonly Delivery[]> {
  const world = new World(scenario);
  const folder = scenario.admission === "roster" ? await mkdtemp(join(tmpdir(), "earshot-")) : undefined;
  if (folder) await world.openRoster(join(folder, "roster.json"));
  const caller = new Caller(world);
  try {
    await world.pass(0);
    for (const step of scenario.steps) {
      if (!(await caller.take(step))) await world.take(step, caller.agents);
      await world.pass(step.pause);
      caller.checkIds();
    }
    return world.deliveries;
  } finally {
    await caller.agents.close();
    for (const process of world.processes) process.hangUp();
    if (folder) await rm(folder, { recursive: true });
  }
}

/** Rejects with the shortest scenario that fails. Gives the number of requests that reached an agent. */
export async function simulate(seed: number, runs: number): Promise<number> {
  let requests = 0;
  const property = fc.asyncProperty(scenarios, async (scenario) => {
    requests += (await play(scenario)).length;
  });
  await fc.assert(property, { seed, numRuns: runs, includeErrorInReport: true });
  return requests;
}
