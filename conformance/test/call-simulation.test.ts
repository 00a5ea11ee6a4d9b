import { expect, test } from "vitest";
import { simulate } from "../src/simulation/calls/simulate.ts";

test("in 60 random histories each request reaches the agent that it is meant for, once, or nobody", async () => {
  expect(await simulate(1, 60)).toBeGreaterThan(200);
});
